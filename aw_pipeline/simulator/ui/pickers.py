"""Android's date and time picker dialogs."""

import calendar
import datetime
import functools
import math
from collections.abc import Callable

from aw_pipeline.simulator.system.display import Node
from aw_pipeline.simulator.ui.content import Canvas, Text
from aw_pipeline.simulator.ui.controls import Button, IconButton
from aw_pipeline.simulator.ui.fonts import font
from aw_pipeline.simulator.ui.geometry import Rect, dp
from aw_pipeline.simulator.ui.layout import Aligned, Column, Row, grid_rows
from aw_pipeline.simulator.ui.scene import Callback, Scene, TouchTarget
from aw_pipeline.simulator.ui.scrolling import ListView, Pager
from aw_pipeline.simulator.ui.surface import Overlay
from aw_pipeline.simulator.ui.text_field import TextField
from aw_pipeline.simulator.ui.text_value import TextValue
from aw_pipeline.simulator.ui.widget import ROUND, Widget

_YEARS = range(1900, 2101)
_YEAR_ROW_HEIGHT = 48


def add_months(day: datetime.date, months: int) -> datetime.date:
    """The first day of the month that many months away, within the years that pickers offer."""
    count = min(max(day.year * 12 + day.month - 1 + months, _YEARS[0] * 12), _YEARS[-1] * 12 + 11)
    return datetime.date(count // 12, count % 12 + 1, 1)


class DatePickerView:
    """A month at a time, for a dialog or a form. Each day is described like "05 October 2023"."""

    def __init__(
        self,
        day: datetime.date,
        on_change: Callable[[datetime.date], object] = lambda day: None,
        *,
        earliest: datetime.date | None = None,
    ) -> None:
        self._on_change, self._earliest = on_change, earliest or datetime.date.min
        self.day = day
        self._month = add_months(day, 0)
        self._choosing_year = False

    def build(self, host: Overlay) -> Widget:
        """The chosen day above its month. A tap on the year gives a list of years."""
        day = self.day
        year = Text(
            str(day.year),
            color="muted",
            padding=(12, 6),
            id="android:id/date_picker_header_year",
            on_click=lambda: self._toggle_years(host),
        )
        date = Text(
            f"{day:%a, %b} {day.day}",
            size=30,
            padding=(12, 0, 12, 8),
            id="android:id/date_picker_header_date",
        )
        return Column([year, date, self._years() if self._choosing_year else self.month_page()])

    def month_page(self) -> Widget:
        heading = [
            IconButton(
                "chevron-left",
                description="Previous month",
                id="android:id/prev",
                on_click=lambda: self._turn(-1),
            ),
            Text(f"{self._month:%B %Y}", size=14, weight="Medium", align="center", flex=1),
            IconButton(
                "chevron-right",
                description="Next month",
                id="android:id/next",
                on_click=lambda: self._turn(1),
            ),
        ]
        cells: list[Widget] = [
            Text(letter, size=12, color="muted", align="center", height=32) for letter in "SMTWTFS"
        ]
        for day in calendar.Calendar(calendar.SUNDAY).itermonthdates(
            self._month.year, self._month.month
        ):
            cells.append(self._day_cell(day) if day.month == self._month.month else Widget())
        return Pager(Column([Row(heading), *grid_rows(cells, 7)], height=330), self._turn)

    def _day_cell(self, day: datetime.date) -> Widget:
        chosen = day == self.day
        cell = Text(
            str(day.day),
            size=14,
            align="center",
            width=40,
            height=40,
            radius=ROUND,
            background="primary" if chosen else None,
            color="on_primary" if chosen else "text",
            description=f"{day:%d %B %Y}",
            selected=chosen,
            enabled=day >= self._earliest,
            on_click=lambda: self._choose(day),
        )
        return Aligned(cell)

    def _years(self) -> Widget:
        rows = [
            Text(
                str(year),
                align="center",
                height=_YEAR_ROW_HEIGHT,
                color="primary" if year == self.day.year else "text",
                on_click=functools.partial(self._choose_year, year),
            )
            for year in _YEARS
        ]
        return ListView(rows, height=330, key="years")

    def _toggle_years(self, host: Overlay) -> None:
        self._choosing_year = not self._choosing_year
        host.view.scroll_offsets["years"] = (self.day.year - _YEARS[0] - 3) * dp(_YEAR_ROW_HEIGHT)

    def _choose_year(self, year: int) -> None:
        last_day = calendar.monthrange(year, self.day.month)[1]
        day = self.day.replace(year=year, day=min(self.day.day, last_day))
        self._choose(max(day, self._earliest))
        self._month, self._choosing_year = add_months(self.day, 0), False

    def _choose(self, day: datetime.date) -> None:
        self.day = day
        self._on_change(day)

    def _turn(self, months: int) -> None:
        self._month = add_months(self._month, months)


class DatePicker(Overlay):
    def __init__(self, day: datetime.date, on_pick: Callable[[datetime.date], object]) -> None:
        super().__init__()
        self._calendar, self._on_pick = DatePickerView(day), on_pick

    def build(self) -> Widget:
        buttons = _buttons(self, lambda: self._on_pick(self._calendar.day))
        return Column([self._calendar.build(self), buttons], padding=12)


class TimePicker(Overlay):
    """A 24-hour dial: hours, then minutes. Its keyboard button gives two fields for any time."""

    def __init__(self, time: datetime.time, on_pick: Callable[[datetime.time], object]) -> None:
        super().__init__()
        self._on_pick = on_pick
        self._hour, self._minute = TextValue(f"{time:%H}"), TextValue(f"{time:%M}")
        self._editing = self._hour
        self._typing = False

    def build(self) -> Widget:
        mode = "clock" if self._typing else "text input"
        toggle = IconButton(
            "clock-outline" if self._typing else "keyboard-outline",
            description=f"Switch to {mode} mode for the time input.",
            on_click=self._toggle_typing,
        )
        parts = [
            self._part(self._hour, "Hour"),
            Text(":", size=44),
            self._part(self._minute, "Minute"),
        ]
        return Column(
            [
                Text("Select time", size=13, color="muted", padding=12),
                Row(parts, gap=8, justify="center"),
                None if self._typing else Canvas(self._draw_dial, height=290),
                Row([toggle, Widget(flex=1), _buttons(self, self._pick, self._time() is not None)]),
            ],
            padding=12,
            gap=8,
        )

    def _time(self) -> datetime.time | None:
        try:
            return datetime.time(int(self._hour.text), int(self._minute.text))
        except (ValueError, OverflowError):
            return None

    def _pick(self) -> None:
        if (time := self._time()) is not None:
            self._on_pick(time)

    def _part(self, value: TextValue, name: str) -> Widget:
        if self._typing:
            return TextField(value, name, kind="number", size=36, width=110)
        return Text(
            value.text,
            size=48,
            align="center",
            width=96,
            height=76,
            radius=8,
            background="highlight" if value is self._editing else "background",
            id=f"{name.lower()}s",
            on_click=lambda: setattr(self, "_editing", value),
        )

    def _toggle_typing(self) -> None:
        time = self._time() or datetime.time()
        self._hour.text, self._minute.text = f"{time:%H}", f"{time:%M}"
        self._hour.select_all()
        self._minute.select_all()
        self._typing = not self._typing
        self.focus(self._hour if self._typing else None)

    def _draw_dial(self, scene: Scene, rect: Rect) -> None:
        x, y = rect.center
        hours = self._editing is self._hour

        def point(number: int) -> tuple[int, int]:
            angle = math.tau * number / (12 if hours else 60)
            reach = dp(74 if hours and number >= 12 else 114)
            return round(x + reach * math.sin(angle)), round(y - reach * math.cos(angle))

        def choose(tap_x: int, tap_y: int) -> None:
            numbers = range(24 if hours else 60)
            nearest = min(numbers, key=lambda number: math.dist(point(number), (tap_x, tap_y)))
            self._editing.text, self._editing = f"{nearest:02}", self._minute

        current = int(self._editing.text)
        scene.box(Rect.around(x, y, dp(276), dp(276)), "background", ROUND)
        scene.line([(x, y), point(current)], "primary", dp(2))
        scene.box(Rect.around(x, y, dp(8), dp(8)), "primary", ROUND)
        scene.box(Rect.around(*point(current), dp(40), dp(40)), "primary", ROUND)
        scene.touch(TouchTarget(rect, choose))
        for number in range(24) if hours else range(0, 60, 5):
            color = "on_primary" if number == current else "text"
            scene.centered_text(f"{number:02}", *point(number), font(dp(15)), color)
            scene.add(
                Node(
                    "android.widget.RadialTimePickerView$RadialPickerTouchHelper",
                    Rect.around(*point(number), dp(36), dp(36)),
                    description=str(number),
                    clickable=True,
                    selected=number == current,
                )
            )


def _buttons(picker: Overlay, on_ok: Callback, valid: bool = True) -> Widget:
    cancel = Button("Cancel", style="text", on_click=picker.dismiss)
    ok = Button("OK", style="text", enabled=valid, on_click=picker.closing(on_ok))
    return Row([cancel, ok], justify="end")
