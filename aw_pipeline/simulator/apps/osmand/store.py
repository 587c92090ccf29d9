"""Favourites and tracks, which are GPX files, and markers, which are rows."""

import itertools
import sqlite3
from collections.abc import Sequence
from xml.etree import ElementTree

from aw_pipeline.simulator.apps.file_actions import new_path
from aw_pipeline.simulator.apps.osmand.geography import Place
from aw_pipeline.simulator.system.core import System

PACKAGE = "net.osmand"

_FOLDER = f"/storage/emulated/0/Android/data/{PACKAGE}/files"
_MAP = f"{_FOLDER}/Liechtenstein_europe.obf"
_FAVORITES = f"{_FOLDER}/favorites/favorites.gpx"
_TRACKS = f"{_FOLDER}/tracks"
_GPX = "http://www.topografix.com/GPX/1/1"
_MAX_GPX_BYTES = 5_000_000
_SCHEMA = """
CREATE TABLE map_markers (
    marker_id TEXT PRIMARY KEY, marker_lat double, marker_lon double, marker_description TEXT,
    marker_active int, marker_added long, marker_visited long, group_name TEXT, group_key TEXT,
    marker_color int, marker_next_key TEXT, marker_disabled int, marker_selected int,
    marker_map_object_name TEXT
)
"""
_ADD_MARKER = """
INSERT INTO map_markers VALUES (
    :now || '-' || (SELECT coalesce(max(rowid), 0) + 1 FROM map_markers), :lat, :lon,
    'marker#' || :name, 1, :now, 0, NULL, NULL, 0, :next, 0, 0, :name
)
"""


class MapData:
    def __init__(self, system: System) -> None:
        self._system, self._files = system, system.files

    def create(self) -> None:
        self._database()
        self._files.mkdir(_TRACKS, parents=True)
        if not self._files.exists(_MAP):
            # Only for clients that look for the file: the app draws from `geography`.
            self._files.write_text(_MAP, "A stand-in for the offline map of Liechtenstein.\n")

    def favorites(self) -> list[Place]:
        return self._read_points(_FAVORITES, "wpt", "Favorite")

    def replace_favorite(self, old: Place | None, new: Place | None) -> None:
        """Adds one when `old` is None, and deletes one when `new` is."""
        places = self.favorites()
        if old in places:
            places.remove(old)
        root = _gpx_root()
        for place in [*places, new] if new else places:
            name = ElementTree.SubElement(_add_point(root, "wpt", place), "name")
            name.text = "".join(filter(str.isprintable, place.name))
        self._write(_FAVORITES, root)

    def import_favorites(self, path: str) -> None:
        for place in self._read_points(path, "wpt", "Favorite"):
            self.replace_favorite(place, place)

    def tracks(self) -> dict[str, list[Place]]:
        names = self._files.list(_TRACKS) if self._files.is_dir(_TRACKS) else []
        return {
            name.removesuffix(".gpx"): self._read_points(f"{_TRACKS}/{name}", "trkpt", "Location")
            for name in sorted(names)
            if name.endswith(".gpx")
        }

    def add_track(self, name: str, points: Sequence[Place]) -> None:
        """Raises OSError, in words for the user, unless the name is valid and free."""
        path = new_path(self._system, _TRACKS, name.strip().removesuffix(".gpx"), ".gpx")
        root = _gpx_root()
        segment = ElementTree.SubElement(ElementTree.SubElement(root, "trk"), "trkseg")
        for point in points:
            _add_point(segment, "trkpt", point)
        self._write(path, root)

    def free_track_name(self) -> str:
        """Today's date, with a number if a track has that name."""
        day, taken = f"{self._system.clock.now():%a %d %b %Y}", self.tracks()
        names = (f"{day}_{number}" if number else day for number in itertools.count())
        return next(name for name in names if name not in taken)

    def delete_track(self, name: str) -> None:
        self._files.remove(f"{_TRACKS}/{name}.gpx", recursive=True, missing_ok=True)

    def markers(self, *, active: bool = True) -> dict[str, Place]:
        """By their ids, the newest first. Those that are not active make up the history."""
        rows = self._database().execute(
            "SELECT marker_id, marker_lat, marker_lon, coalesce(marker_map_object_name, '')"
            " FROM map_markers WHERE marker_active = ? ORDER BY rowid DESC",
            [active],
        )
        return {key: Place(lat, lon, name, "Map marker") for key, lat, lon, name in rows}

    def add_marker(self, place: Place) -> None:
        following = next(iter(self.markers()), "tail_next")
        values = place._asdict() | {"now": self._system.clock.millis(), "next": following}
        self._database().execute(_ADD_MARKER, values)

    def pass_marker(self, marker_id: str) -> None:
        """Moves it to the history, and closes the gap in the chain of active markers."""
        self._database().execute(
            "UPDATE map_markers SET marker_next_key ="
            " (SELECT marker_next_key FROM map_markers WHERE marker_id = :id)"
            " WHERE marker_next_key = :id",
            {"id": marker_id},
        )
        self._database().execute(
            "UPDATE map_markers SET marker_active = 0, marker_visited = ?,"
            " marker_next_key = 'history_next' WHERE marker_id = ?",
            [self._system.clock.millis(), marker_id],
        )

    def forget_marker(self, marker_id: str) -> None:
        self._database().execute("DELETE FROM map_markers WHERE marker_id = ?", [marker_id])

    def _database(self) -> sqlite3.Connection:
        return self._system.databases.open(PACKAGE, "map_markers_db", _SCHEMA, 13)

    def _read_points(self, path: str, tag: str, kind: str) -> list[Place]:
        """None from a file that is missing, broken or too large."""
        try:
            if self._files.stat(path).size > _MAX_GPX_BYTES:
                return []
            points = ElementTree.fromstring(self._files.read_bytes(path)).iterfind(f".//{{*}}{tag}")
            places = [
                Place(
                    float(p.attrib["lat"]), float(p.attrib["lon"]), p.findtext("{*}name", ""), kind
                )
                for p in points
            ]
        except (OSError, ElementTree.ParseError, LookupError, ValueError):
            return []
        return [place for place in places if abs(place.lat) <= 90 and abs(place.lon) <= 180]

    def _write(self, path: str, root: ElementTree.Element) -> None:
        ElementTree.indent(root)
        content = ElementTree.tostring(root, "utf-8", xml_declaration=True)
        self._files.write_bytes(path, content + b"\n", parents=True)


def _gpx_root() -> ElementTree.Element:
    return ElementTree.Element("gpx", version="1.1", creator="OsmAnd", xmlns=_GPX)


def _add_point(parent: ElementTree.Element, tag: str, place: Place) -> ElementTree.Element:
    return ElementTree.SubElement(parent, tag, lat=f"{place.lat:.7f}", lon=f"{place.lon:.7f}")
