import pytest

from aw_pipeline.simulator.apps.open_tracks.store import PACKAGE, TrackStore
from aw_pipeline.simulator.ui import Rect


@pytest.fixture
def store(handset):
    store = TrackStore(handset.system)
    store.connect().executemany(
        "INSERT INTO tracks (name, category, starttime, totaltime, movingtime, totaldistance)"
        " VALUES (?, ?, ?, 5400000, 5400000, ?)",
        [
            ("Harbour", "rowing", 1697100000000, 5000),
            ("Canal", "rowing", 1696100000000, 3047),
            ("Quarry", "climbing", 1697000000000, 300),
        ],
    )
    handset.open(PACKAGE)
    tap_id(handset, "next_button", "next_button")
    return store


def tap_id(phone, *names):
    for name in names:
        [node] = [node for node in phone.nodes() if node.resource_id.endswith(f"/{name}")]
        phone.display.tap(*Rect(*node.bounds).center)


def test_the_list_names_no_sport_but_the_search_and_the_form_know_it(handset, store):
    assert {"1:30:00 (3.11 mi)", "1:30:00 (984.25 ft)", "Thursday", "30 Sep"} <= set(
        handset.labels()
    )
    assert not [label for label in handset.labels() if "rowing" in label]
    handset.tap("Search")
    handset.type("Search", "ROW")
    assert "Quarry" in handset.labels()
    handset.tap("Submit query")
    assert "Quarry" not in handset.labels()
    handset.tap("Canal", "More options", "Edit")
    assert "rowing" in handset.labels()


def test_metric_units_can_be_chosen(handset, store):
    handset.tap("More options", "Settings", "Default Units and Activity", "Preferred units")
    handset.tap("Metric (km, m)", "Navigate up", "Navigate up", "Harbour")
    assert {"5.00", "km", "3.3", "km/h"} <= set(handset.labels())


def test_statistics_add_up_each_sport_within_the_filter(handset, store):
    tap_id(handset, "aggregated_stats_button")
    assert {"ROWING", "(2)", "5.00", "3:00:00"} <= set(handset.labels())
    handset.tap("Filter", "climbing", "Sunday, October 15, 2023", "09 October 2023", "OK")
    assert {"ROWING", "(1)", "3.11"} <= set(handset.labels())
    assert "CLIMBING" not in handset.labels()


def test_a_recording_is_kept_with_its_length_and_sport(handset, store):
    handset.tap("Record")
    handset.system.clock.set(handset.system.clock.time() + 600)
    handset.long_press("Stop")
    handset.type("Activity type", "hiking")
    handset.tap("Save")
    newest = store.all()[0]
    assert (newest.category, newest.total_time // 60_000) == ("hiking", 10)


def test_a_track_is_deleted_from_its_page(handset, store):
    handset.tap("Canal", "More options", "Delete", "OK")
    assert [track.name for track in store.all()] == ["Harbour", "Quarry"]
    assert "Record" in handset.labels()
