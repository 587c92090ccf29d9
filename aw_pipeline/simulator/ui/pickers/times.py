"""The Material library's time picker."""

import datetime
import functools
import math
from collections.abc import Callable

from aw_pipeline.simulator.system.display import Node
from aw_pipeline.simulator.ui.content import Canvas, Text
from aw_pipeline.simulator.ui.controls import Button, IconButton
from aw_pipeline.simulator.ui.fonts import font
from aw_pipeline.simulator.ui.geometry import Rect, dp
from aw_pipeline.simulator.ui.layout import Column, Row
from aw_pipeline.simulator.ui.scene import Scene, TouchTarget
from aw_pipeline.simulator.ui.surface import Overlay
from aw_pipeline.simulator.ui.text_field import TextField
from aw_pipeline.simulator.ui.text_value import TextValue
from aw_pipeline.simulator.ui.widget import ROUND, Widget

_HOUR, _MINUTE = "hour", "minute"
_FACE = "#f1f1f3"
_INK = "#1b1b1f"


class TimePicker(Overlay):
    """A dial for the hour and then the minute. In text mode, only the active one is a field."""

    def __init__(
        self,
        time: datetime.time,
        on_pick: Callable[[datetime.time], object],
        *,
        twelve_hour: bool = False,
    ) -> None:
        super().__init__()
        self._on_pick, self._twelve_hour = on_pick, twelve_hour
        self._afternoon = time.hour >= 12
        hour = (time.hour % 12 or 12) if twelve_hour else time.hour
        self._numbers = {_HOUR: hour, _MINUTE: time.minute}
        self._active = _HOUR
        self._typed = TextValue()
        self._typing = False

    def build(self) -> Widget:
        mode = IconButton(
            "clock-outline" if self._typing else "keyboard",
            description=f"Switch to {'clock' if self._typing else 'text input'} mode"
            " for the time input.",
            cls="Button",
            id="material_timepicker_mode_button",
            on_click=self._switch_mode,
        )
        buttons = [
            Button(
                label, style="text", id=f"material_timepicker_{label.lower()}_button", on_click=act
            )
            for label, act in (("Cancel", self.dismiss), ("OK", self.closing(self._pick)))
        ]
        colon = Text(":", size=56, width=24, height=76, align="center", in_tree=False)
        display = [self._part(_HOUR), colon, self._part(_MINUTE), self._periods()]
        return Column(
            [
                Text(
                    "Select time",
                    size=12,
                    weight="Medium",
                    margin=(24, 16, 0, 20),
                    id="header_title",
                ),
                Row(display, justify="center", align="start"),
                None if self._typing else Canvas(self._draw_dial, height=256, margin=(0, 36, 0, 0)),
                Row([mode, Widget(flex=1), *buttons], gap=8, margin=(12, 24, 8, 4)),
            ]
        )

    def frame(self, content: Widget, area: Rect) -> Rect:
        width = dp(328 if self._twelve_hour else 264 if self._typing else 304)
        return Rect.around(*area.center, width, min(content.measure(width)[1], area.height))

    def _part(self, part: str) -> Widget:
        number, active = self._numbers[part], part == self._active
        chip: Widget = Text(
            f"{number:02}",
            size=45 if self._typing else 56,
            align="center",
            width=96,
            height=72 if self._typing else 80,
            radius=8,
            background="primary" if active else _FACE,
            color=_INK,
            cls="View",
            description=self._spoken(part, number),
            id="" if self._typing else f"material_{part}_tv",
            node_checked=active,
            on_click=lambda: self._activate(part),
        )
        if not self._typing:
            return chip
        if active:
            chip = TextField(
                self._typed,
                style="plain",
                kind="number",
                size=45,
                align="center",
                inset=(0, 6, 0, 6),
                width=96,
                height=72,
                radius=8,
                border="primary",
                border_width=2,
                on_change=self._take_typed,
                on_submit=functools.partial(self._activate, _MINUTE) if part == _HOUR else None,
            )
        return Column([chip, Text(part.title(), size=12, margin=(0, 4), id="material_label")])

    def _periods(self) -> Widget | None:
        if not self._twelve_hour:
            return None
        halves = [
            Text(
                label,
                align="center",
                height=40,
                border="outline",
                background="highlight" if afternoon == self._afternoon else None,
                cls="CompoundButton",
                node_checked=afternoon == self._afternoon,
                id=f"material_clock_period_{label.lower()}_button",
                on_click=functools.partial(setattr, self, "_afternoon", afternoon),
            )
            for label, afternoon in (("AM", False), ("PM", True))
        ]
        return Column(halves, width=52, margin=(12, 0, 0, 0))

    def _spoken(self, part: str, number: int) -> str:
        return f"{number} o'clock" if part == _HOUR and self._twelve_hour else f"{number} {part}s"

    def _choices(self) -> range:
        if self._active == _MINUTE:
            return range(60)
        return range(1, 13) if self._twelve_hour else range(24)

    def _activate(self, part: str) -> None:
        self._active = part
        self._typed.text = f"{self._numbers[part]:02}"
        self._typed.select_all()
        self.focus(self._typed if self._typing else None)

    def _switch_mode(self) -> None:
        self._typing = not self._typing
        self._activate(self._active)

    def _take_typed(self) -> None:
        """Refuses a digit that makes the number too large. A full hour moves on to the minute."""
        kept = ""
        for digit in self._typed.text:
            if len(kept) < 2 and int(kept + digit) <= self._choices()[-1]:
                kept += digit
        self._typed.text, self._numbers[self._active] = kept, int(kept or 0)
        if self._active == _HOUR and len(kept) == 2:
            self._activate(_MINUTE)

    def _pick(self) -> None:
        hour = self._numbers[_HOUR]
        if self._twelve_hour:
            hour = hour % 12 + 12 * self._afternoon
        self._on_pick(datetime.time(hour, self._numbers[_MINUTE]))

    def _draw_dial(self, scene: Scene, rect: Rect) -> None:
        (x, y), part, choices = rect.center, self._active, self._choices()

        def point(number: int) -> tuple[int, int]:
            angle = math.tau * number / (12 if part == _HOUR else 60)
            reach = dp(66 if len(choices) == 24 and number >= 12 else 100)
            return round(x + reach * math.sin(angle)), round(y - reach * math.cos(angle))

        def choose(*touch: int) -> None:
            self._numbers[part] = min(choices, key=lambda one: math.dist(point(one), touch[-2:]))
            self._active = _MINUTE

        current = self._numbers[part]
        scene.box(Rect.around(x, y, rect.height, rect.height), _FACE, ROUND)
        scene.line([(x, y), point(current)], "primary", dp(2))
        scene.box(Rect.around(x, y, dp(8), dp(8)), "primary", ROUND)
        scene.box(Rect.around(*point(current), dp(48), dp(48)), "primary", ROUND)
        scene.touch(TouchTarget(rect, choose, drag_sideways=choose, drag_upright=choose))
        for number in choices if part == _HOUR else choices[::5]:
            text = str(number) if part == _HOUR and number else f"{number:02}"
            color = "on_primary" if number == current else _INK
            scene.centered_text(text, *point(number), font(dp(15)), color)
            scene.add(
                Node(
                    "android.widget.TextView",
                    Rect.around(*point(number), dp(48), dp(48)),
                    text=text,
                    description=self._spoken(part, number),
                    clickable=True,
                    selected=number == current,
                )
            )
