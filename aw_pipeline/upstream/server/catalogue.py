"""AndroidWorld's registry, and the instances that it draws."""

import functools
import json
from collections.abc import Mapping
from pathlib import Path
from typing import Any

from android_world import registry, suite_utils

from .values import encode


@functools.cache
def tasks_of(family: str) -> dict[str, Any]:
    return dict(registry.TaskRegistry().get_registry(family))


def families() -> dict[str, list[str]]:
    return {family: sorted(tasks_of(family)) for family in registry.get_families()}


def draw(family: str, name: str, seed: int, planned: Mapping[str, Any] | None = None) -> Any:
    """The instance of a seed. Text that comes out differently each time is taken from the plan."""
    task_type = tasks_of(family)[name]
    task = suite_utils._instantiate_task(task_type, seed=seed)
    # MarkorCreateFolder names its folder after the host's clock.
    drifted = {
        key: value
        for key, value in (planned or {}).items()
        if isinstance(task.params.get(key), str) and task.params[key] != value
    }
    return task_type(task.params | drifted) if drifted else task


def describe(task: Any) -> dict[str, Any]:
    """What can be said of an instance without a device."""
    metadata = _metadata().get(task.name, {})
    # Set-up rewords a question's dates, and a MiniWoB++ page makes up its own goal.
    is_question = task.name in tasks_of("information_retrieval")
    return {
        "goal": None if is_question or is_miniwob(task) else task.goal,
        "params": encode(task.params),
        "max_steps": max_steps(task),
        "apps": [app for app in task.app_names if app],
        "difficulty": metadata.get("difficulty") or None,
        "tags": [tag for tag in metadata.get("tags", ()) if tag],
    }


def max_steps(task: Any) -> int:
    return int(suite_utils._allocate_step_budget(task.complexity))


def is_miniwob(task: Any) -> bool:
    return task is not None and str(task.name).lower().startswith("miniwob")


@functools.cache
def _metadata() -> dict[str, Any]:
    path = Path(registry.__file__).with_name("task_metadata.json")
    entries = json.loads(path.read_bytes()) if path.exists() else []
    return {entry["task_name"]: entry for entry in entries}
