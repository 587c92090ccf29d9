"""The pipeline's definitions for a cluster: the same assets, with `episodes` in batches."""

import contextlib
from collections.abc import Iterator

import dagster as dg

from aw_pipeline.pipeline import assets
from aw_pipeline.pipeline.cluster import run_state
from aw_pipeline.pipeline.cluster.episodes import episodes
from aw_pipeline.pipeline.cluster.executor import cluster_executor
from aw_pipeline.pipeline.cluster.selection import ClusterError
from aw_pipeline.pipeline.cluster.surroundings import serving_node
from aw_pipeline.pipeline.job import PIPELINE, evaluate
from aw_pipeline.pipeline.replay import task_result
from aw_pipeline.pipeline.resources import resources
from aw_pipeline.runner.config.settings import Settings
from aw_pipeline.runner.errors import UsageError
from aw_pipeline.runner.evaluation.node import refuse_device_settings
from aw_pipeline.runner.evaluation.session import Listener, Session


def cluster_definitions() -> dg.Definitions:
    shared = [asset for asset in PIPELINE if asset is not assets.episodes]
    return dg.Definitions(
        assets=[*shared, episodes, task_result],
        jobs=[evaluate],
        resources=resources(open_session=_session_of_node),
        executor=cluster_executor,
    )


def evaluate_job() -> dg.JobDefinition:
    """What a node loads for a run of `aw run`."""
    return cluster_definitions().resolve_job_def(evaluate.name)


@contextlib.contextmanager
def _session_of_node(
    context: dg.InitResourceContext, settings: Settings, listener: Listener
) -> Iterator[Session]:
    """It outlives the step, and so do its devices."""
    if (node := serving_node.get()) is None:
        raise UsageError("Steps on a cluster need a worker that `aw worker` has started.")
    assert context.instance is not None and context.run is not None
    refuse_device_settings(settings)
    outputs = run_state.outputs_dir(context.instance, context.run.run_id)
    if not (outputs.resolve().is_relative_to(node.home.root) and outputs.is_dir()):
        raise ClusterError(
            f"Its results folder, {node.home.root}, is not the one of this run. "
            "Share one folder, at the same path on every machine."
        )
    with node.session_of(context.run.run_id, settings) as session:
        session.listener, session.halt = listener, run_state.read_halt(context.run)
        try:
            yield session
        finally:
            session.listener = Listener()
