"""Launches the job `evaluate` in this process, into the history that the UI shows."""

import contextlib
import dataclasses
import functools
import json
import logging
import signal
import threading
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import dagster as dg

from aw_pipeline.pipeline import assets, checks
from aw_pipeline.pipeline.cluster.selection import uses_cluster
from aw_pipeline.pipeline.dagster_home import (
    CODE_LOCATION,
    holding_databases_open,
    opening_lock,
    prepare_dagster_home,
    reporting_history_errors,
)
from aw_pipeline.pipeline.graph import pipeline_definitions
from aw_pipeline.pipeline.job import evaluate
from aw_pipeline.pipeline.killed_runs import fail_killed_runs, process_tags
from aw_pipeline.pipeline.launchpad import run_config
from aw_pipeline.pipeline.partitions import EVALUATION
from aw_pipeline.results import store
from aw_pipeline.results.home import Home
from aw_pipeline.results.totals import count_totals
from aw_pipeline.runner.evaluation.session import Session

_QUIET = {"loggers": {"console": {"config": {"log_level": "CRITICAL"}}}}
_TERMINATE_POLL_S = 2.0
# Where the UI finds a run's job, in the form that Dagster stores. Its classes are not public.
_JOB_ORIGIN = {
    "__class__": "ExternalPipelineOrigin",
    "pipeline_name": evaluate.name,
    "external_repository_origin": {
        "__class__": "ExternalRepositoryOrigin",
        "repository_name": "__repository__",
        "repository_location_origin": {
            "__class__": "RegisteredRepositoryLocationOrigin",
            "location_name": CODE_LOCATION,
        },
    },
}


@dataclasses.dataclass(frozen=True)
class Check:
    name: str
    passed: bool
    description: str


@contextlib.contextmanager
def open_instance(home: Home) -> Iterator[dg.DagsterInstance]:
    """The home's Dagster instance, in which no killed run still seems to be running.

    A fault of its databases, also inside the block, raises a HistoryError.
    """
    folder = prepare_dagster_home(home)
    with reporting_history_errors(home):
        with opening_lock(folder):
            instance = dg.DagsterInstance.from_config(str(folder))
            fail_killed_runs(instance)
            instance.has_dynamic_partition(EVALUATION, "")  # This opens the other database.
        with instance:
            yield instance


def launch(session: Session) -> list[Check]:
    """Runs the whole job and returns its checks. A step's error is raised as it was thrown.

    If a fault stopped the play, the run is red, and `session.halt` and `coverage` say why.
    """
    evaluation = session.evaluation
    # It prints a traceback when Ctrl-C lands as it closes a connection, and then raises it anyway.
    logging.getLogger("sqlalchemy.pool").setLevel(logging.CRITICAL)
    with open_instance(evaluation.home) as instance, _as_if_launched_from_the_ui(instance):
        instance.add_dynamic_partitions(EVALUATION, [evaluation.name])
        try:
            result = _execute(session, instance)
        except dg.DagsterExecutionInterruptedError:
            raise KeyboardInterrupt from None
        except dg.Failure as failure:
            if failure.__cause__ or not assets.has_failed(session):
                raise failure.__cause__ or failure from None
    if session.halt and assets.has_failed(session):
        totals = count_totals(store.read_outcomes(evaluation))
        coverage = checks.coverage(evaluation.name, totals, session.halt.reason)
        return [_plain(coverage), _plain(checks.no_regression(evaluation))]
    if not result.success:  # Errors are raised, so this was a signal between two steps.
        raise KeyboardInterrupt
    return list(map(_plain, result.get_asset_check_evaluations()))


def _plain(check: Any) -> Check:
    return Check(check.check_name, check.passed, check.description or "")


def _execute(
    session: Session, instance: dg.DagsterInstance
) -> dg.ExecuteInProcessResult | dg.JobExecutionResult:
    config = run_config(session.spec.settings) | _QUIET
    if uses_cluster():
        from aw_pipeline.pipeline.cluster.launch import execute_on_cluster

        return execute_on_cluster(session, instance, config, process_tags())
    job = pipeline_definitions(session).resolve_job_def(evaluate.name)
    return job.execute_in_process(
        config, instance, partition_key=session.evaluation.name, tags=process_tags()
    )


@contextlib.contextmanager
def _as_if_launched_from_the_ui(instance: dg.DagsterInstance) -> Iterator[None]:
    """Makes Re-execute and Terminate work on the run that the block creates."""
    create_run, done = instance.create_run_for_job, threading.Event()
    held = contextlib.ExitStack()

    def obey_terminate(run_id: str) -> None:
        while not done.wait(_TERMINATE_POLL_S):
            with contextlib.suppress(Exception):  # The run itself reports a broken history.
                run = instance.get_run_by_id(run_id)
                if run and run.status.name in ("CANCELING", "CANCELED") and not done.is_set():
                    signal.raise_signal(signal.SIGINT)
                    return

    @functools.wraps(create_run)
    def create_with_origin(*arguments: Any, **options: Any) -> dg.DagsterRun:
        options["remote_job_origin"] = dg.deserialize_value(json.dumps(_JOB_ORIGIN))
        run = create_run(*arguments, **options)
        instance.all_logs(run.run_id)  # This makes the run's own database.
        held.enter_context(holding_databases_open(Path(instance.root_directory), run.run_id))
        if threading.current_thread() is threading.main_thread():  # Only it receives signals.
            threading.Thread(target=obey_terminate, args=(run.run_id,), daemon=True).start()
        return run

    instance.create_run_for_job = create_with_origin  # type: ignore[method-assign]
    try:
        with held:
            yield
    finally:
        done.set()
