"""What survives a restart besides files: installed apps, their permissions, and the settings.

As on Android, it is written late: a phone that is killed loses what changed since it booted.
"""

import json
from typing import Any

from aw_pipeline.simulator.system.core import System
from aw_pipeline.simulator.system.settings import NAMESPACES

_PATH = "/data/system/saved_state.json"


def save_state(system: System) -> None:
    state = {
        "packages": {
            package.name: {"granted": sorted(package.granted), "app_ops": package.app_ops}
            for package in system.packages.installed()
        },
        "settings": {namespace: system.settings.all(namespace) for namespace in NAMESPACES},
    }
    system.files.write_text(f"{_PATH}.tmp", json.dumps(state), parents=True)
    system.files.rename(f"{_PATH}.tmp", _PATH)


def load_state(system: System) -> None:
    if not system.files.exists(_PATH):
        return
    try:
        _restore(system, json.loads(system.files.read_bytes(_PATH)))
    except (ValueError, LookupError, TypeError, AttributeError):
        file = system.files.host_path(_PATH)
        raise OSError(f"{file} is damaged. Delete it, and set the phone up again.") from None


def _restore(system: System, state: Any) -> None:
    for package in system.packages.known():
        if saved := state["packages"].get(package.name):
            system.packages.install(package.name)
            package.granted, package.app_ops = set(saved["granted"]), saved["app_ops"]
    for namespace, values in state["settings"].items():
        for key, value in values.items():
            system.settings.put_row(namespace, key, value)
    system.settings.start_services()
