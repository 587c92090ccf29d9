"""The search of Settings, which is a package of its own."""

from collections.abc import Iterator

from tests.simulator.handset import Handset

PACKAGE = "com.google.android.settings.intelligence"


def tour(phone: Handset) -> Iterator[str]:
    phone.open("com.android.settings")
    phone.tap("Search settings")
    yield "empty"
    phone.type("open_search_view_edit_text", "brightness\n")
    yield "results"
    phone.tap("Brightness level")
    phone.back()
    phone.tap("Clear text")
    yield "history"
