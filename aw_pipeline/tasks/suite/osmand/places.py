"""Places in Liechtenstein, and positions in GPX files."""

from typing import NamedTuple
from xml.etree import ElementTree

_TOLERANCE_DEGREES = 0.001


class Position(NamedTuple):
    lat: float
    lon: float

    def __str__(self) -> str:
        return f"{self.lat:.5f}, {self.lon:.5f}"

    def is_at(self, other: "Position") -> bool:
        return max(abs(self.lat - other.lat), abs(self.lon - other.lon)) < _TOLERANCE_DEGREES


# The twelve places and their positions follow AndroidWorld (google-research/android_world,
# task_evals/single/osmand.py, Apache-2.0). They are where OsmAnd's offline map, made from
# OpenStreetMap (© its contributors), has them.
PLACES = {
    f"{name}, Liechtenstein": Position(lat, lon)
    for name, lat, lon in (
        ("Ruggell", 47.23976, 9.52628),
        ("Schaanwald", 47.21655, 9.57000),
        ("Bendern", 47.21222, 9.50621),
        ("Nendeln", 47.19739, 9.54306),
        ("Planken", 47.18589, 9.54522),
        ("Oberplanken", 47.17850, 9.54502),
        ("Schaan", 47.16634, 9.51031),
        ("Schönberg", 47.13038, 9.59301),
        ("Rotenboden", 47.12758, 9.53871),
        ("Triesen", 47.10700, 9.52749),
        ("Malbun", 47.10262, 9.60831),
        ("Balzers", 47.06888, 9.50616),
    )
}


def position_of(location: str) -> Position:
    """For a key of PLACES, or "latitude, longitude"."""
    return PLACES.get(location) or Position(*map(float, location.split(",")))


def gpx_positions(content: bytes, *tags: str) -> list[Position]:
    """Of the elements at this path below the root. A broken file holds none."""
    path = "/".join(f"{{*}}{tag}" for tag in tags)
    try:
        points = ElementTree.fromstring(content).iterfind(path)
        return [Position(float(one.attrib["lat"]), float(one.attrib["lon"])) for one in points]
    except (ElementTree.ParseError, LookupError, ValueError):
        return []


def passes_in_order(track: list[Position], stops: list[Position]) -> bool:
    remaining = iter(track)
    return all(any(point.is_at(stop) for point in remaining) for stop in stops)
