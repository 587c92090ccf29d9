"""The Timer tab: a key pad, and one countdown."""

import functools
import math

from aw_pipeline.simulator.apps.clock.counter import Counter, short_time
from aw_pipeline.simulator.apps.clock.look import round_buttons
from aw_pipeline.simulator.ui import (
    ROUND,
    Action,
    App,
    Button,
    IconButton,
    Rect,
    Row,
    Stack,
    Text,
    Widget,
)

_KEYS = (*"123456789", "00", "0")
_UNITS = ("hour", "minute", "second")


class Timer(Counter):
    def __init__(self, app: App) -> None:
        super().__init__(app, "timer")
        self._digits = ""
        self._is_adding = False

    @property
    def is_counting(self) -> bool:
        return self.is_running and not self._is_adding

    @property
    def _length(self) -> int:
        return self._preferences.get("timer_length", 0)

    def build(self) -> Widget:
        return self._countdown() if self._length and not self._is_adding else self._key_pad()

    def _countdown(self) -> Widget:
        left = math.ceil(self._length - self.elapsed)
        time = short_time(abs(left)).removeprefix("0")
        add = Action("Add timer", lambda: setattr(self, "_is_adding", True), "plus")
        main = self.start_or_pause() if left > 0 else Action("Stop", self.reset, "stop")
        delete = Action("Delete", lambda: self._set_length(0), "delete-outline")
        reset = IconButton("restore", description="Reset", color="primary", on_click=self.reset)
        reset.at = Rect.around(540, 1290, 126, 126)
        ring = Widget(at=Rect.around(540, 1043, 840, 840), radius=ROUND, border="primary")
        ring.border_width = 10
        text = Text(f"-{time}" if left < 0 else time, size=60, align="center", id="timer_text")
        text.at = (160, 920, 920, 1160)
        return Stack([*round_buttons(main, delete, add, self.is_running), ring, text, reset])

    def _key_pad(self) -> Widget:
        padded = self._digits.zfill(6)
        hours, minutes, seconds = (int(padded[start : start + 2]) for start in (0, 2, 4))
        length = hours * 3600 + minutes * 60 + seconds
        keys: list[Widget] = [
            Button(
                key,
                style="tonal",
                background="surface",
                size=36,
                weight="Regular",
                inset=0,
                id=f"timer_setup_digit_{key}",
                on_click=functools.partial(self._press, key),
            )
            for key in _KEYS
        ]
        erase = IconButton("backspace-outline", background="highlight", radius=ROUND)
        erase.id, erase.description = "timer_setup_delete", f"Delete {self._digits[-1:]}".strip()
        erase.on_click = lambda: setattr(self, "_digits", self._digits[:-1])
        erase.on_long_click = lambda: setattr(self, "_digits", "")
        for index, key in enumerate([*keys, erase]):
            key.at = Rect.around(265 + 275 * (index % 3), 817 + 276 * (index // 3), 265, 265)
        start = Action("Start", lambda: self._set_length(length), "play") if length else None
        cancel = Action("Cancel", lambda: setattr(self, "_is_adding", False), "close")
        buttons = round_buttons(start, cancel if self._is_adding else None)
        return Stack([*buttons, self._entry((hours, minutes, seconds)), *keys, erase])

    def _entry(self, counts: tuple[int, int, int]) -> Widget:
        """A part lights up once a typed digit has reached it."""
        parts, written, spoken = [], [], []
        for index, (count, unit) in enumerate(zip(counts, _UNITS, strict=True)):
            color = "primary" if len(self._digits) > 4 - 2 * index else "#8e9194"
            letter = Text(unit[0], size=26, color=color, margin=(0, 0, 0, 8))
            parts.append(Row([Text(f"{count:02}", size=54, color=color), letter], align="end"))
            written.append(f"{count:02}{unit[0]}")
            spoken.append(f"{count} {unit}" if count == 1 else f"{count} {unit}s")
        return Row(
            parts,
            gap=16,
            justify="center",
            at=(132, 380, 948, 590),
            cls="TextView",
            id="timer_setup_time",
            node_text=" ".join(written),
            description=", ".join(spoken),
            leaf=True,
        )

    def _press(self, key: str) -> None:
        self._digits = (self._digits + key).lstrip("0")[:6]

    def _set_length(self, seconds: int) -> None:
        self._preferences.put("timer_length", seconds)
        self._digits, self._is_adding = "", False
        self.reset()
        if seconds:
            self.toggle()
