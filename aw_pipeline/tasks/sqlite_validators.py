"""Base classes for tasks that add rows to, or delete rows from, an app's SQLite table."""

import abc
import dataclasses
from collections.abc import Iterable, Mapping, Sequence
from typing import Any, ClassVar

from aw_pipeline.env.controls.databases import SqlValue, identifier, literal
from aw_pipeline.env.interface import AsyncEnv
from aw_pipeline.tasks.errors import TaskError
from aw_pipeline.tasks.row_changes import (
    all_kept,
    count_rows,
    unchanged,
    validate_rows_addition_integrity,
    validate_rows_removal_integrity,
    without,
)
from aw_pipeline.tasks.task_eval import Params, TaskEval
from aw_pipeline.tasks.verdict import Verdict, all_of, failed, passed_if

__all__ = [
    "NOISE_ROW_OBJECTS",
    "ROW_OBJECTS",
    "AddMultipleRows",
    "DeleteDuplicateRows",
    "DeleteMultipleRows",
    "SQLiteApp",
    "replace_rows",
    "validate_rows_addition_integrity",
    "validate_rows_removal_integrity",
]

ROW_OBJECTS = "row_objects"
NOISE_ROW_OBJECTS = "noise_row_objects"

# A row as it is stored: its rowid, and every column under its lower-case name.
_Record = dict[str, Any]
_ROWID = "_aw_rowid"


class SQLiteApp(TaskEval):
    """A task on one table. Set-up empties the table, then inserts `initial_rows()`.

    `row_type` is a dataclass whose fields are some of the table's columns; it needs no key.
    """

    app_name_with_db: ClassVar[str]
    db_path: ClassVar[str]
    table_name: ClassVar[str]
    db_key: ClassVar[str]
    row_type: ClassVar[type[Any]]
    # For inserted rows, in columns that `row_type` lacks. Other NOT NULL ones get 0 or "".
    column_defaults: ClassVar[Mapping[str, SqlValue]] = {}

    def initial_rows(self) -> list[Any]:
        return list(self.params.get(NOISE_ROW_OBJECTS, ()))

    def initialize_task(self, env: AsyncEnv) -> None:
        super().initialize_task(env)
        rows = [self._columns_of(row) for row in self.initial_rows()]
        replace_rows(env, self.db_path, {self.table_name: rows})

    def add_rows(self, rows: Iterable[Any], env: AsyncEnv) -> None:
        tables = {self.table_name: [self._columns_of(row) for row in rows]}
        env.databases.execute(self.db_path, _insert_statements(env, self.db_path, tables))

    def list_rows(self, env: AsyncEnv) -> list[Any]:
        """The table's rows as `row_type`, in the order of insertion."""
        return self._as_rows(self._read_records(env))

    def _read_records(self, env: AsyncEnv) -> list[_Record]:
        sql = f"SELECT rowid AS {_ROWID}, * FROM {identifier(self.table_name)} ORDER BY rowid"
        rows = env.databases.query(self.db_path, sql)
        return [{column.lower(): value for column, value in row.items()} for row in rows]

    def _as_rows(self, records: Sequence[_Record]) -> list[Any]:
        names = [field.name for field in dataclasses.fields(self.row_type) if field.init]
        try:
            return [self.row_type(**{name: row[name.lower()] for name in names}) for row in records]
        except KeyError as error:
            raise TaskError(f"The table {self.table_name} has no column {error}.") from None

    def _columns_of(self, row: Any) -> dict[str, SqlValue]:
        columns = {**self.column_defaults, **dataclasses.asdict(row)}
        if columns.get(key := getattr(self, "db_key", "")) in (None, -1):
            columns.pop(key, None)  # unset: SQLite chooses it
        return columns


class AddMultipleRows(SQLiteApp):
    """The agent must add the rows in `ROW_OBJECTS`, and leave those in `NOISE_ROW_OBJECTS` alone.

    Name the fields to compare, or override `validate_addition_integrity`.
    """

    exact_fields: ClassVar[tuple[str, ...]] = ()
    fuzzy_fields: ClassVar[tuple[str, ...]] = ()

    _records_before: list[_Record]

    @classmethod
    @abc.abstractmethod
    def generate_random_params(cls) -> Params: ...

    def validate_addition_integrity(
        self, before: list[Any], after: list[Any], reference_rows: list[Any]
    ) -> float:
        if not self.exact_fields and not self.fuzzy_fields:
            raise TaskError(f"{self.name} must set exact_fields or fuzzy_fields.")
        return validate_rows_addition_integrity(
            before, after, reference_rows, self.exact_fields, self.fuzzy_fields
        )

    def initialize_task(self, env: AsyncEnv) -> None:
        _target_rows(self)
        super().initialize_task(env)
        self._records_before = self._read_records(env)

    def is_successful(self, env: AsyncEnv) -> float:
        super().is_successful(env)
        before, after = self._records_before, self._read_records(env)
        # On every column, also those that the row class lacks.
        if not (kept := all_kept(before, after)):
            return kept
        score = self.validate_addition_integrity(
            self._as_rows(before), self._as_rows(after), _target_rows(self)
        )
        return score if isinstance(score, Verdict) else float(score)


