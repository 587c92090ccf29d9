"""Google's Messages, which has only its first screen."""

from collections.abc import Iterator

from tests.simulator.handset import Handset

PACKAGE = "com.google.android.apps.messaging"


def tour(phone: Handset) -> Iterator[str]:
    phone.open(PACKAGE)
    yield "first-screen"
