"""Reports each finished task into `task_result`, so that the UI shows progress as it happens."""

import itertools
from collections.abc import Iterator
from typing import Any

import dagster as dg

from aw_pipeline.pipeline import versions
from aw_pipeline.pipeline.launchpad import in_dagster_words
from aw_pipeline.pipeline.metadata import verdict
from aw_pipeline.pipeline.partitions import EVALUATION, TASK, cell
from aw_pipeline.results import store
from aw_pipeline.results.addresses import url_of
from aw_pipeline.results.errors import ResultsError
from aw_pipeline.results.home import EvaluationDir, Home
from aw_pipeline.runner.evaluation.session import Session
from aw_pipeline.runner.evaluation.task_results import TaskResult, read_task_results

TASK_RESULT = dg.AssetKey("task_result")
# Every event is stored twice, for each task of each evaluation, so it stays small.
_REASON_CHARS = 300
_EVENTS_PER_TICK = 250


def materialization(session: Session, task: str) -> dg.AssetMaterialization:
    n_instances = session.spec.settings.n_task_combinations
    return event_of(session.evaluation, TaskResult.read(session.evaluation, task, n_instances))


def report_unreported(
    context: dg.AssetExecutionContext | dg.OpExecutionContext, evaluation: EvaluationDir
) -> None:
    """Gives each task its cell, and fills those that a killed run had played but not reported."""
    tasks = list(dict.fromkeys(planned.task for planned in store.read_plan(evaluation)))
    context.instance.add_dynamic_partitions(TASK, tasks)
    finished = [
        event_of(evaluation, result)
        for result in read_task_results(evaluation)
        if len(result.played) == len(result.episodes)
    ]
    if finished:
        reported = context.instance.get_materialized_partitions(TASK_RESULT)
        for event in finished:
            if event.partition not in reported:
                context.log_event(event)


@dg.sensor(minimum_interval_seconds=15, default_status=dg.DefaultSensorStatus.RUNNING)
def tasks_outside_evaluations(context: dg.SensorEvaluationContext) -> dg.SensorResult:
    """Fills the cell of each task that an evaluation does not have, so none looks missing."""
    instance, home = context.instance, Home.locate()
    names = sorted(set(instance.get_dynamic_partitions(EVALUATION)).intersection(home.names()))
    tasks = instance.get_dynamic_partitions(TASK)
    grid = versions.of([names, tasks, versions.of_tasks()]).value
    if grid == context.cursor:
        return dg.SensorResult(skip_reason="No evaluation or task is new.")
    reported = instance.get_materialized_partitions(TASK_RESULT)

    def unfilled() -> Iterator[dg.AssetMaterialization]:
        for name in names:
            if empty := {task for task in tasks if cell(name, task) not in reported}:
                try:
                    empty -= {planned.task for planned in store.read_plan(home.evaluation(name))}
                except ResultsError:
                    continue
                yield from (outside(name, task) for task in sorted(empty))

    events = list(itertools.islice(unfilled(), _EVENTS_PER_TICK))
    return dg.SensorResult(asset_events=[*events], cursor="more" if events else grid)


def outside(name: str, task: str) -> dg.AssetMaterialization:
    """Dagster's grid has a cell for every task in every evaluation."""
    return _cell_event(name, task, "not in this evaluation", {"status": "not in this evaluation"})


def event_of(evaluation: EvaluationDir, result: TaskResult) -> dg.AssetMaterialization:
    metadata: dict[str, Any] = {
        "verdict": verdict(result),
        "status": result.status,
        "score": result.mean("score"),
        "steps": result.mean("n_steps"),
        "seconds": result.seconds,
        "cost_usd": result.mean("cost_usd"),
        "reason": result.reason and in_dagster_words(result.reason[:_REASON_CHARS]),
    }
    if watchable := [episode for episode in result.played if episode.n_steps]:
        worst = min(watchable, key=lambda episode: episode.score or 0)
        url = url_of(evaluation.home, evaluation.video_path(worst.key))
        metadata |= {"goal": worst.goal, "video": dg.MetadataValue.url(url)}
    return _cell_event(evaluation.name, result.task, verdict(result), metadata)


def _cell_event(
    name: str, task: str, status: str, metadata: dict[str, Any]
) -> dg.AssetMaterialization:
    return dg.AssetMaterialization(
        TASK_RESULT,
        partition=cell(name, task),
        description=f"{task}: {status}",
        metadata={key: value for key, value in metadata.items() if value is not None},
        # `episodes` ends after it has filled a cell. Without a pointer to its event, Dagster
        # does not take the cell for out of date, until the tasks' code changes.
        tags={
            "dagster/code_version": versions.of_tasks(),
            "dagster/input_data_version/episodes": "NULL",
            "dagster/input_event_pointer/episodes": "NULL",
        },
    )
