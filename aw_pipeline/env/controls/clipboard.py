"""The device's clipboard."""

from __future__ import annotations

import re
from shlex import quote
from typing import TYPE_CHECKING

from aw_pipeline.env.errors import DeviceError, UnsupportedError

if TYPE_CHECKING:
    from aw_pipeline.env.controls.apps import Apps
    from aw_pipeline.env.controls.observer import Observer
    from aw_pipeline.env.transport.adb import Adb
    from aw_pipeline.env.transport.emulator_grpc import EmulatorGrpc
    from aw_pipeline.env.transport.screencap import Screencap

_RESULT = re.compile(r'Broadcast completed: result=-1, data="(.*)"', re.DOTALL)


class Clipboard:
    """Goes through the Clipper app, as AndroidWorld does; without it, through the emulator.

    Android lets only the app in front read the clipboard, so Clipper shows for a moment.
    """

    def __init__(
        self, adb: Adb, emulator: EmulatorGrpc | Screencap, apps: Apps, observer: Observer
    ) -> None:
        self._adb = adb
        self._emulator = emulator
        self._apps = apps
        self._observer = observer

    def get(self) -> str:
        if self._apps.missing(["clipper"]):
            return self._emulator.get_clipboard()
        return self._ask_clipper("clipper.get") or ""

    def set(self, text: str) -> None:
        if self._apps.missing(["clipper"]):
            self._emulator.set_clipboard(text)
        elif self._ask_clipper(f"clipper.set -e text {quote(text)}") is None:
            raise DeviceError(f"Clipper did not set the clipboard of {self._adb.serial}.")

    def clear(self) -> None:
        """Goes through the emulator if it can, which leaves the screen alone."""
        try:
            self._emulator.set_clipboard("")
        except UnsupportedError:
            # Without Clipper either, no task can read what is left on it.
            if not self._apps.missing(["clipper"]):
                self._ask_clipper("clipper.set -e text ''")

    def _ask_clipper(self, request: str) -> str | None:
        self._apps.launch("clipper")
        self._observer.settle()
        output = self._observer.send_input(
            f"am broadcast -a {request} && input keyevent KEYCODE_BACK"
        )
        match = _RESULT.search(output)
        return match[1] if match else None
