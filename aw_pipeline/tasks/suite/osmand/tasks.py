"""Saving a favourite, a marker and a track."""

import random
import unicodedata

from aw_pipeline.env.device_constants import OSMAND_DATA
from aw_pipeline.env.interface import AsyncEnv
from aw_pipeline.tasks.screen import Screen, Solution, Steps, Target
from aw_pipeline.tasks.suite.osmand.places import (
    PLACES,
    Position,
    gpx_positions,
    passes_in_order,
    position_of,
)
from aw_pipeline.tasks.task_eval import Params, TaskEval
from aw_pipeline.tasks.verdict import Verdict, failed, passed_if

FAVORITES = f"{OSMAND_DATA}/favorites/favorites.gpx"
TRACKS = f"{OSMAND_DATA}/tracks"
MARKERS = "/data/data/net.osmand/databases/map_markers_db"

_APP = "osmand"
# The app brings favourites back from these.
_BACKUPS = ("/data/data/net.osmand/files/favourites_bak.gpx", "/data/data/net.osmand/files/backup")
_MAX_GPX_BYTES = 20_000_000


class _SavePlace(TaskEval):
    app_names = (_APP,)

    @classmethod
    def generate_random_params(cls) -> Params:
        name = random.choice(list(PLACES))
        nearby = Position(*(degrees + random.uniform(-0.004, 0.004) for degrees in PLACES[name]))
        return {"location": random.choice((name, str(nearby)))}

    def near_misses(self) -> dict[str, Solution]:
        lat, lon = position_of(self.params["location"])
        return {"200 m to the north": self.solution_with(location=str(Position(lat + 0.002, lon)))}

    def _judge(self, saved: list[Position], kind: str) -> Verdict:
        wanted = position_of(self.params["location"])
        if stray := [position for position in saved if not position.is_at(wanted)]:
            return failed(f"a {kind} is at {stray[0]}, not at {wanted}")
        return passed_if(saved, f"no {kind} was saved")


class OsmAndFavorite(_SavePlace):
    complexity, difficulty = 1.3, "medium"
    tags = ("search", "complex_ui_understanding", "parameterized")
    template = "In OsmAnd, save this place among the favorites: {location}"

    def initialize_task(self, env: AsyncEnv) -> None:
        super().initialize_task(env)
        env.files.remove(FAVORITES, *_BACKUPS)

    def is_successful(self, env: AsyncEnv) -> float:
        super().is_successful(env)
        content = env.files.read_bytes(FAVORITES) if env.files.is_file(FAVORITES) else b""
        return self._judge(gpx_positions(content, "wpt"), "favorite")

    def solution(self, screen: Screen) -> Steps:
        yield screen.open_app(_APP)
        yield from _find(screen, self.params["location"])
        yield screen.tap("Add")
        yield screen.tap("Save")


class OsmAndMarker(_SavePlace):
    complexity, difficulty = 2, "hard"
    tags = ("complex_ui_understanding", "search", "parameterized")
    template = "In OsmAnd, put a map marker (a flag, not a favorite) on this place: {location}"

    def initialize_task(self, env: AsyncEnv) -> None:
        super().initialize_task(env)
        env.databases.clear(MARKERS, "map_markers")

    def is_successful(self, env: AsyncEnv) -> float:
        super().is_successful(env)
        # A marker that is removed from the map stays in the table, as history.
        sql = "SELECT marker_lat, marker_lon FROM map_markers WHERE marker_active"
        markers = [Position(*row.values()) for row in env.databases.query(MARKERS, sql)]
        return self._judge(markers, "marker")

    def solution(self, screen: Screen) -> Steps:
        yield screen.open_app(_APP)
        yield from _find(screen, self.params["location"])
        yield screen.tap("Marker")


class OsmAndTrack(TaskEval):
    app_names = (_APP,)
    complexity, difficulty = 12, "hard"
    tags = ("complex_ui_understanding", "search", "data_entry", "repetition", "parameterized")

    @classmethod
    def generate_random_params(cls) -> Params:
        waypoints = random.sample(list(PLACES), random.randint(2, 4))
        return {"waypoints": waypoints, "track_name": f"{waypoints[0]} to {waypoints[-1]}"}

    @property
    def goal(self) -> str:
        stops = "; then ".join(self.params["waypoints"])
        return f"In OsmAnd, plan a route and save it as a track. It must visit {stops}."

    def initialize_task(self, env: AsyncEnv) -> None:
        super().initialize_task(env)
        env.files.clear_folder(TRACKS)

    def is_successful(self, env: AsyncEnv) -> float:
        super().is_successful(env)
        stops = [position_of(name) for name in self.params["waypoints"]]
        tracks = [
            gpx_positions(env.files.read_bytes(file.path), "trk", "trkseg", "trkpt")
            for file in env.files.list(TRACKS)
            if not file.is_dir and file.size <= _MAX_GPX_BYTES
        ]
        if not tracks:
            return failed("no track was saved")
        visits_all = any(passes_in_order(track, stops) for track in tracks)
        return passed_if(visits_all, "no track visits all the places in their order")

    def solution(self, screen: Screen) -> Steps:
        yield screen.open_app(_APP)
        yield screen.tap((yield from screen.wait_for("map_menu_button")))
        yield screen.tap("Plan a route")
        yield screen.tap("Create new route")
        for number, name in enumerate(self.params["waypoints"]):
            yield from _find(screen, name, is_near=number > 0)
            # Back leads to the search, then to the place's menu, and only then to the route.
            for _ in range(3):
                yield screen.back()
            yield screen.tap("Add")
        yield screen.tap("Done")

    def near_misses(self) -> dict[str, Solution]:
        return {"in reverse": self.solution_with(waypoints=self.params["waypoints"][::-1])}


def _find(screen: Screen, location: str, *, is_near: bool = False) -> Steps:
    """Centres the map on a place or on coordinates, and opens its menu."""
    yield screen.tap((yield from screen.wait_for("map_search_button", max_waits=1)))
    if location not in PLACES:
        yield screen.type("searchEditText", location)
        yield screen.tap("title")
        return
    name, _, country = location.partition(", ")
    if not is_near:
        # The map opens off Africa, and the search finds only what is near it, and countries.
        yield screen.type("searchEditText", country)
        yield screen.tap(_result(country))
        yield screen.back()
    # The search ignores accents, and AndroidWorld's own actions cannot type them.
    plain = unicodedata.normalize("NFKD", name).encode("ascii", "ignore").decode()
    yield screen.type("searchEditText", plain, clear=True)
    yield screen.tap(_result(name))
    if screen.has("buttonToolbarTitle"):  # a village first opens as a list of its streets
        yield screen.tap("buttonToolbarTitle")


def _result(name: str) -> Target:
    return lambda element: element.text == name and not element.is_editable
