"""Writes the first draft of a task module from what an app stores. The draft runs as it is."""

import json
import keyword
import posixpath
import re

from aw_pipeline.env import app_catalog
from aw_pipeline.tasks.authoring.app_storage import Column, Store
from aw_pipeline.tasks.errors import TaskError

_ROW_TASK = '''\
import dataclasses
import random

from aw_pipeline.tasks import sqlite_validators


@dataclasses.dataclass(frozen=True)
class {row}:
    """Keep the columns that your task is about, and delete the rest."""

{fields}


class Add{row}(sqlite_validators.AddMultipleRows):
    app_names = ({app},)
    db_path = {path}
    table_name = {table}
    row_type = {row}
    {comparison}_fields = ({field},)
    complexity = 2
    template = {template}

    @classmethod
    def generate_random_params(cls):
        target, *noise = random.sample({values}, 3)
        return {{
            "value": target,
            sqlite_validators.ROW_OBJECTS: [{row}({name}=target)],
            sqlite_validators.NOISE_ROW_OBJECTS: [{row}({name}=value) for value in noise],
        }}
'''
_FILE_TASK = """\
from aw_pipeline.tasks import file_validators, generators, task_eval
from aw_pipeline.tasks.scope import Scope

FOLDER = {folder}


class CreateTextFile(task_eval.TaskEval):
    app_names = ({app},)
    scope = Scope(paths=(FOLDER,))
    complexity = 2
    template = {template}

    def __init__(self, params):
        super().__init__(params)
        self.file = file_validators.CreateFile(params, FOLDER)

    @classmethod
    def generate_random_params(cls):
        return {{"file_name": generators.file_name(".txt"), "text": generators.sentence()}}

    def initialize_task(self, env):
        super().initialize_task(env)
        self.file.initialize_task(env)

    def is_successful(self, env):
        super().is_successful(env)
        return self.file.is_successful(env)
"""
# SQLite's rules for a column's affinity, in their order.
_TYPES = (("INT", "int"), ("CHAR|CLOB|TEXT", "str"), ("BLOB", "bytes"), ("REAL|FLOA|DOUB", "float"))
_BLANKS = {"int": "0", "str": '""', "bytes": 'b""', "float": "0.0"}


def task_module(package: str, stores: list[Store]) -> str:
    """A task that adds a row to the only table among the stores, or else one that adds a file."""
    known = app_catalog.find_app(package)
    app = known.name if known else package
    tables = [store for store in stores if store.table]
    if len(tables) > 1:
        names = ", ".join(str(store.table) for store in tables)
        raise TaskError(f"Choose a table with --table: {names}.")
    if tables:
        return _row_task(app, tables[0])
    if folders := [posixpath.dirname(store.path) for store in stores if store.kind == "files"]:
        template = f"In {app}, create the file {{file_name}} with this text: {{text}}"
        return _FILE_TASK.format(app=_text(app), folder=_text(folders[0]), template=_text(template))
    raise TaskError(f"{package} has no table or file yet. Enter something in the app first.")


def _row_task(app: str, store: Store) -> str:
    columns = [
        column
        for column in store.columns
        if column.name.isidentifier() and not keyword.iskeyword(column.name)
    ]
    candidates = [column for column in columns if not column.is_key]
    if not candidates:
        raise TaskError(f"The table {store.table} has no column for a task to fill.")
    subject = min(
        candidates,
        key=lambda one: (_type(one) != "str", one.name.lower() not in ("title", "name")),
    )
    is_text = _type(subject) == "str"
    words = re.findall(r"[A-Za-z][A-Za-z0-9]*", str(store.table))
    return _ROW_TASK.format(
        row="".join(word[0].upper() + word[1:] for word in words) + "Row",
        fields="\n".join(map(_field, columns)),
        app=_text(app),
        path=_text(store.path),
        table=_text(str(store.table)),
        comparison="fuzzy" if is_text else "exact",
        name=subject.name,
        field=_text(subject.name),
        template=_text(f"In {app}, add an entry whose {subject.name} is {{value}}."),
        values='["Apples", "Bicycle", "Candles", "Dentist"]' if is_text else "range(1, 100)",
    )


def _field(column: Column) -> str:
    kind = _type(column)
    if column.required and not (column.is_key and kind == "int"):
        return f"    {column.name}: {kind} = {_BLANKS[kind]}"
    return f"    {column.name}: {kind} | None = None"


def _type(column: Column) -> str:
    return next((name for words, name in _TYPES if re.search(words, column.type.upper())), "int")


def _text(value: str) -> str:
    return json.dumps(value, ensure_ascii=False)
