"""Apps' SQLite databases.

Reads run on a host copy of the database and its write-ahead log, so values keep their types.
Writes run in the device's own `sqlite3`: the file is edited in place, so its owner, its log and
its sibling databases are safe, and the host's SQLite needs none of the app's modules (FTS).
That program is version 3.32, and an app may bring a newer SQLite, as VLC does. What it cannot
parse is written to a host copy, which then replaces the file's content.
"""

from __future__ import annotations

import contextlib
import math
import re
import sqlite3
import tempfile
import uuid
from collections.abc import Iterable, Iterator, Mapping, Sequence
from pathlib import Path
from shlex import quote
from typing import TYPE_CHECKING, Any

from aw_pipeline.env.controls.files import Files, absolute, owning_package
from aw_pipeline.env.errors import DeviceError, ShellError

if TYPE_CHECKING:
    from aw_pipeline.env.transport.adb import Adb

SqlValue = str | int | float | bytes | None

SIDE_FILES = ("-wal", "-shm", "-journal")

_COPY_ATTEMPTS = 5
_MAX_INLINE_SCRIPT_BYTES = 30_000
_TOO_NEW_FOR_THE_DEVICE = re.compile(
    r"malformed database schema|syntax error|unrecognized token|no such (module|function)"
)
_QUOTED_OR_PLACEHOLDER = re.compile(r"""'[^']*'|"[^"]*"|`[^`]*`|\[[^\]]*\]|--[^\n]*|\?""")


class Databases:
    def __init__(self, adb: Adb, files: Files) -> None:
        self._adb = adb
        self._files = files
        self._edited_on_host: set[str] = set()

    def query(self, path: str, sql: str, params: Sequence[SqlValue] = ()) -> list[dict[str, Any]]:
        """The rows of a SELECT, by column name. The app keeps running."""
        return self.query_many(path, [(sql, params)])[0]

    def query_many(
        self, path: str, queries: Iterable[str | tuple[str, Sequence[SqlValue]]]
    ) -> list[list[dict[str, Any]]]:
        """The rows of several queries, all on one copy of the database."""
        with self.local_copy(path) as connection:
            bound = ((query, ()) if isinstance(query, str) else query for query in queries)
            return [[dict(row) for row in connection.execute(*query)] for query in bound]

    @contextlib.contextmanager
    def local_copy(self, path: str) -> Iterator[sqlite3.Connection]:
        """A read-only connection to a consistent copy, which includes the newest rows."""
        path = absolute(path)
        with self._host_copy(path) as file:
            try:
                with contextlib.closing(sqlite3.connect(file)) as connection:
                    connection.row_factory = sqlite3.Row
                    connection.executescript("PRAGMA synchronous = OFF; PRAGMA query_only = ON")
                    yield connection
            except sqlite3.Error as error:
                raise DeviceError(f"Cannot query {path}: {error}.") from None

    def execute(self, path: str, sql: str, params: Sequence[SqlValue] = ()) -> None:
        """Stops the app that owns the database, then runs the statements as one transaction."""
        path, sql = absolute(path), bind(sql, params)
        if path in self._edited_on_host:
            self._adb.shell(_stop_owner_command(path))
        else:
            try:
                return self._execute_on_device(path, sql)
            except ShellError as error:
                # A provider cannot be stopped, so its file must not be replaced.
                if _is_providers(path) or not _TOO_NEW_FOR_THE_DEVICE.search(error.output):
                    reason = error.output.strip()[:300]
                    raise DeviceError(f"Cannot write to {path}: {reason}") from None
                if "malformed database schema" in error.output:
                    self._edited_on_host.add(path)
        return self._execute_on_host(path, sql)

    def insert(self, path: str, table: str, rows: Iterable[Mapping[str, SqlValue]]) -> None:
        """Adds all the rows or none. Columns that a row leaves out get their defaults."""
        statements = [
            f"INSERT INTO {identifier(table)} ({', '.join(map(identifier, row))})"
            f" VALUES ({', '.join(map(literal, row.values()))});"
            for row in rows
        ]
        if statements:
            self.execute(path, "\n".join(statements))

    def clear(self, path: str, *tables: str) -> None:
        """Deletes every row of these tables, in this order."""
        self.execute(path, "".join(f"DELETE FROM {identifier(table)};" for table in tables))

    def is_edited_on_host(self, path: str) -> bool:
        """Whether an earlier write found that the device's `sqlite3` cannot parse this file."""
        return absolute(path) in self._edited_on_host

    def _execute_on_device(self, path: str, sql: str) -> None:
        if len((command := write_command(path, sql)).encode()) <= _MAX_INLINE_SCRIPT_BYTES:
            self._adb.shell(command)
            return
        with self._staged(f"{_transaction(sql)}\n".encode()) as script:
            self._adb.shell(f"{_stop_owner_command(path)} && sqlite3 -bail {quote(path)} <{script}")

    def _execute_on_host(self, path: str, sql: str) -> None:
        with self._host_copy(path) as file:
            try:
                with contextlib.closing(sqlite3.connect(file)) as connection:
                    connection.executescript(f"PRAGMA synchronous = OFF; {_transaction(sql)}")
            except sqlite3.Error as error:
                raise DeviceError(f"Cannot write to {path}: {error}.") from None
            edited = file.read_bytes()  # closing has merged the log into it
        # An old log would be replayed over the new content. `cat` keeps the owner and the label.
        side_files = " ".join(quote(path + suffix) for suffix in SIDE_FILES)
        with self._staged(edited) as copy:
            self._adb.shell(f"rm -f {side_files} && cat {copy} >{quote(path)}")

    @contextlib.contextmanager
    def _staged(self, content: bytes) -> Iterator[str]:
        path = f"/data/local/tmp/aw-{uuid.uuid4().hex}"
        self._files.write_bytes(path, content)
        try:
            yield path
        finally:
            self._files.remove(path)

    @contextlib.contextmanager
    def _host_copy(self, path: str) -> Iterator[Path]:
        database, log = self._pull(path)
        with contextlib.ExitStack() as stack:
            try:
                file = Path(stack.enter_context(tempfile.TemporaryDirectory(prefix="aw-db-")), "db")
                file.write_bytes(database)
                if log:
                    file.with_name("db-wal").write_bytes(log)
            except OSError as error:
                raise DeviceError(f"Cannot copy {path} to this computer: {error}.") from None
            yield file

    def _pull(self, path: str) -> tuple[bytes, bytes | None]:
        for _ in range(_COPY_ATTEMPTS):
            database, log, again = self._adb.pull_many([path, f"{path}-wal", path])
            if database is None:
                raise DeviceError(
                    f"The database {path} is not on {self._adb.serial}. "
                    "If the path is right, run once with --perform_emulator_setup."
                )
            # A checkpoint between the reads would pair a log with the wrong database.
            if database == again:
                return database, log
        raise DeviceError(f"{path} kept changing while it was being read.")


