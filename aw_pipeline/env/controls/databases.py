"""Apps' SQLite databases.

Reads run on a host copy of the database and its write-ahead log, so values keep their types.
Writes run in the device's own `sqlite3`: the file is edited in place, so its owner, its log and
its sibling databases are safe, and the host's SQLite needs none of the app's modules (FTS).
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
from aw_pipeline.env.errors import DeviceError

if TYPE_CHECKING:
    from aw_pipeline.env.transport.adb import Adb

SqlValue = str | int | float | bytes | None

_COPY_ATTEMPTS = 5
_MAX_INLINE_SCRIPT_BYTES = 30_000
_QUOTED_OR_PLACEHOLDER = re.compile(r"""'[^']*'|"[^"]*"|`[^`]*`|\[[^\]]*\]|--[^\n]*|\?""")


class Databases:
    def __init__(self, adb: Adb, files: Files) -> None:
        self._adb = adb
        self._files = files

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
        database, log = self._pull(path)
        with tempfile.TemporaryDirectory(prefix="aw-db-") as folder:
            Path(folder, "db").write_bytes(database)
            if log:
                Path(folder, "db-wal").write_bytes(log)
            try:
                with contextlib.closing(sqlite3.connect(Path(folder, "db"))) as connection:
                    connection.row_factory = sqlite3.Row
                    connection.executescript("PRAGMA synchronous = OFF; PRAGMA query_only = ON")
                    yield connection
            except sqlite3.Error as error:
                raise DeviceError(f"Cannot query {path}: {error}.") from None

    def execute(self, path: str, sql: str, params: Sequence[SqlValue] = ()) -> None:
        """Stops the app that owns the database, then runs the statements as one transaction."""
        path = absolute(path)
        # A content provider keeps running, and may hold its database for a moment.
        script = f"PRAGMA busy_timeout = 10000;BEGIN IMMEDIATE;\n{bind(sql, params)}\n;COMMIT;"
        # sqlite3 would create a missing database, which the app could then not open.
        commands = [f"ls {quote(path)}"]
        package = owning_package(path)
        if package and not package.startswith("com.android.providers."):
            commands.append(f"am force-stop {quote(package)}")
        if len(quote(script).encode()) <= _MAX_INLINE_SCRIPT_BYTES:
            self._run(path, [*commands, f"sqlite3 {quote(path)} {quote(script)}"])
            return
        script_path = f"/data/local/tmp/aw-{uuid.uuid4().hex}.sql"
        self._files.write_text(script_path, script + "\n")
        try:
            self._run(path, [*commands, f"sqlite3 -bail {quote(path)} < {script_path}"])
        finally:
            self._files.remove(script_path)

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

    def _run(self, path: str, commands: list[str]) -> None:
        result = self._adb.run(" && ".join(commands))
        if result.exit_code:
            raise DeviceError(f"Cannot write to {path}: {result.stderr.strip()[:300]}")

    def _pull(self, path: str) -> tuple[bytes, bytes | None]:
        database = self._adb.pull(path)
        for _ in range(_COPY_ATTEMPTS):
            if database is None:
                raise DeviceError(
                    f"The database {path} is not on {self._adb.serial}. "
                    "If the path is right, run once with --perform_emulator_setup."
                )
            log = self._adb.pull(f"{path}-wal")
            # A checkpoint between the two reads would pair a log with the wrong database.
            earlier, database = database, self._adb.pull(path)
            if database == earlier:
                return earlier, log
        raise DeviceError(f"{path} kept changing while it was being read.")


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
