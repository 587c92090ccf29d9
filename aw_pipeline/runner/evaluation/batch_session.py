"""One worker's part in an evaluation that several machines play."""

import concurrent.futures
import functools
from collections.abc import Callable, Mapping, Sequence
from typing import Any

import filelock

from aw_pipeline.results import store
from aw_pipeline.results.home import EvaluationDir
from aw_pipeline.results.records import Device, Episode, EpisodeKey, PlannedInstance
from aw_pipeline.runner.config.settings import Settings
from aw_pipeline.runner.evaluation.coordinator import without_devices
from aw_pipeline.runner.evaluation.session import Listener, Session
from aw_pipeline.runner.evaluation.spec import Spec, resolve
from aw_pipeline.runner.pool.device_pool import DevicePool
from aw_pipeline.runner.pool.dispatch import Dispatcher
from aw_pipeline.runner.pool.ledger import Ledger
from aw_pipeline.runner.pool.worker_handle import Attempt

_ACCEPTANCE_LOCK = ".acceptance.lock"


class BatchSession(Session):
    """Plays batches on devices that stay up between them. The coordinator holds the lock.

    `before_start` is called before devices start. Set `must_stop` from any thread.
    """

    def __init__(
        self,
        evaluation: EvaluationDir,
        given: Settings,
        *,
        worker_name: str,
        devices: Settings,
        before_start: Callable[[], None],
    ) -> None:
        def on_own_devices(settings: Settings, stored_identity: Mapping[str, Any] | None) -> Spec:
            return resolve(devices.over(without_devices(settings)), stored_identity)

        super().__init__(evaluation, given, Listener(), on_own_devices)
        self.must_stop = False
        self._serial_prefix = f"{worker_name}/"  # Every machine has an emulator-5554.
        self._before_start = before_start

    def start_devices(self) -> DevicePool:
        if self._pool is None:
            self._before_start()
        return super().start_devices()

    def provision(self) -> list[Device]:
        self.start_devices().wait_until_up()
        # Of two workers that begin an evaluation, the second must be held to the first's manifest.
        with filelock.FileLock(self.evaluation.path / _ACCEPTANCE_LOCK):
            return super().provision()

    def play_batch(self, batch: Sequence[PlannedInstance]) -> list[EpisodeKey]:
        """Plays those that are not complete. Sets `halt` if it cannot.

        Returns those that have ended, here or on a worker that had the batch before.
        """
        from aw_pipeline.results.video import make_video

        if self._pool is None or not self._is_accepted:
            self.provision()
        pool, manifest = self.start_devices(), store.read_manifest(self.evaluation)
        ended = [planned.key for planned in batch if _complete(self.evaluation, planned)]
        with concurrent.futures.ThreadPoolExecutor(1) as encoder:

            def on_episode(planned: PlannedInstance, episode: Episode) -> None:
                ended.append(planned.key)
                self.listener.episode(episode)
                if self.evaluation.small_frames_path(planned.key).exists():
                    encoder.submit(make_video, self.evaluation, manifest, planned)

            dispatcher = _BatchDispatcher(
                self.evaluation,
                pool,
                max_attempts=self.spec.settings.max_attempts,
                ledger=self.ledger,
                on_episode=on_episode,
                must_stop=lambda: self.must_stop,
            )
            try:
                self.halt = dispatcher.play([p for p in batch if p.key not in ended])
            finally:
                self._record_devices(pool)
                if not pool.workers:
                    self._pool = None
        return ended

    @functools.cached_property
    def ledger(self) -> Ledger | None:
        """The first worker to ask adds what episodes cost before the evaluation had a cap."""
        with filelock.FileLock(self.evaluation.path / _ACCEPTANCE_LOCK):
            return self._ledger()

    def stop_devices(self) -> None:
        self._stop_devices()


class _BatchDispatcher(Dispatcher):
    def __init__(self, *arguments: Any, must_stop: Callable[[], bool], **options: Any) -> None:
        super().__init__(*arguments, **options)
        self._must_stop = must_stop

    def _is_unfinished(self) -> bool:
        return not self._must_stop() and super()._is_unfinished()

    def _release_pool(self) -> list[Attempt]:
        is_playing = any(worker.attempt for worker in self._pool.workers)
        return self._pool.close() if is_playing else []

    def _write(self, attempt: Attempt) -> Episode:
        # A worker that was taken for dead may wake up after another has played its batch.
        return _complete(self._evaluation, attempt.planned) or super()._write(attempt)


def _complete(evaluation: EvaluationDir, planned: PlannedInstance) -> Episode | None:
    episode = store.read_episode(evaluation, planned.key)
    return None if episode is None or episode.status in ("pending", "infra_error") else episode
