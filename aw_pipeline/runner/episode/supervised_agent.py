"""Calls an agent's code under a time limit, and sorts its failures by whose fault they are."""

import contextlib
import dataclasses
import signal
from collections.abc import Callable, Iterator

from aw_pipeline.agents import base
from aw_pipeline.agents.errors import BudgetExhaustedError, ModelFatalError, ModelUnavailableError
from aw_pipeline.env.errors import ActionError
from aw_pipeline.env.json_action import JSONAction
from aw_pipeline.runner.episode.outcome import Diverged, Outcome, Stop, full_traceback, one_line
from aw_pipeline.upstream.errors import BridgeError

_NOT_THE_AGENTS_FAILURE = (
    ActionError,
    BridgeError,
    BudgetExhaustedError,
    Diverged,
    ModelFatalError,
    ModelUnavailableError,
)


class AgentFailure(Exception):
    """The agent's own code raised or timed out."""

    def __init__(self, stop: Stop, message: str) -> None:
        super().__init__(message)
        self.stop = stop

    @property
    def outcome(self) -> Outcome:
        cause = self.__cause__
        return Outcome(self.stop, str(self), traceback=full_traceback(cause) if cause else "")


class Dismissed(BaseException):
    """The process has been told to stop. It passes through the agent's code."""


@dataclasses.dataclass(frozen=True)
class AgentTurn:
    """The agent's code has been entered, or left."""

    running: bool


class _TimeIsUp(BaseException):
    """Not an Exception, so that an agent's retry loop does not swallow it."""


def timeout_reason(timeout_s: float | None) -> str:
    return f"the agent gave no action within {timeout_s:g} s; --agent_timeout_s raises the limit"


@dataclasses.dataclass(frozen=True)
class SupervisedAgent:
    """An alarm interrupts the agent at its time limit, so a limit needs the main thread.

    An agent that outlasts the alarm is killed by the pool, which `announce` keeps informed.
    """

    agent: base.Agent
    timeout_s: float | None = None
    announce: Callable[[AgentTurn], None] = lambda turn: None

    def start_episode(self, seed: int) -> None:
        try:
            with self._turn():
                base.start_episode(self.agent, seed)
        except ActionError as error:
            raise AgentFailure(Stop.AGENT_RAISED, one_line(error)) from error

    def check_budget(self) -> None:
        self.agent.check_budget()

    def act(self, observation: base.Observation) -> JSONAction:
        with self._turn():
            action: object = self.agent.act(observation)
        if not isinstance(action, JSONAction):
            raise ActionError(f"act must return a JSONAction, not {type(action).__name__}.")
        # Built anew, which checks any field that was set after the action was made.
        return JSONAction.from_dict(action.as_dict())

    def reason_to_stop(self, action: JSONAction | None) -> Stop | None:
        """Whether the agent ended the episode with the step that it has just taken."""
        with _blaming_the_agent(self.timeout_s):
            if not self.agent.ends_episode(action):
                return None
        gave_up = action is not None and action.goal_status == "infeasible"
        return Stop.AGENT_GAVE_UP if gave_up else Stop.AGENT_DONE

    def take_report(self) -> base.StepReport:
        return base.take_report(self.agent)

    @contextlib.contextmanager
    def _turn(self) -> Iterator[None]:
        self.announce(AgentTurn(running=True))
        try:
            with _blaming_the_agent(self.timeout_s), _alarm(self.timeout_s):
                yield
        except Exception:
            self.announce(AgentTurn(running=False))
            raise
        # Whatever else escapes ends the process, and does so inside the agent.
        self.announce(AgentTurn(running=False))


@contextlib.contextmanager
def _blaming_the_agent(timeout_s: float | None) -> Iterator[None]:
    try:
        yield
    except (*_NOT_THE_AGENTS_FAILURE, Dismissed, KeyboardInterrupt):
        raise
    except _TimeIsUp as error:
        raise AgentFailure(Stop.AGENT_TIMEOUT, timeout_reason(timeout_s)) from error
    except BaseException as error:  # such as SystemExit and asyncio.CancelledError
        raise AgentFailure(Stop.AGENT_RAISED, one_line(error)) from error


@contextlib.contextmanager
def _alarm(timeout_s: float | None) -> Iterator[None]:
    if timeout_s is None:
        yield
        return
    rang = False

    def ring(*_: object) -> None:
        nonlocal rang
        rang = True
        raise _TimeIsUp

    previous = signal.signal(signal.SIGALRM, ring)
    signal.setitimer(signal.ITIMER_REAL, timeout_s)
    try:
        yield
    finally:
        signal.setitimer(signal.ITIMER_REAL, 0)
        signal.signal(signal.SIGALRM, previous)
    if rang:  # The agent swallowed the alarm and answered late.
        raise _TimeIsUp
