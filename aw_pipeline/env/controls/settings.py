"""Android's settings tables, and the switches that tasks turn."""

from __future__ import annotations

from shlex import quote
from typing import TYPE_CHECKING, Literal

from aw_pipeline.env.errors import DeviceError
from aw_pipeline.env.waits import Waits, poll

if TYPE_CHECKING:
    from aw_pipeline.env.transport.adb import Adb

Namespace = Literal["system", "secure", "global"]
MIN_BRIGHTNESS = 1
MAX_BRIGHTNESS = 255


class Settings:
    def __init__(self, adb: Adb, waits: Waits) -> None:
        self._adb = adb
        self._waits = waits

    def get(self, namespace: Namespace, key: str) -> str | None:
        """None if the setting is unset."""
        value = self._adb.shell(f"settings get {quote(namespace)} {quote(key)}").removesuffix("\n")
        return None if value == "null" else value

    def put(self, namespace: Namespace, key: str, value: str | int) -> None:
        text = str(int(value) if isinstance(value, bool) else value)
        self._adb.shell(f"settings put {quote(namespace)} {quote(key)} {quote(text)}")

    def list(self, namespace: Namespace) -> dict[str, str]:
        lines = self._adb.shell(f"settings list {quote(namespace)}").split("\n")
        return dict(line.split("=", 1) for line in lines if "=" in line)

    def wifi_on(self) -> bool:
        return self._radio_on("wifi")

    def set_wifi(self, on: bool) -> None:
        self._set_radio("wifi", on)

    def bluetooth_on(self) -> bool:
        return self._radio_on("bluetooth")

    def set_bluetooth(self, on: bool) -> None:
        self._set_radio("bluetooth", on)

    def brightness(self) -> int:
        """From MIN_BRIGHTNESS to MAX_BRIGHTNESS."""
        return int(self.get("system", "screen_brightness") or 0)

    def set_brightness(self, level: int) -> None:
        if not MIN_BRIGHTNESS <= level <= MAX_BRIGHTNESS:
            raise ValueError(f"Brightness is {MIN_BRIGHTNESS} to {MAX_BRIGHTNESS}, not {level}.")
        self.put("system", "screen_brightness", level)

    def _radio_on(self, radio: str) -> bool:
        # 2 means that Wi-Fi is on in spite of airplane mode, but that Bluetooth is off for it.
        return self.get("global", f"{radio}_on") in (("1", "2") if radio == "wifi" else ("1",))

    def _set_radio(self, radio: str, on: bool) -> None:
        verb = "enable" if on else "disable"
        self._adb.shell(f"svc {radio} {verb}")
        if not poll(lambda: self._radio_on(radio) == on, self._waits.appear_timeout_s):
            raise DeviceError(f"`svc {radio} {verb}` had no effect on {self._adb.serial}.")
