import sqlite3

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from aw_pipeline.env import app_catalog
from aw_pipeline.env.controls import databases, sms
from aw_pipeline.env.errors import DeviceError

FOLDER = "/data/data/ca.zgrs.clipper/databases"
DB = f"{FOLDER}/test.db"
VALUES = st.one_of(
    st.none(),
    st.integers(-(2**63), 2**63 - 1),
    st.floats(allow_nan=False, width=16),
    st.text(),
    st.text("'\"?;-\n\r\0. "),
    st.binary(),
)


@pytest.fixture
def db(env):
    with sqlite3.connect(":memory:") as connection:
        connection.execute(
            'CREATE TABLE t (id INTEGER PRIMARY KEY, "order", name TEXT UNIQUE, n DEFAULT 7)'
        )
        env.files.write_bytes(DB, connection.serialize())
    yield env.databases
    env.files.remove(FOLDER)


@settings(max_examples=200, deadline=None, derandomize=True, database=None)
@given(value=VALUES)
def test_a_bound_value_means_what_sqlite_would_bind(value):
    sql = databases.bind("SELECT '?', ? AS \"a?\" -- ?", [value])
    assert sqlite3.connect(":memory:").execute(sql).fetchone() == ("?", value)


def test_values_keep_their_types_and_text_stays_text(db):
    values = [None, -3, 0.1, b"\x00\xff", "'); DROP TABLE t; --", "a\r\n.quit\nП $(id) `id`"]
    db.insert(DB.lstrip("/"), "t", [{"order": value} for value in values])
    assert db.query(DB, 'SELECT "order", n FROM t') == [{"order": v, "n": 7} for v in values]

    db.execute(DB, "DELETE FROM t WHERE id > ?", [1])
    assert db.query(DB, "SELECT id FROM t WHERE n = ?", [7]) == [{"id": 1}]
    db.clear(DB, "t")
    assert db.query(DB, "SELECT * FROM t") == []


@pytest.mark.parametrize("count", [2, 600], ids=["inline", "as a script"])
def test_an_insert_adds_all_rows_or_none(db, count):
    rows = [{"name": f"{n:060}\n."} for n in range(count)]
    with pytest.raises(DeviceError, match="UNIQUE"):
        db.insert(DB, "t", [*rows, rows[0]])
    assert db.query(DB, "SELECT name FROM t") == []

    db.insert(DB, "t", rows)
    assert db.query(DB, "SELECT name FROM t ORDER BY id") == rows


def test_a_write_keeps_the_owner_and_sibling_databases(env, db):
    env.files.write_bytes(f"{FOLDER}/sibling.db", b"untouched")
    db.insert(DB, "t", [{"name": "a"}])
    assert env.files.read_bytes(f"{FOLDER}/sibling.db") == b"untouched"
    assert len(set(env.shell(f"stat -c %U {FOLDER}/.. {DB}").split())) == 1


def test_rows_that_are_only_in_the_log_are_read(env):
    env.sms.receive("+15550001111", "only in the log")
    assert b"only in the log" not in env.files.read_bytes(sms.DATABASE)
    assert {"body": "only in the log"} in env.databases.query(sms.DATABASE, "SELECT body FROM sms")
    env.sms.clear()


def test_a_database_that_the_devices_sqlite_cannot_parse_is_edited_in_place(env):
    (path,) = app_catalog.get_app("vlc").database_paths
    env.apps.restore_snapshot("vlc")
    assert (
        "malformed database schema" in env.adb.run(f"sqlite3 {path} 'DELETE FROM Playlist'").stderr
    )
    owner = env.shell(f"stat -c %u:%a {path}")
    env.apps.launch("vlc")

    env.databases.execute(path, "CREATE TABLE mine (x); INSERT INTO mine VALUES (?)", ["kept"])
    with pytest.raises(DeviceError, match="no such table"):
        env.databases.execute(path, "DELETE FROM mine; DELETE FROM absent")

    assert env.databases.query(path, "SELECT x FROM mine") == [{"x": "kept"}]
    assert env.shell(f"stat -c %u:%a {path}") == owner
    assert env.foreground_package != "org.videolan.vlc"
    env.apps.restore_snapshot("vlc")


def test_mistakes_are_named_and_create_nothing(env, db):
    absent = f"{FOLDER}/absent.db"
    with pytest.raises(DeviceError, match=r"absent\.db is not on"):
        db.query(absent, "SELECT 1")
    with pytest.raises(DeviceError, match="No such file"):
        db.clear(absent, "t")
    assert not env.files.exists(absent)
    with pytest.raises(DeviceError, match="no such table: u"):
        db.query(DB, "SELECT * FROM u")
    with pytest.raises(DeviceError, match="readonly"):
        db.query(DB, "DELETE FROM t")
    with pytest.raises(ValueError, match="1 placeholders but 0 values"):
        db.execute(DB, "DELETE FROM t WHERE id = ?")
