"""Steps through Simple Calendar Pro that several reference solutions share."""

import dataclasses
import datetime

from aw_pipeline.env.ui_element import UIElement
from aw_pipeline.tasks import datetime_utils
from aw_pipeline.tasks.date_reading import read_day, read_time
from aw_pipeline.tasks.screen import Screen, Steps, StepsTo, Target, label
from aw_pipeline.tasks.suite.calendar.events import APP

TITLE = "event_item_title"
_HEADING = "event_section_title"
_DAYS_FROM_TODAY = sorted(range(-45, 46), key=abs)


@dataclasses.dataclass(frozen=True)
class Listed:
    """An event as a list shows it."""

    title: str
    start: datetime.datetime
    end: datetime.datetime


def open_day(screen: Screen, day: datetime.date) -> Steps:
    yield screen.open_app(APP)
    # The days have no labels. They start on the Sunday before the first of this month.
    first = datetime_utils.TODAY.replace(day=1)
    yield screen.tap("month_view_background", nth=(day - first).days + first.isoweekday())


def search(screen: Screen, words: str) -> Steps:
    yield screen.open_app(APP)
    yield screen.type("top_toolbar_search", words)


def titled(title: str) -> Target:
    """An event's row, and not the search field with the same words."""
    return lambda element: element.text == title and not element.is_editable


def read_day_page(screen: Screen, day: datetime.date) -> StepsTo[list[Listed]]:
    yield from open_day(screen, day)
    return (yield from screen.read_list(lambda page: _listed(page, day)))


def read_headed_list(screen: Screen) -> list[Listed]:
    """The events in sight that are under a day's heading: search results, or the event list."""
    return _listed(screen, None)


def read_event_list(screen: Screen, last_day: datetime.date) -> StepsTo[list[Listed]]:
    """From today until the day at least."""
    yield screen.open_app(APP)
    yield screen.tap("Change view")
    yield screen.tap("Simple event list")
    return (
        yield from screen.read_list(
            read_headed_list, until=lambda events: events and events[-1].start.date() > last_day
        )
    )


def add_event(
    screen: Screen,
    start: datetime.datetime,
    minutes: int,
    title: str,
    description: str,
    repetition: str | None,
) -> Steps:
    end = start + datetime.timedelta(minutes=minutes)
    yield from open_day(screen, start.date())
    yield screen.tap("New Event")
    yield screen.tap("Event")
    yield screen.type("Title", title)
    yield screen.type("Description", description)
    yield from _set_time(screen, "event_start_time", start)
    if end.date() != start.date():
        yield screen.tap("event_end_date")
        if end.month != start.month:
            yield screen.tap("Next month")
        yield screen.tap(f"{end.day:02} {datetime_utils.MONTHS[end.month - 1]} {end.year}")
        yield screen.tap("OK")
    yield from _set_time(screen, "event_end_time", end)
    if repetition:
        yield screen.tap("event_repetition")
        yield screen.tap(repetition.title())
    yield screen.tap("Save")
    if screen.has("Disclaimer"):
        yield screen.tap("OK")


def delete_events(screen: Screen, rows: list[UIElement]) -> Steps:
    """Selecting leaves the rows where they are, so each is tapped where it was found."""
    first, *others = rows
    yield screen.long_press(first)
    for row in others:
        yield screen.tap(row)
    yield screen.tap("Delete")
    yield screen.tap("Yes")


def _set_time(screen: Screen, field: str, moment: datetime.datetime) -> Steps:
    yield screen.tap(field)
    # The chosen number is also above the dial, with the same description.
    yield screen.tap(f"{moment.hour} hours", nth=-1)
    if int(screen.text_of("material_minute_tv")) != moment.minute:
        yield screen.tap(f"{moment.minute} minutes", nth=-1)
    yield screen.tap("OK")


def _listed(screen: Screen, day: datetime.date | None) -> list[Listed]:
    heads = screen.find_all(TITLE) + screen.find_all(_HEADING)
    events = []
    for row in screen.rows_by_id(lambda element: element in heads):
        if _HEADING in row:
            day = _named_day(label(row[_HEADING]))
        elif day and "event_item_time" in row:
            times = label(row["event_item_time"]).split(" - ")
            events.append(
                Listed(label(row[TITLE]), _moment(times[0], day), _moment(times[-1], day))
            )
    return events


def _moment(text: str, day: datetime.date) -> datetime.datetime:
    """Reads "23:30", or a time with another day in brackets."""
    time, _, other_day = text.removesuffix(")").partition(" (")
    if other_day:
        day = _named_day(other_day) or read_day(other_day)
    return datetime_utils.at(day, read_time(time).hour, read_time(time).minute)


def _named_day(heading: str) -> datetime.date | None:
    """The day nearest to today with a heading like "27 Friday", which names no month."""
    near = (datetime_utils.TODAY + datetime.timedelta(days=count) for count in _DAYS_FROM_TODAY)
    return next(
        (day for day in near if heading == f"{day.day} {datetime_utils.weekday_name(day)}"), None
    )
