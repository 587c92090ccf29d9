"""The calendar's month and year pages."""

import calendar
import datetime
import functools
from collections.abc import Callable, Sequence

from aw_pipeline.simulator.apps.simple_calendar.event import Event
from aw_pipeline.simulator.ui import (
    ROUND,
    Activity,
    App,
    Canvas,
    Column,
    DatePicker,
    IconButton,
    Rect,
    Row,
    Scene,
    Text,
    Widget,
    divider,
    dp,
    font,
)

DayHandler = Callable[[datetime.date], object]

_BAR_HEIGHT = 16
_ABOVE_THE_BUTTON = (0, 0, 0, 72)


def page_heading(
    screen: Activity[App],
    title: str,
    day: datetime.date,
    turn: Callable[[int], object],
    go_to: DayHandler,
) -> Widget:
    """The title between two arrows. A tap on it asks for a date."""
    return Row(
        [
            IconButton("chevron-left", description="Previous", on_click=lambda: turn(-1)),
            Text(
                title,
                size=20,
                align="center",
                flex=1,
                id="top_value",
                on_click=lambda: screen.show(DatePicker(day, go_to)),
            ),
            IconButton("chevron-right", description="Next", on_click=lambda: turn(1)),
        ]
    )


def days_around(month: datetime.date) -> list[datetime.date]:
    """Six weeks, from the Monday on or before the first of the month."""
    first = month.replace(day=1)
    return [first + datetime.timedelta(days=count - first.weekday()) for count in range(42)]


def month_grid(
    month: datetime.date, today: datetime.date, events: Sequence[Event], on_day: DayHandler
) -> Widget:
    """As in the real app, events are only drawn: the UI tree has just each day's date."""

    def cell(day: datetime.date) -> Widget:
        def draw(scene: Scene, rect: Rect) -> None:
            _draw_number(scene, day, rect.center[0], rect.top + dp(14), 15, today, month)
            _draw_bars(scene, rect, [event.title for event in events if event.is_on(day)])

        return Canvas(draw, flex=1, description=f"{day.day} {day:%B}", on_click=lambda: on_day(day))

    days = days_around(month)
    names = [
        Text(name, size=13, color="muted", align="center", flex=1) for name in calendar.day_abbr
    ]
    rows: list[Widget] = [Row(names, height=28)]
    for start in range(0, len(days), 7):
        week = [cell(day) for day in days[start : start + 7]]
        rows += [divider(), Row(week, align="stretch", flex=1)]
    return Column(rows, flex=1, padding=_ABOVE_THE_BUTTON)


def year_grid(
    year: int, today: datetime.date, events: Sequence[Event], on_month: DayHandler
) -> Widget:
    busy = {event.start.date() for event in events}

    def draw(month: datetime.date, scene: Scene, rect: Rect) -> None:
        for position, day in enumerate(days_around(month)):
            x = rect.left + rect.width * (position % 7 + 0.5) / 7
            y = rect.top + rect.height * (position // 7 + 0.5) / 6
            if day.month == month.month:
                if day in busy:
                    scene.box(Rect.around(x, y, dp(16), dp(16)), "highlight", ROUND)
                _draw_number(scene, day, x, y, 10, today, month)

    def cell(month: datetime.date) -> Widget:
        return Column(
            [Text(f"{month:%B}", align="center"), Canvas(functools.partial(draw, month), flex=1)],
            flex=1,
            padding=6,
            on_click=lambda: on_month(month),
        )

    months = [cell(datetime.date(year, number, 1)) for number in range(1, 13)]
    rows = [Row(months[start : start + 3], align="stretch", flex=1) for start in range(0, 12, 3)]
    return Column(rows, flex=1, padding=_ABOVE_THE_BUTTON)


def _draw_number(
    scene: Scene,
    day: datetime.date,
    x: float,
    y: float,
    size: int,
    today: datetime.date,
    month: datetime.date,
) -> None:
    color = "text" if day.month == month.month else "#9a948e"
    if day == today:
        scene.box(Rect.around(x, y, dp(size * 1.6), dp(size * 1.6)), "primary", ROUND)
        color = "on_primary"
    scene.centered_text(str(day.day), x, y, font(dp(size)), color)


def _draw_bars(scene: Scene, cell: Rect, titles: list[str]) -> None:
    face, top = font(dp(10)), cell.top + dp(28)
    room = max((cell.bottom - top) // dp(_BAR_HEIGHT), 1)
    if len(titles) > room:
        titles = [*titles[: room - 1], f"+{len(titles) - room + 1} more"]
    for title in titles:
        bar = Rect.sized(cell.left + dp(1), top, cell.width - dp(2), dp(_BAR_HEIGHT - 2))
        scene.box(bar, "primary", dp(3))
        room_for_text = bar.width - dp(4)
        shown = title if face.width(title) <= room_for_text else face.shorten(title, room_for_text)
        scene.text(shown, bar.left + dp(2), top + dp(1), face, "on_primary")
        top += dp(_BAR_HEIGHT)
