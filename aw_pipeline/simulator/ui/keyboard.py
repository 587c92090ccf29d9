"""The on-screen keyboard, with the keys of Google's where it has them."""

import functools
import itertools
from collections.abc import Callable
from typing import NamedTuple

from aw_pipeline.simulator.system.settings import ADB_KEYBOARD, ADB_KEYBOARD_PACKAGE, Settings
from aw_pipeline.simulator.ui import keys
from aw_pipeline.simulator.ui.content import Icon, Text
from aw_pipeline.simulator.ui.geometry import SCREEN, Rect
from aw_pipeline.simulator.ui.layout import Stack
from aw_pipeline.simulator.ui.scene import Scene, ViewState
from aw_pipeline.simulator.ui.theme import Theme
from aw_pipeline.simulator.ui.widget import ROUND, Widget

KEYBOARD = SCREEN._replace(top=1517)
_NUMBER_PAD = SCREEN._replace(top=1643)  # it has no strip of tools
_ADB_KEYBOARD = SCREEN._replace(top=2223)

_PACKAGE = "com.google.android.inputmethod.latin"
_THEME = Theme(background="#eff0f5", highlight="#d3e4f5", primary="#7fcfff")
_ROW_EDGES = (1654, 1808, 1963, 2118, 2274)
_LEFT, _KEY_WIDTH = 5, 107
_ACTION_ICONS = {
    "Enter": "keyboard-return",
    "Next": "keyboard-tab",
    "Done": "check",
    "Search": "magnify",
    "Go": "arrow-right",
    "Send": "send",
}
_TOOLS = {
    "Sticker Keyboard": "sticker-emoji",
    "GIF Keyboard": "file-gif-box",
    "Clipboard": "clipboard-text-outline",
    "Settings": "cog-outline",
    "Theme settings": "palette-outline",
}


class _Key(NamedTuple):
    label: str
    id: str
    width: float = 1
    types: str = ""
    icon: str = ""
    shows: str = ""


_SHIFT = _Key("Shift", "shift", 1.5, icon="apple-keyboard-shift")
_DELETE = _Key("Delete", "del", 1.5, icon="backspace-outline")
_SYMBOLS = _Key("Symbol keyboard", "switch_to_symbol", 1.5, shows="?123")
_LETTERS = _Key("Letter keyboard", "back_to_prime", 1.5, shows="ABC")


class Keyboard:
    def __init__(
        self, on_text: Callable[[str], object], on_key: Callable[[int], object], settings: Settings
    ) -> None:
        self._settings = settings
        self._on_text, self._on_key = on_text, on_key
        self._layout = "letters"
        self._scenes: dict[tuple[str, str], Scene] = {}

    @property
    def is_adb_keyboard(self) -> bool:
        return self._settings.get("secure", "default_input_method") == ADB_KEYBOARD

    def top(self, numeric: bool) -> int:
        if self.is_adb_keyboard:
            return _ADB_KEYBOARD.top
        return _NUMBER_PAD.top if numeric else KEYBOARD.top

    def reset(self) -> None:
        self._layout = "letters"

    def scene(self, numeric: bool, action: str) -> Scene:
        """`action` is the label of the Enter key, such as "Next"."""
        if self.is_adb_keyboard:
            return self._adb_keyboard
        kind = ("digits" if numeric else self._layout, action)
        if kind not in self._scenes:
            self._scenes[kind] = self._lay_out(*kind)
        return self._scenes[kind]

    @functools.cached_property
    def _adb_keyboard(self) -> Scene:
        """It has no keys, only a strip with its name."""
        strip = _ADB_KEYBOARD._replace(bottom=_ROW_EDGES[-1])
        name = Text("ADB Keyboard {ON}", size=14, color="#ffffff", align="center")
        parts = [Stack([name], at=strip, background="#444444"), *self._navigation()]
        scene = Scene(ADB_KEYBOARD_PACKAGE, _THEME, ViewState(), _ADB_KEYBOARD)
        Stack(parts, background="background").place(scene, _ADB_KEYBOARD)
        return scene

    def _lay_out(self, layout: str, action: str) -> Scene:
        parts = [*self._navigation(), *([] if layout == "digits" else _tools())]
        edges = itertools.pairwise(_ROW_EDGES)
        for row, (top, bottom) in zip(_rows(layout, action), edges, strict=True):
            left = float(_LEFT)
            for key in row:
                right = left + key.width * _KEY_WIDTH
                parts.append(self._key(key, Rect(int(left), top, int(right), bottom)))
                left = right
        area = _NUMBER_PAD if layout == "digits" else KEYBOARD
        scene = Scene(_PACKAGE, _THEME, ViewState(), area)
        Stack(parts, background="background").place(scene, area)
        return scene

    def _navigation(self) -> list[Widget]:
        hide = Icon("chevron-down", size=20, at=(71, 2274, 254, 2400), description="Back")
        hide.id, hide.on_click = "android:id/input_method_nav_back", lambda: self._on_key(keys.BACK)
        switch = Icon("keyboard-outline", size=18, at=(826, 2274, 1009, 2400), node_clickable=True)
        switch.id = "android:id/input_method_nav_ime_switcher"
        switch.description = "Switch input method"
        return [hide, switch]

    def _key(self, key: _Key, rect: Rect) -> Widget:
        face: Widget = Text(key.shows or key.types, size=15 if key.shows else 26, align="center")
        if key.icon:
            face = Icon(key.icon, color="text")
        is_action = key.id == "ime_action"
        face.background = "#ffffff" if key.types else "primary" if is_action else "highlight"
        face.radius, face.margin = ROUND if is_action or key.shows else 6, (2.5, 6)
        if key.label in "aAlL" and key.width > 1:  # these two take touches up to the screen's edge
            face.margin = (23, 6, 2.5, 6) if key.label in "aA" else (2.5, 6, 23, 6)
        return Stack(
            [face],
            at=rect,
            leaf=True,
            id=f"key_pos_{key.id}",
            description=key.label,
            on_click=lambda: self._press(key),
        )

    def _press(self, key: _Key) -> None:
        if key.types:
            self._on_text(key.types)
            self._layout = "letters" if self._layout == "capitals" else self._layout
        elif key.label == "Delete":
            self._on_key(keys.DELETE)
        elif key.id == "ime_action":
            self._on_key(keys.ENTER)
        elif key is _SHIFT:
            self._layout = "capitals" if self._layout == "letters" else "letters"
        elif key in (_SYMBOLS, _LETTERS):
            self._layout = "symbols" if key is _SYMBOLS else "letters"


