"""An action that an agent asks the device to carry out."""

import dataclasses
import json
import math
from typing import Any

from aw_pipeline.env.errors import ActionError

ACTION_TYPES = (
    "answer",
    "click",
    "double_tap",
    "drag",
    "input_text",
    "keyboard_enter",
    "long_press",
    "navigate_back",
    "navigate_home",
    "navigate_recents",
    "open_app",
    "press_key",
    "scroll",
    "status",
    "swipe",
    "unknown",
    "wait",
)
DIRECTIONS = ("left", "right", "down", "up")
MAX_TEXT_LENGTH = 10_000
MAX_DURATION_S = 20.0


@dataclasses.dataclass
class JSONAction:
    """One action. Fields are checked here; missing ones are noticed when it is executed."""

    action_type: str | None = None
    index: int | None = None
    x: float | None = None
    y: float | None = None
    text: str | None = None
    direction: str | None = None
    goal_status: str | None = None
    app_name: str | None = None
    keycode: str | None = None
    clear_text: bool | None = None
    to_x: float | None = None
    to_y: float | None = None
    press_enter: bool | None = None
    duration_s: float | None = None

    def __post_init__(self) -> None:
        if self.action_type not in ACTION_TYPES:
            raise ActionError(
                f"Unknown action_type {self.action_type!r}; use one of {', '.join(ACTION_TYPES)}."
            )
        for name in ("index", "x", "y", "to_x", "to_y"):
            if (value := getattr(self, name)) is not None:
                setattr(self, name, int(_number(name, value)))
        if self.index is not None and (self.x is not None or self.y is not None):
            raise ActionError("Give either index, or x and y, but not both.")
        for name in ("text", "app_name", "goal_status"):
            if (value := getattr(self, name)) is not None:
                setattr(self, name, _text(name, value))
        if self.direction not in (None, "", *DIRECTIONS):
            raise ActionError(
                f"Unknown direction {self.direction!r}; use one of {', '.join(DIRECTIONS)}."
            )
        if self.keycode is not None and not str(self.keycode).startswith("KEYCODE_"):
            raise ActionError(f"A keycode starts with KEYCODE_, unlike {self.keycode!r}.")
        if self.press_enter not in (None, True, False):
            raise ActionError("press_enter must be true or false, without quotes.")
        if self.duration_s is not None:
            self.duration_s = _number("duration_s", self.duration_s)
            if not 0 <= self.duration_s <= MAX_DURATION_S:
                raise ActionError(
                    f"duration_s must be from 0 to {MAX_DURATION_S:g}, not {self.duration_s:g}."
                )

    @property
    def has_target(self) -> bool:
        """Whether it names an element or a point."""
        return (self.index, self.x, self.y) != (None, None, None)

    @property
    def ends_with_enter(self) -> bool:
        """For `input_text`. Enter follows any text unless it is turned off, as in AndroidWorld."""
        return bool(self.text if self.press_enter is None else self.press_enter)

    @classmethod
    def from_dict(cls, fields: dict[str, Any]) -> "JSONAction":
        """Builds an action from decoded JSON; raises ActionError on anything invalid."""
        known = [field.name for field in dataclasses.fields(cls)]
        if unknown := [str(name) for name in fields if name not in known]:
            raise ActionError(f"Unknown field {unknown[0]!r}; the fields are {', '.join(known)}.")
        return cls(**fields)

    def as_dict(self) -> dict[str, Any]:
        """The fields that are set."""
        return {name: value for name, value in vars(self).items() if value is not None}

    def json_str(self) -> str:
        """Compact JSON of the fields that are set."""
        return json.dumps(self.as_dict(), separators=(",", ":"), ensure_ascii=False, default=str)


def _number(name: str, value: Any) -> float:
    try:
        number = float(value)
    except (TypeError, ValueError, OverflowError):
        number = math.nan
    if not math.isfinite(number):
        raise ActionError(f"{name} must be a number, not {value!r}.")
    return number


def _text(name: str, value: Any) -> str:
    text = str(value)
    if len(text) > MAX_TEXT_LENGTH:
        raise ActionError(f"{name} has {len(text)} characters; the limit is {MAX_TEXT_LENGTH}.")
    try:
        text.encode()
    except UnicodeEncodeError:
        raise ActionError(f"{name} is not valid Unicode.") from None
    return text
