"""Reports each finished task into `task_result`, so that the UI shows progress as it happens."""

from typing import Any

import dagster as dg

from aw_pipeline.pipeline.file_server import url_of
from aw_pipeline.pipeline.partitions import TASK, cell
from aw_pipeline.results import store
from aw_pipeline.results.home import EvaluationDir
from aw_pipeline.runner.evaluation.session import Session
from aw_pipeline.runner.evaluation.task_results import TaskResult, read_task_results

TASK_RESULT = dg.AssetKey("task_result")
# Every event is stored twice, for each task of each evaluation, so it stays small.
_REASON_CHARS = 300


def materialization(session: Session, task: str) -> dg.AssetMaterialization:
    n_instances = session.spec.settings.n_task_combinations
    return _event(session.evaluation, TaskResult.read(session.evaluation, task, n_instances))


def report_unreported(
    context: dg.AssetExecutionContext | dg.OpExecutionContext, evaluation: EvaluationDir
) -> None:
    """Gives each task its cell, and fills those that a killed run had played but not reported."""
    tasks = list(dict.fromkeys(planned.task for planned in store.read_plan(evaluation)))
    context.instance.add_dynamic_partitions(TASK, tasks)
    finished = [
        _event(evaluation, result)
        for result in read_task_results(evaluation)
        if len(result.played) == len(result.episodes)
    ]
    if finished:
        reported = context.instance.get_materialized_partitions(TASK_RESULT)
        for event in finished:
            if event.partition not in reported:
                context.log_event(event)


def _event(evaluation: EvaluationDir, result: TaskResult) -> dg.AssetMaterialization:
    metadata: dict[str, Any] = {
        "status": result.status,
        "score": result.mean("score"),
        "steps": result.mean("n_steps"),
        "seconds": result.seconds,
        "cost_usd": result.mean("cost_usd"),
        "reason": result.reason and result.reason[:_REASON_CHARS],
    }
    if watchable := [episode for episode in result.played if episode.n_steps]:
        worst = min(watchable, key=lambda episode: episode.score or 0)
        url = url_of(evaluation.home, evaluation.video_path(worst.key))
        metadata |= {"goal": worst.goal, "video": dg.MetadataValue.url(url)}
    return dg.AssetMaterialization(
        TASK_RESULT,
        partition=cell(evaluation.name, result.task),
        description=f"{result.task}: {result.status}",
        metadata={name: value for name, value in metadata.items() if value is not None},
    )
