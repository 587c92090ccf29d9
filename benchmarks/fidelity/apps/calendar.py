"""Simple Calendar Pro."""

import datetime
from collections.abc import Iterator

from aw_pipeline.simulator.apps.simple_calendar.event import Event
from aw_pipeline.simulator.apps.simple_calendar.store import EventStore
from tests.simulator.handset import Handset

PACKAGE = "com.simplemobiletools.calendar.pro"
DATA_IDS = ("event_item_title", "event_item_description")


def tour(phone: Handset) -> Iterator[str]:
    for hour in (7, 8):
        start = phone.system.clock.now().replace(hour=hour)
        end = start + datetime.timedelta(minutes=30)
        EventStore(phone.system).save(Event(start, end, title="Choir", description="Bring music."))
    phone.open(PACKAGE)
    yield "month"
    phone.display.tap(385, 660)
    yield "tuesday-over-month"
    phone.back()
    phone.display.tap(230, 660)
    yield "day-over-month"
    phone.tap("More options")
    yield "menu"
    phone.back()
    phone.tap("Change view", "Daily view")
    yield "day"
    phone.tap("top_value")
    yield "go-to-date"
    phone.tap("Nov")
    yield "go-to-date-turned"
    phone.tap("2023")
    yield "go-to-date-typing"
