"""The calendar's week page: a column for each day, and a row for each hour."""

import datetime
import functools
from collections.abc import Callable, Sequence

from aw_pipeline.simulator.apps.simple_calendar.event import Event
from aw_pipeline.simulator.apps.simple_calendar.grids import PAST_COLOR
from aw_pipeline.simulator.ui import (
    SCREEN,
    Canvas,
    Column,
    Placed,
    Rect,
    Row,
    Scene,
    ScrollView,
    Text,
    TouchTarget,
    Widget,
    dp,
    px,
)

HOUR_HEIGHT = dp(60)
_HOURS_WIDTH = 128
_DAY_WIDTH = (SCREEN.width - _HOURS_WIDTH) // 7


def days_of_week(day: datetime.date) -> list[datetime.date]:
    """From Sunday."""
    return [day + datetime.timedelta(days=count - day.isoweekday() % 7) for count in range(7)]


def week_grid(
    days: Sequence[datetime.date],
    now: datetime.datetime,
    events: Sequence[Event],
    on_event: Callable[[Event], object],
    on_hour: Callable[[datetime.datetime], object],
) -> Widget:
    def draw(scene: Scene, rect: Rect) -> None:
        def tap(x: int, y: int) -> None:
            day = days[min((x - rect.left) // _DAY_WIDTH, 6)]
            hour = datetime.time((y - rect.top) // HOUR_HEIGHT)
            on_hour(datetime.datetime.combine(day, hour, now.tzinfo))

        for top in range(rect.top, rect.bottom, HOUR_HEIGHT):
            scene.box(Rect.sized(rect.left, top, rect.width, 2), "outline")
        for left in range(rect.left, rect.right, _DAY_WIDTH):
            scene.box(Rect.sized(left, rect.top, 2, rect.height), "outline")
        scene.touch(TouchTarget(rect, tap))

    def marker(event: Event, at: Rect) -> Widget:
        return Text(
            event.title,
            size=12,
            color="on_primary",
            valign="start",
            background=PAST_COLOR if event.is_over(now) else "primary",
            at=at,
            id="week_event_label",
            on_click=functools.partial(on_event, event),
        )

    height = 24 * HOUR_HEIGHT
    hours = [
        Text(f"{hour:02}:00", size=14, at=Rect.around(64, hour * HOUR_HEIGHT, 104, 52))
        for hour in range(1, 24)
    ]
    markers = [
        marker(event, _place(event, day, column, events))
        for column, day in enumerate(days)
        for event in events
        if event.is_on(day)
    ]
    lines = Canvas(draw, at=(_HOURS_WIDTH, 0, SCREEN.width, height))
    names = [
        Text(
            f"{day:%a}"[0] + f"\n{day.day}",
            size=14,
            align="center",
            color="primary" if day == now.date() else "text",
            flex=1,
        )
        for day in days
    ]
    month = Text(f"{days[0]:%b}", align="center", width=px(_HOURS_WIDTH))
    month.id = "week_view_month_label"
    grid = Placed((0, 0, SCREEN.width, height), [lines, *hours, *markers])
    count = Text("7 days", size=14, padding=(16, 14), id="week_view_days_count")
    return Column([Row([month, *names], height=48), ScrollView([grid], key="week"), count])


def _place(event: Event, day: datetime.date, column: int, events: Sequence[Event]) -> Rect:
    """Events that overlap share the day's width."""

    def span(one: Event) -> tuple[int, int]:
        midnight = datetime.datetime.combine(day, datetime.time(), one.start.tzinfo)
        start, end = ((moment - midnight).total_seconds() / 3600 for moment in (one.start, one.end))
        first = round(max(start, 0) * HOUR_HEIGHT)
        return first, max(round(min(end, 24) * HOUR_HEIGHT), first + dp(16))

    top, bottom = span(event)
    beside = [
        one for one in events if one.is_on(day) and span(one)[0] < bottom and top < span(one)[1]
    ]
    width = _DAY_WIDTH // len(beside)
    left = _HOURS_WIDTH + column * _DAY_WIDTH + beside.index(event) * width
    return Rect(left + 2, top, left + width, bottom)
