import random

import pytest

from aw_pipeline.simulator.apps.contacts.numbers import dialable, format_number
from aw_pipeline.simulator.system.calls import CallState
from aw_pipeline.simulator.system.contacts import Contact, Phone, PhoneType
from aw_pipeline.simulator.ui import keys

CONTACTS, DIALER = "com.google.android.contacts", "com.google.android.dialer"


@pytest.fixture
def editor(handset):
    handset.open(CONTACTS)
    handset.tap("Create contact")
    return handset


def test_a_number_is_formatted_until_a_separator_is_typed(editor):
    for typed, shown in {
        "+12025550143": "+1 202-555-0143",
        "2025550143": "(202) 555-0143",
        "5550143": "555-0143",
        "202-555-0143": "202-555-0143",
        "+442079460000": "+442079460000",
    }.items():
        editor.type("Phone", "")
        for key in typed:
            editor.display.type_text(key)
        assert editor.find("Phone").text == shown


def test_formatting_keeps_every_digit():
    draw = random.Random(1)
    for _ in range(500):
        digits = "".join(draw.choices("0123456789", k=draw.randrange(13)))
        number = draw.choice(["", "1", "+1", "+"]) + digits
        assert dialable(format_number(number)) == number


def test_a_label_is_chosen_from_its_list_and_cannot_be_typed(editor):
    editor.type("First name", "Ada")
    editor.type("Phone", "5550143\n")
    editor.display.type_text("Work")
    editor.display.key(keys.DELETE)
    assert editor.find("Mobile Phone").text == "Mobile"

    editor.tap("Mobile Phone", "Work", "Save")
    [ada] = editor.system.contacts.list()
    assert (ada.first_name, ada.phones) == ("Ada", [Phone("555-0143", PhoneType.WORK)])
    assert "Call Work 555-0143" in editor.labels()


def test_a_second_number_is_offered_once_there_is_a_first(editor):
    assert "Home Phone" not in editor.labels()
    editor.type("Phone", "5550143")
    editor.back()
    assert "Home Phone" in editor.labels()

    editor.tap("Delete Mobile Phone", "Save")
    assert editor.system.contacts.list() == []


def test_leaving_a_changed_form_asks_first(editor):
    editor.type("First name", "Ada")
    editor.tap("Cancel", "Discard")
    assert "No contacts yet" in editor.labels()


def test_a_search_shows_its_first_result_wherever_the_list_was(handset):
    for number in range(30):
        handset.system.contacts.add(Contact("Ann", f"{number:02}"))
    handset.system.contacts.add(Contact("Aarann"))
    handset.open(CONTACTS)
    handset.scroll_down()
    handset.tap("Search contacts")
    handset.display.type_text("ann")
    assert "Ann 00" in handset.labels()
    assert "Aarann" not in handset.labels()


def test_phone_creates_a_contact_and_comes_back_to_its_tab(handset):
    handset.open(DIALER)
    handset.tap("Contacts", "Create new contact")
    handset.type("First name", "Ada")
    handset.type("Phone", "5550143")
    handset.tap("Save")
    assert "Quick contact for Ada" in handset.labels()

    handset.system.force_stop(DIALER)
    handset.open(DIALER)
    handset.tap("Ada", "Call")
    calls = handset.system.calls
    assert (calls.state, calls.number) == (CallState.OFF_HOOK, "5550143")
