"""The sheet that picks a due date or a start date."""

import datetime
import functools
from collections.abc import Callable

from aw_pipeline.simulator.apps.tasks_org import dates
from aw_pipeline.simulator.apps.tasks_org.store import has_time_of_day
from aw_pipeline.simulator.ui import (
    Activity,
    App,
    BottomSheet,
    Button,
    Callback,
    Column,
    Row,
    Text,
    TimePicker,
    Widget,
    divider,
)
from aw_pipeline.simulator.ui.pickers import DatePickerView

_HOURS = {"morning": 9, "afternoon": 13, "evening": 17, "night": 20}


class DateSheet(BottomSheet):
    """With `due`, it picks a start date, and its shortcuts count back from that day."""

    def __init__(
        self,
        screen: Activity[App],
        millis: int,
        on_pick: Callable[[int], object],
        *,
        due: datetime.date | None = None,
    ) -> None:
        super().__init__(self._rows, padding=0, radius=0)
        self._screen, self._on_pick, self._due = screen, on_pick, due
        moment = screen.system.clock.local(millis / 1000)
        self._today = screen.system.clock.now().date()
        self._day = moment.date() if millis else None
        self._time = moment.time().replace(second=0) if has_time_of_day(millis) else None
        self._calendar = DatePickerView(self._day or self._today, self._set_day)

    def _rows(self) -> list[Widget]:
        button = functools.partial(Button, style="text", color="accent")
        buttons = [
            button("Cancel", id="cancel_button", width=100, on_click=self.dismiss),
            button("OK", id="ok_button", width=68, on_click=self.closing(self._pick)),
        ]
        shortcuts = [Column(self._days(), flex=1), Column(self._times(), flex=1)]
        return [
            Row(shortcuts, align="start", padding=(0, 8)),
            self._calendar.month_page(),
            divider(),
            Row(buttons, gap=8, padding=(8, 0), justify="end"),
        ]

    def _days(self) -> list[Widget]:
        if self._due:
            offsets = {"Due date": 0, "Day before due": -1, "Week before due": -7}
            ids = ["due_date_button", "day_before_due_button", "week_before_due_button"]
        else:
            offsets = {"Today": 0, "Tomorrow": 1, f"Next {self._today:%a}": 7}
            ids = ["today_button", "tomorrow_button", "next_week_button"]
        origin = self._due or self._today
        days = [origin + datetime.timedelta(days=offset) for offset in offsets.values()]
        choices: list[tuple[str, str, datetime.date | None]] = [
            *zip(offsets, ids, days, strict=True),
            ("No date", "no_date_button", None),
        ]
        if self._day and self._day not in days:
            text = dates.day_text(self._screen.app, self._day)
            choices.insert(0, (text, "current_date_selection", self._day))
        return [
            _shortcut(text, name, day == self._day, functools.partial(self._set_day, day))
            for text, name, day in choices
        ]

    def _times(self) -> list[Widget]:
        def shortcut(text: str, name: str, time: datetime.time | None) -> Widget:
            return _shortcut(text, name, time == self._time, lambda: self._set_time(time))

        def ask() -> None:
            self._screen.show(TimePicker(self._time or datetime.time(12), self._set_time))

        times = {f"{name}_button": datetime.time(hour) for name, hour in _HOURS.items()}
        if self._time and self._time not in times.values():
            times = {"current_time_selection": self._time, **times}
        return [
            *(shortcut(f"{time:%H:%M}", name, time) for name, time in times.items()),
            _shortcut("Pick time", "pick_time_button", False, ask),
            shortcut("No time", "no_time", None),
        ]

    def _set_day(self, day: datetime.date | None) -> None:
        self._day, self._time = day, self._time if day else None
        self._calendar = DatePickerView(day or self._today, self._set_day)

    def _set_time(self, time: datetime.time | None) -> None:
        self._time, self._day = time, self._day or (self._today if time else None)

    def _pick(self) -> None:
        self._on_pick(dates.encode(self._screen.app, self._day, self._time) if self._day else 0)


def _shortcut(text: str, name: str, is_chosen: bool, on_click: Callback) -> Widget:
    return Text(
        text,
        size=14,
        weight="Medium",
        color="accent" if is_chosen else "text",
        height=48,
        padding=(24, 0),
        id=name,
        cls="Button",
        node_checked=is_chosen,
        on_click=on_click,
    )
