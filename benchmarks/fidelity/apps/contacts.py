"""Google Contacts."""

from collections.abc import Iterator

from tests.simulator.handset import Handset

PACKAGE = "com.google.android.contacts"
DATA_IDS = ("large_title",)
# The recorded names. The fields that hold them have no ids.
DATA = r"^(Amir|Muller|Adam|Gonzalez|Leonardo|Li|Theodore|Mohamed)$"


def tour(phone: Handset) -> Iterator[str]:
    phone.open(PACKAGE)
    yield "empty"
    phone.tap("Create contact")
    yield "editor"
    for hint, text in (("First name", "Adam"), ("Last name", "Li"), ("Phone", "+12025550143")):
        phone.type(hint, text + "\n")
        yield "after-" + hint.lower().replace(" ", "-")
    phone.tap("Mobile Phone")
    yield "labels"
    phone.tap("Pager", "Pager Phone", "Mobile", "Save")
    yield "card"
    phone.back()
    yield "list"
    phone.tap("Highlights")
    yield "highlights"
    phone.tap("Fix & manage")
    yield "manage"
