"""Whether the phone can reach its host, by Wi-Fi or by mobile data."""

import time

from aw_pipeline.simulator.system.settings import Settings

# What each radio's service records while airplane mode has switched it off.
_OFF_FOR_AIRPLANE_MODE = {"wifi_on": "3", "bluetooth_on": "2"}


class Network:
    def __init__(self, settings: Settings) -> None:
        self._settings = settings
        # By `time.monotonic`. An emulator's network comes up after its boot is complete.
        self.comes_up_at = 0.0
        settings.observe("global", "airplane_mode_on", self._follow_airplane_mode)

    @property
    def is_up(self) -> bool:
        has_data = self._is_on("mobile_data") and not self._is_on("airplane_mode_on")
        return (self._is_on("wifi_on") or has_data) and time.monotonic() >= self.comes_up_at

    def _is_on(self, switch: str) -> bool:
        return bool(self._settings.get_int("global", switch))

    def _follow_airplane_mode(self, value: str | None) -> None:
        for radio, suspended in _OFF_FOR_AIRPLANE_MODE.items():
            if value == "1" and self._is_on(radio):
                self._settings.put("global", radio, 0)
                self._settings.put_row("global", radio, suspended)
            elif value == "0" and self._settings.row("global", radio) == suspended:
                self._settings.put("global", radio, 1)
