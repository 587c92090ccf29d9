"""One run's hold on one evaluation: its lock, its spec and its devices.

with Session.open(settings) as session:
    session.write_plan()
    session.play()
"""

import collections
import contextlib
import functools
import json
from collections.abc import Callable, Collection, Iterator
from typing import Any

from aw_pipeline.results import store
from aw_pipeline.results.atomic import write_atomically
from aw_pipeline.results.home import EvaluationDir, Home
from aw_pipeline.results.records import Device, Episode, PlannedInstance
from aw_pipeline.results.totals import Totals
from aw_pipeline.runner.config.config_file import read_config
from aw_pipeline.runner.config.settings import Settings
from aw_pipeline.runner.episode.outcome import Outcome
from aw_pipeline.runner.errors import UsageError
from aw_pipeline.runner.evaluation import claim
from aw_pipeline.runner.evaluation.publisher import publishing
from aw_pipeline.runner.evaluation.spec import Resolver, Spec, refuse_differences, resolve
from aw_pipeline.runner.pool.device_pool import DevicePool
from aw_pipeline.runner.pool.dispatch import Dispatcher
from aw_pipeline.runner.pool.ledger import Ledger
from aw_pipeline.runner.pool.messages import Brief
from aw_pipeline.runner.pool.ordering import longest_first

# Beside the manifest: the settings of the latest run, and the cost of each call under a cap.
_SETTINGS_FILE = "settings.json"
_LEDGER_FILE = "spending.txt"


class Listener:
    """Is told how a run goes. Override what you need."""

    def notice(self, text: str) -> None:
        """Something that the user should know: a wait, a restart."""

    def playing(self, to_play: int, planned: int) -> None:
        """Play begins."""

    def episode(self, episode: Episode) -> None:
        """An episode has had its last attempt of this run, and is on disk."""


