"""An evaluation's spec on the machine that launches it on a cluster, which has no device."""

from collections.abc import Mapping
from typing import Any

from aw_pipeline.runner.config.settings import Settings
from aw_pipeline.runner.errors import UsageError
from aw_pipeline.runner.evaluation.spec import Spec, resolve

# Each worker says these for itself.
DEVICE_SETTINGS = ("device", "console_port", "parallel", "adb_path", "allow_wipe")


def resolve_for_cluster(settings: Settings, stored_identity: Mapping[str, Any] | None) -> Spec:
    spec = resolve(without_devices(settings), stored_identity, with_devices=False)
    if spec.agent.interactive:
        raise UsageError(f"{spec.agent_label} needs a terminal, so cannot play on a cluster.")
    return spec


def refuse_device_settings(settings: Settings) -> None:
    """Raises if a run on a cluster is told something that only a worker can decide."""
    if named := [name for name in DEVICE_SETTINGS if name in settings.given()]:
        raise UsageError(f"Workers have their own devices: give --{named[0]} to `aw worker`.")
    if settings.perform_emulator_setup:
        raise UsageError("Set up each worker's devices on its own machine, without $AW_EXECUTOR.")


def without_devices(settings: Settings) -> Settings:
    given = settings.given()
    return Settings.parse({name: given[name] for name in given if name not in DEVICE_SETTINGS})
