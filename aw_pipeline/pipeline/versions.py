"""The code and data versions by which Dagster tells what is out of date."""

import functools
import hashlib
import json
from collections.abc import Iterable

import dagster as dg

from aw_pipeline.results import store
from aw_pipeline.results.home import EvaluationDir
from aw_pipeline.tasks.errors import TaskError
from aw_pipeline.tasks.registry import Registry


@functools.cache
def of_tasks() -> str:
    """Changes when an installed task gets a new version or budget, or one is added."""
    try:
        return _digest((task.name, task.version, task.max_steps) for task in Registry().tasks)
    except TaskError:  # A broken plug-in must fail a run, and not the loading of the pipeline.
        return "unknown"


def of_episodes(evaluation: EvaluationDir) -> dg.DataVersion:
    """Changes whenever an episode is played. All that is derived from episodes shares it."""
    outcomes = store.read_outcomes(evaluation)
    return of((e.task, e.instance, e.attempts, e.status, e.cost_usd) for _, e in outcomes if e)


def of(items: Iterable[object]) -> dg.DataVersion:
    return dg.DataVersion(_digest(items))


def _digest(items: Iterable[object]) -> str:
    return hashlib.sha256(json.dumps(list(items), sort_keys=True).encode()).hexdigest()[:16]
