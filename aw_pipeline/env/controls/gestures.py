"""The `input` command for each action that is one touch or one key."""

import dataclasses
import re
from collections.abc import Sequence

from aw_pipeline.env.errors import ActionError
from aw_pipeline.env.json_action import JSONAction
from aw_pipeline.env.ui_element import BoundingBox, UIElement

Point = tuple[int, int]

_KEYS = {
    "keyboard_enter": "KEYCODE_ENTER",
    "navigate_back": "KEYCODE_BACK",
    "navigate_home": "KEYCODE_HOME",
    "navigate_recents": "KEYCODE_APP_SWITCH",
}
# A dark screen would outlast the episode, and fail the next ones.
_SCREEN_OFF_KEYS = ("KEYCODE_POWER", "KEYCODE_SLEEP", "KEYCODE_SOFT_SLEEP")
_LONG_PRESS_S = 1.0
_SWIPE_S = 0.5
# Slow enough that a list hardly glides on.
_DRAG_S = 1.5


@dataclasses.dataclass(frozen=True)
class Gestures:
    """For one screen: its size, and the elements that an action's index refers to."""

    width: int
    height: int
    elements: Sequence[UIElement]

    def command(self, action: JSONAction) -> str | None:
        """None if the action is of another kind. Raises ActionError if it is incomplete."""
        match action.action_type:
            case "click":
                return tap(self.target(action))
            case "long_press":
                point = self.target(action)
                return _swipe(point, point, action.duration_s or _LONG_PRESS_S)
            case "drag":
                end = self._on_screen(action.to_x, action.to_y, "drag needs to_x and to_y.")
                return _swipe(self.target(action), end, action.duration_s or _DRAG_S)
            case "scroll":
                return self._scroll(action)
            case "swipe":
                return self._swipe_across(action)
            case "press_key":
                return f"input keyevent {_keycode(action)}"
            case key if key in _KEYS:
                return f"input keyevent {_KEYS[key]}"
        return None

    def target(self, action: JSONAction) -> Point:
        if action.index is not None:
            return centre(self._box(action.index))
        return self._on_screen(action.x, action.y, f"{action.action_type} needs index, or x and y.")

    def _scroll(self, action: JSONAction) -> str:
        screen = BoundingBox(0, self.width, 0, self.height)
        area = screen if action.index is None else self._box(action.index)
        x, y = centre(area)
        # Content moves with the finger, so scrolling down drags up.
        ends = {
            "down": (x, area.y_min),
            "up": (x, area.y_max),
            "right": (area.x_min, y),
            "left": (area.x_max, y),
        }
        return _swipe((x, y), ends[_direction(action)], action.duration_s)

    def _swipe_across(self, action: JSONAction) -> str:
        top, bottom = (self.width // 2, 0), (self.width // 2, self.height)
        left, right = (0, self.height // 2), (self.width, self.height // 2)
        # As in AndroidWorld, the finger goes the named way vertically, the other way sideways.
        paths = {
            "down": (top, bottom),
            "up": (bottom, top),
            "right": (right, left),
            "left": (left, right),
        }
        return _swipe(*paths[_direction(action)], _SWIPE_S)

    def _on_screen(self, x: float | None, y: float | None, if_missing: str) -> Point:
        if x is None or y is None:
            raise ActionError(if_missing)
        if not (0 <= x <= self.width and 0 <= y <= self.height):
            raise ActionError(f"({x:g}, {y:g}) is outside the {self.width}x{self.height} screen.")
        return min(int(x), self.width - 1), min(int(y), self.height - 1)

    def _box(self, index: int) -> BoundingBox:
        """The part of an element that is on the screen."""
        if not 0 <= index < len(self.elements):
            raise ActionError(f"There is no element {index}; use 0 to {len(self.elements) - 1}.")
        if box := self.elements[index].bbox_pixels:
            box = BoundingBox(
                max(box.x_min, 0),
                min(box.x_max, self.width),
                max(box.y_min, 0),
                min(box.y_max, self.height),
            )
            if box.width >= 0 and box.height >= 0:
                return box
        raise ActionError(f"Element {index} is not on the screen.")


def centre(box: BoundingBox) -> Point:
    x, y = box.center
    return int(x), int(y)


def tap(point: Point) -> str:
    return f"input tap {point[0]} {point[1]}"


def _swipe(start: Point, end: Point, duration_s: float | None = None) -> str:
    command = f"input swipe {start[0]} {start[1]} {end[0]} {end[1]}"
    return f"{command} {max(1, round(duration_s * 1000))}" if duration_s else command


def _direction(action: JSONAction) -> str:
    if not action.direction:
        raise ActionError(f"{action.action_type} needs a direction: up, down, left or right.")
    return action.direction


def _keycode(action: JSONAction) -> str:
    keycode = action.keycode or ""
    if not re.fullmatch(r"KEYCODE_[A-Z0-9_]{1,40}", keycode):
        raise ActionError("press_key needs a keycode, such as KEYCODE_DEL.")
    if keycode in _SCREEN_OFF_KEYS:
        raise ActionError(f"{keycode} is refused, since it turns the screen off.")
    return keycode
