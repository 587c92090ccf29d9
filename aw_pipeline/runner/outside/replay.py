"""Plays another evaluation's stored actions again, with no model."""

import contextlib
import dataclasses
import re
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import Any

from aw_pipeline.agents.base import Agent, Observation
from aw_pipeline.agents.outside import ADB_COMMAND, REPLAY
from aw_pipeline.env.controls.input_methods import using_adb_keyboard
from aw_pipeline.env.errors import ActionError
from aw_pipeline.env.interface import AsyncEnv
from aw_pipeline.env.json_action import JSONAction
from aw_pipeline.results import store
from aw_pipeline.results.home import EvaluationDir, Home
from aw_pipeline.results.records import Episode, PlannedInstance, Step
from aw_pipeline.results.variants import run_settings
from aw_pipeline.runner.config.settings import Settings
from aw_pipeline.runner.episode.outcome import Diverged, Stop
from aw_pipeline.runner.episode.protocols import Task
from aw_pipeline.runner.episode.recorder import element_fields
from aw_pipeline.runner.errors import UsageError
from aw_pipeline.runner.outside.wrappers import PlayedTask, WrappedLoader
from aw_pipeline.runner.suites.protocol import TaskLoader
from aw_pipeline.tasks.errors import CannotRunHere

_INHERITED = (
    "suite_family",
    "tasks",
    "n_task_combinations",
    "task_random_seed",
    "fixed_task_seed",
    "step_budget",
)
# These name code to run, and the record may be a stranger's.
_GIVEN_AGAIN = ("task_module", "upstream_python")
_STATUS_BAR_BOTTOM = 140
_MAX_SHIFT_PX = 40
_Element = Mapping[str, Any]


def replay_settings(source: EvaluationDir, given: Settings) -> Settings:
    """The settings of an evaluation that replays `source`, which must be in the same folder."""
    stored, own = run_settings(store.read_manifest(source)), given.given()
    fixed = {"agent_name", "agent_command", "agent_settings", "model", *_INHERITED} - {"tasks"}
    if refused := sorted(fixed & own.keys()):
        raise UsageError(f"A replay takes --{refused[0]} from {source.name}; leave it out.")
    if given.name and given.name.lower() == source.name.lower():
        raise UsageError("A replay needs a --name of its own.")
    for name in _GIVEN_AGAIN:
        if stored.get(name) and name not in own:
            was = " ".join(stored[name]) if isinstance(stored[name], list) else stored[name]
            raise UsageError(f"Give --{name} again. {source.name} was run with {was[:300]}.")
    inherited = {name: stored[name] for name in _INHERITED if name in stored}
    agent = {"agent_name": REPLAY, "agent_settings": {"of": source.name}}
    return Settings.parse(inherited | own | agent)


@dataclasses.dataclass
class VerdictComparison:
    """Each list has a line for each episode."""

    same: int = 0
    changed: list[str] = dataclasses.field(default_factory=list)
    unscored: list[str] = dataclasses.field(default_factory=list)


def compare_verdicts(source: EvaluationDir, replay: EvaluationDir) -> VerdictComparison:
    """Over the episodes that the source has scored."""
    comparison = VerdictComparison()
    for planned, now in store.read_outcomes(replay):
        was, name = store.read_episode(source, planned.key), f"{planned.task} #{planned.instance}"
        if was is None or was.score is None:
            continue
        if now is None or now.score is None:
            comparison.unscored.append(f"{name}: {now.reason if now else 'not played'}")
        elif (was.status, was.score) == (now.status, now.score):
            comparison.same += 1
        else:
            line = f"{name}: was {was.status} ({was.score:g}), is {now.status} ({now.score:g})"
            comparison.changed.append(line)
    return comparison


