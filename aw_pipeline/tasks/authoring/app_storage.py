"""Finds out where and how an app stores its data: the first step in writing a task for it."""

import dataclasses
import difflib
from collections.abc import Iterator
from shlex import quote
from typing import Any, Literal

from aw_pipeline.env import app_catalog
from aw_pipeline.env.controls.databases import identifier
from aw_pipeline.env.controls.files import FileInfo
from aw_pipeline.env.interface import AsyncEnv
from aw_pipeline.tasks.errors import TaskError
from aw_pipeline.tasks.scope import scope_of_apps

MAX_FILES = 200
_MAX_SAMPLED_BYTES = 100_000
_MAX_DATABASE_BYTES = 200_000_000
_SAMPLE_WIDTH = 200
_SQLITE_HEADER = "SQLite format 3"
_SQLITE_SIDE_FILES = ("-wal", "-shm", "-journal")
_CACHES = ("/cache/", "/code_cache/")
_BOOKKEEPING_TABLES = ("sqlite_", "android_metadata", "room_master_table")


@dataclasses.dataclass(frozen=True)
class Column:
    name: str
    type: str
    required: bool
    is_key: bool


@dataclasses.dataclass(frozen=True)
class Store:
    """A table, a preferences file, a file or a folder. `sample` holds its first rows or lines."""

    kind: Literal["sqlite", "preferences", "files"]
    path: str
    table: str | None = None
    size: int = 0  # rows of a table, bytes of a file
    schema: str | None = None
    columns: tuple[Column, ...] = ()
    sample: tuple[Any, ...] = ()


def installed_package(env: AsyncEnv, name: str) -> str:
    """The package for a package or app name. Raises TaskError if it is not installed."""
    app = app_catalog.find_app(name)
    package, installed = app.package if app else name.strip(), env.apps.installed_packages()
    if package in installed:
        return package
    close = [one for one in sorted(installed) if package.lower() in one]
    close = close or difflib.get_close_matches(package, installed, n=1, cutoff=0.8)
    hint = f"Did you mean {close[0]}?" if close else "`adb shell pm list packages` lists them."
    raise TaskError(f"No package {name!r} is installed on {env.info.serial}. {hint}")


def find_stores(env: AsyncEnv, package: str, sample_size: int = 3) -> list[Store]:
    """What the app keeps in its own folders, and in the shared ones that it is known to use."""
    app = app_catalog.find_app(package)
    shared = [*app.folders, *scope_of_apps([app.name]).paths] if app else []
    roots = ("/data/data", "/data/user_de/0", "/storage/emulated/0/Android/data")
    folders = [*(f"{root}/{package}" for root in roots), *shared]
    files = {
        entry.path: entry
        for folder in folders
        for entry in env.files.list(folder)
        if not entry.is_dir
        and not entry.path.endswith(_SQLITE_SIDE_FILES)
        and not any(cache in entry.path for cache in _CACHES)
    }
    stores = [Store("files", f"{folder}/") for folder in shared]
    # An app may hold thousands of files; its databases and preferences come first.
    ranked = sorted(files.values(), key=lambda file: not _is_structured(file.path))
    for file in ranked[:MAX_FILES]:
        stores += _stores_in(env, file, sample_size)
    return sorted(stores, key=lambda store: ("sqlite", "files", "preferences").index(store.kind))


def _is_structured(path: str) -> bool:
    return any(part in path for part in ("/databases/", "/shared_prefs/", ".db", ".sqlite"))


def _stores_in(env: AsyncEnv, file: FileInfo, sample_size: int) -> Iterator[Store]:
    header = env.shell(f"head -c {len(_SQLITE_HEADER)} {quote(file.path)}")
    if header == _SQLITE_HEADER and file.size <= _MAX_DATABASE_BYTES:
        yield from _tables(env, file.path, sample_size)
        return
    text = env.files.read_text(file.path) if file.size <= _MAX_SAMPLED_BYTES else ""
    lines = [] if "\0" in text or "\ufffd" in text else text.splitlines()
    if "/shared_prefs/" in file.path:
        entries = [line.strip() for line in lines if " name=" in line]
        yield Store("preferences", file.path, size=file.size, sample=_cut(entries[:sample_size]))
    else:
        yield Store("files", file.path, size=file.size, sample=_cut(lines[:sample_size]))


def _tables(env: AsyncEnv, path: str, sample_size: int) -> Iterator[Store]:
    with env.databases.local_copy(path) as connection:
        connection.text_factory = lambda text: text.decode(errors="replace")
        tables = connection.execute(
            "SELECT name, sql, rootpage FROM sqlite_master WHERE type = 'table' ORDER BY name"
        ).fetchall()
        # A virtual table, such as a search index, has no pages and keeps its data in others.
        indexes = tuple(f"{name}_" for name, _, page in tables if not page)
        for name, schema, page in tables:
            if not page or name.startswith(_BOOKKEEPING_TABLES + indexes):
                continue
            table = identifier(name)
            columns = tuple(
                Column(column["name"], column["type"], bool(column["notnull"]), column["pk"] > 0)
                for column in connection.execute(f"PRAGMA table_info({table})")
            )
            [count] = connection.execute(f"SELECT count(*) FROM {table}").fetchone()
            rows = connection.execute(f"SELECT * FROM {table} LIMIT ?", (sample_size,))
            sample = tuple(dict(zip(row.keys(), _cut(list(row)), strict=True)) for row in rows)
            yield Store("sqlite", path, name, count, schema, columns, sample)


def _cut(values: list[Any]) -> tuple[Any, ...]:
    def shown(value: Any) -> Any:
        if isinstance(value, bytes):
            return f"<{len(value)} bytes>"
        too_long = isinstance(value, str) and len(value) > _SAMPLE_WIDTH
        return value[:_SAMPLE_WIDTH] + "…" if too_long else value

    return tuple(map(shown, values))
