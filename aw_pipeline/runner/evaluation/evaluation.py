"""An evaluation on disk: its spec, its plan and its records. It starts no device."""

import contextlib
import functools
import json
from collections.abc import Callable, Iterator, Mapping
from typing import Any

import filelock

from aw_pipeline.env import DeviceInfo
from aw_pipeline.results import store
from aw_pipeline.results.atomic import write_atomically
from aw_pipeline.results.home import EvaluationDir, Home
from aw_pipeline.results.records import Episode, Manifest, PlannedInstance
from aw_pipeline.runner.config.config_file import read_config
from aw_pipeline.runner.config.settings import Settings
from aw_pipeline.runner.errors import UsageError
from aw_pipeline.runner.evaluation import attempts, claim
from aw_pipeline.runner.evaluation.spec import (
    DEVICE_IDENTITY,
    Resolver,
    Spec,
    add_devices,
    refuse_differences,
    resolve,
)
from aw_pipeline.runner.pool.attempt import Attempt
from aw_pipeline.runner.pool.ledger import Ledger

# Beside the manifest: the settings of the latest run, and the cost of each call.
_SETTINGS_FILE = "settings.json"
_LEDGER_FILE = "spending.txt"
_TURN_LOCK = ".acceptance.lock"


class Evaluation:
    """`open` locks it. Build one directly only where another process holds the lock for you."""

    def __init__(
        self, folder: EvaluationDir, given: Settings, resolver: Resolver = resolve
    ) -> None:
        self.folder = folder
        self.ledger_path = folder.path / _LEDGER_FILE
        self._given = given
        self._resolve = resolver

    @classmethod
    @contextlib.contextmanager
    def open(
        cls, settings: Settings, notify: Callable[[str], None], resolver: Resolver = resolve
    ) -> Iterator["Evaluation"]:
        """Waits while another run uses it. Settings that cannot begin one leave no trace."""
        folder = claim.named_evaluation(settings)
        spec = None
        if folder is None:
            spec = resolver(settings, None)
            claiming = claim.claim_new(Home.locate(settings.output_path), spec.settings.agent_name)
        else:
            if not folder.manifest_path.exists():
                spec = cls(folder, settings, resolver).spec
            claiming = claim.claim(folder, notify)
        with claiming as claimed:
            evaluation = cls(claimed, settings, resolver)
            if spec and not claimed.manifest_path.exists():
                evaluation.spec = spec
            yield evaluation

    @functools.cached_property
    def spec(self) -> Spec:
        """The given settings over the stored ones. Raises if they would change a score."""
        latest = self.folder.path / _SETTINGS_FILE
        if not self.folder.manifest_path.exists():
            return self._resolve(launch_settings(self.folder, self._given), None)
        manifest = store.read_manifest(self.folder)
        if manifest.is_imported:
            raise UsageError(f"{self.folder.name} was imported, so it cannot be resumed.")
        stored = manifest.spec
        earlier = (
            read_config(latest, Settings) if latest.exists() else Settings.parse(stored["settings"])
        )
        return self._resolve(self._given.over(earlier), self._stored_identity())

    def choose_devices(self) -> Spec:
        """The spec with its devices, for an evaluation that was opened without them."""
        if not self.spec.devices:
            self.spec = add_devices(self.spec, self._stored_identity())
        return self.spec

    def write_plan(self) -> None:
        """Makes sure that the spec and its instances are on disk."""
        spec = self.spec
        with self._taking_turns():
            # The plan comes first: from the manifest on, missing episodes must show.
            is_new = not self.folder.manifest_path.exists()
            if is_new or not self.folder.plan_path.exists():
                store.write_plan(self.folder, spec.plan())
            if is_new:
                self._store_settings()
                store.write_manifest(self.folder, spec.manifest())

    def accept(self, device: DeviceInfo) -> None:
        """The first device completes the manifest. A later one must score alike, or this raises."""
        self.write_plan()
        wanted = self.spec.manifest(device)
        with self._taking_turns():
            stored = store.read_manifest(self.folder)
            if _has_met_a_device(stored):
                refuse_differences(stored.spec["identity"], wanted.spec["identity"])
            else:
                begun = {"started_at": stored.started_at}
                store.write_manifest(self.folder, wanted.model_copy(update=begun))
            self._store_settings()

    def note_version(self, device: DeviceInfo, notify: Callable[[str], None]) -> None:
        """For an accepted device that is about to play. One that plays nothing changes no score."""
        wanted = self.spec.manifest(device)
        with self._taking_turns():
            stored = store.read_manifest(self.folder)
            was, now = stored.known_device_version, wanted.device_version
            if was and now and now not in was.split("+"):
                notify(
                    f"{self.folder.name} began on device version {was} and goes on with version "
                    f"{now}, which may score differently. Its device_version is now {was}+{now}."
                )
                mixed = {"device_version": f"{was}+{now}", "format_version": wanted.format_version}
                store.write_manifest(self.folder, stored.model_copy(update=mixed))

    def unplayed(self) -> Iterator[PlannedInstance]:
        for planned, episode in store.read_outcomes(self.folder):
            if store.needs_playing(episode):
                yield planned

    @functools.cached_property
    def ledger(self) -> Ledger:
        ledger = Ledger(self.ledger_path, self.spec.settings.max_cost)
        if self.spec.settings.max_cost is not None:
            with self._taking_turns():
                outcomes = store.read_outcomes(self.folder)
                ledger.catch_up(sum(e.cost_usd or 0 for _, e in outcomes if e))
        return ledger

    def record(self, attempt: Attempt, *, replace: bool = False) -> Episode:
        """Stores the attempt. With `replace`, a scored one takes the place of a scored one."""
        charged_usd = self.ledger.spent_by_episode().get(attempt.planned.key, 0.0)
        return attempts.record_attempt(
            self.folder, attempt, charged_usd=charged_usd, replace=replace
        )

    def record_lost_costs(self) -> None:
        """Enters what attempts had spent when their process was killed. Nothing may be playing."""
        for key, total_usd in Ledger(self.ledger_path).spent_by_episode().items():
            attempts.record_cost(self.folder, key, total_usd)

    def _stored_identity(self) -> Mapping[str, Any] | None:
        if not self.folder.manifest_path.exists():
            return None
        manifest = store.read_manifest(self.folder)
        guessed = () if _has_met_a_device(manifest) else DEVICE_IDENTITY
        return {k: v for k, v in manifest.spec["identity"].items() if k not in guessed}

    def _store_settings(self) -> None:
        _write_settings(self.folder, self.spec.settings)

    def _taking_turns(self) -> filelock.BaseFileLock:
        """The nodes of a cluster share the evaluation's own lock, so they need this one."""
        return filelock.FileLock(self.folder.path / _TURN_LOCK)


def remember_launch(folder: EvaluationDir, given: Settings) -> None:
    """Keeps a new evaluation's settings even if it cannot begin, as for want of a key."""
    if not folder.manifest_path.exists():
        _write_settings(folder, launch_settings(folder, given), only_given=True)


def launch_settings(folder: EvaluationDir, given: Settings) -> Settings:
    """A launch that names no agent goes on from the settings of the one that could not begin."""
    remembered = folder.path / _SETTINGS_FILE
    if "agent_name" in given.given() or not remembered.exists():
        return given
    return given.over(read_config(remembered, Settings))


def _write_settings(folder: EvaluationDir, settings: Settings, *, only_given: bool = False) -> None:
    fields = settings.stored(only_given=only_given)
    text = json.dumps(fields, indent=2, ensure_ascii=False)
    write_atomically(folder.path / _SETTINGS_FILE, f"{text}\n".encode())


def _has_met_a_device(manifest: Manifest) -> bool:
    return manifest.device_version is not None or manifest.format_version == 1