def _rows(layout: str, action: str) -> list[list[_Key]]:
    enter = _Key(action, "ime_action", 1.5, icon=_ACTION_ICONS[action])
    if layout == "digits":
        return _digit_rows(enter)

    def plain(row: int, characters: str, first: int = 0) -> list[_Key]:
        characters = characters.upper() if layout == "capitals" else characters
        return [_Key(one, f"{row}_{n}", types=one) for n, one in enumerate(characters, first)]

    bottom = [
        _LETTERS if layout == "symbols" else _SYMBOLS,
        _Key(",", "bottom_symbol_1", types=","),
        _Key("Emoji button", "switch_to_next_language", icon="emoticon-happy-outline"),
        _Key("Space", "space", 4, types=" "),
        _Key(".", "bottom_symbol_2", types="."),
        enter,
    ]
    if layout == "symbols":
        third = [_Key("=", "shift", 1.5, types="="), *plain(2, "*\"':;!?", 1), _DELETE]
        return [plain(0, "1234567890"), plain(1, "@#$_&-+()/"), third, bottom]
    first, *middle, last = plain(1, "asdfghjkl")
    second = [first._replace(width=1.5), *middle, last._replace(width=1.5)]
    return [plain(0, "qwertyuiop"), second, [_SHIFT, *plain(2, "zxcvbnm", 1), _DELETE], bottom]


def _digit_rows(enter: _Key) -> list[list[_Key]]:
    ends = [_Key("Dash", "", types="-"), _Key("Space", "", types=" "), _DELETE]
    ends = [key._replace(id=f"number_line{row}_4") for row, key in enumerate(ends, 1)]
    rows = zip(("123", "456", "789", ",0."), (*ends, enter), strict=True)
    return [
        [
            *(_Key(one, f"number_line{row}_{n}", 2.5, one) for n, one in enumerate(digits, 1)),
            end._replace(width=2.5),
        ]
        for row, (digits, end) in enumerate(rows, 1)
    ]


def _tools() -> list[Widget]:
    """The strip above the keys. Its buttons do nothing."""
    tools = [
        ("More features", "apps", "key_pos_header_access_points_menu", 5, 115),
        *((*tool, "", 120 + 168 * n, 288 + 168 * n) for n, tool in enumerate(_TOOLS.items())),
        ("Voice input", "microphone", "key_pos_header_power_key", 965, 1075),
    ]
    return [
        Stack(
            [Icon(icon, size=20, margin=(6, 4), radius=12, background=None if id else "#ffffff")],
            at=(left, KEYBOARD.top, right, 1633),
            description=label,
            id=id,
            node_clickable=True,
        )
        for label, icon, id, left, right in tools
    ]
