"""The framework's date picker in its spinner mode: a wheel each for month, day and year."""

import calendar
import contextlib
import datetime
import functools
from typing import Literal

from dateutil.relativedelta import relativedelta

from aw_pipeline.simulator.ui.content import Text
from aw_pipeline.simulator.ui.layout import Column, Row
from aw_pipeline.simulator.ui.overlays import Action, Dialog
from aw_pipeline.simulator.ui.pickers.dates import YEARS, DayHandler
from aw_pipeline.simulator.ui.scrolling import Pager
from aw_pipeline.simulator.ui.text_field import TextField
from aw_pipeline.simulator.ui.text_value import TextValue
from aw_pipeline.simulator.ui.widget import Widget

Unit = Literal["month", "day", "year"]

_FORMATS = {"month": "%b", "day": "%d", "year": "%Y"}
_STEPS = {
    "month": relativedelta(months=1),
    "day": relativedelta(days=1),
    "year": relativedelta(years=1),
}


class SpinnerDatePicker(Dialog):
    """A wheel turns by a tap above or below its value, by a drag, or by typing the value."""

    def __init__(
        self,
        day: datetime.date,
        on_pick: DayHandler,
        units: tuple[Unit, ...] = ("month", "day", "year"),
    ) -> None:
        def pick() -> None:
            self._take_typed()
            on_pick(self._day)

        super().__init__("", self._wheels, [Action("Cancel"), Action("OK", pick)], body_padding=0)
        self._values = {unit: TextValue() for unit in units}
        self._show(day)

    def _wheels(self) -> list[Widget]:
        wheels = [self._wheel(unit) for unit in self._values]
        return [Row(wheels, gap=16, justify="center", padding=(0, 16, 8, 17))]

    def _wheel(self, unit: Unit) -> Widget:
        turn = functools.partial(self._turn, unit)

        def neighbour(steps: int) -> Widget:
            return Text(
                format(self._day + _STEPS[unit] * steps, _FORMATS[unit]),
                size=14,
                color="muted",
                align="center",
                height=65,
                cls="Button",
                on_click=lambda: turn(steps),
                on_long_click=lambda: turn(steps),
            )

        field = TextField(
            self._values[unit],
            style="plain",
            size=14,
            align="center",
            height=46,
            kind="text" if unit == "month" else "number",
            select_on_focus=True,
            id="android:id/numberpicker_input",
            on_submit=self._take_typed,
        )
        rule = functools.partial(Widget, height=2, background="muted")
        wheel = Column([neighbour(-1), rule(), field, rule(), neighbour(1)])
        return Pager(wheel, turn, axis="upright", width=64, flex=0, cls="NumberPicker")

    def _turn(self, unit: Unit, steps: int) -> None:
        self._take_typed()
        self._show(self._day + _STEPS[unit] * steps)

    def _take_typed(self) -> None:
        """What is no month, day or year leaves its wheel as it was."""
        day = self._day
        for unit, value in self._values.items():
            with contextlib.suppress(ValueError, OverflowError):
                if unit == "month":
                    day += relativedelta(month=[*calendar.month_abbr].index(value.text.title()))
                elif unit == "year":
                    day += relativedelta(year=int(value.text))
                else:
                    day = day.replace(day=int(value.text))
        self._show(day)

    def _show(self, day: datetime.date) -> None:
        self._day = day + relativedelta(year=min(max(day.year, YEARS[0]), YEARS[-1]))
        for unit, value in self._values.items():
            value.text = format(self._day, _FORMATS[unit])
