"""The settings that a person can change. Android changes many others by itself."""

import weakref
from shlex import quote

from aw_pipeline.env.interface import AsyncEnv

_NAMESPACES = ("global", "secure", "system")
_SEPARATOR = "--namespace--"

# Every task starts with these values.
_FIXED = {
    "global/airplane_mode_on": "0",
    "global/bluetooth_on": "1",
    "global/heads_up_notifications_enabled": "1",
    "global/wifi_on": "1",
    "system/screen_brightness": "102",
    "system/screen_brightness_mode": "0",
}
# These differ between system images, so they go back to what the first task found.
_AS_FOUND = (
    "global/device_name",
    "global/low_power",
    "global/mobile_data",
    "global/zen_mode",
    "secure/high_text_contrast_enabled",
    "secure/location_mode",
    "secure/ui_night_mode",
    "system/accelerometer_rotation",
    "system/font_scale",
    "system/haptic_feedback_enabled",
    "system/screen_off_timeout",
    "system/sound_effects_enabled",
    "system/user_rotation",
    "system/volume_alarm",
    "system/volume_music",
    "system/volume_ring",
)
# The clock's set-up sets these.
_OF_THE_CLOCK = ("global/auto_time", "global/auto_time_zone", "system/time_12_24")
# Writing these keys would not switch the radios.
_RADIOS = ("global/wifi_on", "global/bluetooth_on")

Values = dict[str, str | None]
_first_found: weakref.WeakKeyDictionary[AsyncEnv, Values] = weakref.WeakKeyDictionary()


def read(env: AsyncEnv) -> Values:
    """Each setting by its "namespace/key", in one round trip. None means unset."""
    command = f" && echo {_SEPARATOR} && ".join(f"settings list {name}" for name in _NAMESPACES)
    found = {
        f"{namespace}/{key}": value
        for namespace, lines in zip(_NAMESPACES, env.shell(command).split(_SEPARATOR), strict=True)
        for key, _, value in (line.partition("=") for line in lines.splitlines())
    }
    return {name: found.get(name) for name in (*_FIXED, *_AS_FOUND, *_OF_THE_CLOCK)}


def restore(env: AsyncEnv) -> None:
    """Puts back each setting that is not at its starting value."""
    current = read(env)
    as_found = _first_found.setdefault(env, {name: current[name] for name in _AS_FOUND})
    wrong = {name: value for name, value in (as_found | _FIXED).items() if current[name] != value}
    if commands := [_write(name, value) for name, value in wrong.items() if name not in _RADIOS]:
        env.shell(" && ".join(commands))
    if "global/wifi_on" in wrong:
        env.settings.set_wifi(True)
    if "global/bluetooth_on" in wrong:
        env.settings.set_bluetooth(True)


def _write(name: str, value: str | None) -> str:
    setting = name.replace("/", " ")
    if value is None:
        return f"settings delete {setting}"
    return f"settings put {setting} {quote(value)}"
