"""Clears the device around a task, so that it starts as it would alone, whatever came before."""

import re
from collections.abc import Sequence

from aw_pipeline.env import app_catalog, device_constants
from aw_pipeline.env.controls.apps import SNAPSHOTS
from aw_pipeline.env.interface import AsyncEnv
from aw_pipeline.tasks.isolation import user_settings

_STORAGE = device_constants.EMULATOR_DATA.rstrip("/")
_ANDROID_FOLDERS = (
    *("Alarms", "Audiobooks", "DCIM", "Documents", "Download", "Movies", "Music"),
    *("Notifications", "Pictures", "Podcasts", "Recordings", "Ringtones"),
)
_STANDING_FOLDERS = (
    *(f"{_STORAGE}/{name}" for name in _ANDROID_FOLDERS),
    device_constants.MARKOR_DATA,
    *(folder for app in app_catalog.APPS for folder in app.folders),
)


def before_task(env: AsyncEnv, app_names: Sequence[str]) -> None:
    # In full, since the last episode may have ended without its tear-down.
    _clear(env, app_names)
    env.clock.set()
    # File managers show a folder's date, which earlier episodes have changed.
    env.shell(f"touch -c {' '.join(_STANDING_FOLDERS)} {_STORAGE}/Android")
    env.reset()


def after_task(env: AsyncEnv, app_names: Sequence[str]) -> None:
    _clear(env, app_names)


def _clear(env: AsyncEnv, app_names: Sequence[str]) -> None:
    # Apps first: one that is still running could write to storage as it stops.
    env.apps.restore_snapshot(*_with_visited_apps(env, app_names))
    env.apps.remove_recent_tasks()
    _wipe_storage(env)
    env.contacts.clear()
    env.sms.clear()
    env.clipboard.clear()
    user_settings.restore(env)


def _with_visited_apps(env: AsyncEnv, app_names: Sequence[str]) -> list[str]:
    """Adds the apps that an agent strayed into, where it may have left an alarm or a recording."""
    output = env.shell(f"dumpsys activity recents; echo {SNAPSHOTS}; ls -1 {SNAPSHOTS}; true")
    recents, _, saved = output.rpartition(SNAPSHOTS)
    visited = set(re.findall(r"[\w.]+", recents)) & set(saved.split())
    return [*app_names, *(app.name for app in app_catalog.APPS if app.package in visited)]


def _wipe_storage(env: AsyncEnv) -> None:
    env.files.wipe_shared_storage()
    kept = " ".join(f"! -path '{path}'" for path in (*_STANDING_FOLDERS, f"{_STORAGE}/Android*"))
    env.shell(
        f"find {_STORAGE} -mindepth 1 -type d -empty {kept} -delete"
        f" && mkdir -p {' '.join(_STANDING_FOLDERS)}"
    )
    env.files.scan_media()
