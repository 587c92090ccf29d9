"""How an attempt at an episode ended, and the status and score that follow from it."""

import dataclasses
import enum

from aw_pipeline.results.records import Status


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
}


@dataclasses.dataclass(frozen=True)
class Outcome:
    """Why the attempt stopped and, if it got that far, what the task's check said."""

    stop: Stop
    reason: str = ""
    check_score: float | None = None
    side_effects: tuple[str, ...] = ()
    partial_credit: bool = True

    @property
    def status(self) -> Status:
        by_check: Status = "passed" if self.check_score == 1 else "failed"
        return _STATUS_WHATEVER_THE_CHECK.get(self.stop, by_check)

    @property
    def score(self) -> float | None:
        if self.stop not in _STATUS_WHATEVER_THE_CHECK:
            return self.check_score if self.partial_credit or self.check_score == 1 else 0.0
        return 0.0 if self.status in ("failed", "agent_error") else None
