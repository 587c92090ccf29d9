"""Seeded task instances: the same seed gives the same instance on any host, in any order."""

import contextlib
import dataclasses
import datetime
import enum
import hashlib
import json
import pathlib
import random
import threading
from collections.abc import Iterable, Iterator, Mapping
from typing import TYPE_CHECKING, Any

from aw_pipeline.env.errors import UnsupportedError
from aw_pipeline.env.json_action import JSONAction
from aw_pipeline.tasks.errors import CannotRunHere, TaskError
from aw_pipeline.tasks.source_location import describe_failure
from aw_pipeline.tasks.task_eval import Params, TaskEval
from aw_pipeline.tasks.verdict import Verdict, as_verdict

if TYPE_CHECKING:
    from aw_pipeline.env import interface

DEFAULT_SUITE_SEED = 30
_GLOBAL_RANDOM = threading.RLock()


@dataclasses.dataclass(frozen=True, order=True)
class Instance:
    """All that a worker needs to draw a task instance again."""

    task: str
    instance: int
    seed: int


def instance_seed(suite_seed: int, task_name: str, index: int) -> int:
    """AndroidWorld's derivation of an instance's seed."""
    digest = hashlib.sha256(f"{suite_seed}_{task_name}_{index}".encode()).digest()
    return int.from_bytes(digest, "big") % 2**32


def plan_instances(
    task_names: Iterable[str],
    n_task_combinations: int = 1,
    suite_seed: int = DEFAULT_SUITE_SEED,
    fixed_task_seed: bool = False,
) -> list[Instance]:
    """Each task's instances. With `fixed_task_seed`, they are all the first one."""
    return [
        Instance(name, index, instance_seed(suite_seed, name, 0 if fixed_task_seed else index))
        for name in task_names
        for index in range(n_task_combinations)
    ]


def create_task(task_type: type[TaskEval], seed: int) -> TaskEval:
    """Draws the instance that belongs to a seed. Raises TaskError if the task's code fails."""
    try:
        with seeded(seed):
            return task_type({**task_type.generate_random_params(), "seed": seed})
    except TaskError:
        raise
    except Exception as error:
        raise TaskError(
            f"{task_type.name} cannot draw its params (seed {seed}): {describe_failure(error)}"
        ) from error


def set_up(task: TaskEval, env: "interface.AsyncEnv") -> None:
    """Brings the device to where the agent starts. May raise CannotRunHere."""
    if task.needs_forwarder and env.info.ui_tree_source != "forwarder":
        raise CannotRunHere(
            "uiautomator cannot read what this task needs: field hints, or a moving screen. "
            f"`aw doctor --device {env.info.serial}` says why the forwarder is not in use."
        )
    try:
        # Seeded too, for tasks from elsewhere that draw their noise at set-up.
        with seeded(task.params.get("seed", 0)):
            task.initialize_task(env)
    except UnsupportedError as error:
        raise CannotRunHere(str(error)) from error
    if task.start_on_home_screen:
        env.execute_action(JSONAction("navigate_home"))


def check(task: TaskEval, env: "interface.AsyncEnv") -> Verdict:
    """The task's verdict on the device as it is now."""
    score: object = task.is_successful(env)
    if not isinstance(score, int | float) or not 0 <= score <= 1:
        raise TaskError(f"{task.name}.is_successful gave {score!r}, not a number from 0 to 1.")
    return as_verdict(score)


@contextlib.contextmanager
def seeded(seed: int) -> Iterator[None]:
    """Seeds the global `random`, from which tasks draw, and puts its state back afterwards.

    Threads take turns, since they share it.
    """
    with _GLOBAL_RANDOM:
        state = random.getstate()
        random.seed(seed)
        try:
            yield
        finally:
            random.setstate(state)


def params_json(params: Params) -> str:
    """Canonical JSON: sorted keys, dataclass rows as objects, pictures as their digests."""
    return json.dumps(_plain(params), sort_keys=True, ensure_ascii=False, separators=(",", ":"))


def _plain(value: Any) -> Any:
    if isinstance(value, enum.Enum):
        return _plain(value.value)
    if value is None or isinstance(value, str | int | float):
        return value
    if dataclasses.is_dataclass(value):
        fields = dataclasses.fields(value)
        return {field.name: _plain(getattr(value, field.name)) for field in fields}
    if isinstance(value, Mapping):
        return {str(key): _plain(item) for key, item in value.items()}
    if isinstance(value, list | tuple):
        return [_plain(item) for item in value]
    if isinstance(value, set | frozenset):
        return sorted((_plain(item) for item in value), key=repr)
    if isinstance(value, datetime.date | datetime.time):
        return value.isoformat()
    if isinstance(value, datetime.timedelta | pathlib.PurePath):
        return str(value)
    if isinstance(value, bytes) or hasattr(value, "tobytes"):
        content = value if isinstance(value, bytes) else value.tobytes()
        return f"sha256:{hashlib.sha256(content).hexdigest()}"
    raise TaskError(
        f"A param of type {type(value).__name__} cannot be recorded;"
        " use text, numbers, dates, lists, dicts and dataclasses."
    )
