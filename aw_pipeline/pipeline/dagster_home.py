"""Dagster's own folder inside the results folder, shared by `aw run`, `aw ui` and `dagster dev`.

`python -m aw_pipeline.pipeline.dagster_home` prepares it, and prints its line for a .env file.
"""

import contextlib
import hashlib
import json
import os
import re
import shutil
import sqlite3
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import filelock
import yaml

from aw_pipeline.pipeline.cluster.selection import POSTGRES_VARIABLE, postgres_url, uses_cluster
from aw_pipeline.results.atomic import write_atomically
from aw_pipeline.results.errors import WriteError
from aw_pipeline.results.home import Home

CODE_LOCATION = "aw_pipeline.definitions"
# Where `aw ui` was started, and so where the relative paths of its runs begin.
WORKING_DIR_VARIABLE = "AW_WORKING_DIR"
# The same as the checkout's dagster.yaml, which explains them and which a wheel does not have.
INSTANCE_SETTINGS: dict[str, Any] = {
    "telemetry": {"enabled": False},
    "nux": {"enabled": False},
    "compute_logs": {
        "module": "dagster._core.storage.noop_compute_log_manager",
        "class": "NoOpComputeLogManager",
    },
    "run_monitoring": {"enabled": True, "poll_interval_seconds": 30},
    "concurrency": {"runs": {"max_concurrent_runs": 4}},
}
# Dagster reads its own path as a glob pattern and as part of a URL, and .env files expand `$`.
_SPECIAL_CHARACTERS = re.compile(r"[][*?%$]")
# The last one marks the set as complete.
_DATABASE_FOLDERS = ("schedules", "history")


class HistoryError(WriteError):
    """Dagster's history cannot be read or written. The results do not depend on it."""


def prepare_dagster_home(home: Home) -> Path:
    """Returns the value for DAGSTER_HOME. A dagster.yaml that is there already is left alone."""
    folder, wanted = home.dagster_dir, INSTANCE_SETTINGS
    if uses_cluster():
        # A folder of its own, so that local runs on the same results need no Postgres.
        folder = folder / "cluster"
        wanted = wanted | {"storage": {"postgres": {"postgres_url": {"env": POSTGRES_VARIABLE}}}}
        os.environ[POSTGRES_VARIABLE] = postgres_url()
    settings = folder / "dagster.yaml"
    if not settings.exists():
        write_atomically(settings, yaml.safe_dump(wanted).encode())
    with reporting_history_errors(home), opening_lock(folder):
        folder = _with_plain_path(folder)
        if not uses_cluster() and not (folder / _DATABASE_FOLDERS[-1]).exists():
            _create_databases(folder)
    return folder


def opening_lock(folder: Path) -> filelock.BaseFileLock:
    """Two processes that create Dagster's tables at once trip over each other."""
    return filelock.FileLock(folder / ".open.lock")


@contextlib.contextmanager
def holding_databases_open(folder: Path, run_id: str) -> Iterator[None]:
    """Dagster connects anew for each event, and the last connection to close rewrites the file."""
    with contextlib.ExitStack() as stack:
        for name in ("runs.db", "runs/index.db", f"runs/{run_id}.db"):
            if (path := folder / "history" / name).exists():
                connection = stack.enter_context(contextlib.closing(sqlite3.connect(path)))
                connection.execute("PRAGMA schema_version").fetchall()
        yield


@contextlib.contextmanager
def reporting_history_errors(home: Home) -> Iterator[None]:
    """Turns a fault of Dagster's databases, however deeply it is wrapped, into one line."""
    try:
        yield
    except Exception as error:
        cause = next((one for one in _causes(error) if _is_of_history(one, home)), None)
        if cause is None or isinstance(error, WriteError):
            raise
        is_damaged = type(cause) is sqlite3.DatabaseError or "no such table" in str(cause)
        remedy = (
            "Move that folder away to begin a new history"
            if is_damaged
            else "Make sure that its disk has room and can be written, and try again"
        )
        said = cause.strerror if isinstance(cause, OSError) else cause
        raise HistoryError(
            f"Cannot use Dagster's history in {home.dagster_dir}: {said}. {remedy}; "
            "no result is kept there."
        ) from error


def _causes(error: BaseException | None) -> Iterator[BaseException]:
    seen = []  # An error that is raised again can be the context of its own context.
    while error is not None and error not in seen:
        seen.append(error)
        yield error
        error = error.__cause__ or error.__context__


def _is_of_history(error: BaseException, home: Home) -> bool:
    if isinstance(error, OSError) and isinstance(error.filename, str | Path):
        return Path(error.filename).resolve().is_relative_to(home.dagster_dir)
    return isinstance(error, sqlite3.Error)


def _with_plain_path(folder: Path) -> Path:
    """The folder, or a link to it from the user's cache if Dagster would misread its path."""
    if not _SPECIAL_CHARACTERS.search(str(folder)):
        return folder
    cache = Path(os.environ.get("XDG_CACHE_HOME") or Path.home() / ".cache")
    link = cache / "aw_pipeline" / "dagster" / hashlib.sha256(bytes(folder)).hexdigest()[:16]
    if not link.is_symlink():
        link.parent.mkdir(parents=True, exist_ok=True)
        link.symlink_to(folder)
    return link


def _create_databases(folder: Path) -> None:
    """Builds them aside, since Dagster never finishes a database that it left half made."""
    import dagster as dg

    draft = folder / ".new"
    shutil.rmtree(draft, ignore_errors=True)
    write_atomically(draft / "dagster.yaml", yaml.safe_dump(INSTANCE_SETTINGS).encode())
    with dg.DagsterInstance.from_config(str(draft)) as instance:
        instance.all_instigator_state()  # Each database is made when it is first used.
        instance.get_asset_keys()
        instance.get_runs(limit=1)
    for name in _DATABASE_FOLDERS:
        if not (folder / name).exists():
            (draft / name).rename(folder / name)
    shutil.rmtree(draft)


if __name__ == "__main__":
    path = json.dumps(str(prepare_dagster_home(Home.locate())), ensure_ascii=False)
    print(f"DAGSTER_HOME={path}")
