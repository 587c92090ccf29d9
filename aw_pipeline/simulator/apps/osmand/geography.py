"""Liechtenstein's places, and finding one by its name or coordinates.

Positions of places are public ones, from OpenStreetMap (© its contributors) and gazetteers.
The roads, woods, river and coast are a sketch.
"""

import math
import re
import unicodedata
from typing import NamedTuple

_EARTH_RADIUS_KM = 6371
# How far from the map's centre a search finds each kind of place, before its radius is increased.
_REACH_KM = {"Country": math.inf, "Town": 2000}
_USUAL_REACH_KM = 500
_MAPPED_KM = 20  # around the country's centre
_COORDINATES = re.compile(
    r"(-?\d{1,2}(?:\.\d+)?)°?\s*([NS]?)[\s,;]+(-?\d{1,3}(?:\.\d+)?)°?\s*([EW]?)", re.IGNORECASE
)


class Place(NamedTuple):
    lat: float
    lon: float
    name: str = ""
    kind: str = "Location"

    @property
    def coordinates(self) -> str:
        north, east = "NS"[self.lat < 0], "EW"[self.lon < 0]
        return f"{abs(self.lat):.5f}° {north}, {abs(self.lon):.5f}° {east}"

    @property
    def title(self) -> str:
        return self.name or self.coordinates

    @property
    def is_settlement(self) -> bool:
        return self.kind in ("Town", "Village", "Hamlet")

    def is_at(self, other: "Place") -> bool:
        return self.coordinates == other.coordinates

    def km_to(self, other: "Place") -> float:
        lat, other_lat, east = map(math.radians, (self.lat, other.lat, other.lon - self.lon))
        half_chord = math.sin((other_lat - lat) / 2) ** 2
        half_chord += math.cos(lat) * math.cos(other_lat) * math.sin(east / 2) ** 2
        return 2 * _EARTH_RADIUS_KM * math.asin(min(math.sqrt(half_chord), 1))


