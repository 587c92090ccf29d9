"""The one episode loop: observe, ask the agent, act, record."""

import time
from collections.abc import Sequence
from typing import Protocol

from aw_pipeline.agents.base import Observation
from aw_pipeline.agents.errors import BudgetExhaustedError, ModelFatalError, ModelUnavailableError
from aw_pipeline.agents.user_class import describe_failure
from aw_pipeline.env.errors import ActionError, DeviceError
from aw_pipeline.env.json_action import JSONAction
from aw_pipeline.env.ui_element import UIElement
from aw_pipeline.runner.episode.outcome import Outcome, Stop
from aw_pipeline.runner.episode.recorder import Recorder, Screen, StepDraft
from aw_pipeline.runner.episode.supervised_agent import AgentFailure, SupervisedAgent
from aw_pipeline.tasks.errors import CannotRunHere
from aw_pipeline.tasks.verdict import Verdict

_STOP_BY_ERROR: dict[type[Exception], Stop] = {
    CannotRunHere: Stop.CANNOT_RUN,
    DeviceError: Stop.DEVICE_ERROR,
    ModelUnavailableError: Stop.MODEL_UNAVAILABLE,
    ModelFatalError: Stop.MODEL_FATAL,
    BudgetExhaustedError: Stop.MAX_COST,
}


class Device(Protocol):
    """What the loop needs of a phone."""

    def get_state(self, wait_to_stabilize: bool) -> Screen: ...

    def execute_action(self, action: JSONAction, ui_elements: Sequence[UIElement]) -> None: ...


class Task(Protocol):
    """One task instance on one device."""

    seed: int
    max_steps: int
    guidelines: tuple[str, ...]

    def set_up(self) -> str:
        """Prepares the device and returns the goal. May raise CannotRunHere."""

    def has_ended(self) -> bool:
        """Whether the task itself ends the episode now."""

    def side_effects(self) -> Sequence[str]:
        """What has changed since set-up that the task did not ask for."""

    def check(self) -> Verdict: ...

    def tear_down(self) -> None: ...


def play_episode(task: Task, device: Device, agent: SupervisedAgent, recorder: Recorder) -> Outcome:
    """Plays one attempt. A failure is an outcome, and the steps before it stay recorded."""
    try:
        goal = task.set_up()
        recorder.begin(goal)
        try:
            ending = _take_steps(goal, task, device, agent, recorder)
        except AgentFailure as failure:
            ending = Outcome(failure.stop, str(failure))
        side_effects = tuple(task.side_effects())
        verdict = task.check()
        reason = "; ".join(filter(None, [ending.reason, verdict.reason]))
        outcome = Outcome(ending.stop, reason, float(verdict), side_effects, verdict.partial_credit)
    except Exception as error:
        outcome = _outcome_of(error)
    try:
        task.tear_down()
    except Exception as error:  # The verdict stands; the device is not trusted again.
        recorder.tear_down_error = _outcome_of(error).reason
    return outcome


def _take_steps(
    goal: str, task: Task, device: Device, agent: SupervisedAgent, recorder: Recorder
) -> Outcome:
    agent.start_episode(task.seed)
    screen = recorder.see(device.get_state(wait_to_stabilize=True))
    error = None
    for number in range(task.max_steps):
        agent.check_budget()
        elements = list(screen.ui_elements)  # a copy, so that the agent cannot move an index
        seen = Observation(
            goal, task.guidelines, number, task.max_steps, elements, screen.pixels, error
        )
        with recorder.step(number, screen) as step:
            error = _ask_and_act(seen, screen, device, agent, step)
            only_said = step.action is not None and step.action.action_type == "status"
            screen = recorder.see(screen if only_said else device.get_state(wait_to_stabilize=True))
        if stop := agent.reason_to_stop(step.action):
            return Outcome(stop)
        if task.has_ended():
            return Outcome(Stop.TASK_ENDED)
    return Outcome(Stop.MAX_STEPS, f"the agent had not finished after {task.max_steps} steps")


def _ask_and_act(
    seen: Observation, screen: Screen, device: Device, agent: SupervisedAgent, step: StepDraft
) -> str | None:
    """Returns what the agent must be told if its action was invalid."""
    asked_at = time.monotonic()
    try:
        try:
            step.action = agent.act(seen)
        finally:
            step.agent_s, step.report = time.monotonic() - asked_at, agent.take_report()
        device.execute_action(step.action, screen.ui_elements)
    except ActionError as error:
        step.error = str(error)
    return step.error


def _outcome_of(error: Exception) -> Outcome:
    for error_type, stop in _STOP_BY_ERROR.items():
        if isinstance(error, error_type):
            return Outcome(stop, str(error))
    return Outcome(Stop.TASK_ERROR, describe_failure(error))
