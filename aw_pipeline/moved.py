"""Keeps each module, class and function importable from where a release had it."""

import importlib
import importlib.abc
import importlib.machinery
import sys
import types
from collections.abc import Sequence
from typing import Any

# From the old place to the new one, as `module` or `module:name` inside this package.
MOVED = {
    "env.actions": "env.controls.actions",
    "env.adb": "env.transport.adb",
    "env.apps": "env.controls.apps",
    "env.avd": "env.launch.avd",
    "env.avd_emulator": "env.launch.avd_emulator",
    "env.boot": "env.launch.boot",
    "env.choice": "env.launch.choice",
    "env.clipboard": "env.controls.clipboard",
    "env.clock": "env.controls.clock",
    "env.connection": "env.launch.connection",
    "env.console": "env.transport.console",
    "env.contacts": "env.controls.contacts",
    "env.content": "env.controls.content",
    "env.databases": "env.controls.databases",
    "env.discovery": "env.transport.discovery",
    "env.downloads": "env.setup.downloads",
    "env.emulator_grpc": "env.transport.emulator_grpc",
    "env.files": "env.controls.files",
    "env.forest": "env.transport.forest",
    "env.forwarder": "env.transport.forwarder",
    "env.guarded_process": "env.launch.guarded_process",
    "env.installer": "env.setup.installer",
    "env.keyboard": "env.controls.keyboard",
    "env.locks": "env.launch.locks",
    "env.observer": "env.controls.observer",
    "env.opening": "env.launch.opening",
    "env.provisioning": "env.launch.provisioning",
    "env.screencap": "env.transport.screencap",
    "env.sdk": "env.launch.sdk",
    "env.settings": "env.controls.settings",
    "env.settling": "env.controls.settling",
    "env.setup": "env.setup.procedure",
    "env.simulated_phone": "env.launch.simulated_phone",
    "env.simulated_phone:find_adb": "env.launch.adb_server:find_adb",
    "env.sms": "env.controls.sms",
    "env.uiautomator": "env.transport.uiautomator",
    "pipeline.file_server": "results.addresses",
    "pipeline.file_server:serving": "serving.viewer:serving_folder",
    "pipeline.resources:run_config": "pipeline.launchpad:run_config",
    "runner.budget": "runner.pool.ledger",
    "runner.coordinator": "runner.evaluation.node",
    "runner.claim": "runner.evaluation.claim",
    "runner.config_file": "runner.config.config_file",
    "runner.episode": "runner.episode.loop",
    "runner.episode:Device": "runner.episode.protocols:Controls",
    "runner.native_suite": "runner.suites.native",
    "runner.native_suite:NativeStage": "runner.suites.native:NativeTaskLoader",
    "runner.ordering": "runner.pool.ordering",
    "runner.outcome": "runner.episode.outcome",
    "runner.pool": "runner.pool.device_pool",
    "runner.publisher": "runner.evaluation.publisher",
    "runner.recorder": "runner.episode.recorder",
    "runner.recorder:Screen": "env.controls.observer:State",
    "runner.reference": "runner.suites.reference",
    "runner.session": "runner.evaluation.session",
    "runner.settings": "runner.config.settings",
    "runner.sim_faults": "runner.config.sim_faults",
    "runner.spec": "runner.evaluation.spec",
    "runner.spec:REFUSALS": "runner.errors:REFUSALS",
    "runner.spec:agent_spec": "runner.config.settings:agent_spec",
    "runner.suite": "runner.suites.protocol",
    "runner.suite:Stage": "runner.suites.protocol:TaskLoader",
    "runner.supervised_agent": "runner.episode.supervised_agent",
    "runner.task_results": "runner.evaluation.task_results",
    "runner.upstream_suite": "runner.suites.upstream",
    "runner.upstream_suite:UpstreamStage": "runner.suites.upstream:UpstreamTaskLoader",
    "runner.upstream_suite:open_upstream_stage": "runner.suites.upstream:open_upstream_loader",
    "tasks.app_storage": "tasks.authoring.app_storage",
    "tasks.audit": "runner.audit",
    "tasks.clean_slate": "tasks.isolation.clean_slate",
    "tasks.side_effects": "tasks.isolation.side_effects",
    "tasks.skeleton": "tasks.authoring.skeleton",
    "tasks.user_settings": "tasks.isolation.user_settings",
}

_PREFIX = "aw_pipeline."


def _load(place: str) -> Any:
    module, _, name = place.partition(":")
    loaded = importlib.import_module(_PREFIX + module)
    return getattr(loaded, name) if name else loaded


class _OldModule(types.ModuleType):
    """A module that looks in the table for each name that it lacks."""

    def __getattr__(self, name: str) -> Any:
        old = self.__name__.removeprefix(_PREFIX)
        is_package = "__path__" in vars(self)
        if name == "__all__" and old in MOVED:
            renamed = [key.partition(":")[2] for key in MOVED if key.startswith(f"{old}:")]
            return [each for each in (*vars(_load(MOVED[old])), *renamed) if each[0] != "_"]
        if f"{old}:{name}" in MOVED:
            return _load(MOVED[f"{old}:{name}"])
        if is_package and f"{old}.{name}" in _OLD_MODULES:
            return _load(f"{old}.{name}")
        # Python asks a package for a submodule before it imports it.
        is_submodule = is_package and importlib.machinery.PathFinder.find_spec(name, self.__path__)
        if old in MOVED and not name.startswith("__") and not is_submodule:
            return getattr(_load(MOVED[old]), name)
        raise AttributeError(f"module {self.__name__!r} has no attribute {name!r}")

    def __setattr__(self, name: str, value: object) -> None:
        """A program that patches the old module must reach the code that runs."""
        new = MOVED.get(self.__name__.removeprefix(_PREFIX))
        is_patch = not name.startswith("__") and not isinstance(value, types.ModuleType)
        if new and is_patch and hasattr(_load(new), name):
            setattr(_load(new), name, value)
        super().__setattr__(name, value)


_OLD_MODULES = {old.partition(":")[0] for old in MOVED}
_THEIR_PACKAGES = {old.rpartition(".")[0] for old in MOVED if ":" not in old}


class _FileLoader(importlib.machinery.SourceFileLoader):
    def create_module(self, spec: importlib.machinery.ModuleSpec) -> types.ModuleType:
        return _OldModule(spec.name)


class _Finder(importlib.abc.MetaPathFinder, importlib.abc.Loader):
    def find_spec(
        self, name: str, path: Sequence[str] | None, target: types.ModuleType | None = None
    ) -> importlib.machinery.ModuleSpec | None:
        old = name.removeprefix(_PREFIX)
        if old == name or not (old in _OLD_MODULES or old in _THEIR_PACKAGES):
            return None
        spec = importlib.machinery.PathFinder.find_spec(name, path)
        if spec is None or spec.origin is None:
            return importlib.machinery.ModuleSpec(name, self)
        spec.loader = _FileLoader(name, spec.origin)
        return spec

    def create_module(self, spec: importlib.machinery.ModuleSpec) -> types.ModuleType:
        return _OldModule(spec.name)

    def exec_module(self, module: types.ModuleType) -> None:
        """It has no file any more, so all of its names come from the table."""


def install() -> None:
    sys.meta_path.insert(0, _Finder())
