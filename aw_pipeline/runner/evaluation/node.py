"""One machine's part in evaluations that several play. The launching process holds the lock."""

import contextlib
import threading
from collections.abc import Iterator, Mapping, Sequence
from typing import Any

from aw_pipeline.env import choose_devices, device_kind
from aw_pipeline.results import store
from aw_pipeline.results.home import Home
from aw_pipeline.results.records import EpisodeKey, PlannedInstance
from aw_pipeline.runner.config.settings import Settings
from aw_pipeline.runner.errors import UsageError
from aw_pipeline.runner.evaluation.session import Listener, Session
from aw_pipeline.runner.evaluation.spec import Spec, resolve

# Each node says these for itself.
DEVICE_SETTINGS = ("device", "console_port", "parallel", "adb_path", "allow_wipe")


class Node:
    """Keeps the session of the run that it served last, so that its devices stay up."""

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
        self.is_closing = False  # A signal handler may set it, which cuts the batch short.
        self.failure: str | None = None  # why it has no device left
        self.run_id: str | None = None
        self._settings = Settings.parse({"device": list(map(str, distinct))}).over(settings)
        self._session: Session | None = None
        self._ended_run_id: str | None = None
        self._in_use = threading.Lock()

    @contextlib.contextmanager
    def session_of(self, run_id: str, settings: Settings) -> Iterator[Session]:
        folder = self.home.evaluation(settings.name or "")
        with self._in_use:
            if not self._session or (self.run_id, self._session.evaluation) != (run_id, folder):
                self._let_go()
                prefix = f"{self.name}/"  # Every machine has an emulator-5554.
                self._session = Session(folder, settings, Listener(), self._resolve, prefix)
                self.run_id = run_id
            yield self._session

    def play(self, session: Session, batch: Sequence[PlannedInstance]) -> list[EpisodeKey]:
        """Returns the episodes that have ended, here or on a node that had the batch before."""
        folder = session.evaluation
        ended = [p.key for p in batch if not store.needs_playing(store.read_episode(folder, p.key))]
        session.provision()
        session.play_batch(
            [planned for planned in batch if planned.key not in ended],
            lambda episode: ended.append(episode.key),
            refresh_tables=False,
            should_stop=lambda: self.is_closing or self._ended_run_id == self.run_id,
        )
        return ended

    def end_run(self, run_id: str) -> None:
        """Cuts the run's batch short. Call it again until `run_id` has changed."""
        self._ended_run_id = run_id
        if self._in_use.acquire(blocking=False):
            try:
                if self.run_id == run_id:
                    self._let_go()
            finally:
                self._in_use.release()

    def close(self) -> None:
        self.is_closing = True
        with self._in_use:
            self._let_go()

    def _let_go(self) -> None:
        session, self._session, self.run_id = self._session, None, None
        if session:
            session.stop_devices()

    def _resolve(self, settings: Settings, stored_identity: Mapping[str, Any] | None) -> Spec:
        return resolve(self._settings.over(without_devices(settings)), stored_identity)


def resolve_for_cluster(settings: Settings, stored_identity: Mapping[str, Any] | None) -> Spec:
    """The spec on the machine that launches a run, which has no device."""
    spec = resolve(without_devices(settings), stored_identity, with_devices=False)
    if spec.agent.interactive:
        raise UsageError(f"{spec.agent_label} needs a terminal, so cannot play on a cluster.")
    return spec


def refuse_device_settings(settings: Settings) -> None:
    """Raises if a run on a cluster is told something that only a node can decide."""
    if named := [name for name in DEVICE_SETTINGS if name in settings.given()]:
        raise UsageError(f"Workers have their own devices: give --{named[0]} to `aw worker`.")
    if settings.perform_emulator_setup:
        raise UsageError("Set up each worker's devices on its own machine, without $AW_EXECUTOR.")


def without_devices(settings: Settings) -> Settings:
    given = settings.given()
    return Settings.parse({name: given[name] for name in given if name not in DEVICE_SETTINGS})
