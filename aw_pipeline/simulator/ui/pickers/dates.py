"""Date pickers that show a month at a time."""

import calendar
import datetime
import functools
from collections.abc import Callable

from dateutil.relativedelta import relativedelta

from aw_pipeline.simulator.ui.content import Text
from aw_pipeline.simulator.ui.controls import Button, IconButton
from aw_pipeline.simulator.ui.geometry import Rect, dp
from aw_pipeline.simulator.ui.layout import Column, Row, Stack, grid_rows
from aw_pipeline.simulator.ui.scrolling import ListView, Pager
from aw_pipeline.simulator.ui.surface import Overlay, Surface
from aw_pipeline.simulator.ui.widget import ROUND, Widget

DayHandler = Callable[[datetime.date], object]

YEARS = range(1900, 2101)
_YEAR_HEIGHT = 48
_PAGE_HEIGHT = 332


def add_months(day: datetime.date, months: int) -> datetime.date:
    """The first day of the month that many months away, within the years that pickers offer."""
    count = min(max(day.year * 12 + day.month - 1 + months, YEARS[0] * 12), YEARS[-1] * 12 + 11)
    return datetime.date(count // 12, count % 12 + 1, 1)


class DatePickerView:
    """The framework's calendar under its header. A day is described like "05 October 2023"."""

    def __init__(
        self,
        day: datetime.date,
        on_change: DayHandler | None = None,
        *,
        earliest: datetime.date | None = None,
    ) -> None:
        self.day, self._on_change = day, on_change
        self._earliest = earliest or datetime.date.min
        self._month = add_months(day, 0)
        self._choosing_year = False

    def build(self, surface: Surface) -> Widget:
        line = functools.partial(Text, weight="Medium", color="on_primary")
        year = line(
            str(self.day.year),
            id="android:id/date_picker_header_year",
            on_click=lambda: self._show_years(surface, True),
        )
        date = line(
            f"{self.day:%a, %b} {self.day.day}",
            size=34,
            id="android:id/date_picker_header_date",
            on_click=lambda: self._show_years(surface, False),
        )
        header = Column(
            [year, date], height=102, padding=(24, 16), align="start", background="accent"
        )
        return Column([header, self._years() if self._choosing_year else self.month_page()])

    def month_page(self) -> Widget:
        def arrow(icon: str, label: str, id: str, months: int) -> Widget:
            return IconButton(icon, description=label, id=id, on_click=lambda: self._turn(months))

        heading = [
            arrow("chevron-left", "Previous month", "android:id/prev", -1),
            Text(
                f"{self._month:%B %Y}",
                size=14,
                weight="Medium",
                align="center",
                flex=1,
                in_tree=False,
            ),
            arrow("chevron-right", "Next month", "android:id/next", 1),
        ]
        page = Column([Row(heading, height=56), self._days(in_tree=False)], padding=(20, 0))
        return Pager(
            page, self._turn, height=_PAGE_HEIGHT, flex=0, id="android:id/day_picker_view_pager"
        )

    def _days(self, *, in_tree: bool) -> Widget:
        letters: list[Widget] = [
            Text(letter, size=12, color="muted", align="center", height=36, in_tree=in_tree)
            for letter in "SMTWTFS"
        ]
        weeks = calendar.Calendar(calendar.SUNDAY)
        cells = [
            self._cell(day) if day.month == self._month.month else Widget()
            for day in weeks.itermonthdates(self._month.year, self._month.month)
        ]
        return Column(grid_rows(letters + cells, 7))

    def _cell(self, day: datetime.date) -> Text:
        chosen = day == self.day
        return Text(
            str(day.day),
            size=12,
            align="center",
            height=40,
            radius=ROUND,
            background="accent" if chosen else None,
            color="on_primary" if chosen else "text",
            cls="View",
            description=f"{day:%d %B %Y}",
            node_checked=chosen,
            enabled=day >= self._earliest,
            on_click=lambda: self._choose(day),
        )

    def _years(self) -> Widget:
        rows = [
            Text(
                str(year),
                align="center",
                height=_YEAR_HEIGHT,
                color="accent" if year == self.day.year else "text",
                id="android:id/text1",
                on_click=functools.partial(self._choose_year, year),
            )
            for year in YEARS
        ]
        return ListView(
            rows,
            height=_PAGE_HEIGHT,
            flex=0,
            key="years",
            cls="ListView",
            id="android:id/date_picker_year_picker",
        )

    def _show_years(self, surface: Surface, shown: bool) -> None:
        self._choosing_year = shown
        surface.view.scroll_offsets["years"] = (self.day.year - YEARS[0] - 3) * dp(_YEAR_HEIGHT)

    def _choose_year(self, year: int) -> None:
        self._choose(max(self.day + relativedelta(year=year), self._earliest))
        self._month, self._choosing_year = add_months(self.day, 0), False

    def _choose(self, day: datetime.date) -> None:
        self.day = day
        if self._on_change:
            self._on_change(day)

    def _turn(self, months: int) -> None:
        self._month = add_months(self._month, months)


class _MaterialCalendar(DatePickerView):
    """The Material library's calendar. A day is described like "Thursday, October 5"."""

    def build(self, surface: Surface) -> Widget:
        def arrow(icon: str, name: str, months: int) -> Widget:
            return IconButton(
                icon,
                cls="Button",
                description=f"Change to {name} month",
                id=f"month_navigation_{name}",
                on_click=lambda: self._turn(months),
            )

        header = [
            Text("Select date", size=12, id="mtrl_picker_title_text"),
            Widget(flex=1),
            Text(
                f"{self.day:%b} {self.day.day}, {self.day.year}",
                size=32,
                id="mtrl_picker_header_selection_text",
            ),
        ]
        toggle = Button(
            f"{self._month:%B %Y}",
            style="text",
            color="text",
            id="month_navigation_fragment_toggle",
            on_click=lambda: self._show_years(surface, not self._choosing_year),
        )
        arrows = [arrow("chevron-left", "previous", -1), arrow("chevron-right", "next", 1)]
        days = Pager(self._days(in_tree=True), self._turn, id="mtrl_calendar_months", padding=8)
        return Column(
            [
                Column(header, height=120, padding=(24, 16)),
                Widget(height=1, background="outline"),
                Row([toggle, Widget(flex=1), *arrows], height=56, padding=(8, 0)),
                Stack([self._years() if self._choosing_year else days], height=300),
            ]
        )

    def _cell(self, day: datetime.date) -> Text:
        cell = super()._cell(day)
        cell.cls, cell.node_checked, cell.selected = "TextView", None, day == self.day
        cell.description = f"{day:%A, %B} {day.day}"
        return cell


class DatePicker(Overlay):
    """The framework's DatePickerDialog."""

    radius = 4
    _calendar_class = DatePickerView
    _button_ids = ("android:id/button2", "android:id/button1")

    def __init__(self, day: datetime.date, on_pick: DayHandler) -> None:
        super().__init__()
        self._calendar, self._on_pick = self._calendar_class(day), on_pick

    def build(self) -> Widget:
        cancel, ok = self._button_ids
        pick = self.closing(lambda: self._on_pick(self._calendar.day))
        buttons = [
            Button("Cancel", style="text", id=cancel, on_click=self.dismiss),
            Button("OK", style="text", id=ok, width=64, on_click=pick),
        ]
        return Column(
            [self._calendar.build(self), Row(buttons, justify="end", height=60, padding=(12, 0))]
        )

    def frame(self, content: Widget, area: Rect) -> Rect:
        return Rect.around(*area.center, dp(320), min(content.measure(dp(320))[1], area.height))


class MaterialDatePicker(DatePicker):
    radius = 28
    _calendar_class = _MaterialCalendar
    _button_ids = ("cancel_button", "confirm_button")
