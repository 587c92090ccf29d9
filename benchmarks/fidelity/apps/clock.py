"""Clock."""

from collections.abc import Iterator

from tests.simulator.handset import Handset

PACKAGE = "com.google.android.deskclock"
DATA_IDS = ("open_search_view_edit_text",)


def tour(phone: Handset) -> Iterator[str]:
    phone.open(PACKAGE)
    yield "clock"
    phone.tap("Add city")
    yield "search"
    phone.display.type_text("x")
    yield "search-typed"
    phone.type("open_search_view_edit_text", "mac")
    phone.tap("city_name")
    yield "city"
    phone.tap("Stopwatch")
    phone.system.force_stop(PACKAGE)
    phone.open(PACKAGE)
    yield "stopwatch"
    phone.tap("Start")
    yield "running"
    phone.tap("Pause")
    yield "paused"
