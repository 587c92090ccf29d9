"""The pool's side of one worker process: starting it, following it, and stopping it."""

import contextlib
import math
import pickle
import time
from collections.abc import Callable
from multiprocessing import Pipe

from aw_pipeline.env.device_info import DeviceInfo
from aw_pipeline.env.doctor.findings import Finding
from aw_pipeline.env.launch.fork_server import ForkServer
from aw_pipeline.results.records import PlannedInstance, Step
from aw_pipeline.runner.episode.outcome import Outcome, Stop
from aw_pipeline.runner.episode.recorder import Began
from aw_pipeline.runner.episode.supervised_agent import AgentTurn, timeout_reason
from aw_pipeline.runner.pool import messages
from aw_pipeline.runner.pool.attempt import Attempt
from aw_pipeline.runner.pool.output import WorkerOutput
from aw_pipeline.runner.pool.starting import start_worker

# Every device call has a deadline of its own; these are for code that has none, such as a user's.
START_TIMEOUT_S = 3600.0
SILENCE_TIMEOUT_S = 900.0
AGENT_GRACE_S = 5.0


class WorkerHandle:
    """`device` is set once the worker is ready, and `failure` once it is of no more use."""

    def __init__(
        self,
        config: messages.WorkerConfig,
        notify: Callable[[str], None],
        fork_server: ForkServer | None = None,
    ) -> None:
        self.config = config
        self.device: DeviceInfo | None = None
        self.findings: tuple[Finding, ...] = ()
        self.failure: messages.WorkerFailure | None = None
        self.attempt: Attempt | None = None
        self.waits_for_device = False
        self._notify = notify
        self._in_agent = False
        self._assigned_at = time.monotonic()
        self._deadline = time.monotonic() + START_TIMEOUT_S

        self.output = WorkerOutput()
        self.channel, their_channel = Pipe()
        with their_channel:
            output = None if config.interactive else self.output.writing_end
            self._child = start_worker(their_channel.fileno(), output, fork_server)
        self._send(config)

    @property
    def is_idle(self) -> bool:
        return self.device is not None and self.failure is None and self.attempt is None

    def assign(self, planned: PlannedInstance) -> None:
        assert self.device is not None
        self.attempt = Attempt(planned, self.device.serial, self.config.slot)
        self._assigned_at = time.monotonic()
        self._deadline = self._assigned_at + SILENCE_TIMEOUT_S
        self._send(planned)

    def catch_up(self) -> Attempt | None:
        """Takes in what the worker has sent, without waiting. Returns an attempt that has ended."""
        # Asked first: a process that the agent forked can keep a dead worker's channel open.
        has_exited = self._child.process.poll() is not None
        printed = self.output.take()
        if self.attempt:
            self.attempt.add_output(printed)
        try:
            while self.failure is None and self.channel.poll():
                if ended := self._take(self.channel.recv()):
                    return ended
        except (EOFError, OSError, pickle.UnpicklingError):
            has_exited = True
        if self.failure is None and has_exited:
            return self._lose(Outcome(Stop.WORKER_DIED, self._cause_of_death()))
        if self.failure is None and time.monotonic() > self._deadline:
            self._child.kill()
            if self._in_agent:
                reason = timeout_reason(self.config.agent_timeout_s)
                return self._lose(Outcome(Stop.AGENT_TIMEOUT, reason))
            return self._lose(Outcome(Stop.WORKER_DIED, "the worker process hung and was killed"))
        return None

    def abandon(self) -> Attempt | None:
        """Tells the worker to stop, and returns the attempt that this cuts short."""
        self._child.ask_to_stop()
        self.channel.close()
        return self._end_attempt()

    def join(self) -> None:
        """Waits until an abandoned worker and all that it started are gone."""
        self._child.stop()
        self.output.close()

    def _take(self, message: object) -> Attempt | None:
        patience: float | None = SILENCE_TIMEOUT_S if self.attempt else START_TIMEOUT_S
        self.waits_for_device = isinstance(message, messages.Waiting)
        ended = None
        match message:
            case messages.Notice(text):
                self._notify(text)
            case messages.Examined(serial, findings):
                self.findings = findings
                for fault in (finding for finding in findings if finding.status == "failed"):
                    self._notify(f"{serial} failed the check {fault.check!r}: {fault.detail}")
            case messages.Ready(device):
                self.device = device
            case messages.WorkerFailure():
                self.failure = message
            case AgentTurn(running):
                self._in_agent = running
                if running:
                    limit = self.config.agent_timeout_s
                    patience = None if limit is None else limit + AGENT_GRACE_S
            case Began(goal) if self.attempt:
                self.attempt.goal = goal
            case Step() if self.attempt:
                self.attempt.steps.append(message)
            case messages.Finished(outcome, frames, device_fault) if self.attempt:
                self.attempt.outcome, self.attempt.frames = outcome, frames
                if device_fault:
                    self.failure = messages.WorkerFailure(device_fault, is_refusal=False)
                ended = self._end_attempt()
        unlimited = patience is None or self.waits_for_device or self.is_idle
        self._deadline = math.inf if unlimited else time.monotonic() + (patience or 0)
        return ended

    def _lose(self, outcome: Outcome) -> Attempt | None:
        self.failure = messages.WorkerFailure(outcome.reason, is_refusal=False)
        if self.attempt:
            self.attempt.outcome, self.attempt.died_in_agent = outcome, self._in_agent
        return self._end_attempt()

    def _end_attempt(self) -> Attempt | None:
        attempt, self.attempt = self.attempt, None
        if attempt:
            attempt.add_output(self.output.take(to_the_end=True))
            attempt.duration_s = time.monotonic() - self._assigned_at
        return attempt

    def _cause_of_death(self) -> str:
        self._child.stop()
        code = self._child.process.returncode
        how = f"exited with {code}" if code >= 0 else f"was killed by signal {-code}"
        return f"the worker process {how}{' inside the agent' if self._in_agent else ''}"

    def _send(self, message: messages.WorkerConfig | PlannedInstance) -> None:
        with contextlib.suppress(OSError):  # `catch_up` finds the worker dead, and says why.
            self.channel.send(message)
