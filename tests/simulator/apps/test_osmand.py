import pytest

from aw_pipeline.simulator.apps.osmand.geography import PLACES, Place, search
from aw_pipeline.simulator.apps.osmand.store import PACKAGE, MapData
from aw_pipeline.simulator.ui import Rect
from aw_pipeline.simulator.ui.painter import Label, Symbol

FOLDER = "/data/media/0/Android/data/net.osmand/files"
PINS = ("flag", "crosshairs")


@pytest.fixture
def data(handset):
    handset.open(PACKAGE)
    return MapData(handset.system)


@pytest.mark.parametrize(
    ("query", "titles"),
    [
        ("SCHÖNBERG", ["Schönberg"]),
        ("schonberg, Liechtenstein", ["Schönberg"]),
        ("planken", ["Planken", "Oberplanken"]),
        ("47.1 9.5", ["47.10000, 9.50000"]),
        ("47.1° S, 9.5° W", ["-47.10000, -9.50000"]),
        ("95, 9.5", []),
        ("Atlantis", []),
    ],
)
def test_search_takes_names_and_coordinates(query, titles):
    assert [place.title for place in search(query)] == titles


def test_a_set_up_phone_has_the_map_file_and_the_tracks_folder(handset):
    assert handset.system.files.stat(f"{FOLDER}/Liechtenstein_europe.obf").size > 0
    assert handset.system.files.is_dir(f"{FOLDER}/tracks")


def test_the_map_follows_a_drag(handset, data):
    x, y = Rect(*handset.find("Map").bounds).center
    handset.display.swipe(x, y, x + 100, y + 300, 300)
    handset.display.tap(x + 100, y + 300)
    handset.tap("Marker")
    handset.long_press("Map")
    handset.tap("Marker")

    held, tapped = data.markers().values()
    assert tapped.name == "Vaduz"
    assert held.lat > tapped.lat
    assert held.lon < tapped.lon


def test_a_favorite_is_renamed_and_deleted(handset, data):
    data.replace_favorite(None, PLACES["Malbun"])
    handset.tap("Menu", "My Places", "Malbun", "Edit")
    handset.type("Name", "<Ski & sledge>")
    handset.tap("Save")
    assert data.favorites() == [Place(47.10262, 9.60831, "<Ski & sledge>", "Favorite")]

    handset.tap("Edit", "Delete")
    assert data.favorites() == []


@pytest.mark.parametrize("name", ["Walk", "../Walk", " "])
def test_a_track_name_that_is_taken_or_invalid_loses_nothing(handset, data, name):
    data.add_track("Walk", [PLACES["Mauren"]])
    before = data.tracks()
    handset.tap("Menu", "Plan a route", "Add point", "Add point", "Add point", "Undo", "Done")
    handset.type("File name", name)
    handset.tap("Save")

    assert data.tracks() == before
    assert "0.00 km, points: 2" in handset.labels()


def test_a_broken_favorites_file_reads_as_empty(handset, data):
    handset.system.files.write_text(f"{FOLDER}/favorites/favorites.gpx", "<gpx><wpt", parents=True)
    handset.tap("Menu", "My Places")
    assert "Nothing here yet" in handset.labels()


@pytest.mark.parametrize("taps", [(), ("Menu", "Plan a route", "Add point")])
def test_no_pin_covers_the_name_of_a_place(handset, data, taps):
    for name in ("Triesenberg", "Oberplanken", "Vaduz"):
        data.add_marker(PLACES[name])
    handset.tap(*taps)
    drawn = handset.drawn()
    names = {
        one.text: one.rect._replace(right=one.rect.left + one.face.width(one.text))
        for one in drawn
        if isinstance(one, Label) and one.text in PLACES
    }
    pins = [one.rect for one in drawn if isinstance(one, Symbol) and one.name in PINS]
    assert {"Vaduz", "Rotenboden", "Planken"} <= names.keys()
    assert len(pins) >= 3
    assert [name for name in names for pin in pins if not names[name].within(pin).is_empty] == []
