"""The settings that a person can change. Android changes many others by itself."""

import weakref
from shlex import quote

from aw_pipeline.env.interface import AsyncEnv
from aw_pipeline.env.transport.batch import Query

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
    "secure/accessibility_display_daltonizer_enabled",
    "secure/accessibility_display_inversion_enabled",
    "secure/font_weight_adjustment",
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

# A service owns each of these. Its row is only a record, so writing the row changes nothing.
# The radios are switched on every time, since a row may have been written behind their back.
_SWITCH_RADIOS_ON = (
    "cmd connectivity airplane-mode disable",
    "svc wifi enable",
    "svc bluetooth enable",
)
# Each command, its argument for each value of the row, and its argument for any other value.
_SERVICE_COMMANDS = {
    "global/mobile_data": ("svc data", {"0": "disable"}, "enable"),
    "global/zen_mode": (
        "cmd notification set_dnd",
        {"1": "priority", "2": "none", "3": "alarms"},
        "off",
    ),
    "secure/ui_night_mode": ("cmd uimode night", {"0": "auto", "2": "yes"}, "no"),
}
# A volume that has been changed is recorded in a second row, for the output in use.
_VOLUME_STREAMS = {"system/volume_ring": 2, "system/volume_music": 3, "system/volume_alarm": 4}
_OUTPUT = "_speaker"

Values = dict[str, str | None]
_first_found: weakref.WeakKeyDictionary[AsyncEnv, Values] = weakref.WeakKeyDictionary()


def _parse(output: str) -> Values:
    found = {
        f"{namespace}/{key}": value
        for namespace, lines in zip(_NAMESPACES, output.split(_SEPARATOR), strict=True)
        for key, _, value in (line.partition("=") for line in lines.splitlines())
    }
    found |= {name: found[name + _OUTPUT] for name in _VOLUME_STREAMS if name + _OUTPUT in found}
    return {name: found.get(name) for name in (*_FIXED, *_AS_FOUND, *_OF_THE_CLOCK)}


VALUES = Query(
    f" && echo {_SEPARATOR} && ".join(f"settings list {name}" for name in _NAMESPACES), _parse
)


def read(env: AsyncEnv) -> Values:
    """Each setting by its "namespace/key". None means unset."""
    return VALUES.run(env.adb)


def restore(env: AsyncEnv) -> None:
    """Puts back each setting that is not at its starting value."""
    env.shell(" && ".join(restore_commands(env, read(env))))


def restore_commands(env: AsyncEnv, current: Values) -> list[str]:
    as_found = _first_found.setdefault(env, {name: current[name] for name in _AS_FOUND})
    wrong = {name: value for name, value in (as_found | _FIXED).items() if current[name] != value}
    commands = list(_SWITCH_RADIOS_ON)
    for name, value in wrong.items():
        if name in _SERVICE_COMMANDS:
            command, arguments, otherwise = _SERVICE_COMMANDS[name]
            commands.append(f"{command} {arguments.get(value or '', otherwise)}")
        if name in _VOLUME_STREAMS and value:
            stream = _VOLUME_STREAMS[name]
            commands.append(f"cmd media_session volume --stream {stream} --set {quote(value)}")
        commands.append(_write_row(name + _OUTPUT if name in _VOLUME_STREAMS else name, value))
    return commands


def _write_row(name: str, value: str | None) -> str:
    setting = name.replace("/", " ")
    if value is None:
        return f"settings delete {setting}"
    return f"settings put {setting} {quote(value)}"
