"""How an attempt at an episode ended, and the status and score that follow from it."""

import dataclasses
import enum
import traceback

from aw_pipeline.agents.errors import (
    BudgetExhaustedError,
    ModelFatalError,
    ModelRejectedError,
    ModelUnavailableError,
)
from aw_pipeline.agents.user_class import describe_failure
from aw_pipeline.env.errors import DeviceError
from aw_pipeline.results.records import Status
from aw_pipeline.tasks.errors import CannotRunHere


class Stop(enum.StrEnum):
    """The values of `stop_reason`."""

    AGENT_DONE = "agent_done"
    AGENT_GAVE_UP = "agent_gave_up"
    TASK_ENDED = "task_ended"
    MAX_STEPS = "max_steps"
    AGENT_RAISED = "agent_raised"
    AGENT_TIMEOUT = "agent_timeout"
    DEVICE_ERROR = "device_error"
    TASK_ERROR = "task_error"
    WORKER_DIED = "worker_died"
    MODEL_UNAVAILABLE = "model_unavailable"
    MODEL_FATAL = "model_fatal"
    MAX_COST = "max_cost"
    INTERRUPTED = "interrupted"
    CANNOT_RUN = "cannot_run"
    DIVERGED = "diverged"


class Diverged(CannotRunHere):
    """A replay has met a screen, or an instance, other than the recorded one."""


_STATUS_WHATEVER_THE_CHECK: dict[Stop, Status] = {
    Stop.MAX_STEPS: "failed",
    Stop.AGENT_RAISED: "agent_error",
    Stop.AGENT_TIMEOUT: "agent_error",
    Stop.DEVICE_ERROR: "infra_error",
    Stop.TASK_ERROR: "infra_error",
    Stop.WORKER_DIED: "infra_error",
    Stop.MODEL_UNAVAILABLE: "infra_error",
    Stop.MODEL_FATAL: "pending",
    Stop.MAX_COST: "pending",
    Stop.INTERRUPTED: "pending",
    Stop.CANNOT_RUN: "skipped",
    Stop.DIVERGED: "skipped",
}
_STOP_BY_ERROR: dict[type[Exception], Stop] = {
    Diverged: Stop.DIVERGED,
    CannotRunHere: Stop.CANNOT_RUN,
    DeviceError: Stop.DEVICE_ERROR,
    ModelUnavailableError: Stop.MODEL_UNAVAILABLE,
    ModelFatalError: Stop.MODEL_FATAL,
    BudgetExhaustedError: Stop.MAX_COST,
}


@dataclasses.dataclass(frozen=True)
class Outcome:
    """Why the attempt stopped and, if it got that far, what the task's check said."""

    stop: Stop
    reason: str = ""
    check_score: float | None = None
    side_effects: tuple[str, ...] = ()
    partial_credit: bool = True
    traceback: str = ""  # for the episode's log
    model_rejected: bool = False  # fatal only if the model has never answered

    @classmethod
    def of_error(cls, error: Exception) -> "Outcome":
        """For an error that is not the agent's. One of an unknown kind is the task's."""
        for error_type, stop in _STOP_BY_ERROR.items():
            if isinstance(error, error_type):
                return cls(stop, str(error), model_rejected=isinstance(error, ModelRejectedError))
        return cls(Stop.TASK_ERROR, one_line(error), traceback=full_traceback(error))

    @property
    def status(self) -> Status:
        by_check: Status = "passed" if self.check_score == 1 else "failed"
        return _STATUS_WHATEVER_THE_CHECK.get(self.stop, by_check)

    @property
    def score(self) -> float | None:
        if self.stop not in _STATUS_WHATEVER_THE_CHECK:
            return self.check_score if self.partial_credit or self.check_score == 1 else 0.0
        return 0.0 if self.status in ("failed", "agent_error") else None


def one_line(error: BaseException) -> str:
    try:
        return describe_failure(error)
    except Exception:  # The error's own `__str__` has failed.
        return f"{type(error).__name__}, whose message cannot be read"


def full_traceback(error: BaseException) -> str:
    return "".join(traceback.format_exception(error))
