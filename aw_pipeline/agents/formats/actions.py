"""The actions without a point that several formats share."""

import re

from aw_pipeline.env import app_catalog
from aw_pipeline.env.errors import ActionError
from aw_pipeline.env.json_action import JSONAction

_BUTTONS = {
    "back": "navigate_back",
    "home": "navigate_home",
    "enter": "keyboard_enter",
    "menu": "navigate_recents",
    "recent": "navigate_recents",
}


def button(name: str) -> JSONAction:
    if (action_type := _BUTTONS.get(name.strip().lower())) is None:
        raise ActionError(f"There is no button {name[:40]!r}; use Back, Home, Enter or Menu.")
    return JSONAction(action_type)


def key(name: str) -> JSONAction:
    """By adb's name for it, such as `volume_up`."""
    keycode = f"KEYCODE_{name.strip().upper().removeprefix('KEYCODE_')}"
    return JSONAction("press_key", keycode=keycode)


def type_text(text: str, *, clear: bool = False) -> JSONAction:
    """Into the focused field, with no Enter after it."""
    return JSONAction("input_text", text=text, press_enter=False, clear_text=clear or None)


def open_app(name: str) -> JSONAction:
    """Also by the spellings in AutoGLM's table of apps, such as `pro-expense`."""
    if app_catalog.match_app(name) is None:
        same = (app.name for app in app_catalog.APPS if _letters(app.name) == _letters(name))
        name = next(same, name)
    return JSONAction("open_app", app_name=name)


def finish(answer: str | None = None, *, succeeded: bool = True) -> JSONAction:
    status = "complete" if succeeded else "infeasible"
    return JSONAction("status", goal_status=status, text=answer or None)


def nobody_to_ask() -> ActionError:
    return ActionError("Nobody can answer or take over. Go on by yourself.")


def _letters(name: str) -> str:
    return re.sub(r"[\W_]", "", name.lower())
