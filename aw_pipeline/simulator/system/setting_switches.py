"""The switches and the brightness that both Settings and quick settings offer."""

import dataclasses
import math

from aw_pipeline.simulator.system.core import System

CARRIER, WIFI_NETWORK = "T-Mobile", "AndroidWifi"

# The hybrid log-gamma curve, along which Android's slider sets the brightness.
_A, _B, _C, _RANGE = 0.17883277, 0.28466892, 0.55991073, 12
_DIMMEST, _BRIGHTEST = 1, 255


@dataclasses.dataclass(frozen=True)
class SettingSwitch:
    namespace: str
    key: str
    on: str = "1"
    off: str = "0"
    default: bool = False

    def is_on(self, system: System) -> bool:
        value = system.settings.get(self.namespace, self.key)
        return self.default if value is None else value not in (self.off, "0")

    def toggle(self, system: System) -> None:
        system.settings.put(self.namespace, self.key, self.off if self.is_on(system) else self.on)


AIRPLANE_MODE = SettingSwitch("global", "airplane_mode_on")
AUTO_ROTATE = SettingSwitch("system", "accelerometer_rotation")
BATTERY_SAVER = SettingSwitch("global", "low_power")
BLUETOOTH = SettingSwitch("global", "bluetooth_on")
COLOR_INVERSION = SettingSwitch("secure", "accessibility_display_inversion_enabled")
COLOR_CORRECTION = SettingSwitch("secure", "accessibility_display_daltonizer_enabled")
DARK_THEME = SettingSwitch("secure", "ui_night_mode", on="2", off="1")
DO_NOT_DISTURB = SettingSwitch("global", "zen_mode")
LOCATION = SettingSwitch("secure", "location_mode", on="3")
MOBILE_DATA = SettingSwitch("global", "mobile_data")
WIFI = SettingSwitch("global", "wifi_on")


def uses_mobile_data(system: System) -> bool:
    return MOBILE_DATA.is_on(system) and not (WIFI.is_on(system) or AIRPLANE_MODE.is_on(system))


def brightness_position(system: System) -> float:
    """Where the slider stands, from 0 to 1."""
    level = system.settings.get_int("system", "screen_brightness")
    light = _RANGE * min(max((level - _DIMMEST) / (_BRIGHTEST - _DIMMEST), 0), 1)
    return math.sqrt(light) / 2 if light <= 1 else min(_A * math.log(light - _B) + _C, 1)


def set_brightness_position(system: System, position: float) -> None:
    position = min(max(position, 0), 1)
    light = (2 * position) ** 2 if position <= 0.5 else math.exp((position - _C) / _A) + _B
    level = _DIMMEST + round(light / _RANGE * (_BRIGHTEST - _DIMMEST))
    system.settings.put("system", "screen_brightness", level)
