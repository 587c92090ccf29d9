"""Google's Calendar, which has only its first screen."""

from collections.abc import Iterator

from tests.simulator.handset import Handset

PACKAGE = "com.google.android.calendar"


def tour(phone: Handset) -> Iterator[str]:
    phone.open(PACKAGE)
    yield "first-screen"
