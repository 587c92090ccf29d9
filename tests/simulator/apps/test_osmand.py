import pytest

from aw_pipeline.simulator.apps.osmand.geography import COUNTRY, PLACES, Place, search
from aw_pipeline.simulator.apps.osmand.store import PACKAGE, MapData
from aw_pipeline.simulator.ui import Rect
from aw_pipeline.simulator.ui.painter import Label, Symbol

FOLDER = "/data/media/0/Android/data/net.osmand/files"
PINS = ("flag-variant", "crosshairs")
START = Place(0, 0)
PLAN = ("Back to menu", "Plan a route", "Create new route")


@pytest.fixture
def data(handset):
    handset.open(PACKAGE)
    return MapData(handset.system)


def look_up(phone, query):
    phone.tap("Search")
    phone.type("Type to search all", query)


@pytest.fixture
def at_vaduz(handset, data):
    look_up(handset, "47.13929, 9.5228")
    handset.tap("47.13929° N, 9.52280° E")
    for _ in range(3):
        handset.back()


@pytest.mark.parametrize(
    ("query", "centre", "widenings", "titles"),
    [
        ("SCHÖNBERG", COUNTRY, 0, ["Schönberg"]),
        ("schonberg, Liechtenstein", COUNTRY, 0, ["Schönberg", "Liechtenstein"]),
        ("schaan", PLACES["Mauren"], 0, ["Schaan", "Schaanwald"]),
        ("Malbun, Liechtenstein", START, 1, ["Liechtenstein"]),
        ("Malbun", START, 4, ["Malbun"]),
        ("47.1° S 9.5° W", START, 0, ["47.10000° S, 9.50000° W"]),
        ("95, 9.5", START, 0, []),
        (",", COUNTRY, 0, []),
    ],
)
def test_search_takes_coordinates_and_the_names_in_reach(query, centre, widenings, titles):
    assert [place.title for place in search(query, centre, widenings)] == titles


def test_a_set_up_phone_has_the_map_file_and_the_tracks_folder(handset):
    assert handset.system.files.stat(f"{FOLDER}/Liechtenstein_europe.obf").size > 0
    assert handset.system.files.is_dir(f"{FOLDER}/tracks")


def test_show_on_map_does_not_go_to_typed_coordinates(handset, data):
    look_up(handset, "47.1, 9.5")
    handset.tap("SHOW ON MAP")
    handset.long_press("Map")
    handset.tap("Add", "Save")
    assert "Please provide a name for the point" in handset.labels()
    handset.type("Name", "Here")
    handset.tap("Save")
    assert data.favorites() == [Place(0, 0, "Here", "Favorite")]


def test_the_map_follows_a_drag(handset, data, at_vaduz):
    x, y = Rect(*handset.find("Map").bounds).center
    handset.display.swipe(x, y, x + 100, y + 300, 300)
    handset.display.tap(x + 100, y + 300)
    handset.tap("Marker")
    handset.long_press("Map")
    handset.tap("Marker")

    held, tapped = data.markers().values()
    assert tapped.is_at(PLACES["Vaduz"])
    assert held.lat > tapped.lat
    assert held.lon < tapped.lon


def test_a_favorite_is_renamed_and_deleted(handset, data):
    data.replace_favorite(None, PLACES["Malbun"])
    handset.tap("Back to menu", "My Places", "Points: 1", "Malbun", "Edit Favorite")
    handset.type("Name", "<Ski & sledge>")
    handset.tap("Save")
    assert data.favorites() == [Place(47.10262, 9.60831, "<Ski & sledge>", "Favorite")]

    handset.tap("Edit Favorite")
    handset.scroll_down()
    handset.tap("Delete", "YES")
    assert data.favorites() == []


@pytest.mark.parametrize("name", ["Walk", "../Walk", " "])
def test_a_track_name_that_is_taken_or_invalid_loses_nothing(handset, data, name):
    data.add_track("Walk", [PLACES["Mauren"]])
    before = data.tracks()
    handset.tap(*PLAN, "Add", "Add", "Add", "Undo", "Options", "Save as new track")
    handset.type("File name:", name)
    handset.tap("Save")
    assert data.tracks() == before
    if "Cancel" in handset.labels():
        handset.tap("Cancel")
    assert "points: 2" in handset.labels()


def test_done_saves_under_a_free_name_and_an_opened_track_under_its_own(handset, data):
    handset.tap(*PLAN, "Add", "Done", *PLAN, "Add", "Done")
    handset.tap("Back to menu", "Plan a route", "Sun 15 Oct 2023", "Add", "Done")
    sizes = {name: len(points) for name, points in data.tracks().items()}
    assert sizes == {"Sun 15 Oct 2023": 2, "Sun 15 Oct 2023_1": 1}


def test_navigation_offers_the_favorites_and_saves_nothing(handset, data):
    data.replace_favorite(None, PLACES["Malbun"])
    handset.tap("Route", "to_button", "Close the dialog", "to_button", "Favorites", "Malbun")
    assert {"To:", "Malbun", "Start"} <= set(handset.labels())
    assert (len(data.favorites()), data.markers(), data.tracks()) == (1, {}, {})


def test_a_broken_favorites_file_reads_as_empty(handset, data):
    handset.system.files.write_text(f"{FOLDER}/favorites/favorites.gpx", "<gpx><wpt", parents=True)
    handset.tap("Back to menu", "My Places")
    assert "Add Favorites" in handset.labels()


@pytest.mark.parametrize("taps", [(), (*PLAN, "Add")])
def test_no_pin_covers_the_name_of_a_place(handset, data, at_vaduz, taps):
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
