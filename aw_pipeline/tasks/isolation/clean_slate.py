"""Clears the device around a task, so that it starts as it would alone, whatever came before.

Clearing takes two adb calls: one that reads what is there, and one script that resets it.
"""

import re
from collections.abc import Sequence

from aw_pipeline.env import app_catalog, device_constants
from aw_pipeline.env.controls import apps, clock, contacts, dialogs, files, sms, snapshots
from aw_pipeline.env.errors import DeviceError, ShellError
from aw_pipeline.env.interface import AsyncEnv
from aw_pipeline.env.transport.batch import Batch, Query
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
_STANDING = " ".join(f"! -path {path}" for path in _STANDING_FOLDERS)
# In toybox, -mindepth holds only on its own side of an -o.
WIPE_STORAGE = (
    f"{files.WIPE_SHARED_STORAGE} && find {_STORAGE} -path {_STORAGE}/Android -prune"
    f" -o -mindepth 1 -type d {_STANDING} -prune -exec rm -rf {{}} +"
    f" && mkdir -p {' '.join(_STANDING_FOLDERS)}"
)
# File managers show a folder's date, which earlier episodes have changed.
_TOUCH_FOLDERS = f"touch -c {' '.join(_STANDING_FOLDERS)} {_STORAGE}/Android"
_IS_IN_A_CALL = Query(
    "dumpsys telephony.registry | grep mCallState; true",
    lambda output: re.search("mCallState=[12]", output) is not None,
)


def before_task(env: AsyncEnv, app_names: Sequence[str]) -> None:
    # In full, since the last episode may have ended without its tear-down.
    _clear(env, app_names, clock.set_command(), _TOUCH_FOLDERS)
    env.reset()


def after_task(env: AsyncEnv, app_names: Sequence[str]) -> None:
    _clear(env, app_names)


def _clear(env: AsyncEnv, app_names: Sequence[str], *last_commands: str) -> None:
    survey = Batch(env.adb)
    recent_tasks = survey.add(Query(apps.RECENT_TASKS, str))
    saved = survey.add(snapshots.SAVED_PACKAGES)
    settings = survey.add(user_settings.VALUES)
    is_in_a_call = survey.add(_IS_IN_A_CALL)
    survey.run()

    # This gives an app beyond the catalogue its first snapshot, or says what is not set up.
    env.apps.restore_snapshot(*(name for name in app_names if apps.package_of(name) not in saved()))
    # An agent may have strayed into other apps, and left an alarm or a recording there.
    visited = set(re.findall(r"[\w.]+", recent_tasks()))
    packages = sorted({*map(apps.package_of, app_names), *visited} & saved())
    # Apps first: one that is still running could write to storage as it stops.
    commands = [*map(snapshots.restore_command, packages)]
    commands += map(snapshots.empty_shared_folder_command, packages)
    commands += apps.remove_task_commands(recent_tasks())
    if is_in_a_call():  # With no call, this key would switch the screen off.
        commands.append("input keyevent KEYCODE_ENDCALL")
    commands += [WIPE_STORAGE, files.scan_media_command(), contacts.CLEAR, sms.CLEAR]
    commands += user_settings.restore_commands(env, settings())
    try:
        env.shell(" && ".join([*commands, dialogs.CLOSE, *last_commands]), snapshots.COPY_TIMEOUT_S)
    except ShellError as error:  # The start of so long a script would say nothing of the cause.
        raise DeviceError(
            f"Cannot reset {env.info.serial}: {error.output.strip()[:300]}"
        ) from error
    env.clipboard.clear()
