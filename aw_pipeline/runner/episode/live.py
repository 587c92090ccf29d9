"""An episode that its caller steps. Every way to play a task goes through it.

with contextlib.closing(LiveEpisode(task, controls, recorder)) as episode:
    observation = episode.reset()
    while not episode.is_over:
        observation = episode.step(choose(observation)).observation
    outcome = episode.score()
"""

import contextlib
import dataclasses
import time
from collections.abc import Callable, Iterator

from aw_pipeline.agents.base import Observation, StepReport
from aw_pipeline.env.controls.observer import State
from aw_pipeline.env.errors import ActionError
from aw_pipeline.env.json_action import JSONAction
from aw_pipeline.runner.episode.outcome import Outcome, Stop
from aw_pipeline.runner.episode.protocols import Controls, Task
from aw_pipeline.runner.episode.recorder import Recorder, StepDraft


@dataclasses.dataclass(frozen=True)
class StepResult:
    """`terminated`: the agent or the task ended the episode. `truncated`: the budget did."""

    observation: Observation
    error: str | None
    terminated: bool
    truncated: bool


def stop_on_status(action: JSONAction | None) -> Stop | None:
    """The usual way for an agent to end its episode."""
    if action is None or action.action_type != "status":
        return None
    return Stop.AGENT_GAVE_UP if action.goal_status == "infeasible" else Stop.AGENT_DONE


class LiveEpisode:
    """Owns the budget, the waits and the record. A fault of the device or the task is raised."""

    def __init__(
        self,
        task: Task,
        controls: Controls,
        recorder: Recorder | None = None,
        reason_to_stop: Callable[[JSONAction | None], Stop | None] = stop_on_status,
    ) -> None:
        self.task = task
        self.n_steps = 0
        self._controls = controls
        self._recorder = recorder
        self._reason_to_stop = reason_to_stop
        self._ending: Outcome | None = None
        self._screen: State | None = None
        self._goal = ""
        self._observed_at = 0.0

    @property
    def is_over(self) -> bool:
        return self._ending is not None

    def reset(self, before_looking: Callable[[], None] = lambda: None) -> Observation:
        """Sets the task up, and takes the first look. May raise CannotRunHere."""
        self._ending, self.n_steps = None, 0
        self._goal = self.task.set_up()
        if self._recorder:
            self._recorder.begin(self._goal)
        before_looking()
        return self._observe(self._controls.get_state(wait_to_stabilize=True), None)

    def step(
        self, action: JSONAction | ActionError, report: StepReport | None = None
    ) -> StepResult:
        """An invalid action costs the step. So does an ActionError, given for want of one."""
        with self._taking_step(report) as (screen, step):
            try:
                if isinstance(action, ActionError):
                    raise action
                step.action = action
                self._execute(action, screen)
            except ActionError as error:
                step.error = str(error)
            if step.action is None or step.action.action_type != "status":
                screen = self._controls.get_state(wait_to_stabilize=True)
            observation = self._observe(screen, step.error)
        if stop := self._reason_to_stop(step.action):
            self.end(Outcome(stop))
        elif self.task.has_ended():
            self.end(Outcome(Stop.TASK_ENDED))
        terminated = self.is_over
        if not terminated and self.n_steps >= self.task.max_steps:
            reason = f"the agent had not finished after {self.task.max_steps} steps"
            self.end(Outcome(Stop.MAX_STEPS, reason))
        return StepResult(observation, step.error, terminated, self.is_over and not terminated)

    def look_again(self) -> None:
        """Lets the next action's index refer to the screen as it is now."""
        self._screen = self._controls.get_state(wait_to_stabilize=False)

    def record_failed_step(self, error: Exception, report: StepReport) -> None:
        """Keeps what the agent had said and spent in a step that it could not finish."""
        with self._taking_step(report) as (_, step):
            step.error = str(error)

    def end(self, ending: Outcome) -> None:
        """Allows no more steps, for that reason."""
        self._ending = ending

    def score(self) -> Outcome:
        """Checks the device. An episode that is not over counts as declared done."""
        self._ending = self._ending or Outcome(Stop.AGENT_DONE)
        return self.check(self._ending)

    def check(self, ending: Outcome) -> Outcome:
        """The outcome if the episode ended now, for that reason. It may go on afterwards."""
        verdict = self.task.check()
        try:
            side_effects = tuple(self.task.side_effects())
        except Exception as error:  # The verdict stands without them.
            side_effects = (f"unknown, since the scan failed: {error}",)
        return dataclasses.replace(
            ending,
            reason="; ".join(filter(None, [ending.reason, verdict.reason])),
            check_score=float(verdict),
            side_effects=side_effects,
            partial_credit=verdict.partial_credit,
        )

    def close(self) -> None:
        """Tears the task down. Safe after a `reset` that failed."""
        self._screen = None
        self.task.tear_down()

    def _execute(self, action: JSONAction, screen: State) -> None:
        if action.action_type == "status" and action.text:
            answer = JSONAction("answer", text=action.text)
            self._controls.execute_action(answer, screen.ui_elements)
            action = JSONAction("status", goal_status=action.goal_status)
        self._controls.execute_action(action, screen.ui_elements)

    @contextlib.contextmanager
    def _taking_step(self, report: StepReport | None) -> Iterator[tuple[State, StepDraft]]:
        if self._screen is None or self.is_over:
            raise RuntimeError("The episode has not begun, or is over. Call `reset` first.")
        number, self.n_steps = self.n_steps, self.n_steps + 1
        draft = StepDraft(agent_s=time.monotonic() - self._observed_at)
        draft.report = report or draft.report
        if self._recorder is None:
            yield self._screen, draft
        else:
            with self._recorder.step(number, self._screen, draft):
                yield self._screen, draft

    def _observe(self, screen: State, error: str | None) -> Observation:
        self._screen = self._recorder.see(screen) if self._recorder else screen
        self._observed_at = time.monotonic()
        return Observation(
            self._goal,
            self.task.guidelines,
            self.n_steps,
            self.task.max_steps,
            list(screen.ui_elements),  # a copy, so that the agent cannot move an index
            screen.pixels,
            error,
        )