COUNTRY = Place(47.14163, 9.55315, "Liechtenstein", "Country")
# Twelve of these are the places of AndroidWorld's OsmAnd tasks, at the positions that it gives
# (google-research/android_world, task_evals/single/osmand.py, Apache-2.0): Balzers, Bendern,
# Malbun, Nendeln, Oberplanken, Planken, Rotenboden, Ruggell, Schaan, Schaanwald, Schönberg and
# Triesen.
PLACES = {
    place.name: place
    for place in (
        Place(47.13929, 9.52280, "Vaduz", "Town"),
        Place(47.16634, 9.51031, "Schaan", "Town"),
        Place(47.10700, 9.52749, "Triesen", "Town"),
        Place(47.06888, 9.50616, "Balzers", "Town"),
        Place(47.21263, 9.52332, "Eschen", "Town"),
        Place(47.21805, 9.54420, "Mauren", "Village"),
        Place(47.23976, 9.52628, "Ruggell", "Village"),
        Place(47.11815, 9.54197, "Triesenberg", "Village"),
        Place(47.18589, 9.54522, "Planken", "Village"),
        Place(47.10262, 9.60831, "Malbun", "Village"),
        Place(47.19739, 9.54306, "Nendeln", "Village"),
        Place(47.23123, 9.54678, "Schellenberg", "Village"),
        Place(47.22038, 9.50935, "Gamprin", "Village"),
        Place(47.21222, 9.50621, "Bendern", "Village"),
        Place(47.21655, 9.57000, "Schaanwald", "Village"),
        Place(47.12758, 9.53871, "Rotenboden", "Hamlet"),
        Place(47.17850, 9.54502, "Oberplanken", "Hamlet"),
        Place(47.13038, 9.59301, "Schönberg", "Peak"),
        Place(47.05046, 9.56406, "Falknis", "Peak"),
        Place(47.06078, 9.60707, "Naafkopf", "Peak"),
        Place(47.16654, 9.56087, "Kuegrat", "Peak"),
    )
}
ROADS = tuple(
    [PLACES[name] for name in road.split()]
    for road in (
        "Balzers Triesen Vaduz Schaan Nendeln Schaanwald",
        "Schaan Bendern Gamprin Ruggell Schellenberg Mauren",
        "Bendern Eschen Mauren Schaanwald",
        "Eschen Nendeln",
        "Schaan Planken Oberplanken",
        "Vaduz Rotenboden Triesenberg Malbun",
        "Triesen Triesenberg",
    )
)
RHINE = (
    *(Place(47.03, 9.49), Place(47.06, 9.475), Place(47.09, 9.512), Place(47.11, 9.517)),
    *(Place(47.14, 9.508), Place(47.18, 9.487), Place(47.21, 9.495), Place(47.24, 9.513)),
    *(Place(47.27, 9.531), Place(47.30, 9.56)),
)
WOODS = tuple(
    [Place(47 + north / 1000, 9.5 + east / 1000) for north, east in corners]
    for corners in (
        ((55, 15), (90, 38), (135, 32), (165, 25), (205, 60), (170, 55), (125, 58), (70, 55)),
        ((75, 78), (98, 72), (108, 98), (96, 100), (85, 92)),
        ((112, 85), (125, 75), (160, 80), (150, 115), (122, 128), (108, 116)),
        ((68, 112), (88, 114), (98, 122), (92, 140), (72, 132)),
        ((220, 15), (232, 28), (245, 58), (230, 52)),
    )
)
# The app opens at 0° N, 0° E, in the Gulf of Guinea. These are all of the world map.
SEA = tuple(
    Place(lat, lon)
    for lat, lon in (
        *((30, -40), (30, -10), (21, -17), (12, -17), (7, -11.5), (4.4, -7.6), (5.2, -4)),
        *((4.8, -2), (5.8, 0.8), (6.4, 3.4), (6, 4.9), (4.3, 6), (4.5, 8.5), (3.5, 9.8)),
        *((-0.8, 8.8), (-6, 12.2), (-11, 13.8), (-17, 11.7), (-35, 18.5), (-35, -40)),
    )
)
CITIES = tuple(
    Place(lat, lon, name, "City")
    for name, lat, lon in (
        *(("Abidjan", 5.36, -4.01), ("Accra", 5.56, -0.2), ("Bamako", 12.64, -8.0)),
        *(("Lagos", 6.46, 3.39), ("Niamey", 13.51, 2.11), ("São Tomé", 0.34, 6.73)),
    )
)


def search(query: str, centre: Place, widenings: int = 0) -> list[Place]:
    """The point that the query spells out, or the places in reach whose names a word starts.

    The country is in reach from anywhere. From afar it is all that "Malbun, Liechtenstein" finds.
    """
    if match := _COORDINATES.fullmatch(query.strip()):
        lat = float(match[1]) * (-1 if match[2].upper() == "S" else 1)
        lon = float(match[3]) * (-1 if match[4].upper() == "W" else 1)
        return [Place(lat, lon)] if abs(lat) <= 90 and abs(lon) <= 180 else []
    words = tuple(re.findall(r"\w+", folded(query)))
    found = [
        place
        for place in (*PLACES.values(), COUNTRY)
        if folded(place.name).startswith(words)
        and centre.km_to(place) <= _REACH_KM.get(place.kind, _USUAL_REACH_KM) * 2**widenings
    ]
    return sorted(
        found, key=lambda one: (folded(one.name) not in words, one is COUNTRY, centre.km_to(one))
    )


def address_of(point: Place) -> str:
    """The nearest settlement; empty beyond the offline map."""
    if point.km_to(COUNTRY) > _MAPPED_KM:
        return ""
    return min((one for one in PLACES.values() if one.is_settlement), key=point.km_to).name


def folded(text: str) -> str:
    """In lower case and without accents."""
    letters = unicodedata.normalize("NFKD", text.casefold())
    return "".join(letter for letter in letters if not unicodedata.combining(letter))
