"""`ime`, and the broadcasts through which ADBKeyboard types."""

import base64
import binascii
import contextlib

from aw_pipeline.simulator.system.commands.service import Arguments, by_first_word, declare_service
from aw_pipeline.simulator.system.core import System
from aw_pipeline.simulator.system.intent import Intent
from aw_pipeline.simulator.system.keycodes import KEYCODES
from aw_pipeline.simulator.system.settings import ADB_KEYBOARD, ADB_KEYBOARD_PACKAGE, GBOARD
from aw_pipeline.simulator.system.shell.command import Call

_SELECTED, _ENABLED = "default_input_method", "enabled_input_methods"


def receive(system: System, intent: Intent) -> None:
    """ADBKeyboard listens only while it is the input method."""
    if system.settings.get("secure", _SELECTED) != ADB_KEYBOARD:
        return
    display, message, code = system.display, intent.extras.get("msg"), intent.extras.get("code")
    match intent.action:
        case "ADB_INPUT_TEXT" if isinstance(message, str):
            display.commit_text(message)
        case "ADB_INPUT_B64" if isinstance(message, str):
            with contextlib.suppress(binascii.Error, ValueError):
                display.commit_text(base64.b64decode(f"{message}==").decode(errors="replace"))
        case "ADB_CLEAR_TEXT":
            display.key(KEYCODES["A"], ctrl=True)
            display.key(KEYCODES["DEL"])
        case "ADB_INPUT_CODE" if isinstance(code, int):
            display.key(code)
        case "ADB_EDITOR_CODE" if isinstance(code, int):
            display.key(KEYCODES["ENTER"])


def _installed(system: System) -> list[str]:
    return (
        [GBOARD, ADB_KEYBOARD] if system.packages.is_installed(ADB_KEYBOARD_PACKAGE) else [GBOARD]
    )


def _enabled(system: System) -> list[str]:
    listed = (system.settings.get("secure", _ENABLED) or "").split(":")
    return [name for name in _installed(system) if name in listed]


def _take_name(args: Arguments) -> str:
    args.take_options()
    return args.take()


def _list(call: Call, args: Arguments) -> None:
    options = args.take_options()
    for name in _installed(call.system) if "-a" in options else _enabled(call.system):
        call.print(name if "-s" in options else f"{name}:\n  mId={name}")


def _enable(call: Call, args: Arguments) -> int:
    if (name := _take_name(args)) not in _installed(call.system):
        call.print_error(f"Unknown input method {name} cannot be enabled for user #0")
        return 255
    enabled = _enabled(call.system)
    call.system.settings.put("secure", _ENABLED, ":".join(dict.fromkeys([*enabled, name])))
    call.print(
        f"Input method {name}: {'already' if name in enabled else 'now'} enabled for user #0"
    )
    return 0


def _disable(call: Call, args: Arguments) -> None:
    name, enabled, settings = _take_name(args), _enabled(call.system), call.system.settings
    left = [other for other in enabled if other != name]
    settings.put("secure", _ENABLED, ":".join(left))
    if settings.get("secure", _SELECTED) == name:
        settings.put("secure", _SELECTED, next(iter(left), ""))
    call.print(
        f"Input method {name}: {'now' if name in enabled else 'already'} disabled for user #0"
    )


def _set(call: Call, args: Arguments) -> int:
    if (name := _take_name(args)) not in _enabled(call.system):
        call.print_error(f"Unknown input method {name} cannot be selected for user #0")
        return 255
    call.system.settings.put("secure", _SELECTED, name)
    call.print(f"Input method {name} selected for user #0")
    return 0


def _reset(call: Call, _: Arguments) -> None:
    for key in (_ENABLED, _SELECTED):
        call.system.settings.put("secure", key, GBOARD)
    call.print("Reset current and enabled IMEs for user #0")


_ime = by_first_word(
    {"list": _list, "enable": _enable, "disable": _disable, "set": _set, "reset": _reset}
)
declare_service("input_method", _ime, alias="ime")
