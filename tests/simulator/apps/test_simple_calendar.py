import pytest

from aw_pipeline.simulator.apps.simple_calendar.store import PACKAGE, EventStore


@pytest.fixture
def calendar(handset):
    handset.open(PACKAGE)
    return handset


def stored(phone, columns):
    rows = EventStore(phone.system).connect().execute(f"SELECT {columns} FROM events")
    return [tuple(row) for row in rows]


def add_event(phone, day, title, *more_taps):
    phone.tap(day, "New Event", "Event")
    phone.type("Title", title)
    phone.tap(*more_taps, "Save", "Navigate up")


def days_listed(phone):
    return [node.text for node in phone.nodes() if node.resource_id.endswith("section_title")]


def test_an_edit_changes_the_row_and_a_discarded_one_does_not(calendar):
    add_event(calendar, "17 October", "Choir")
    calendar.tap("17 October", "Choir")
    calendar.type("Location", "Town hall")
    calendar.tap("Save", "Choir")
    calendar.type("Title", "Band")
    calendar.tap("Navigate up", "Discard")
    assert stored(calendar, "title, location, start_ts") == [("Choir", "Town hall", 1697558400)]


def test_an_event_needs_a_title_and_cannot_end_before_it_starts(calendar):
    calendar.tap("New Event", "Event", "Save")
    assert calendar.display.tasks.toast == "Title cannot be empty"
    calendar.type("Title", "Choir")
    calendar.tap("October 15 (Sun)", "20 October 2023", "OK")
    end_date = [node for node in calendar.nodes() if node.text == "October 20 (Fri)"][1]
    calendar.display.tap(*end_date.bounds[:2])
    calendar.tap("19 October 2023", "OK", "Save")
    assert "cannot end earlier" in calendar.display.tasks.toast
    assert stored(calendar, "id") == []


def test_a_weekly_event_shows_on_its_days_until_its_limit(calendar):
    weekdays = ("Repeat on", "Thursday", "OK")
    limit = ("Repeat till", "Repeat till a date", "24 October 2023", "OK")
    add_event(calendar, "17 October", "Choir", "No repetition", "Weekly", *weekdays, *limit)
    calendar.tap("Change view", "Simple event list")
    assert days_listed(calendar) == ["October 17 (Tue)", "October 19 (Thu)", "October 24 (Tue)"]
    assert stored(calendar, "repeat_interval, repeat_rule") == [(604800, 2 + 8)]


@pytest.mark.parametrize(
    ("extent", "first_days_left"),
    [
        ("Delete the selected occurrence only", ["October 17 (Tue)", "October 19 (Thu)"]),
        ("Delete this and all future occurrences", ["October 17 (Tue)"]),
        ("Delete all occurrences", []),
    ],
)
def test_part_or_all_of_a_series_is_deleted(calendar, extent, first_days_left):
    add_event(calendar, "17 October", "Pills", "No repetition", "Daily")
    calendar.tap("18 October", "Pills", "Delete", extent, "Yes", "Navigate up")
    calendar.tap("Change view", "Simple event list")
    assert days_listed(calendar)[:2] == first_days_left


def test_search_finds_past_events_and_back_closes_it(calendar):
    add_event(calendar, "3 October", "Choir")
    add_event(calendar, "17 October", "Band")
    calendar.type("Search", "choir\n")
    assert days_listed(calendar) == ["October 3 (Tue)"]
    calendar.back()
    assert "October 2023" in calendar.labels()


def test_the_last_day_of_the_grid_is_not_under_the_button(calendar):
    calendar.tap("5 November")
    assert "November 5 (Sun)" in calendar.labels()
