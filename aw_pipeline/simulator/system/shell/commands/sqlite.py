"""The `sqlite3` program, confined to the one database that it is given."""

import contextlib
import math
import re
import shlex
import sqlite3
import time
from collections.abc import Iterator

from aw_pipeline.simulator.system.databases import drop_foreign_journal
from aw_pipeline.simulator.system.shell.command import (
    MAX_STREAM_BYTES,
    Call,
    command,
    decode,
    encode,
)
from aw_pipeline.simulator.system.shell.commands import sqlite_version
from aw_pipeline.simulator.system.shell.commands.sqlite_output import MODES, Format, literal

_TIME_LIMIT_S = 20
_MAX_VALUE_BYTES = 64 << 20
_HOST_PRAGMAS = ("temp_store_directory", "data_store_directory", "database_list", "hard_heap_limit")
_HOST_FUNCTIONS = ("load_extension", "fts3_tokenizer")
_TEXT_OPTIONS = {"separator": "separator", "newline": "newline", "nullvalue": "null"}
# Skips strings, quoted names and comments, so that only a real semicolon is looked at.
_SEMICOLON = re.compile(r"""'[^']*'|"[^"]*"|`[^`]*`|\[[^\]]*\]|--[^\n]*|/\*.*?\*/|;""", re.DOTALL)
_NAMES_A_TABLE = re.compile(r"\b(FROM|INTO|UPDATE|CREATE|DROP|ALTER|VACUUM)\b", re.IGNORECASE)


class _Failure(Exception):
    def __init__(self, message: str, exit_code: int = 1) -> None:
        super().__init__(message)
        self.exit_code = exit_code


@command("sqlite3")
def sqlite_command(call: Call) -> int:
    program = _Program(call)
    try:
        path, *scripts = program.read_options() or [":memory:"]
        from_stdin = None if scripts else decode(call.read_stdin())
        with contextlib.closing(program.connect(path)) as database:
            for script in [*program.first_commands, *scripts]:
                program.run(database, script)
            return 0 if from_stdin is None else program.run_lines(database, from_stdin)
    except _Failure as failure:
        call.print_error(f"Error: {failure}")
        return failure.exit_code
    except _Quit:
        return int(call.failed)


class _Quit(Exception):
    pass


def _authorize(action: int, first: str | None, second: str | None, *_: str | None) -> int:
    # A plain VACUUM attaches the nameless temporary database; VACUUM INTO attaches its target.
    reaches_host = (
        (action == sqlite3.SQLITE_ATTACH and first not in ("", ":memory:"))
        or (action == sqlite3.SQLITE_PRAGMA and (first or "").lower() in _HOST_PRAGMAS)
        or (action == sqlite3.SQLITE_FUNCTION and (second or "").lower() in _HOST_FUNCTIONS)
    )
    return sqlite3.SQLITE_DENY if reaches_host else sqlite3.SQLITE_OK


def _statements(sql: str) -> Iterator[str]:
    start = 0
    for mark in _SEMICOLON.finditer(sql):
        if mark[0] == ";" and sqlite3.complete_statement(sql[start : mark.end()]):
            yield sql[start : mark.end()]
            start = mark.end()
    if sql[start:].strip():
        yield sql[start:]


