"""Phone."""

from collections.abc import Iterator

from aw_pipeline.simulator.system.contacts import Contact, Phone
from tests.simulator.handset import Handset

PACKAGE = "com.google.android.dialer"
DATA_IDS = ("contact_header",)
# The recorded contacts. Their names share an id with "Create new contact", which is no data.
DATA = r"Adam Gonzalez|Leonardo Li|Theodore Mohamed"


def tour(phone: Handset) -> Iterator[str]:
    phone.open(PACKAGE)
    yield "favorites"
    phone.tap("Contacts")
    yield "no-contacts"
    phone.system.contacts.add(Contact("Adam", "Gonzalez", [Phone("2025550143")]))
    yield "contacts"
    phone.tap("key pad")
    phone.display.type_text("2025550143")
    yield "key-pad"
    phone.tap("dial")
    yield "call"
    phone.tap("End call")
