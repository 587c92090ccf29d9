"""Steps through Simple Calendar Pro that several reference solutions share."""

import dataclasses
import datetime

from aw_pipeline.env.ui_element import UIElement
from aw_pipeline.tasks import datetime_utils
from aw_pipeline.tasks.date_reading import read_day, read_time
from aw_pipeline.tasks.screen import Screen, Steps, StepsTo, Target, label
from aw_pipeline.tasks.suite.calendar.events import APP

TITLE = "event_item_title"


@dataclasses.dataclass(frozen=True)
class Listed:
    """An event as a list shows it."""

    title: str
    start: datetime.datetime
    end: datetime.datetime


def open_day(screen: Screen, day: datetime.date) -> Steps:
    yield screen.open_app(APP)
    yield screen.tap(f"{day.day} {datetime_utils.MONTHS[day.month - 1]}")


def search(screen: Screen, words: str) -> Steps:
    yield screen.open_app(APP)
    yield screen.type("Search", words)


def titled(title: str) -> Target:
    """An event's row, and not the search field with the same words."""
    return lambda element: element.text == title and not element.is_editable


def read_day_page(screen: Screen, day: datetime.date) -> StepsTo[list[Listed]]:
    yield from open_day(screen, day)
    return (yield from screen.read_list(lambda page: _listed(page, day)))


def read_search_results(screen: Screen) -> list[Listed]:
    """The first page of results, each under the heading of its day."""
    return _listed(screen, datetime_utils.TODAY)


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
        yield screen.tap("No repetition")
        yield screen.tap(repetition)
    yield screen.tap("Save")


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


def _listed(screen: Screen, day: datetime.date) -> list[Listed]:
    def moment(text: str) -> datetime.datetime:
        time = read_time(text)
        return datetime_utils.at(read_day(text) if "(" in text else day, time.hour, time.minute)

    heads = screen.find_all(TITLE) + screen.find_all("event_section_title")
    events = []
    for row in screen.rows_by_id(lambda element: element in heads):
        if "event_section_title" in row:
            day = read_day(label(row["event_section_title"]))
        elif "event_item_time" in row:
            times = label(row["event_item_time"]).split(" - ")
            events.append(Listed(label(row[TITLE]), moment(times[0]), moment(times[-1])))
    return events