class _Program:
    def __init__(self, call: Call) -> None:
        self.first_commands: list[str] = []
        self._call = call
        self._format = Format()
        self._read_only = False
        self._bail = False
        self._printed = 0
        self._has_read_schema = False

    def read_options(self) -> list[str]:
        args, operands = list(self._call.args), []
        while args:
            argument = args.pop(0)
            option = argument.lstrip("-")
            if not argument.startswith("-"):
                operands.append(argument)
            elif option in MODES:
                self._format.set_mode(option)
            elif option in ("header", "noheader"):
                self._format.headers = option == "header"
            elif option in ("readonly", "bail", "batch"):
                self._read_only |= option == "readonly"
                self._bail |= option == "bail"
            elif option == "version":
                self._call.print(sqlite_version.VERSION)
                raise _Quit
            elif option not in (*_TEXT_OPTIONS, "cmd"):
                raise _Failure(f"unknown option: {argument}\nUse -help for a list of options.")
            elif not args:
                raise _Failure(f"missing argument to {argument}")
            elif option == "cmd":
                self.first_commands.append(args.pop(0))
            else:
                setattr(self._format, _TEXT_OPTIONS[option], args.pop(0))
        return operands

    def connect(self, path: str) -> sqlite3.Connection:
        try:
            location = "file::memory:"
            if path not in ("", ":memory:"):
                real = self._call.files.resolve(path, write=not self._read_only)
                drop_foreign_journal(file := self._call.files.host_path(real))
                location = f"{file.as_uri()}?mode={'ro' if self._read_only else 'rwc'}"
            database = sqlite3.connect(location, uri=True, isolation_level=None, timeout=0)
        except (OSError, sqlite3.Error):
            message = f'unable to open database "{path}": unable to open database file'
            raise _Failure(message) from None
        deadline, cancelled = time.monotonic() + _TIME_LIMIT_S, self._call.cancelled
        database.text_factory = decode
        database.setlimit(sqlite3.SQLITE_LIMIT_LENGTH, _MAX_VALUE_BYTES)
        database.create_function("sqlite_version", 0, lambda: sqlite_version.VERSION)
        database.set_authorizer(_authorize)
        database.set_progress_handler(
            lambda: cancelled.is_set() or time.monotonic() > deadline, 100_000
        )
        return database

    def run(self, database: sqlite3.Connection, script: str) -> None:
        try:
            if script.startswith("."):
                if script.startswith((".schema", ".table", ".ind", ".dump")):
                    self._read_schema(database)
                self._dot_command(database, script)
                return
            for statement in _statements(script):
                if error := sqlite_version.syntax_error(statement):
                    raise _Failure(error)
                if _NAMES_A_TABLE.search(statement):
                    self._read_schema(database)
                cursor = database.execute(statement)
                names = [column[0] for column in cursor.description or ()]
                for text in self._format.render(names, cursor):
                    self._write(text)
        except sqlite3.Error as error:
            raise _Failure(str(error), getattr(error, "sqlite_errorcode", 1) & 0xFF) from None
        except ValueError as error:  # unbalanced quotes, NUL, or bytes that are not UTF-8
            raise _Failure(str(error)) from None

    def run_lines(self, database: sqlite3.Connection, text: str) -> int:
        """Runs standard input, where an error does not stop later statements unless `-bail`."""
        for number, script in _scripts(text.removeprefix("\ufeff")):
            try:
                self.run(database, script)
            except _Failure as failure:
                place = "" if script.startswith(".") else f"near line {number}: "
                self._call.print_error(f"Error: {place}{failure}")
                self._call.failed = True
                if self._bail:
                    break
        return int(self._call.failed)

    def _read_schema(self, database: sqlite3.Connection) -> None:
        if not self._has_read_schema and (error := sqlite_version.schema_error(database)):
            raise _Failure(error, sqlite3.SQLITE_CORRUPT)
        self._has_read_schema = True

    def _write(self, text: str) -> None:
        self._printed += len(text)
        if self._printed > MAX_STREAM_BYTES:
            raise _Failure(f"output is over {MAX_STREAM_BYTES >> 20} MiB")
        self._call.write(text)

    def _dot_command(self, database: sqlite3.Connection, line: str) -> None:
        match shlex.split(line[1:].rstrip().removesuffix(";")):
            case ["schema", *patterns] if len(patterns) < 2:
                for _, _, sql in _schema(database, *patterns):
                    self._write(f"{sql};\n")
            case ["tables" | "table", *patterns] if len(patterns) < 2:
                self._list_names(database, ("table", "view"), patterns)
            case ["indexes" | "indices", *patterns] if len(patterns) < 2:
                self._list_names(database, ("index",), patterns)
            case ["dump", *patterns] if len(patterns) < 2:
                for statement in _dump(database, patterns):
                    self._write(f"{statement};\n")
            case ["mode", mode] if mode in MODES:
                self._format.set_mode(mode)
            case ["header" | "headers", "on" | "off" as switch]:
                self._format.headers = switch == "on"
            case ["bail", "on" | "off" as switch]:
                self._bail = switch == "on"
            case ["separator" | "nullvalue" as setting, text]:
                setattr(self._format, _TEXT_OPTIONS[setting], text.replace("\\t", "\t"))
            case ["timeout", milliseconds] if milliseconds.isdigit():
                database.execute(f"PRAGMA busy_timeout={min(int(milliseconds), 5000)}")
            case ["print", *words]:
                self._write(" ".join(words) + "\n")
            case ["quit" | "exit" | "q"]:
                raise _Quit
            case words:
                name = words[0] if words else ""
                raise _Failure(
                    f'unknown command or invalid arguments:  "{name}". Enter ".help" for help'
                )

    def _list_names(
        self, database: sqlite3.Connection, kinds: tuple[str, ...], patterns: list[str]
    ) -> None:
        names = sorted(
            name
            for kind, name, _ in _schema(database, *patterns)
            if kind in kinds and not name.startswith("sqlite_")
        )
        width = max(map(len, names), default=0)
        rows = math.ceil(len(names) / max(80 // (width + 2), 1))
        for row in range(rows):
            self._write("  ".join(name.ljust(width) for name in names[row::rows]) + "\n")


def _scripts(text: str) -> Iterator[tuple[int, str]]:
    """Dot commands and complete runs of SQL, each with the number of its first line."""
    pending: list[str] = []
    lines = text.split("\n")
    for number, line in enumerate(lines, 1):
        if not pending and (not line.strip() or line.lstrip().startswith(("--", "#"))):
            continue
        pending.append(line)
        if pending[0].startswith(".") or (";" in line and _is_complete("\n".join(pending))):
            yield number - len(pending) + 1, "\n".join(pending)
            pending = []
    if pending:
        yield len(lines) - len(pending) + 1, "\n".join(pending)


def _is_complete(sql: str) -> bool:
    return sqlite3.complete_statement(encode(sql).decode(errors="replace").replace("\0", " "))


def _schema(database: sqlite3.Connection, table: str = "%") -> list[tuple[str, str, str]]:
    """Kind, name and SQL of all that belongs to the tables matching a LIKE pattern."""
    query = "SELECT type, name, sql FROM sqlite_master WHERE tbl_name LIKE ? AND sql NOT NULL"
    return database.execute(f"{query} ORDER BY rowid", [table]).fetchall()


def _dump(database: sqlite3.Connection, patterns: list[str]) -> Iterator[str]:
    # Python's `iterdump` has another format, takes no pattern and mangles virtual tables.
    schema = _schema(database, *patterns)
    tables = [(name, sql) for kind, name, sql in schema if kind == "table"]
    has_virtual = any(sql.startswith("CREATE VIRTUAL") for _, sql in tables)
    yield from ["PRAGMA foreign_keys=OFF", "BEGIN TRANSACTION"]
    yield from ["PRAGMA writable_schema=ON"] * has_virtual
    for name, sql in sorted(tables, key=lambda table: table[0] == "sqlite_sequence"):
        if sql.startswith("CREATE VIRTUAL"):
            values = f"'table',{literal(name)},{literal(name)},0,{literal(sql)}"
            yield f"INSERT INTO sqlite_master(type,name,tbl_name,rootpage,sql)VALUES({values})"
            continue
        if name.startswith("sqlite_") and name != "sqlite_sequence":
            continue
        yield "DELETE FROM sqlite_sequence" if name == "sqlite_sequence" else sql
        quoted = '"' + name.replace('"', '""') + '"'
        for row in database.execute(f"SELECT * FROM {quoted}"):
            values = ",".join(map(literal, row))
            yield f"INSERT INTO {name if name.isidentifier() else quoted} VALUES({values})"
    yield from (sql for kind, _, sql in schema if kind != "table")
    yield from ["PRAGMA writable_schema=OFF"] * has_virtual
    yield "COMMIT"
