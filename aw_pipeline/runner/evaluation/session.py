"""The usual owner of an evaluation and its pool of devices, for the length of a run.

with Session.open(settings) as session:
    session.play()
"""

import collections
import contextlib
from collections.abc import Callable, Collection, Iterable, Iterator

from aw_pipeline.results import store
from aw_pipeline.results.home import EvaluationDir
from aw_pipeline.results.records import Device, Episode, PlannedInstance
from aw_pipeline.results.totals import Totals
from aw_pipeline.runner.config.settings import Settings
from aw_pipeline.runner.episode.outcome import Outcome
from aw_pipeline.runner.errors import UsageError
from aw_pipeline.runner.evaluation import playing
from aw_pipeline.runner.evaluation.evaluation import Evaluation
from aw_pipeline.runner.evaluation.listener import Listener
from aw_pipeline.runner.evaluation.spec import Resolver, Spec, resolve
from aw_pipeline.runner.evaluation.unreadable import unreadable_replies
from aw_pipeline.runner.pool.device_pool import DevicePool

__all__ = ["Listener", "Session"]

_EPISODES_BEFORE_HINT = 2


class Session:
    """Starts the devices when they are first needed. `evaluation` is the evaluation's folder."""

    def __init__(
        self,
        evaluation: EvaluationDir,
        given: Settings,
        listener: Listener,
        resolver: Resolver,
        serial_prefix: str = "",
    ) -> None:
        self.evaluation = evaluation
        self.on_disk = Evaluation(evaluation, given, resolver)
        self.listener = listener
        self.halt: Outcome | None = None  # why the last batch stopped early
        self._serial_prefix = serial_prefix
        self._pool: DevicePool | None = None
        self._is_pool_recorded = False
        self._tables_are_stale = False

    @classmethod
    @contextlib.contextmanager
    def open(
        cls, settings: Settings, listener: Listener | None = None, resolver: Resolver = resolve
    ) -> Iterator["Session"]:
        """Locks the evaluation. On the way out, devices stop and the tables are up to date."""
        listener = listener or Listener()
        with Evaluation.open(settings, listener.notice, resolver) as on_disk:
            session = cls(on_disk.folder, settings, listener, resolver)
            session.on_disk = on_disk
            try:
                yield session
            finally:
                session.stop_devices()
                if session._tables_are_stale:
                    session.write_tables()

    @property
    def spec(self) -> Spec:
        return self.on_disk.spec

    def write_plan(self) -> None:
        self.on_disk.write_plan()

    def unplayed(self) -> Iterator[PlannedInstance]:
        return self.on_disk.unplayed()

    def start_devices(self) -> DevicePool:
        """Lets the devices boot while the caller does something else."""
        if self._pool is None or not self._pool.workers:
            self._pool = playing.start_pool(self.on_disk, self._notify, self._serial_prefix)
            self._is_pool_recorded = False
        return self._pool

    def check_devices(self) -> list[Device]:
        """Waits for the devices and records them, without beginning the evaluation."""
        pool = self.start_devices()
        device = pool.wait_until_up()
        if self.evaluation.manifest_path.exists():
            self.on_disk.accept(device)
            self._tables_are_stale = True
        self._is_pool_recorded = True
        return playing.record_devices(self.evaluation, pool)

    def provision(self) -> list[Device]:
        """Like `check_devices`, and begins the evaluation once they are up."""
        device = self.start_devices().wait_until_up()
        self.write_plan()
        devices = self.check_devices()
        self.on_disk.note_version(device, self._notify)
        return devices

    def stop_devices(self) -> None:
        pool, self._pool = self._pool, None
        if pool is not None:
            pool.close()
            if self._is_pool_recorded:
                playing.record_devices(self.evaluation, pool)

    def play(
        self,
        on_task: Callable[[str], None] = lambda task: None,
        replay: Collection[str] | None = None,
    ) -> int:
        """Plays what is unplayed, or every instance of the `replay` tasks, and stops the devices.

        Calls `on_task` as each task's last episode ends. Returns the number of episodes played.
        """
        if not self.evaluation.manifest_path.exists():
            self.start_devices().wait_until_up()  # so that a bad device leaves no trace
        self.write_plan()

        def queue() -> Iterator[PlannedInstance]:
            if replay is None:
                return self.unplayed()
            return (p for p in store.read_plan(self.evaluation) if p.task in replay)

        remaining = collections.Counter(planned.task for planned in queue())
        to_play, played = remaining.total(), 0

        def on_episode(episode: Episode) -> None:
            nonlocal played
            played += 1
            remaining[episode.task] -= 1
            if not remaining[episode.task]:
                on_task(episode.task)
            if played == _EPISODES_BEFORE_HINT and (hint := unreadable_replies(self.evaluation)):
                self.listener.notice(hint)

        try:
            if to_play:
                self.provision()
                self.listener.playing(to_play, self.spec.n_episodes)
                self.play_batch(queue(), on_episode, replace=replay is not None)
        finally:
            self.stop_devices()
            self.on_disk.record_lost_costs()
        return played

    def play_batch(
        self,
        batch: Iterable[PlannedInstance],
        on_episode: Callable[[Episode], None],
        *,
        replace: bool = False,
        refresh_tables: bool = True,
        should_stop: Callable[[], bool] = lambda: False,
    ) -> None:
        """Plays on devices that `provision` has made ready, and leaves them up. Sets `halt`."""

        def tell(episode: Episode) -> None:
            self.listener.episode(episode)
            on_episode(episode)

        self.halt = playing.play_batch(
            self.on_disk,
            self.start_devices(),
            batch,
            tell,
            replace=replace,
            refresh_tables=refresh_tables,
            should_stop=should_stop,
        )

    def existing_evaluation(self) -> EvaluationDir:
        """The evaluation's folder, for work that cannot begin one."""
        if not self.evaluation.manifest_path.exists():
            raise UsageError(f"{self.evaluation.name} has no plan yet. Run the whole job first.")
        return self.evaluation

    def write_tables(self) -> Totals:
        from aw_pipeline.results.tables import write_tables

        totals = write_tables(self.evaluation)
        self._tables_are_stale = False
        return totals

    def _notify(self, text: str) -> None:
        self.listener.notice(text)  # looked up late, since a caller may replace the listener
