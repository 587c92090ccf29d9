"""Plays single tasks again, and then brings the rest of their evaluation up to date."""

import collections
import warnings
from collections.abc import Iterator

import dagster as dg

from aw_pipeline.pipeline import assets, task_events, versions
from aw_pipeline.pipeline.job import evaluate
from aw_pipeline.pipeline.partitions import EVALUATION, TASK, by_evaluation_and_task
from aw_pipeline.pipeline.resources import Evaluations, failure
from aw_pipeline.runner.evaluation.task_results import read_task_results

_EVENTS_PER_TICK = 100

with warnings.catch_warnings(action="ignore", category=dg.BetaWarning):

    @dg.asset(
        partitions_def=by_evaluation_and_task,
        deps=[assets.episodes],
        group_name=assets.GROUP,
        backfill_policy=dg.BackfillPolicy.single_run(),
        output_required=False,
        code_version=versions.of_tasks(),
    )
    def task_result(  # type: ignore[no-untyped-def]  # Dagster would take the type for an output
        context: dg.AssetExecutionContext, evaluations: dg.ResourceParam[Evaluations]
    ):
        """How one task of one evaluation went. `episodes` fills each cell as its task finishes.

        Materialize a cell by itself to play that task again. Its old result stands until the new
        one is finished, and a sensor then refreshes `videos`, `scores` and `summary`.
        """
        tasks_by_evaluation = collections.defaultdict(set)
        for key in context.partition_keys:
            cell = by_evaluation_and_task.get_partition_key_from_str(key).keys_by_dimension
            tasks_by_evaluation[cell[EVALUATION]].add(cell[TASK])
        for name, tasks in tasks_by_evaluation.items():
            if not _comes_with_episodes(context):
                tasks -= _play_again(context, evaluations, name, tasks)
            yield from _as_they_stand(context, evaluations, name, tasks)


def _comes_with_episodes(context: dg.AssetExecutionContext) -> bool:
    """As in Materialize all, which asks for what is missing and not for everything anew."""
    backfill_id = context.run.tags.get("dagster/backfill")
    backfill = context.instance.get_backfill(backfill_id) if backfill_id else None
    return backfill is not None and assets.episodes.key in (backfill.asset_selection or ())


def _play_again(
    context: dg.AssetExecutionContext, evaluations: Evaluations, name: str, tasks: set[str]
) -> set[str]:
    """Returns the tasks that it has played and reported."""
    finished: list[str] = []
    with evaluations.use(name, context.log) as session:
        evaluation = session.existing_evaluation()
        before = versions.of_episodes(evaluation)

        def report(task: str) -> None:
            finished.append(task)
            context.log_event(task_events.materialization(session, task))

        try:
            session.play(on_task=report, replay=tasks)
        finally:  # Also when the run is stopped, the report must follow what has changed.
            if (after := versions.of_episodes(evaluation)) != before:
                event = dg.AssetMaterialization(
                    assets.episodes.key,
                    partition=name,
                    metadata={"played_again": ", ".join(finished)},
                    tags={"dagster/data_version": after.value},
                )
                context.log_event(event)
    if session.halt:
        raise failure(session.halt.reason)
    return set(finished)


def _as_they_stand(
    context: dg.AssetExecutionContext, evaluations: Evaluations, name: str, tasks: set[str]
) -> Iterator[dg.AssetMaterialization]:
    with evaluations.use(name, context.log) as session:
        evaluation = session.existing_evaluation()
        results = {result.task: result for result in read_task_results(evaluation)}
    for task in sorted(tasks):
        if task in results:
            yield task_events.event_of(evaluation, results[task])
        else:
            yield task_events.outside(name, task)


@dg.sensor(job=evaluate, minimum_interval_seconds=5, default_status=dg.DefaultSensorStatus.RUNNING)
def refresh_after_replay(context: dg.SensorEvaluationContext) -> dg.SensorResult:
    """Refreshes `videos`, `scores` and `summary` after a task was played again."""
    after = int(context.cursor) if context.cursor else None
    records = context.instance.fetch_materializations(
        dg.AssetRecordsFilter(assets.episodes.key, after_storage_id=after),
        limit=_EVENTS_PER_TICK,
        ascending=True,
    ).records
    requests = {
        record.partition_key: dg.RunRequest(
            run_key=f"replay-{record.storage_id}",
            partition_key=record.partition_key,
            asset_selection=[assets.videos.key, assets.scores.key, assets.summary.key],
        )
        for record in records
        if record.event_log_entry.step_key == task_result.op.name
    }
    cursor = str(records[-1].storage_id) if records else context.cursor
    return dg.SensorResult(list(requests.values()), cursor=cursor)
