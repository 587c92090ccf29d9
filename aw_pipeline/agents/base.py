"""The interface between the episode loop and an agent."""

import abc
import dataclasses
import math
from collections.abc import Mapping
from typing import TYPE_CHECKING, Any, Protocol

from aw_pipeline.agents.reporting import Prompt, with_extra, with_prompt
from aw_pipeline.env.json_action import JSONAction
from aw_pipeline.env.ui_element import UIElement

if TYPE_CHECKING:
    import numpy as np
    import numpy.typing as npt


@dataclasses.dataclass(frozen=True)
class Observation:
    """All that an agent knows when it decides a step."""

    goal: str
    guidelines: tuple[str, ...]
    step: int
    max_steps: int
    ui_elements: list[UIElement]
    pixels: "npt.NDArray[np.uint8]"
    last_error: str | None = None


@dataclasses.dataclass
class StepReport:
    """What an agent said about one step. None means that it said nothing, not zero."""

    reasoning: str | None = None
    model_reply: str | None = None
    input_tokens: int | None = None
    output_tokens: int | None = None
    cost_usd: float | None = None
    raw_x: float | None = None
    raw_y: float | None = None
    # Both are JSON, as `reporting` describes.
    prompt: str | None = None
    extra: str | None = None


class Budget(Protocol):
    """The money that all workers of an evaluation share."""

    def check(self) -> None:
        """Called before each model call. Raises BudgetExhaustedError once the cap is reached."""

    def charge(self, cost_usd: float) -> None:
        """Called as soon as a cost is known. It does not raise: the money is spent already."""


class Agent(abc.ABC):
    """Subclass this and define `act`. It is built with no arguments, once per device."""

    episode_seed: int = 0
    """Set before each `reset`. Draw from it, and the same episode plays the same way again."""

    _report: StepReport | None = None
    _budget: Budget | None = None

    def configure(self, settings: Mapping[str, Any]) -> None:  # noqa: B027
        """Receives the evaluation's agent settings, once, before the first episode."""

    def reset(self) -> None:  # noqa: B027
        """Called before each episode."""

    @abc.abstractmethod
    def act(self, observation: Observation) -> JSONAction:
        """Returns the next action. Raising ActionError costs a step and is told to the agent."""

    def ends_episode(self, action: JSONAction | None) -> bool:
        """Whether the step that took this action was the last; None if it gave no action."""
        return action is not None and action.action_type == "status"

    def check_budget(self) -> None:
        """Call this before each paid call. It raises once the cost cap is reached; let it."""
        if self._budget is not None:
            self._budget.check()

    def report(
        self,
        *,
        reasoning: str | None = None,
        model_reply: str | None = None,
        input_tokens: int | None = None,
        output_tokens: int | None = None,
        cost_usd: float | None = None,
        raw_point: tuple[float, float] | None = None,
        prompt: Prompt | None = None,
        extra: Mapping[str, Any] | None = None,
    ) -> None:
        """Adds to the current step's record: texts are appended, numbers are summed.

        `prompt` is one model call, as a text or as chat messages. `extra` is any JSON-able dict.
        """
        report = self._report = self._report or StepReport()
        if reasoning is not None:
            report.reasoning = _appended(report.reasoning, str(reasoning))
        if model_reply is not None:
            report.model_reply = _appended(report.model_reply, str(model_reply))
        if input_tokens is not None:
            report.input_tokens = (report.input_tokens or 0) + int(input_tokens)
        if output_tokens is not None:
            report.output_tokens = (report.output_tokens or 0) + int(output_tokens)
        if raw_point is not None:  # the model's own point, before it was mapped to pixels
            report.raw_x, report.raw_y = map(float, raw_point)
        if cost_usd is not None:
            cost = float(cost_usd)
            if not 0 <= cost < math.inf:  # a NaN in the total would switch the cap off
                raise ValueError(f"cost_usd must be a finite amount of 0 or more, not {cost}.")
            report.cost_usd = (report.cost_usd or 0.0) + cost
            if self._budget is not None:
                self._budget.charge(cost)
        if prompt is not None:
            report.prompt = with_prompt(report.prompt, prompt)
        if extra is not None:
            report.extra = with_extra(report.extra, extra)


def attach_budget(agent: Agent, budget: Budget | None) -> None:
    """From now on, `check_budget` asks this budget and each reported cost is charged to it."""
    agent._budget = budget


def start_episode(agent: Agent, seed: int) -> None:
    """Makes the agent ready for a new episode."""
    agent.episode_seed = seed
    agent._report = None
    agent.reset()


def take_report(agent: Agent) -> StepReport:
    """Returns what the agent reported since the last call, and forgets it."""
    report, agent._report = agent._report or StepReport(), None
    return report


def _appended(earlier: str | None, text: str) -> str:
    return text if earlier is None else f"{earlier}\n\n{text}"
