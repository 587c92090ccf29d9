"""Feeds one queue of episodes to the pool, retries what failed, and writes every attempt."""

import collections
import dataclasses
from collections.abc import Callable, Iterable

from aw_pipeline.agents.errors import BudgetExhaustedError
from aw_pipeline.agents.redaction import redact
from aw_pipeline.results import store
from aw_pipeline.results.home import EvaluationDir
from aw_pipeline.results.records import Episode, EpisodeKey, PlannedInstance
from aw_pipeline.runner.episode.outcome import Outcome, Stop
from aw_pipeline.runner.pool.device_pool import DevicePool
from aw_pipeline.runner.pool.ledger import Ledger
from aw_pipeline.runner.pool.worker_handle import Attempt, WorkerHandle

# The model client has retried already, so MODEL_UNAVAILABLE waits for a resume.
_RETRIED = (Stop.DEVICE_ERROR, Stop.TASK_ERROR, Stop.WORKER_DIED)
MAX_OUTAGES_IN_A_ROW = 10


class Dispatcher:
    """Plays a queue once. Only this process writes episodes, under the evaluation's lock."""

    def __init__(
        self,
        evaluation: EvaluationDir,
        pool: DevicePool,
        *,
        max_attempts: int,
        ledger: Ledger | None,
        on_episode: Callable[[PlannedInstance, Episode], None],
    ) -> None:
        self._evaluation = evaluation
        self._pool = pool
        self._max_attempts = max_attempts
        self._ledger = ledger
        self._on_episode = on_episode
        self._retries: list[Attempt] = []
        self._failed_tries: collections.Counter[EpisodeKey] = collections.Counter()
        self._outages_in_a_row = 0
        self._halt: Outcome | None = None

    def play(self, queue: Iterable[PlannedInstance]) -> Outcome | None:
        """Plays until the queue is empty, or returns why it could not. Closes the pool."""
        self._queue = iter(queue)
        self._next = next(self._queue, None)
        try:
            self._feed()
            while self._is_unfinished():
                ended = [(attempt, self._is_final(attempt)) for attempt in self._pool.poll()]
                self._feed()  # before writing, so that no device waits for the disk
                written = [(a.planned, self._write(a), is_final) for a, is_final in ended]
                for planned, episode, is_final in written:
                    if is_final:
                        self._on_episode(planned, episode)
        finally:
            for attempt in self._release_pool():
                self._write(attempt)
        return self._halt

    def _release_pool(self) -> list[Attempt]:
        return self._pool.close()

    def _is_unfinished(self) -> bool:
        playing = any(worker.attempt for worker in self._pool.workers)
        if self._halt:
            # Out of money, calls that are under way may end, so that their cost is recorded.
            return playing and self._halt.stop is Stop.MAX_COST
        if not (playing or self._retries or self._next):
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
            if (other.brief.slot == failed.slot) == is_first_repeat and not other.waits_for_device
        ]
        return worker in wanted or not wanted

    def _may_start_another(self) -> bool:
        if self._ledger and not self._halt:
            try:
                self._ledger.check()
            except BudgetExhaustedError as error:
                self._halt = Outcome(Stop.MAX_COST, str(error))
        return self._halt is None

    def _is_final(self, attempt: Attempt) -> bool:
        """Queues the episode again if it deserves another try, and notes any reason to halt."""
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
            if attempt.died_in_agent:  # Once may be the host's doing; every time, it is not.
                attempt.outcome = dataclasses.replace(outcome, stop=Stop.AGENT_RAISED)
        del self._failed_tries[key]
        return True

    def _write(self, attempt: Attempt) -> Episode:
        planned, outcome = attempt.planned, attempt.outcome
        episode = Episode(
            task=planned.task,
            instance=planned.instance,
            status=outcome.status,
            score=outcome.score,
            check_score=outcome.check_score,
            stop_reason=outcome.stop.value,
            reason=redact(outcome.reason) or None,
            side_effects=outcome.side_effects,
            goal=attempt.goal,
            serial=attempt.serial,
            started_at=attempt.started_at,
            duration_s=attempt.duration_s,
        )
        if earlier := store.read_episode(self._evaluation, planned.key):
            summary = f"{earlier.status}: {earlier.reason or earlier.stop_reason}"
            history = {
                "attempts": earlier.attempts + 1,
                "earlier_errors": (*earlier.earlier_errors, summary),
                "earlier_cost_usd": earlier.cost_usd,
            }
            episode = episode.model_copy(update=history)
        return store.write_episode(self._evaluation, episode, attempt.steps, attempt.frames)
