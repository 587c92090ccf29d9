"""One worker's devices, lent to one run after another."""

import contextlib
import threading
from collections.abc import Iterator

from aw_pipeline.env import choose_devices, device_kind
from aw_pipeline.results.home import Home
from aw_pipeline.runner.config.settings import Settings
from aw_pipeline.runner.evaluation.batch_session import BatchSession


class Station:
    """Keeps a session for each run under way. Only the one that played last has devices up."""

    def __init__(self, name: str, home: Home, settings: Settings) -> None:
        """Raises if the settings name a device that cannot be used."""
        self.name = name
        self.home = home
        self.devices = choose_devices(
            settings.device, console_port=settings.console_port, parallel=settings.parallel
        )
        distinct = dict.fromkeys(self.devices)
        for choice in distinct:
            device_kind(choice, allow_wipe=settings.allow_wipe)
        self.is_closing = False
        self.failure: str | None = None  # why it has no device left
        self._settings = Settings.parse({"device": list(map(str, distinct))}).over(settings)
        self._sessions: dict[str, BatchSession] = {}
        self._in_use = threading.Lock()

    @property
    def run_ids(self) -> list[str]:
        return list(self._sessions)

    @contextlib.contextmanager
    def lend(self, run_id: str, settings: Settings) -> Iterator[BatchSession]:
        """The run's session, as its last step on this worker left it."""
        evaluation = self.home.evaluation(settings.name or "")
        with self._in_use:
            session = self._sessions.get(run_id)
            if session is None or session.evaluation != evaluation:
                if session:
                    session.stop_devices()
                session = self._sessions[run_id] = BatchSession(
                    evaluation,
                    settings,
                    worker_name=self.name,
                    devices=self._settings,
                    before_start=self._stop_devices,
                )
            session.must_stop |= self.is_closing
            yield session

    def end_run(self, run_id: str) -> None:
        """Cuts the run's batch short. Call it again until the run has left `run_ids`."""
        self._sessions[run_id].must_stop = True
        if self._in_use.acquire(blocking=False):
            try:
                self._sessions.pop(run_id).stop_devices()
            finally:
                self._in_use.release()

    def begin_closing(self) -> None:
        """Cuts the batch short, without waiting. Safe in a signal handler."""
        self.is_closing = True
        for session in list(self._sessions.values()):
            session.must_stop = True

    def close(self) -> None:
        self.begin_closing()
        with self._in_use:
            self._stop_devices()

    def _stop_devices(self) -> None:
        for session in self._sessions.values():
            session.stop_devices()
