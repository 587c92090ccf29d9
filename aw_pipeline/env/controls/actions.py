"""Turns an agent's actions into touches and key presses."""

import time
from collections.abc import Sequence

from aw_pipeline.env.controls.apps import Apps
from aw_pipeline.env.controls.keyboard import Keyboard, check_typable
from aw_pipeline.env.controls.observer import Observer
from aw_pipeline.env.errors import ActionError
from aw_pipeline.env.json_action import JSONAction
from aw_pipeline.env.transport import forest
from aw_pipeline.env.ui_element import BoundingBox, UIElement
from aw_pipeline.env.waits import Waits, poll

Point = tuple[int, int]
Seen = Sequence[UIElement] | None

_KEYS = {
    "keyboard_enter": "KEYCODE_ENTER",
    "navigate_back": "KEYCODE_BACK",
    "navigate_home": "KEYCODE_HOME",
}
_LONG_PRESS_MS = 1000
_SWIPE_MS = 500
# Slow enough not to end in a fling.
_DRAG_MS = 1500


class Actions:
    def __init__(self, observer: Observer, keyboard: Keyboard, apps: Apps, waits: Waits) -> None:
        self._observer = observer
        self._keyboard = keyboard
        self._apps = apps
        self._waits = waits
        self.send_input = observer.send_input
        self._send_one = observer.send_one_input

    def execute(self, action: JSONAction, seen: Seen = None) -> None:
        match action.action_type:
            case "click":
                self._send_one(_tap(self._target(action, seen)))
            case "double_tap":
                tap = _tap(self._target(action, seen))
                self.send_input(f"{tap} && {tap}")
            case "long_press":
                point = self._target(action, seen)
                self._send_one(_swipe(point, point, _LONG_PRESS_MS))
            case "drag":
                end = self._on_screen(action.to_x, action.to_y, "drag needs to_x and to_y.")
                self._send_one(_swipe(self._target(action, seen), end, _DRAG_MS))
            case "scroll":
                self._scroll(action, seen)
            case "swipe":
                self._swipe_across(action)
            case "input_text":
                self._input_text(action, seen)
            case "open_app":
                self._apps.open(action.app_name or "")
            case "wait":
                time.sleep(self._waits.pause_s)
            case key if key in _KEYS:
                self._send_one(f"input keyevent {_KEYS[key]}")

    def click_label(self, *labels: str, timeout_s: float | None = None) -> bool:
        """Taps the first element with one of these labels, in any letter case, once it shows."""
        wanted = {_plain(label) for label in labels}

        def find() -> BoundingBox | None:
            for element in forest.flatten(self._observer.settle()):
                if wanted & {_plain(element.text), _plain(element.content_description)}:
                    return element.bbox_pixels
            return None

        box = poll(find, self._waits.appear_timeout_s if timeout_s is None else timeout_s)
        if box:
            self._send_one(_tap(_centre(box)))
        return box is not None

    def _input_text(self, action: JSONAction, seen: Seen) -> None:
        if action.text is None:
            raise ActionError("input_text needs text.")
        if not action.text:
            return
        check_typable(action.text)
        if (action.index, action.x, action.y) != (None, None, None):
            self._send_one(_tap(self._target(action, seen)))
            self._observer.wait_for_focus()
        if action.clear_text:
            self._keyboard.clear_field()
        self._keyboard.type(action.text + "\n")

    def _scroll(self, action: JSONAction, seen: Seen) -> None:
        area = self._screen() if action.index is None else self._box(action.index, seen)
        x, y = _centre(area)
        # Content moves with the finger, so scrolling down drags up.
        ends = {
            "down": (x, area.y_min),
            "up": (x, area.y_max),
            "right": (area.x_min, y),
            "left": (area.x_max, y),
        }
        self._send_one(_swipe((x, y), ends[_direction(action)]))

    def _swipe_across(self, action: JSONAction) -> None:
        width, height = self._observer.screen_size
        top, bottom = (width // 2, 0), (width // 2, height)
        left, right = (0, height // 2), (width, height // 2)
        # As in AndroidWorld, the finger goes the named way vertically, the other way sideways.
        paths = {
            "down": (top, bottom),
            "up": (bottom, top),
            "right": (right, left),
            "left": (left, right),
        }
        self._send_one(_swipe(*paths[_direction(action)], _SWIPE_MS))

    def _target(self, action: JSONAction, seen: Seen) -> Point:
        if action.index is not None:
            return _centre(self._box(action.index, seen))
        return self._on_screen(action.x, action.y, f"{action.action_type} needs index, or x and y.")

    def _on_screen(self, x: float | None, y: float | None, if_missing: str) -> Point:
        if x is None or y is None:
            raise ActionError(if_missing)
        width, height = self._observer.screen_size
        if not (0 <= x <= width and 0 <= y <= height):
            raise ActionError(f"({x:g}, {y:g}) is outside the {width}x{height} screen.")
        return min(int(x), width - 1), min(int(y), height - 1)

    def _box(self, index: int, seen: Seen) -> BoundingBox:
        """The part of an element that is on the screen."""
        if seen is None:
            seen = self._observer.last_elements or self._observer.elements(settled=False)
        if not 0 <= index < len(seen):
            raise ActionError(f"There is no element {index}; use 0 to {len(seen) - 1}.")
        if box := seen[index].bbox_pixels:
            width, height = self._observer.screen_size
            box = BoundingBox(
                max(box.x_min, 0), min(box.x_max, width), max(box.y_min, 0), min(box.y_max, height)
            )
            if box.width >= 0 and box.height >= 0:
                return box
        raise ActionError(f"Element {index} is not on the screen.")

    def _screen(self) -> BoundingBox:
        width, height = self._observer.screen_size
        return BoundingBox(0, width, 0, height)


def _direction(action: JSONAction) -> str:
    if not action.direction:
        raise ActionError(f"{action.action_type} needs a direction: up, down, left or right.")
    return action.direction


def _centre(box: BoundingBox) -> Point:
    x, y = box.center
    return int(x), int(y)


def _tap(point: Point) -> str:
    return f"input tap {point[0]} {point[1]}"


def _swipe(start: Point, end: Point, duration_ms: int | None = None) -> str:
    return f"input swipe {start[0]} {start[1]} {end[0]} {end[1]} {duration_ms or ''}".rstrip()


def _plain(label: str | None) -> str:
    return (label or "").strip().casefold().replace("’", "'")