class DeleteMultipleRows(SQLiteApp):
    """The agent must delete the rows in `ROW_OBJECTS`, and leave `NOISE_ROW_OBJECTS` alone."""

    _records_before: list[_Record]
    _targets: list[_Record]

    @classmethod
    @abc.abstractmethod
    def generate_random_params(cls) -> Params: ...

    def initial_rows(self) -> list[Any]:
        """The noise, then the targets. An override may order them otherwise."""
        return [*super().initial_rows(), *_target_rows(self)]

    def initialize_task(self, env: AsyncEnv) -> None:
        super().initialize_task(env)
        self._records_before = self._read_records(env)
        targets = [self._columns_of(row) for row in _target_rows(self)]
        self._targets = [
            record
            for record in self._records_before
            if any(_holds(record, columns) for columns in targets)
        ]
        if len(self._targets) != len(targets):
            raise TaskError(
                f"{self.name}: {count_rows(self._targets)} in the table equal its"
                f" {len(targets)} targets; no noise row may equal a target."
            )

    def is_successful(self, env: AsyncEnv) -> float:
        super().is_successful(env)
        after = self._read_records(env)
        target_ids = {record[_ROWID] for record in self._targets}
        left = [record for record in after if record[_ROWID] in target_ids]
        others = unchanged(without(self._records_before, self._targets), without(after, left))
        return all_of(self._judge_targets_left(left), others)

    def _judge_targets_left(self, left: list[_Record]) -> Verdict:
        total = len(self._targets)
        return passed_if(not left, f"{count_rows(left)} of the {total} to delete remained")


class DeleteDuplicateRows(DeleteMultipleRows):
    """`ROW_OBJECTS` holds identical copies of a row. Exactly one must stay, whichever."""

    def initialize_task(self, env: AsyncEnv) -> None:
        rows = _target_rows(self)
        if len(rows) < 2 or any(row != rows[0] for row in rows):
            raise TaskError(f"{self.name}: {ROW_OBJECTS} must hold the same row at least twice.")
        super().initialize_task(env)

    def _judge_targets_left(self, left: list[_Record]) -> Verdict:
        if len(left) != 1:
            return failed(f"{len(left)} copies of the duplicate remained, not 1")
        return passed_if(left[0] in self._targets, "the copy that remained was changed")


def replace_rows(env: AsyncEnv, db_path: str, tables: Mapping[str, Iterable[Any]]) -> None:
    """Empties the tables and inserts rows (dataclasses or dicts), all in one transaction."""
    deletions = "".join(f"DELETE FROM {identifier(table)};\n" for table in reversed(list(tables)))
    env.databases.execute(db_path, deletions + _insert_statements(env, db_path, tables))


def _insert_statements(env: AsyncEnv, db_path: str, tables: Mapping[str, Iterable[Any]]) -> str:
    schemas = env.databases.query_many(
        db_path, [f"PRAGMA table_info({identifier(table)})" for table in tables]
    )
    statements = []
    for (table, rows), columns in zip(tables.items(), schemas, strict=True):
        if not columns:
            raise TaskError(f"{db_path} has no table {table}; `aw inspect` lists its tables.")
        known = {column["name"].lower() for column in columns}
        for row in rows:
            given = row if isinstance(row, Mapping) else dataclasses.asdict(row)
            values = _required_blanks(columns) | {name.lower(): given[name] for name in given}
            if unknown := sorted(values.keys() - known):
                raise TaskError(f"The table {table} has no column {unknown[0]!r}.")
            statements.append(
                f"INSERT INTO {identifier(table)} ({', '.join(map(identifier, values))})"
                f" VALUES ({', '.join(map(literal, values.values()))});"
            )
    return "\n".join(statements)


def _required_blanks(columns: list[dict[str, Any]]) -> dict[str, SqlValue]:
    """0 or "" for each column that is NOT NULL and has no default."""
    return {
        column["name"].lower(): "" if _is_text(column["type"]) else 0
        for column in columns
        if column["notnull"] and column["dflt_value"] is None and not column["pk"]
    }


def _is_text(declared_type: str) -> bool:
    return any(word in declared_type.upper() for word in ("CHAR", "CLOB", "TEXT", "BLOB"))


def _holds(record: _Record, columns: Mapping[str, SqlValue]) -> bool:
    # A column's affinity may have turned a number into text, or text into a number.
    stored = ((record[name.lower()], value) for name, value in columns.items())
    return all(found == value or str(found) == str(value) for found, value in stored)


def _target_rows(task: TaskEval) -> list[Any]:
    if rows := list(task.params.get(ROW_OBJECTS, ())):
        return rows
    raise TaskError(f"{task.name}: the param {ROW_OBJECTS!r} must hold at least one row.")
