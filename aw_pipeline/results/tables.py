"""Builds an evaluation's Parquet tables from its records, and keeps their folders readable."""

import contextlib
import logging
from collections.abc import Callable, Iterator

import filelock
import pyarrow as pa
import pyarrow.parquet as pq

from aw_pipeline.results import rows, store
from aw_pipeline.results.atomic import remove_abandoned
from aw_pipeline.results.errors import ResultsError, WriteError
from aw_pipeline.results.home import TABLE_NAMES, EvaluationDir, Home
from aw_pipeline.results.parquet import writing_table
from aw_pipeline.results.played import Played, read_played
from aw_pipeline.results.records import FORMAT_VERSION, Episode, Manifest, PlannedInstance
from aw_pipeline.results.schemas import format_version
from aw_pipeline.results.totals import Totals, count_totals

logger = logging.getLogger(__name__)

_LOCK_TIMEOUT_S = 600


def write_tables(
    evaluation: EvaluationDir, on_episode: Callable[[Played], None] = lambda played: None
) -> Totals:
    """Rewrites the evaluation's five tables. Safe at any time, also while episodes are played.

    `on_episode` sees each record as it is read, so that a caller need not read them again.
    """
    with _taking_turns(evaluation):
        manifest = store.read_manifest(evaluation)
        totals = _write_tables(evaluation, manifest, on_episode)
        _remove_tables_of_former_names(evaluation.home, manifest)
    upgrade_tables(evaluation.home)
    return totals


def ensure_tables(evaluation: EvaluationDir) -> None:
    """Writes the tables if they are missing, of an earlier format, or older than a record."""
    newest = evaluation.table_path("evaluations")
    records = [path for path in (evaluation.path, evaluation.episodes_dir) if path.exists()][-1]
    is_current = newest.exists() and newest.stat().st_mtime_ns >= records.stat().st_mtime_ns
    if not (is_current and format_version(newest) == FORMAT_VERSION):
        write_tables(evaluation)


def upgrade_tables(home: Home) -> None:
    """Gives today's columns to the tables of an earlier format.

    pandas and DuckDB take a folder's columns from its first file, so all files must agree.
    """
    for evaluation in _with_tables(home):
        if (
            format_version(evaluation.table_path("evaluations")) or FORMAT_VERSION
        ) < FORMAT_VERSION:
            try:
                with _taking_turns(evaluation):
                    _upgrade(evaluation)
            except (ResultsError, pa.ArrowException) as error:
                logger.warning("The tables of %s keep their old format. %s", evaluation.name, error)


@contextlib.contextmanager
def _taking_turns(evaluation: EvaluationDir) -> Iterator[None]:
    """So that a slow writer cannot put older tables over newer ones."""
    staging = evaluation.home.staging_dir
    try:
        staging.mkdir(exist_ok=True)
        with filelock.FileLock(staging / f"{evaluation.name}.lock", timeout=_LOCK_TIMEOUT_S):
            remove_abandoned(staging)
            yield
    except OSError as error:
        raise WriteError(f"Cannot write the tables of {evaluation.name}: {error}") from error


def _write_tables(
    evaluation: EvaluationDir, manifest: Manifest, on_episode: Callable[[Played], None]
) -> Totals:
    shared = rows.shared_columns(evaluation, manifest)
    dropped: rows.Row = {}
    with contextlib.ExitStack() as stack:
        # They close in reverse, so `evaluations` is the last to appear and dates them all.
        tables = {
            table: stack.enter_context(writing_table(evaluation, table, shared))
            for table in TABLE_NAMES
        }

        def outcomes() -> Iterator[tuple[PlannedInstance, Episode | None]]:
            for played in read_played(evaluation):
                tables["task_params"].add([rows.instance_row(played)])
                tables["scores"].add([rows.score_row(evaluation, played)])
                tables["steps"].add(rows.step_rows(evaluation, played))
                dropped.update(rows.settings_dropped(played))
                on_episode(played)
                yield played.planned, played.episode

        totals = count_totals(outcomes())
        tables["emulators"].add(map(vars, store.read_devices(evaluation)))
        tables["evaluations"].add([rows.evaluation_row(manifest, totals, dropped)])
    return totals


def _upgrade(evaluation: EvaluationDir) -> None:
    """From the records if they are whole; else the rows stay, and the new columns are null."""
    with contextlib.suppress(ResultsError):
        if evaluation.plan_path.exists() and evaluation.episodes_dir.exists():
            _write_tables(evaluation, store.read_manifest(evaluation), lambda played: None)
            return
    for table in reversed(TABLE_NAMES):
        if (path := evaluation.table_path(table)).exists():
            with pq.ParquetFile(path) as old, writing_table(evaluation, table, {}) as new:
                for batch in old.iter_batches(batch_size=256):
                    new.add(batch.to_pylist())


def _remove_tables_of_former_names(home: Home, manifest: Manifest) -> None:
    """A folder that was renamed would count twice, since tables are named after the folder."""
    own = {"spec_hash": manifest.spec_hash, "started_at": manifest.started_at}
    for other in _with_tables(home):
        if other.path.exists():
            continue
        with (
            contextlib.suppress(OSError, pa.ArrowException),
            pq.ParquetFile(other.table_path("evaluations")) as file,
        ):
            if file.read(columns=list(own)).to_pylist() == [own]:
                for table in reversed(TABLE_NAMES):
                    other.table_path(table).unlink(missing_ok=True)


def _with_tables(home: Home) -> list[EvaluationDir]:
    paths = sorted(home.table_dir("evaluations").glob("*.parquet"))
    return [EvaluationDir(home, path.stem) for path in paths]
