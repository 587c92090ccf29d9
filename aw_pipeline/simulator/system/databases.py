"""The SQLite connections that apps hold, with Android's write-ahead-log behaviour."""

import collections
import contextlib
import os
import sqlite3
from collections.abc import Callable
from pathlib import Path

from aw_pipeline.simulator.system.files import FileSystem

_SIDE_FILES = ("-wal", "-shm", "-journal")
_JOURNAL_MAGIC = bytes.fromhex("d9d505f920a163d7")


def drop_foreign_journal(database: Path) -> None:
    """Call before connecting. A journal can end in a host's path, which SQLite would delete.

    Only a transaction over several files writes one, and the phone has none.
    """
    journal = Path(f"{database}-journal")
    with contextlib.suppress(OSError), journal.open("rb") as file:
        file.seek(-len(_JOURNAL_MAGIC), os.SEEK_END)
        if file.read() == _JOURNAL_MAGIC:
            journal.unlink()


class _OpenDatabase:
    def __init__(self, file: Path, schema: str, version: int) -> None:
        self._file = file
        drop_foreign_journal(file)
        self.connection = sqlite3.connect(file, isolation_level=None, check_same_thread=False)
        try:
            self._prepare(schema, version)
        except sqlite3.Error:
            self.connection.close()
            raise
        # SQLite merges and deletes the log when the last connection closes, unless that one is
        # read-only. A killed Android app does neither, so this one is always closed last.
        self._guard = sqlite3.connect(f"{file.as_uri()}?mode=ro", uri=True, check_same_thread=False)
        self._guard.execute("SELECT count(*) FROM sqlite_master").fetchall()
        self._identity = self._identify()

    def _prepare(self, schema: str, version: int) -> None:
        connection = self.connection
        connection.row_factory = sqlite3.Row
        connection.execute("PRAGMA synchronous = OFF")
        connection.execute("PRAGMA journal_mode = WAL").fetchall()
        connection.execute("PRAGMA foreign_keys = ON")
        if connection.execute("SELECT count(*) FROM sqlite_master").fetchall()[0][0]:
            return
        connection.executescript(
            f"""
            BEGIN;
            {schema};
            CREATE TABLE IF NOT EXISTS android_metadata (locale TEXT);
            INSERT INTO android_metadata
                SELECT 'en_US' WHERE NOT EXISTS (SELECT 1 FROM android_metadata);
            PRAGMA user_version = {version:d};
            COMMIT;
            PRAGMA wal_checkpoint(TRUNCATE);
            """
        )

    def _identify(self) -> tuple[int, ...] | None:
        try:
            main = os.stat(self._file)
        except OSError:
            return None
        try:
            return main.st_ino, main.st_mtime_ns, os.stat(f"{self._file}-wal").st_ino
        except OSError:
            return main.st_ino, main.st_mtime_ns, 0

    def is_replaced(self) -> bool:
        """A file that is only deleted stays in use, as on Android, until another takes its name.

        Recreating it at once would leave a log that is later replayed over a pushed file.
        """
        return not self.connection.in_transaction and self._identify() not in (self._identity, None)

    def close(self) -> None:
        self.connection.close()
        self._guard.close()


class Databases:
    """Call `open` for each use: it is cheap, and a kept connection may have been closed."""

    def __init__(self, files: FileSystem) -> None:
        self._files = files
        self._open: dict[tuple[str, str], _OpenDatabase] = {}
        self.stops = collections.Counter[str | None]()  # how often `close` has named a package
        # Called with the package and the connection, for each database that is new.
        self.on_create: Callable[[str, sqlite3.Connection], None] = lambda *_: None

    def open(self, package: str, path: str, schema: str, version: int = 1) -> sqlite3.Connection:
        """An autocommit connection that gives `sqlite3.Row`s.

        `path` is a device path, or a name in the app's `databases` folder. The `schema` script
        runs when the file is new.
        """
        if not path.startswith("/"):
            path = f"/data/data/{package}/databases/{path}"
        key = (package, path)
        if key in self._open and self._open[key].is_replaced():
            self._open.pop(key).close()
        if key not in self._open:
            is_new = not self._files.exists(path)
            self._open[key] = self._connect(path, schema, version)
            if is_new:
                self.on_create(package, self._open[key].connection)
        return self._open[key].connection

    def close(self, package: str | None = None) -> None:
        """Drops one app's connections, or all, leaving fresh rows in the `-wal` files."""
        self.stops[package] += 1
        for key in [key for key in self._open if package in (None, key[0])]:
            self._open.pop(key).close()

    def close_replaced(self) -> None:
        """Lets go of overwritten files, so that no new connection shares their stale index."""
        for key in [key for key, database in self._open.items() if database.is_replaced()]:
            self._open.pop(key).close()

    def _connect(self, path: str, schema: str, version: int) -> _OpenDatabase:
        file = self._files.host_path(path).absolute()
        file.parent.mkdir(parents=True, exist_ok=True)
        try:
            return _OpenDatabase(file, schema, version)
        except sqlite3.DatabaseError as error:
            if error.sqlite_errorcode not in (sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB):
                raise
        # Android's default error handler deletes a corrupt database and starts afresh.
        for suffix in ("", *_SIDE_FILES):
            Path(f"{file}{suffix}").unlink(missing_ok=True)
        return _OpenDatabase(file, schema, version)
