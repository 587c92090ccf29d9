"""Launches the job `evaluate` in this process, into the history that the UI shows."""

import contextlib
import dataclasses
from collections.abc import Iterator

import dagster as dg
import filelock

from aw_pipeline.pipeline.cluster.selection import uses_cluster
from aw_pipeline.pipeline.dagster_home import prepare_dagster_home
from aw_pipeline.pipeline.graph import pipeline_definitions
from aw_pipeline.pipeline.job import evaluate
from aw_pipeline.pipeline.killed_runs import fail_killed_runs, process_tags
from aw_pipeline.pipeline.partitions import EVALUATION
from aw_pipeline.pipeline.resources import run_config
from aw_pipeline.results.home import Home
from aw_pipeline.runner.evaluation.session import Session

_QUIET = {"loggers": {"console": {"config": {"log_level": "CRITICAL"}}}}


@dataclasses.dataclass(frozen=True)
class Check:
    name: str
    passed: bool
    description: str


@contextlib.contextmanager
def open_instance(home: Home) -> Iterator[dg.DagsterInstance]:
    """The home's Dagster instance, in which no killed `aw run` still seems to be running."""
    folder = prepare_dagster_home(home)
    # Two processes that create Dagster's databases at once trip over each other.
    with filelock.FileLock(folder / ".open.lock"):
        instance = dg.DagsterInstance.from_config(str(folder))
        fail_killed_runs(instance)
    with instance:
        yield instance


def launch(session: Session) -> list[Check]:
    """Runs the whole job and returns its checks. A step's error is raised as it was thrown."""
    name = session.evaluation.name
    with open_instance(session.evaluation.home) as instance:
        instance.add_dynamic_partitions(EVALUATION, [name])
        try:
            result = _execute(session, instance)
        except dg.DagsterExecutionInterruptedError:
            raise KeyboardInterrupt from None
        except dg.Failure as failure:
            raise failure.__cause__ or failure from None
    if not result.success:  # Errors are raised, so this was a signal between two steps.
        raise KeyboardInterrupt
    return [
        Check(check.check_name, check.passed, check.description or "")
        for check in result.get_asset_check_evaluations()
    ]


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
