import pytest

from aw_pipeline.simulator.apps.simple_calendar.store import PACKAGE, EventStore
from aw_pipeline.simulator.ui import Rect


@pytest.fixture
def calendar(handset):
    handset.open(PACKAGE)
    return handset


def stored(phone, columns):
    rows = EventStore(phone.system).connect().execute(f"SELECT {columns} FROM events")
    return [tuple(row) for row in rows]


def open_day(phone, day):
    """A day of October 2023, whose grid starts on 24 September."""
    cells = [node for node in phone.nodes() if node.resource_id.endswith("month_view_background")]
    phone.display.tap(*Rect(*cells[day + 6].bounds).center)


def add_event(phone, day, title, *more_taps):
    open_day(phone, day)
    phone.tap("New Event", "Event")
    phone.type("Title", title)
    phone.tap("event_reminder_1", "No reminder", *more_taps, "Save")
    phone.back()


def headings(phone):
    return [node.text for node in phone.nodes() if node.resource_id.endswith("section_title")]


def test_an_edit_changes_the_row_and_a_discarded_one_does_not(calendar):
    add_event(calendar, 17, "Choir")
    open_day(calendar, 17)
    calendar.tap("Choir")
    calendar.type("Location", "Town hall")
    calendar.tap("Save", "Choir")
    calendar.type("Title", "Band")
    calendar.back()  # the keyboard
    calendar.back()
    calendar.tap("Discard")
    assert stored(calendar, "title, location, start_ts") == [("Choir", "Town hall", 1697558400)]


def test_only_the_first_event_with_a_reminder_waits_for_the_notice(calendar):
    calendar.tap("New Event", "Event")
    calendar.type("Title", "Choir")
    calendar.tap("Save")
    assert stored(calendar, "id") == []
    calendar.tap("OK", "New Event", "Event")
    calendar.type("Title", "Band")
    calendar.tap("Save")
    assert stored(calendar, "title, reminder_1_minutes") == [("Choir", 10), ("Band", 10)]


def test_an_event_needs_a_title_and_cannot_end_before_it_starts(calendar):
    calendar.tap("New Event", "Event", "Save", "OK")
    assert calendar.display.tasks.toast == "Title cannot be empty"
    calendar.type("Title", "Choir")
    calendar.tap("event_start_date", "20 October 2023", "OK")
    calendar.tap("event_end_date", "19 October 2023", "OK", "Save")
    assert "cannot end earlier" in calendar.display.tasks.toast
    assert stored(calendar, "id") == []


def test_a_weekly_event_shows_on_its_days_until_its_limit(calendar):
    weekdays = ("Repeat on", "Thursday", "OK")
    limit = ("Forever", "repeat_type_date", "24 October 2023", "OK")
    add_event(calendar, 17, "Choir", "No repetition", "Weekly", *weekdays, *limit)
    calendar.tap("Change view", "Simple event list")
    assert headings(calendar) == ["OCTOBER", "17 Tuesday", "19 Thursday", "24 Tuesday"]
    assert stored(calendar, "repeat_interval, repeat_rule") == [(604800, 2 + 8)]


@pytest.mark.parametrize(
    ("extent", "first_days_left"),
    [
        ("Delete the selected occurrence only", ["17 Tuesday", "19 Thursday"]),
        ("Delete this and all future occurrences", ["17 Tuesday"]),
        ("Delete all occurrences", []),
    ],
)
def test_part_or_all_of_a_series_is_deleted(calendar, extent, first_days_left):
    add_event(calendar, 17, "Pills", "No repetition", "Daily")
    open_day(calendar, 18)
    calendar.tap("Pills", "Delete", extent, "Yes", "Change view", "Simple event list")
    assert [day for day in headings(calendar) if day != "OCTOBER"][:2] == first_days_left


def test_one_occurrence_leaves_its_series_when_it_is_changed(calendar):
    add_event(calendar, 17, "Pills", "No repetition", "Daily")
    open_day(calendar, 18)
    calendar.tap("Pills")
    calendar.type("Title", "Drops")
    calendar.tap("Save", "Update the selected occurrence only")
    assert stored(calendar, "title, repeat_interval, repetition_exceptions") == [
        ("Pills", 86400, '["20231018"]'),
        ("Drops", 0, "[]"),
    ]


def test_search_finds_past_events_and_back_closes_it(calendar):
    add_event(calendar, 3, "Choir")
    add_event(calendar, 17, "Band")
    calendar.type("Search", "choir\n")
    assert headings(calendar) == ["OCTOBER", "3 Tuesday"]
    calendar.back()
    assert headings(calendar) == []


def test_a_typed_day_turns_the_wheel_of_go_to_date(calendar):
    open_day(calendar, 12)
    calendar.tap("October 12 (Thu)")
    calendar.type("12", "18")
    calendar.tap("OK")
    assert "October 18 (Wed)" in calendar.labels()
