"""Reads a shell command as the action that it amounts to."""

import base64
import itertools
import math
import shlex
from collections.abc import Iterator

from aw_pipeline.env.errors import ActionError
from aw_pipeline.env.json_action import JSONAction

_LONG_PRESS_MS = 400
_TOUCH_SLOP_PX = 21
_SWIPE_MS = 300
_SOURCES = ("touchscreen", "keyboard", "mouse", "touchpad", "stylus", "dpad")
_KEY_ACTIONS = {
    "HOME": "navigate_home",
    "BACK": "navigate_back",
    "ENTER": "keyboard_enter",
    "APP_SWITCH": "navigate_recents",
}
_KEY_NAMES = {"3": "HOME", "4": "BACK", "61": "TAB", "66": "ENTER", "67": "DEL"}
_KEY_NAMES |= {"123": "MOVE_END", "187": "APP_SWITCH", "279": "PASTE"}
# Emptying the field is part of the typing that follows, as `clear_text` is.
CLEAR_TEXT = JSONAction("input_text", text="", clear_text=True, press_enter=False)


def action_of(command: str) -> JSONAction | None:
    """None if the command gives no input, and `unknown` if no one action says what it does."""
    actions = []
    for words in _simple_commands(command):
        try:
            action = _read(words)
        except (ActionError, ValueError, OverflowError, LookupError):
            action = JSONAction("unknown")
        if action:
            actions.append(action)
    match actions:
        case []:
            return None
        case [only]:
            return only
        case [first, second] if first == second and first.action_type == "click":
            return JSONAction("double_tap", x=first.x, y=first.y)
    return JSONAction("unknown")


def _simple_commands(command: str) -> Iterator[list[str]]:
    lexer = shlex.shlex(command, posix=True, punctuation_chars="();&|\n")
    lexer.whitespace, lexer.whitespace_split, lexer.commenters = " \t\r", True, ""
    try:
        words = list(lexer)
    except ValueError:  # The device's shell refuses it too.
        return
    for is_operator, group in itertools.groupby(
        words, lambda w: w != "" and not w.strip("();&|\n")
    ):
        if is_operator:
            continue
        match simple := list(group):
            case ["sh", "-c", inner, *_]:
                yield from _simple_commands(inner)
            case ["cmd", "input" | "activity" as service, *rest]:
                yield ["am" if service == "activity" else service, *rest]
            case _:
                yield [simple[0].removeprefix("/system/bin/"), *simple[1:]]


def _read(words: list[str]) -> JSONAction | None:
    match words:
        case ["input", source, *rest] if source in _SOURCES:
            return _read(["input", *rest])
        case ["input", "-d", _, *rest]:
            return _read(["input", *rest])
        case ["input", "tap", x, y, *_]:
            return JSONAction("click", x=float(x), y=float(y))
        case ["input", "swipe" | "draganddrop", x, y, to_x, to_y, *rest]:
            start, end = (float(x), float(y)), (float(to_x), float(to_y))
            return _swipe(start, end, int(rest[0]) if rest else _SWIPE_MS)
        case ["input", "text", text, *_]:
            return _typing(text.replace("%s", " "))
        case ["input", "keyevent", key]:
            return _key(key)
        case ["monkey", *options]:
            return JSONAction("open_app", app_name=_value(options, "-p"))
        case ["am", "start" | "start-activity", *options]:
            return _start(options)
        case ["am", "broadcast", *options] if "-a" in options:
            return _broadcast(_value(options, "-a"), options)
        case ["input" | "sendevent", *_]:
            return JSONAction("unknown")
    return None


def _swipe(start: tuple[float, float], end: tuple[float, float], ms: int) -> JSONAction:
    x, y = start
    if math.dist(start, end) > _TOUCH_SLOP_PX:
        return JSONAction("drag", x=x, y=y, to_x=end[0], to_y=end[1], duration_s=ms / 1000)
    if ms >= _LONG_PRESS_MS:
        return JSONAction("long_press", x=x, y=y, duration_s=ms / 1000)
    return JSONAction("click", x=x, y=y)


def _key(key: str) -> JSONAction:
    name = _KEY_NAMES[key] if key.isdigit() else key.removeprefix("KEYCODE_")
    if name in _KEY_ACTIONS:
        return JSONAction(_KEY_ACTIONS[name])
    return JSONAction("press_key", keycode=f"KEYCODE_{name}")


def _start(options: list[str]) -> JSONAction:
    if "android.intent.category.HOME" in options:
        return JSONAction("navigate_home")
    if "-n" in options and "-d" not in options:
        return JSONAction("open_app", app_name=_value(options, "-n").partition("/")[0])
    return JSONAction("unknown")


def _broadcast(name: str, options: list[str]) -> JSONAction | None:
    if name == "ADB_CLEAR_TEXT":
        return CLEAR_TEXT
    if name in ("ADB_INPUT_TEXT", "ADB_INPUT_B64"):
        # Agents wake the keyboard with an empty text, which the shell may drop.
        text = "".join(options[options.index("msg") + 1 :][:1])
        text = base64.b64decode(text).decode() if name == "ADB_INPUT_B64" else text
        return _typing(text) if text else None
    if name == "ADB_INPUT_CODE":
        return _key(_value(options, "code"))
    return JSONAction("unknown") if name.startswith("ADB_") else None


def _typing(text: str) -> JSONAction:
    return JSONAction("input_text", text=text, press_enter=False)


def _value(options: list[str], name: str) -> str:
    return options[options.index(name) + 1]
