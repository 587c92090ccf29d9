"""Android's key codes, and what keys do to a text field."""

import string

from aw_pipeline.simulator.system.core import System
from aw_pipeline.simulator.ui.scene import Scene
from aw_pipeline.simulator.ui.text_field import TextField

HOME, BACK, ESCAPE = 3, 4, 111
NOTIFICATION, APP_SWITCH = 83, 187
UP, DOWN, LEFT, RIGHT = 19, 20, 21, 22
TAB, ENTER, NUMPAD_ENTER, DELETE, FORWARD_DELETE = 61, 66, 160, 67, 112
MOVE_HOME, MOVE_END = 122, 123
CUT, COPY, PASTE = 277, 278, 279
A = 29

CHARACTERS = {
    **dict(enumerate(string.digits + "*#", 7)),
    **dict(enumerate(string.ascii_lowercase + ",.", 29)),
    **dict(enumerate("`-=[]\\;'/@", 68)),
    62: " ",
    81: "+",
}
SHORTCUTS = {"x": CUT, "c": COPY, "v": PASTE}


def focused_field(scene: Scene) -> TextField | None:
    return next((field for field in scene.fields if field.value is scene.state.focus), None)


def enter_label(scene: Scene) -> str:
    """What the keyboard calls its Enter key."""
    field = focused_field(scene)
    if field is None or field.multiline:
        return "Enter"
    return field.action or ("Done" if field is scene.fields[-1] else "Next")


def type_into(scene: Scene, text: str) -> None:
    if (field := focused_field(scene)) and (accepted := field.accepted(text)):
        field.value.insert(accepted)
        _changed(scene, field)


def press(system: System, scene: Scene, keycode: int, *, ctrl: bool, shift: bool) -> None:
    field = focused_field(scene)
    if field is None:
        if keycode == TAB and scene.fields:
            scene.fields[0].take_focus(scene)
        return
    value, character = field.value, CHARACTERS.get(keycode, "")
    keycode = SHORTCUTS.get(character, keycode) if ctrl else keycode
    moves = {
        LEFT: value.cursor - 1,
        RIGHT: value.cursor + 1,
        MOVE_HOME: 0 if ctrl else value.text.rfind("\n", 0, value.cursor) + 1,
        MOVE_END: len(value.text) if ctrl else (value.text + "\n").index("\n", value.cursor),
    }
    if keycode in (ENTER, NUMPAD_ENTER):
        _enter(scene, field)
    elif keycode == TAB:
        _focus_next(scene, field)
    elif keycode in moves:
        value.move_to(moves[keycode], extend=shift)
    elif keycode in (DELETE, FORWARD_DELETE):
        value.delete(-1 if keycode == DELETE else 1)
        _changed(scene, field)
    elif keycode in (CUT, COPY) and value.selected_text:
        system.clipboard = value.selected_text
        if keycode == CUT:
            value.insert("")
            _changed(scene, field)
        value.move_to(value.selection[1])
    elif keycode == PASTE:
        type_into(scene, system.clipboard)
    elif ctrl and character == "a":
        value.select_all()
    elif not ctrl:
        type_into(scene, character.upper() if shift else character)


def _enter(scene: Scene, field: TextField) -> None:
    if field.multiline:
        type_into(scene, "\n")
    elif field.on_submit:
        scene.state.keyboard_shown = False
        field.on_submit()
    else:
        _focus_next(scene, field)


def _focus_next(scene: Scene, field: TextField) -> None:
    following = scene.fields[scene.fields.index(field) + 1 :]
    if following:
        following[0].take_focus(scene)
    else:
        scene.state.keyboard_shown = False


def _changed(scene: Scene, field: TextField) -> None:
    scene.state.reveal_cursor = True
    if field.on_change:
        field.on_change()