class Session:
    """Each method can be called alone, in any order, and again."""

    def __init__(
        self, evaluation: EvaluationDir, given: Settings, listener: Listener, resolver: Resolver
    ) -> None:
        self.evaluation = evaluation
        self.listener = listener
        self.halt: Outcome | None = None  # why the last `play` stopped early
        self._given = given
        self._resolve = resolver
        self._serial_prefix = ""
        self._pool: DevicePool | None = None
        self._is_accepted = False
        self._tables_are_stale = False

    @classmethod
    @contextlib.contextmanager
    def open(
        cls, settings: Settings, listener: Listener | None = None, resolver: Resolver = resolve
    ) -> Iterator["Session"]:
        """Locks the evaluation. On the way out, devices stop and the tables are up to date."""
        listener = listener or Listener()
        evaluation = claim.named_evaluation(settings)
        is_new = evaluation is None or not evaluation.manifest_path.exists()
        spec = resolver(settings, None) if is_new else None  # so that bad settings leave no trace
        with (
            claim.claim_new(Home.locate(settings.output_path), settings.agent_name.strip())
            if evaluation is None
            else claim.claim(evaluation, listener.notice)
        ) as claimed:
            session = cls(claimed, settings, listener, resolver)
            if spec is not None and not claimed.manifest_path.exists():
                session.spec = spec
            try:
                yield session
            finally:
                session._stop_devices()
                if session._tables_are_stale:
                    session.write_tables()

    @functools.cached_property
    def spec(self) -> Spec:
        """The given settings over the stored ones. Raises if they would change a score."""
        if not self.evaluation.manifest_path.exists():
            return self._resolve(self._given, None)
        stored = store.read_manifest(self.evaluation).spec
        latest = self.evaluation.path / _SETTINGS_FILE
        earlier = (
            read_config(latest, Settings) if latest.exists() else Settings.parse(stored["settings"])
        )
        return self._resolve(self._given.over(earlier), stored["identity"])

    def start_devices(self) -> DevicePool:
        """Lets the devices boot while the caller does something else."""
        if self._pool is None:
            spec = self.spec
            shared: dict[str, Any] = {
                "settings": spec.settings,
                "app_names": tuple({app: None for task in spec.tasks for app in task.app_names}),
                "agent_timeout_s": spec.agent_timeout_s,
                "interactive": spec.agent.interactive,
                "agent_runs_upstream": spec.agent.runs_upstream,
                "ledger_path": self.evaluation.path / _LEDGER_FILE,
                "serial_prefix": self._serial_prefix,
            }
            briefs = [Brief(device=device, **shared) for device in spec.devices]
            # An emulator keeps its serial, and so its row, from one run to the next.
            restarts = {one.serial: one.restarts for one in store.read_devices(self.evaluation)}
            self._pool = DevicePool(briefs, lambda text: self.listener.notice(text))
            self._pool.restarts.update(restarts)
        return self._pool

    def provision(self) -> list[Device]:
        """Waits for the devices, and records them. The first time, this writes the manifest."""
        pool = self.start_devices()
        manifest = self.spec.manifest(pool.wait_until_up())
        if not self._is_accepted:
            if self.evaluation.manifest_path.exists():
                stored = store.read_manifest(self.evaluation)
                refuse_differences(stored.spec["identity"], manifest.spec["identity"])
            else:
                # The plan comes first: from the manifest on, missing episodes must show.
                store.write_plan(self.evaluation, self.spec.plan())
                store.write_manifest(self.evaluation, manifest)
            latest = json.dumps(self.spec.stored_settings(), indent=2, ensure_ascii=False)
            write_atomically(self.evaluation.path / _SETTINGS_FILE, f"{latest}\n".encode())
            self._is_accepted = self._tables_are_stale = True
        return self._record_devices(pool)

    def write_plan(self) -> None:
        """Makes sure that the evaluation and its instances are on disk."""
        spec = self.spec
        if not self.evaluation.manifest_path.exists():
            self.provision()  # The manifest names the kind of device, which a device must tell.
        elif not self.evaluation.plan_path.exists():
            store.write_plan(self.evaluation, spec.plan())

    def unplayed(self) -> Iterator[PlannedInstance]:
        """What a resume plays: episodes that are missing, `pending` or `infra_error`."""
        for planned, episode in store.read_outcomes(self.evaluation):
            if episode is None or episode.status in ("pending", "infra_error"):
                yield planned

    def play(
        self,
        on_task: Callable[[str], None] = lambda task: None,
        replay: Collection[str] | None = None,
    ) -> int:
        """Plays what is unplayed, or every instance of the `replay` tasks, and stops the devices.

        Calls `on_task` as each task's last episode ends. Returns the number of episodes played.
        """
        self.write_plan()

        def queue() -> Iterator[PlannedInstance]:
            if replay is None:
                return self.unplayed()
            return (p for p in store.read_plan(self.evaluation) if p.task in replay)

        remaining = collections.Counter(planned.task for planned in queue())
        if not (to_play := remaining.total()):
            self._stop_devices()
            return 0
        self.provision()
        self._tables_are_stale = True
        self.listener.playing(to_play, self.spec.n_episodes)
        with publishing(self.evaluation) as publish:

            def on_episode(planned: PlannedInstance, episode: Episode) -> None:
                publish(planned)
                self.listener.episode(episode)
                remaining[planned.task] -= 1
                if not remaining[planned.task]:
                    on_task(planned.task)

            dispatcher = Dispatcher(
                self.evaluation,
                self.start_devices(),
                max_attempts=self.spec.settings.max_attempts,
                ledger=self._ledger(),
                on_episode=on_episode,
            )
            try:
                has_several = len(self.spec.devices) > 1
                self.halt = dispatcher.play(longest_first(queue()) if has_several else queue())
            finally:
                self._stop_devices()
        return to_play - remaining.total()

    def existing_evaluation(self) -> EvaluationDir:
        """The evaluation, for work that cannot begin one."""
        if not self.evaluation.manifest_path.exists():
            raise UsageError(f"{self.evaluation.name} has not begun. Run the whole job first.")
        return self.evaluation

    def write_tables(self) -> Totals:
        from aw_pipeline.results.tables import write_tables

        totals = write_tables(self.evaluation)
        self._tables_are_stale = False
        return totals

    def _ledger(self) -> Ledger | None:
        if (max_cost := self.spec.settings.max_cost) is None:
            return None
        ledger = Ledger(self.evaluation.path / _LEDGER_FILE, max_cost)
        episodes = (episode for _, episode in store.read_outcomes(self.evaluation) if episode)
        ledger.catch_up(sum(episode.cost_usd or 0 for episode in episodes))
        return ledger

    def _stop_devices(self) -> None:
        pool, self._pool = self._pool, None
        if pool is not None:
            pool.close()
            if self._is_accepted:
                self._record_devices(pool)

    def _record_devices(self, pool: DevicePool) -> list[Device]:
        records = [
            Device(
                serial=info.serial,
                device_kind=info.kind,
                api_level=info.api_level,
                build=info.build,
                boot_s=info.boot_s,
                restarts=pool.restarts[info.serial],
                ui_tree_source=info.ui_tree_source,
                screenshot_source=info.screenshot_source,
                apk_hashes=info.apk_hashes,
                health=tuple(map(vars, pool.findings[info.serial])),
            )
            for info in pool.devices.values()
        ]
        for record in records:
            store.write_device(self.evaluation, record)
        return records
