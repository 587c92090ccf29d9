"""Tries a task's check against its controls, by playing them on a device."""

import contextlib
import dataclasses
import pathlib
import re
from collections.abc import Iterator

from aw_pipeline.agents.base import Agent, Observation
from aw_pipeline.env.errors import DeviceError
from aw_pipeline.env.interface import AsyncEnv
from aw_pipeline.env.json_action import JSONAction
from aw_pipeline.runner.episode.live import LiveEpisode
from aw_pipeline.runner.episode.loop import take_steps
from aw_pipeline.runner.episode.outcome import Stop
from aw_pipeline.runner.episode.supervised_agent import AgentFailure, SupervisedAgent
from aw_pipeline.runner.episode.without_pixels import WithoutPixels
from aw_pipeline.runner.suites.native import NativeTask
from aw_pipeline.tasks import instances
from aw_pipeline.tasks.errors import CannotRunHere, SolutionError, TaskError
from aw_pipeline.tasks.screen import Screen, Solution, Steps
from aw_pipeline.tasks.solution_driver import SolutionDriver
from aw_pipeline.tasks.source_location import describe_failure
from aw_pipeline.tasks.task_eval import TaskEval
from aw_pipeline.tasks.verdict import Verdict

REFERENCE, NOOP, NEAR_MISS = "reference", "noop", "near miss"
OK, MISS, SKIPPED = "ok", "MISS", "skipped"

# A control is played to its end even beyond the budget, so that its verdict is the check's.
_STEPS_BEYOND_BUDGET = 100


@dataclasses.dataclass(frozen=True)
class Play:
    """What came of playing one solution."""

    verdict: Verdict
    steps: int
    side_effects: list[str]


@dataclasses.dataclass(frozen=True)
class Finding:
    """One control on one instance. The result is MISS where it did not go as it must."""

    task: str
    seed: int
    control: str
    result: str
    score: float | None
    steps: int | None
    max_steps: int
    reason: str


def audit_task(
    task_type: type[TaskEval],
    seed: int,
    env: AsyncEnv,
    *,
    reference_only: bool = False,
    screenshots: pathlib.Path | None = None,
) -> Iterator[Finding]:
    """The reference must pass cleanly; doing nothing, and every near miss, must fail.

    A fault in the task's code is a MISS. A failure of the device raises DeviceError.
    """

    def finding(control: str, result: str, reason: str, played: Play | None = None) -> Finding:
        score, steps = (float(played.verdict), played.steps) if played else (None, None)
        budget = task_type.max_steps
        return Finding(task_type.name, seed, control, result, score, steps, budget, reason)

    try:
        controls = _controls(instances.create_task(task_type, seed), reference_only)
    except Exception as error:
        yield finding(REFERENCE, MISS, _explain(error))
        return
    for control, absence in controls.items():
        if absence:
            yield finding(control, MISS, absence)
            continue
        folder = screenshots and screenshots / f"{task_type.name}_{seed}" / _file_name(control)
        # A new instance each time: a task keeps state from its set-up.
        task = instances.create_task(task_type, seed)
        try:
            played = play(task, _solution_of(task, control), env, folder)
        except CannotRunHere as error:
            yield finding(control, SKIPPED, str(error))
            return
        except DeviceError:
            raise
        except Exception as error:
            yield finding(control, MISS, _explain(error))
        else:
            fault = _fault(task, control, played)
            yield finding(control, MISS if fault else OK, fault or played.verdict.reason, played)


def play(
    task: TaskEval, solution: Solution, env: AsyncEnv, screenshots: pathlib.Path | None = None
) -> Play:
    """Sets a task up, plays a solution to its end, checks the result, and tears down."""
    limit = task.max_steps + _STEPS_BEYOND_BUDGET
    prepared = NativeTask(task, task.params.get("seed", 0), env, limit)
    with contextlib.closing(LiveEpisode(prepared, WithoutPixels(env))) as episode:
        try:
            take_steps(episode, SupervisedAgent(_SolutionAgent(solution, env, screenshots)))
        except AgentFailure as failure:
            raise failure.__cause__ or failure from None
        outcome = episode.score()
    if outcome.stop is Stop.MAX_STEPS:
        raise SolutionError(f"The solution did not end within {limit} steps.")
    verdict = Verdict(outcome.check_score or 0, outcome.reason, outcome.partial_credit)
    return Play(verdict, episode.n_steps, list(outcome.side_effects))


def do_nothing(screen: Screen) -> Steps:
    yield from ()


class _SolutionAgent(Agent):
    """Takes a screenshot only if the solution looks at one, and allows no invalid action."""

    def __init__(self, solution: Solution, env: AsyncEnv, screenshots: pathlib.Path | None) -> None:
        self._driver = SolutionDriver(solution)
        self._env = env
        self._screenshots = screenshots

    def act(self, observation: Observation) -> JSONAction:
        if observation.last_error:
            raise SolutionError(f"Step {observation.step} was invalid: {observation.last_error}")
        if self._screenshots:
            _save_screen(self._env, self._screenshots, observation.step + 1)
        return self._driver.act(observation.ui_elements, lambda: self._env.get_state().pixels)


def _controls(task: TaskEval, reference_only: bool) -> dict[str, str]:
    """Each control's name, and why it cannot be played, if so."""
    no_reference = "no reference solution: define the task's `solution` method"
    controls = {REFERENCE: "" if task.has_solution() else no_reference}
    if reference_only:
        return controls
    controls[NOOP] = ""
    near_misses = {f"{NEAR_MISS}: {name}": "" for name in task.near_misses()}
    if task.has_solution() and not near_misses:
        controls[NEAR_MISS] = "no near miss: define the task's `near_misses` method"
    return controls | near_misses


def _solution_of(task: TaskEval, control: str) -> Solution:
    if control in (REFERENCE, NOOP):
        return task.solution if control == REFERENCE else do_nothing
    return task.near_misses()[control.removeprefix(f"{NEAR_MISS}: ")]


def _fault(task: TaskEval, control: str, played: Play) -> str:
    must_pass = control == REFERENCE or (control == NOOP and task.solved_at_start)
    if must_pass and played.verdict < 1:
        return f"must pass, but {played.verdict.reason}"
    if not must_pass and played.verdict >= 1:
        return "must fail, but the check passed it"
    if control == REFERENCE and played.steps > task.max_steps:
        return "over budget"
    if control in (REFERENCE, NOOP) and played.side_effects:
        return f"side effects: {'; '.join(played.side_effects)}"
    return ""


def _explain(error: Exception) -> str:
    return str(error) if isinstance(error, TaskError) else describe_failure(error)


def _file_name(control: str) -> str:
    return re.sub(r"\W+", "_", control)


def _save_screen(env: AsyncEnv, folder: pathlib.Path, step: int) -> None:
    """The screen before a step, as a picture and as a list of its elements."""
    from PIL import Image

    folder.mkdir(parents=True, exist_ok=True)
    if step == 1:
        for earlier in folder.glob("step_*"):
            earlier.unlink()
    state = env.get_state(wait_to_stabilize=True)
    Image.fromarray(state.pixels).reduce(2).save(folder / f"step_{step:02}.png", compress_level=1)
    lines = (
        {name: value for name, value in vars(element).items() if value}
        for element in Screen(state.ui_elements).elements
    )
    (folder / f"step_{step:02}.txt").write_text("".join(f"{line}\n" for line in lines), "utf-8")
