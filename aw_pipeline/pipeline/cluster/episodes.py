"""The asset `episodes` as one step for each batch, so that Celery hands them out."""

import itertools
import math
from collections.abc import Collection, Iterator
from typing import Any

import dagster as dg

from aw_pipeline.env.errors import DeviceError
from aw_pipeline.pipeline import assets, task_events, versions
from aw_pipeline.pipeline.cluster import heartbeats, run_state
from aw_pipeline.pipeline.cluster.surroundings import serving_node
from aw_pipeline.pipeline.columns import table_metadata
from aw_pipeline.pipeline.partitions import by_evaluation
from aw_pipeline.pipeline.resources import Evaluations
from aw_pipeline.results.records import EpisodeKey, PlannedInstance
from aw_pipeline.runner.episode.outcome import Stop
from aw_pipeline.runner.evaluation.session import Session
from aw_pipeline.runner.evaluation.task_results import TaskResult
from aw_pipeline.runner.pool.ordering import longest_first

# The launching process polls every batch each second, and each message lists them all.
MAX_BATCHES = 500
_MAX_HAND_BACKS = 10


def batch_size(n_episodes: int, devices_by_worker: Collection[int]) -> int:
    """Two to eight episodes for each device of a worker, aiming at four batches for each worker.

    Devices idle at the end of each batch, and workers at the end of the last.
    """
    devices = max(devices_by_worker, default=1)
    even_share = math.ceil(n_episodes / (4 * max(1, len(devices_by_worker))))
    return max(2 * devices, min(8 * devices, even_share), math.ceil(n_episodes / MAX_BATCHES))


@dg.op(ins={"devices": dg.In(dg.Nothing), "plan": dg.In(dg.Nothing)}, out=dg.DynamicOut(dg.Any))
def split_batches(
    context: dg.OpExecutionContext, evaluations: dg.ResourceParam[Evaluations]
) -> Iterator[dg.DynamicOutput[Any]]:
    """Cuts what is not complete yet into batches."""
    with evaluations.use(context.partition_key, context.log) as session:
        session.write_plan()
        task_events.report_unreported(context, session.evaluation)
        size = batch_size(sum(1 for _ in session.unplayed()), heartbeats.live_workers().values())
        unplayed = longest_first(session.unplayed())
        for number in itertools.count():
            if not (batch := list(itertools.islice(unplayed, size))):
                break
            yield dg.DynamicOutput(batch, f"{number:03d}", metadata={"episodes": len(batch)})


@dg.op(ins={"batch": dg.In(dg.Any)})
def play(
    context: dg.OpExecutionContext, evaluations: dg.ResourceParam[Evaluations], batch: Any
) -> dg.Output[int]:
    """Plays one batch on the devices of whichever worker takes it."""
    with evaluations.use(context.partition_key, context.log) as session:
        played = [] if session.halt else _play(context, session, batch)
        n_instances = session.spec.settings.n_task_combinations
        for task in dict.fromkeys(key.task for key in played):
            if len(TaskResult.read(session.evaluation, task, n_instances).played) == n_instances:
                context.log_event(task_events.materialization(session, task))
    return dg.Output(len(played), metadata={"played": [list(key) for key in played]})


def _play(
    context: dg.OpExecutionContext, session: Session, batch: list[PlannedInstance]
) -> list[EpisodeKey]:
    node = serving_node.get()
    assert node is not None
    played = []
    try:
        if not node.is_closing:
            played = node.play(session, batch)
    except DeviceError as error:
        node.failure = str(error)
    if session.halt and session.halt.stop is Stop.DEVICE_ERROR:
        node.failure = session.halt.reason
    elif session.halt:
        run_state.record_halt(context.instance, context.run.run_id, session.halt)
    if node.failure or node.is_closing:
        context.log.warning(f"{node.name} is stopping. {node.failure or ''}".strip())
        raise dg.RetryRequested(max_retries=_MAX_HAND_BACKS)
    return played


@dg.op
def gather(
    context: dg.OpExecutionContext, evaluations: dg.ResourceParam[Evaluations], played: list[int]
) -> dg.Output[None]:
    """Counts what there is, and reports the tasks of a worker that died before it could."""
    with evaluations.use(context.partition_key, context.log) as session:
        session.on_disk.record_lost_costs()
        task_events.report_unreported(context, session.evaluation)
        assets.fail_if_halted(session)
        return dg.Output(
            None,
            metadata=assets.episodes_metadata(session, sum(played), context.log),
            data_version=versions.of_episodes(session.evaluation),
        )


@dg.graph_asset(
    partitions_def=by_evaluation,
    group_name=assets.GROUP,
    description=assets.episodes.get_asset_spec().description,
    ins={name: dg.AssetIn(dagster_type=dg.Nothing) for name in ("emulators", "task_params")},
    kinds={"python"},
    metadata=table_metadata("episodes"),
)
def episodes(emulators: Any, task_params: Any) -> Any:
    return gather(split_batches(devices=emulators, plan=task_params).map(play).collect())
