import contextlib
import shutil
import sqlite3
import struct

import pytest

from aw_pipeline.simulator.system.core import System
from aw_pipeline.simulator.system.shell import capture

APP = "org.example.notes"
FOLDER = f"/data/data/{APP}/databases"
SCHEMA = "CREATE TABLE notes (id INTEGER PRIMARY KEY, title TEXT)"


@pytest.fixture
def system(tmp_path):
    system = System(tmp_path / "phone")
    system.packages.register(APP, ".Main")
    yield system
    system.close()


def notes(system):
    return system.databases.open(APP, f"{FOLDER}/notes.db", SCHEMA, 3)


def titles(connection):
    return [row[0] for row in connection.execute("SELECT title FROM notes")]


def titles_in_copy(system, folder, *names):
    folder.mkdir()
    for name in names:
        shutil.copy(system.files.host_path(f"{FOLDER}/{name}"), folder)
    with contextlib.closing(sqlite3.connect(folder / "notes.db")) as connection:
        return titles(connection)


def database_with(path, title):
    with contextlib.closing(sqlite3.connect(path)) as connection:
        connection.executescript(f"{SCHEMA}; INSERT INTO notes (title) VALUES ('{title}')")
    return path.read_bytes()


def test_a_new_file_gets_the_schema_and_version(system):
    assert notes(system).execute("PRAGMA user_version").fetchone()[0] == 3
    assert notes(system).execute("SELECT * FROM android_metadata").fetchone()["locale"] == "en_US"
    assert notes(system) is notes(system)


def test_fresh_rows_stay_in_the_log_after_a_force_stop(system, tmp_path):
    notes(system).execute("INSERT INTO notes (title) VALUES ('fresh')")
    system.force_stop(APP)
    assert titles_in_copy(system, tmp_path / "main", "notes.db") == []
    assert titles_in_copy(system, tmp_path / "both", "notes.db", "notes.db-wal") == ["fresh"]
    assert titles(notes(system)) == ["fresh"]


@pytest.mark.parametrize("deleted", [("", "-wal", "-shm"), ("-wal", "-shm")])
def test_a_file_pushed_under_a_running_app_is_read_unharmed(system, tmp_path, deleted):
    notes(system).execute("INSERT INTO notes (title) VALUES ('old')")
    for suffix in deleted:
        system.files.remove(f"{FOLDER}/notes.db{suffix}")
    if "" in deleted:
        assert titles(notes(system)) == ["old"]
        assert system.files.list(FOLDER) == []
    system.files.write_bytes(f"{FOLDER}/notes.db", database_with(tmp_path / "new.db", "pushed"))
    assert titles(notes(system)) == ["pushed"]
    system.force_stop(APP)
    assert titles(notes(system)) == ["pushed"]


def test_emptying_the_index_of_an_open_log_does_not_kill_the_phone(system):
    notes(system).execute("INSERT INTO notes (title) VALUES ('old')")
    system.files.write_bytes(f"{FOLDER}/notes.db-shm", b"")
    assert titles(notes(system)) == ["old"]


def test_a_corrupt_file_is_started_afresh(system):
    system.files.write_bytes(f"{FOLDER}/notes.db", b"not a database" * 100, parents=True)
    assert titles(notes(system)) == []


def test_clearing_an_app_empties_its_database(system):
    notes(system).execute("INSERT INTO notes (title) VALUES ('old')")
    system.packages.clear(APP)
    assert not system.files.exists(FOLDER)
    assert titles(notes(system)) == []


def journal_that_names(host_file):
    """A rollback journal with no pages, which says that it is part of that super-journal."""
    magic, name = bytes.fromhex("d9d505f920a163d7"), bytes(host_file)
    header = magic + struct.pack(">5I", 0, 0, 2, 512, 4096)
    return header.ljust(1024, b"\0") + name + struct.pack(">2I", len(name), sum(name)) + magic


@pytest.mark.parametrize("opened_by", ["app", "shell"])
def test_a_pushed_journal_cannot_have_a_host_file_deleted(system, tmp_path, opened_by):
    (outside := tmp_path / "outside").write_text("kept")
    capture(system, f"mkdir -p {FOLDER}; sqlite3 {FOLDER}/notes.db '{SCHEMA}'")
    system.files.write_bytes(f"{FOLDER}/notes.db-journal", journal_that_names(outside))
    if opened_by == "app":
        assert titles(notes(system)) == []
    else:
        assert capture(system, f"sqlite3 {FOLDER}/notes.db .tables").stdout.strip() == "notes"
    assert outside.read_text() == "kept"
