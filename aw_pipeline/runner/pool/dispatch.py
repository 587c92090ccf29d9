"""Feeds one queue of episodes to the pool, and repeats what failed."""

import collections
import dataclasses
from collections.abc import Callable, Iterable

from aw_pipeline.agents.errors import BudgetExhaustedError
from aw_pipeline.results.records import Episode, EpisodeKey, PlannedInstance
from aw_pipeline.runner.episode.outcome import Outcome, Stop
from aw_pipeline.runner.pool.attempt import Attempt
from aw_pipeline.runner.pool.device_pool import DevicePool
from aw_pipeline.runner.pool.ledger import Ledger
from aw_pipeline.runner.pool.worker_handle import WorkerHandle

# The model client has retried already, so MODEL_UNAVAILABLE waits for a resume.
_RETRIED = (Stop.DEVICE_ERROR, Stop.TASK_ERROR, Stop.WORKER_DIED)
MAX_OUTAGES_IN_A_ROW = 10


class Dispatcher:
    """Plays a queue once. `record` gets every attempt, and `on_final` each episode's last."""

    def __init__(
        self,
        pool: DevicePool,
        *,
        max_attempts: int,
        ledger: Ledger,
        record: Callable[[Attempt], Episode],
        on_final: Callable[[PlannedInstance, Episode], None],
        should_stop: Callable[[], bool],
        has_stored_reply: Callable[[], bool],
    ) -> None:
        self._pool = pool
        self._max_attempts = max_attempts
        self._ledger = ledger
        self._record = record
        self._on_final = on_final
        self._should_stop = should_stop
        self._has_stored_reply = has_stored_reply
        self._retries: list[Attempt] = []
        self._failed_tries: collections.Counter[EpisodeKey] = collections.Counter()
        self._outages_in_a_row = 0
        self._halt: Outcome | None = None

    def play(self, queue: Iterable[PlannedInstance]) -> Outcome | None:
        """Plays until the queue is empty, or returns why it could not."""
        self._queue = iter(queue)
        self._next = next(self._queue, None)
        unrecorded: list[tuple[Attempt, bool]] = []
        try:
            self._feed()
            while self._is_unfinished() and not self._should_stop():
                unrecorded += [(attempt, self._is_final(attempt)) for attempt in self._pool.poll()]
                self._feed()  # before writing, so that no device waits for the disk
                while unrecorded:
                    attempt, is_final = unrecorded.pop(0)
                    episode = self._record(attempt)
                    if is_final:
                        self._on_final(attempt.planned, episode)
        finally:
            # The only way to cut an episode short is to stop its worker.
            cut_short = self._pool.close() if self._is_playing() else []
            for attempt in [*(attempt for attempt, _ in unrecorded), *cut_short]:
                self._record(attempt)
        return self._halt

    def _is_playing(self) -> bool:
        return any(worker.attempt for worker in self._pool.workers)

    def _is_unfinished(self) -> bool:
        if self._halt:
            # Out of money, calls that are under way may end, so that their cost is recorded.
            return self._is_playing() and self._halt.stop is Stop.MAX_COST
        if not (self._is_playing() or self._retries or self._next):
            return False
        if not self._pool.workers:
            reason = f"Every device has failed. The last error: {self._pool.last_failure}"
            self._halt = Outcome(Stop.DEVICE_ERROR, reason)
        return self._halt is None

    def _feed(self) -> None:
        for worker in self._pool.workers:
            if worker.is_idle and (self._retries or self._next) and self._may_start_another():
                if retry := next((a for a in self._retries if self._suits(a, worker)), None):
                    self._retries.remove(retry)
                    worker.assign(retry.planned)
                elif self._next:
                    worker.assign(self._next)
                    self._next = next(self._queue, None)

    def _suits(self, failed: Attempt, worker: WorkerHandle) -> bool:
        """An episode is repeated once on its own device, mended, and after that on another."""
        is_first_repeat = self._failed_tries[failed.planned.key] == 1
        wanted = [
            other
            for other in self._pool.workers
            if (other.config.slot == failed.slot) == is_first_repeat and not other.waits_for_device
        ]
        return worker in wanted or not wanted

    def _may_start_another(self) -> bool:
        if not self._halt:
            try:
                self._ledger.check()
            except BudgetExhaustedError as error:
                self._halt = Outcome(Stop.MAX_COST, str(error))
        return self._halt is None

    def _model_has_answered(self) -> bool:
        """A worker knows only its own calls, not another's or those before a resume."""
        playing = (worker.attempt for worker in self._pool.workers if worker.attempt)
        has_reply = any(step.model_reply for attempt in playing for step in attempt.steps)
        return has_reply or self._has_stored_reply()

    def _is_final(self, attempt: Attempt) -> bool:
        """Queues the episode again if it deserves another try, and notes any reason to halt."""
        if attempt.outcome.model_rejected and self._model_has_answered():
            attempt.outcome = dataclasses.replace(attempt.outcome, stop=Stop.MODEL_UNAVAILABLE)
        outcome, key = attempt.outcome, attempt.planned.key
        is_outage = outcome.stop is Stop.MODEL_UNAVAILABLE
        self._outages_in_a_row = self._outages_in_a_row + 1 if is_outage else 0
        if outcome.stop is Stop.MODEL_FATAL or (outcome.stop is Stop.MAX_COST and not self._halt):
            self._halt = outcome
        elif self._outages_in_a_row >= MAX_OUTAGES_IN_A_ROW:
            reason = f"The model failed in {MAX_OUTAGES_IN_A_ROW} episodes in a row."
            self._halt = Outcome(outcome.stop, f"{reason} {outcome.reason}")
        if outcome.stop in _RETRIED:
            self._failed_tries[key] += 1
            if self._failed_tries[key] < self._max_attempts:
                self._retries.append(attempt)
                return False
            if attempt.died_in_agent:  # A crash on every attempt is blamed on the agent.
                attempt.outcome = dataclasses.replace(outcome, stop=Stop.AGENT_RAISED)
        del self._failed_tries[key]
        return True