def write_command(path: str, sql: str) -> str:
    """Stops the owner, then runs the statements as one transaction in the device's `sqlite3`."""
    return f"{_stop_owner_command(path)} && sqlite3 {quote(path)} {quote(_transaction(sql))}"


def _transaction(sql: str) -> str:
    # A content provider keeps running, and may hold its database for a moment.
    return f"PRAGMA busy_timeout = 10000;BEGIN IMMEDIATE;\n{sql}\n;COMMIT;"


def _stop_owner_command(path: str) -> str:
    # Fails for a missing database, which sqlite3 would create and the app could then not open.
    exists, package = f"ls {quote(path)} >/dev/null", owning_package(path)
    if package is None or _is_providers(path):
        return exists
    return f"{exists} && am force-stop {quote(package)}"


def _is_providers(path: str) -> bool:
    return (owning_package(path) or "").startswith("com.android.providers.")


def identifier(name: str) -> str:
    return '"' + name.replace('"', '""') + '"'


def literal(value: SqlValue) -> str:
    """SQL for a value. The device's sqlite3 program cannot bind parameters."""
    if value is None or (isinstance(value, float) and math.isnan(value)):
        return "NULL"
    if isinstance(value, bytes):
        return f"X'{value.hex()}'"
    if isinstance(value, str):
        if "\0" in value or "\r" in value:  # neither survives a command line or a script
            return f"CAST({literal(value.encode())} AS TEXT)"
        return "'" + value.replace("'", "''") + "'"
    if isinstance(value, int):
        return f"({int(value)})"  # bracketed, or a minus after a minus would start a comment
    if isinstance(value, float):
        return f"({float(value)!r})".replace("inf", "9e999")
    raise TypeError(f"SQLite cannot store a {type(value).__name__}: {value!r}")


def bind(sql: str, params: Sequence[SqlValue]) -> str:
    """Replaces each `?` outside quotes with its value."""
    wanted = _QUOTED_OR_PLACEHOLDER.findall(sql).count("?")
    if wanted != len(params):
        raise ValueError(f"The statement has {wanted} placeholders but {len(params)} values.")
    values = iter(params)
    return _QUOTED_OR_PLACEHOLDER.sub(
        lambda match: literal(next(values)) if match[0] == "?" else match[0], sql
    )
