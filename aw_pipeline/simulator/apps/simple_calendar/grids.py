"""The calendar's month and year pages. As in the real app, days and events are only drawn."""

import datetime
import functools
import itertools
from collections.abc import Callable, Sequence

from aw_pipeline.simulator.apps.simple_calendar.event import Event
from aw_pipeline.simulator.apps.simple_tools import FADED
from aw_pipeline.simulator.ui import (
    ROUND,
    Callback,
    Canvas,
    Column,
    Icon,
    Rect,
    Row,
    Scene,
    Stack,
    Text,
    Widget,
    dp,
    font,
    px,
)

DayHandler = Callable[[datetime.date], object]

PAST_COLOR = "#8ecbe6"
_LETTERS_HEIGHT = 74
_FIRST_BAR, _BAR_STEP, _BAR_HEIGHT = 46, 37, 33


def page_heading(title: str, turn: Callable[[int], object], on_title: Callback) -> Widget:
    arrow = functools.partial(Icon, color="text", width=56, height=px(142))
    value = Text(title, size=22, align="center", flex=1, height=px(142), description=title)
    value.id, value.on_click = "top_value", on_title
    return Row(
        [
            arrow("chevron-left", id="top_left_arrow", on_click=lambda: turn(-1)),
            value,
            arrow("chevron-right", id="top_right_arrow", on_click=lambda: turn(1)),
        ]
    )


def days_around(month: datetime.date) -> list[datetime.date]:
    """Six weeks, from the Sunday before the first of the month, even when that is a Sunday."""
    first = month.replace(day=1)
    return [first + datetime.timedelta(days=count - first.isoweekday()) for count in range(42)]


def month_grid(
    month: datetime.date,
    now: datetime.datetime,
    events: Sequence[Event],
    on_day: DayHandler,
    *,
    marked: datetime.date | None = None,
) -> Widget:
    """With a marked day it is the small grid, which has a dot in place of a day's events."""
    days = days_around(month)

    def draw(scene: Scene, rect: Rect) -> None:
        grid = rect.inset(0, _LETTERS_HEIGHT, 0, 0)
        cells = {day: _cell(grid, position) for position, day in enumerate(days)}
        for day, letter in zip(days, "SMTWTFS", strict=False):
            is_today = day.weekday() == now.weekday() and now.date() in cells
            color = "primary" if is_today else "text"
            scene.centered_text(letter, cells[day].center[0], rect.top + 38, font(dp(14)), color)
        for day, cell in cells.items():
            x, y = cell.center[0], cell.top + 23
            _draw_number(scene, day, x, y, 14, now.date(), month)
            if day == marked:
                scene.box(Rect.around(x, y, dp(26), dp(26)), "primary", ROUND, dp(1))
            if marked and any(event.is_on(day) for event in events):
                scene.box(Rect.around(x, y + dp(18), dp(6), dp(6)), "primary", ROUND)
        if not marked:
            _draw_events(scene, cells, events, now)

    targets = [
        Widget(flex=1, id="month_view_background", on_click=functools.partial(on_day, day))
        for day in days
    ]
    weeks = [Row(targets[start : start + 7], align="stretch", flex=1) for start in range(0, 42, 7)]
    return Stack([Canvas(draw), Column(weeks, padding=(0, px(_LETTERS_HEIGHT), 0, 0))], flex=1)


def year_grid(
    year: int, today: datetime.date, events: Sequence[Event], on_month: DayHandler
) -> Widget:
    busy = {event.start.date() for event in events}

    def draw(month: datetime.date, scene: Scene, rect: Rect) -> None:
        days = [day for day in days_around(month) if day.month == month.month]
        for position, day in enumerate(days, month.isoweekday() % 7):
            x, y = _cell(rect, position).center
            _draw_number(scene, day, x, y, 10, today, month, "primary" if day in busy else "text")

    def cell(month: datetime.date) -> Widget:
        color = "primary" if month == today.replace(day=1) else "text"
        name = Text(f"{month:%B}", color=color, align="center", id=f"month_{month.month}_label")
        days = Canvas(functools.partial(draw, month), flex=1, id=f"month_{month.month}")
        return Column([name, days], flex=1, padding=6, on_click=lambda: on_month(month))

    months = [cell(datetime.date(year, number, 1)) for number in range(1, 13)]
    rows = [Row(months[start : start + 3], align="stretch", flex=1) for start in range(0, 12, 3)]
    return Column(rows, flex=1)


def _cell(grid: Rect, position: int) -> Rect:
    row, column = divmod(position, 7)
    left, top = grid.left + grid.width * column // 7, grid.top + grid.height * row // 6
    return Rect.sized(left, top, grid.width // 7, grid.height // 6)


def _draw_number(
    scene: Scene,
    day: datetime.date,
    x: float,
    y: float,
    size: int,
    today: datetime.date,
    month: datetime.date,
    color: str = "text",
) -> None:
    if day == today:
        scene.box(Rect.around(x, y, dp(size * 1.6), dp(size * 1.6)), "primary", ROUND)
        color = "on_primary"
    elif day.month != month.month:
        color = FADED
    scene.centered_text(str(day.day), x, y, font(dp(size)), color)


def _draw_events(
    scene: Scene, cells: dict[datetime.date, Rect], events: Sequence[Event], now: datetime.datetime
) -> None:
    """One bar for each week that an event touches. Three dots stand for those that do not fit."""
    used = dict.fromkeys(cells, 0)
    for event in sorted(events, key=lambda event: event.start.date() - event.last_day):
        days = [day for day in cells if event.start.date() <= day <= event.last_day]
        for _, group in itertools.groupby(days, lambda day: cells[day].top):
            week = list(group)
            first, line = cells[week[0]], max(used[day] for day in week)
            used.update(dict.fromkeys(week, line + 1))
            top = first.top + _FIRST_BAR + line * _BAR_STEP
            if top + _BAR_HEIGHT > first.bottom:
                scene.centered_text("...", first.center[0], first.bottom - 14, font(dp(14)), "text")
                continue
            bar = Rect(first.left + 2, top, cells[week[-1]].right - 2, top + _BAR_HEIGHT)
            scene.box(bar, PAST_COLOR if event.is_over(now) else "primary", dp(3))
            with scene.clipped(bar):
                scene.text(event.title[:60], bar.left + 5, top - 4, font(dp(12)), "on_primary")
