"""The commands of the services that own a setting: radios, Do Not Disturb, night mode, volumes."""

from aw_pipeline.simulator.system.commands.service import (
    Arguments,
    JavaException,
    by_first_word,
    declare_service,
)
from aw_pipeline.simulator.system.shell.command import Call, command

_RADIO_SETTINGS = {"wifi": "wifi_on", "bluetooth": "bluetooth_on", "data": "mobile_data"}
_SWITCH_VALUES = {"enable": 1, "disable": 0}
_ZEN_MODES = {"off": 0, "all": 0, "priority": 1, "on": 2, "none": 2, "alarms": 3}
_NIGHT_MODES = ("auto", "no", "yes")
# By stream number: the setting, and its highest value.
_VOLUMES = {"2": ("volume_ring", 7), "3": ("volume_music", 15), "4": ("volume_alarm", 7)}


@command("svc")
def svc(call: Call) -> int:
    match call.args:
        case [radio, switch] if radio in _RADIO_SETTINGS and switch in _SWITCH_VALUES:
            call.system.settings.put("global", _RADIO_SETTINGS[radio], _SWITCH_VALUES[switch])
        case ["power", "shutdown"]:
            call.system.power_off()
        case ["power", "reboot"]:
            call.system.reboot()
        case ["power"]:
            call.print_error("usage: svc power reboot\n       svc power shutdown")
        case _:
            call.print_error(f"usage: svc [{'|'.join(_RADIO_SETTINGS)}] [enable|disable]")
            return 1
    return 0


@command("ip")
def ip(call: Call) -> int:
    match call.args:
        case ["route", "get", address] if call.system.network.is_up:
            call.print(f"{address} dev eth0 src 10.0.2.15 uid 0\n    cache")
            return 0
        case ["route", "get", _]:
            call.print_error("RTNETLINK answers: Network is unreachable")
            return 2
    call.print_error("Usage: ip route get ADDRESS")
    return 255


def _airplane_mode(call: Call, args: Arguments) -> int:
    settings = call.system.settings
    if not args:
        call.print("enabled" if settings.row("global", "airplane_mode_on") == "1" else "disabled")
    elif args.peek() in _SWITCH_VALUES:
        value = _SWITCH_VALUES[args.take()]
        settings.put_row("global", "airplane_mode_on", value)
        settings.put("global", "airplane_mode_on", value)
    else:
        call.print_error("usage: cmd connectivity airplane-mode [enable|disable]")
        return 255
    return 0


def _set_do_not_disturb(call: Call, args: Arguments) -> None:
    if (mode := args.take()) not in _ZEN_MODES:
        raise JavaException(f"Invalid filter: {mode}")
    call.system.settings.put("global", "zen_mode", _ZEN_MODES[mode])


def _night_mode(call: Call, args: Arguments) -> int:
    settings = call.system.settings
    if args:
        if (mode := args.take()) not in _NIGHT_MODES:
            call.print_error("Error: mode must be 'yes', 'no', or 'auto'")
            return 255
        settings.put("secure", "ui_night_mode", _NIGHT_MODES.index(mode))
    modes = dict(enumerate(_NIGHT_MODES))
    call.print(f"Night mode: {modes.get(settings.get_int('secure', 'ui_night_mode'), 'unknown')}")
    return 0


def _volume(call: Call, args: Arguments) -> None:
    options = args.take_options("--stream", "--set")
    if (stream := options.get("--stream", "3")) not in _VOLUMES:
        raise JavaException(f"Bad stream type {stream}")
    setting, highest = _VOLUMES[stream]
    if "--set" in options:
        if not 0 <= (level := Arguments([options["--set"]]).take_int()) <= highest:
            raise JavaException(f"invalid volume index {level} for stream {stream}")
        call.system.settings.put("system", setting, level)
    if "--get" in options:
        level = call.system.settings.get_int("system", setting)
        call.print(f"[V] volume is {level} in range [0..{highest}]")


declare_service("connectivity", by_first_word({"airplane-mode": _airplane_mode}))
declare_service("notification", by_first_word({"set_dnd": _set_do_not_disturb}))
declare_service("uimode", by_first_word({"night": _night_mode}))
declare_service("media_session", by_first_word({"volume": _volume}))
