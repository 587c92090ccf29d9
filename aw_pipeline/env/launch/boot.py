"""Waits for a device to boot, and refuses one that AndroidWorld cannot run on."""

from __future__ import annotations

import contextlib
from collections.abc import Callable
from typing import TYPE_CHECKING

from aw_pipeline.env import device_constants
from aw_pipeline.env.controls import dialogs
from aw_pipeline.env.device_info import DeviceInfo, read_device_info
from aw_pipeline.env.errors import DeviceChoiceError, DeviceError
from aw_pipeline.env.waits import poll

if TYPE_CHECKING:
    from aw_pipeline.env.interface import AsyncEnv
    from aw_pipeline.env.transport.adb import Adb

BOOT_TIMEOUT_S = 600.0
# Shared storage is mounted a little after Android calls its boot complete.
_IS_BOOTED = "getprop sys.boot_completed && [ -d /sdcard/Android ]"
# A property that no boot keeps.
_UNTIL_REBOOT = "debug.aw_pipeline.before_reboot"


def wait_for_boot(adb: Adb, check_alive: Callable[[], None] = lambda: None) -> None:
    """While it boots, a device may be unlisted or offline, and may drop its connections."""

    def is_booted() -> bool:
        check_alive()
        if (adb.server.device_states() or {}).get(adb.serial) != "device":
            return False
        try:
            return adb.shell(_IS_BOOTED).strip() == "1"
        except DeviceError:
            return False

    if not poll(is_booted, BOOT_TIMEOUT_S):
        raise DeviceError(
            f"{adb.serial} did not boot within {BOOT_TIMEOUT_S:.0f} s. "
            "Check hardware acceleration with `emulator -accel-check`."
        )


def reboot(env: AsyncEnv) -> None:
    """Restarts Android, and returns once `env` can be used again."""
    adb = env.adb

    def has_restarted() -> bool:
        try:
            return not adb.shell(f"getprop {_UNTIL_REBOOT}").strip()
        except DeviceError:
            return False

    adb.shell(f"setprop {_UNTIL_REBOOT} 1")
    with contextlib.suppress(DeviceError):  # the connection may end before the answer comes
        adb.run("sync; svc power reboot")
    if not poll(has_restarted, BOOT_TIMEOUT_S):
        raise DeviceError(f"{adb.serial} did not reboot within {BOOT_TIMEOUT_S:.0f} s.")
    wait_for_boot(adb)
    adb.become_root()
    adb.shell(dialogs.HIDE_AND_CLOSE)
    if env.info.ui_tree_source == "forwarder":
        env.wait_for_first_tree()


def inspect(adb: Adb, allow_wipe: bool) -> DeviceInfo:
    """Changes nothing on the device."""
    info = read_device_info(adb)
    if info.kind == "physical" and not allow_wipe:
        raise DeviceChoiceError(
            f"{adb.serial} is not an emulator, and tasks wipe its storage, contacts and "
            "messages. Pass --allow_wipe if that is what you want."
        )
    if info.api_level != device_constants.API_LEVEL:
        raise DeviceChoiceError(
            f"{adb.serial} has API level {info.api_level}; AndroidWorld needs "
            f"{device_constants.API_LEVEL} (Android 13) on a Pixel 6."
        )
    size = adb.shell("wm size").split()[-1]  # an override follows the physical size
    if size != (needed := f"{device_constants.SCREEN_WIDTH}x{device_constants.SCREEN_HEIGHT}"):
        raise DeviceChoiceError(
            f"{adb.serial} has a {size} screen; AndroidWorld needs a Pixel 6's {needed}."
        )
    return info