class ReplayLoader(WrappedLoader):
    def __init__(self, loader: TaskLoader, env: AsyncEnv, settings: Settings) -> None:
        super().__init__(loader)
        if not (name := settings.agent_settings.get("of")):
            raise UsageError("Start a replay with `aw replay NAME`.")
        self._source = Home.locate(settings.output_path).existing(str(name))
        self._plan = {planned.key: planned for planned in store.read_plan(self._source)}
        self._env = env
        self._had_adb_keyboard = store.read_manifest(self._source).agent == ADB_COMMAND

    def load_task(self, planned: PlannedInstance) -> tuple[Task, Agent]:
        recorded = store.read_episode(self._source, planned.key)
        if recorded is None or recorded.score is None:
            raise CannotRunHere(f"{self._source.name} has no score for it")
        was = self._plan.get(planned.key)
        if was is None or was.seed != planned.seed or was.goal not in (None, planned.goal):
            raise Diverged(f"the task draws another instance than it did in {self._source.name}")
        task = PlayedTask(self.wrapped.load_task(planned)[0], self._playing)
        return task, _Replayer(recorded, store.read_steps(self._source, planned.key))

    @contextlib.contextmanager
    def _playing(self) -> Iterator[None]:
        with (
            using_adb_keyboard(self._env.adb)
            if self._had_adb_keyboard
            else contextlib.nullcontext()
        ):
            yield


class _Replayer(Agent):
    def __init__(self, recorded: Episode, steps: Sequence[Step]) -> None:
        self._recorded = recorded
        self._steps = steps
        self._is_last = False

    def act(self, observation: Observation) -> JSONAction:
        number = observation.step
        self._is_last = number + 1 >= len(self._steps)
        step = self._steps[number] if number < len(self._steps) else None
        if step and step.ui_elements:
            now = [element_fields(element) for element in observation.ui_elements]
            if difference := screen_difference(step, now):
                raise Diverged(f"the screen of step {number + 1} diverges: {difference}")
        if step:
            self.report(reasoning=step.reasoning, model_reply=step.model_reply)
        if step and step.action:
            return JSONAction.from_dict(step.action)
        if self._is_last and self._recorded.status == "agent_error":
            raise RuntimeError(f"the recorded agent failed here: {self._recorded.reason}")
        if step:
            raise ActionError(step.error or "The recorded agent gave no action.")
        if self._recorded.stop_reason == Stop.MAX_STEPS or self._ended_by_task:
            raise Diverged(f"the record ends after {len(self._steps)} steps, and the task goes on")
        return JSONAction("status", goal_status="complete")

    def ends_episode(self, action: JSONAction | None) -> bool:
        return self._is_last and self._recorded.stop_reason in (Stop.AGENT_DONE, Stop.AGENT_GAVE_UP)

    @property
    def _ended_by_task(self) -> bool:
        return self._recorded.stop_reason == Stop.TASK_ENDED


def screen_difference(step: Step, now: Sequence[_Element]) -> str | None:
    """How the screen differs from the step's own, apart from digits and the status bar.

    Clocks, timers and names that hold the time differ in any two runs.
    """
    was, shown = _by_label(step.ui_elements), _by_label(now)
    counts = [Counter({label: len(ys) for label, ys in one.items()}) for one in (was, shown)]
    if gone := counts[0] - counts[1]:
        return f"{next(iter(gone))[:80]!r} is missing"
    if added := counts[1] - counts[0]:
        return f"{next(iter(added))[:80]!r} is new"
    for label, tops in was.items():
        if any(abs(a - b) > _MAX_SHIFT_PX for a, b in zip(tops, shown[label], strict=True)):
            return f"{label[:80]!r} has moved"
    if target := step.target_element:
        index = (step.action or {})["index"]
        if index >= len(now) or _label(now[index]) != _label(target):
            return f"element {index} is another one"
    return None


def _by_label(elements: Iterable[_Element]) -> dict[str, list[int]]:
    """The top edges of the elements that have each label."""
    tops: dict[str, list[int]] = {}
    for element in elements:
        box = element.get("bbox_pixels") or {"y_min": 0, "y_max": 0}
        is_systems = element.get("package_name") == "com.android.systemui"
        if not (is_systems and box["y_max"] <= _STATUS_BAR_BOTTOM):
            tops.setdefault(_label(element), []).append(box["y_min"])
    return tops


def _label(element: _Element) -> str:
    names = ("text", "content_description", "resource_name", "class_name")
    return re.sub(r"\d+", "#", next(filter(None, map(element.get, names)), ""))
