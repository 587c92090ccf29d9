"""The drawn map. As in the real app it is one node of the UI tree: its labels are only pixels."""

import dataclasses
import itertools
import math
from collections.abc import Callable, Sequence

from aw_pipeline.simulator.apps.osmand.geography import (
    CITIES,
    PLACES,
    RHINE,
    ROADS,
    SEA,
    WOODS,
    Place,
)
from aw_pipeline.simulator.system.display import Node
from aw_pipeline.simulator.ui import Rect, Scene, TouchTarget, Widget, dp, font

PLACE_ZOOM = 13
_ZOOMS = range(3, 21)
_WORLD_ZOOM = 8  # up to here it draws the world, and from here Liechtenstein
_MAX_LAT = 85
_DRAWN_RANGE = 20_000  # pixels from the centre; lines to points beyond it are left out
_TOUCH_RADIUS = dp(24)
_PINS = {"Favorite": ("star-circle", "#eecc22"), "Map marker": ("flag-variant", "#2196f3")}


@dataclasses.dataclass
class Camera:
    """A view of the Mercator map."""

    centre: Place = Place(0, 0)  # noqa: RUF009 (a tuple)
    zoom: int = 5

    def zoom_by(self, levels: int) -> None:
        self.zoom = min(max(self.zoom + levels, _ZOOMS[0]), _ZOOMS[-1])

    def offset_of(self, place: Place) -> tuple[int, int]:
        """Pixels to the right of the centre, and below it."""
        east, south = place.lon - self.centre.lon, _northing(self.centre) - _northing(place)
        return round(east * self._scale), round(south * self._scale)

    def place_at(self, right: int, down: int) -> Place:
        northing = math.radians(_northing(self.centre) - down / self._scale)
        lat, lon = (
            math.degrees(math.atan(math.sinh(northing))),
            self.centre.lon + right / self._scale,
        )
        return Place(min(max(lat, -_MAX_LAT), _MAX_LAT), min(max(lon, -180), 180))

    @property
    def _scale(self) -> float:
        """Pixels per degree of longitude."""
        return (dp(256) << self.zoom) / 360


def _northing(place: Place) -> float:
    lat = min(max(place.lat, -_MAX_LAT), _MAX_LAT)
    return math.degrees(math.asinh(math.tan(math.radians(lat))))


@dataclasses.dataclass(eq=False)
class MapView(Widget):
    """Pans by a drag. A tap gives the place or pin under it, if any, and the exact point."""

    camera: Camera
    _: dataclasses.KW_ONLY
    pins: Sequence[Place]
    track: Sequence[Place]
    on_tap: Callable[[Place | None, Place], object]
    on_hold: Callable[[Place], object]
    crosshairs: bool
    description: str = "Map"
    id: str = "MapLayersView"
    node_clickable: bool | None = True
    background: str | None = "#ebe7e4"

    def describe(self, node: Node) -> None:
        node.long_clickable = True

    def place_content(self, scene: Scene, rect: Rect) -> None:
        self._origin, is_world = rect.center, self.camera.zoom <= _WORLD_ZOOM
        self._places = CITIES if is_world else tuple(PLACES.values())
        with scene.clipped(rect):
            if is_world:
                scene.polygon([self._pixel(point) for point in SEA], "#5cc3e5")
            else:
                self._draw_country(scene)
            self._draw_line(scene, self.track, "#237bff", dp(4))
            self._draw_names(scene, self._draw_symbols(scene))
        scene.touch(TouchTarget(rect, self._tap, self._hold, self._pan, self._pan))

    def _draw_country(self, scene: Scene) -> None:
        for wood in WOODS:
            corners = [self._pixel(point) for point in wood]
            if all(math.dist(corner, self._origin) < _DRAWN_RANGE for corner in corners):
                scene.polygon(corners, "#96d178")
        self._draw_line(scene, RHINE, "#5cc3e5", dp(7))
        for road in ROADS:
            self._draw_line(scene, road, "#f7e67d", dp(3))

    def _draw_line(self, scene: Scene, points: Sequence[Place], color: str, stroke: int) -> None:
        for ends in itertools.pairwise(map(self._pixel, points)):
            if all(math.dist(end, self._origin) < _DRAWN_RANGE for end in ends):
                scene.line(list(ends), color, stroke)

    def _draw_symbols(self, scene: Scene) -> list[Rect]:
        """Returns the areas that they cover."""
        covered = []

        def draw(icon: str, x: int, y: int, size: float, color: str) -> None:
            scene.icon(icon, x, y, dp(size), color)
            covered.append(Rect.around(x, y, dp(size), dp(size)))

        for place in self._places:
            icon, color = ("triangle", "#8d6e63") if place.kind == "Peak" else ("circle", "#55504a")
            draw(icon, *self._pixel(place), 10, color)
        for point in self.track:
            draw("circle", *self._pixel(point), 14, "#237bff")
        for pin in self.pins:
            icon, color = _PINS.get(pin.kind, ("map-marker", "#ff8800"))
            x, y = self._pixel(pin)
            draw(icon, x, y - dp(14), 32, color)
        if self.crosshairs:
            draw("crosshairs", *self._origin, 36, "text")
        return covered

    def _draw_names(self, scene: Scene, covered: list[Rect]) -> None:
        """Each in the first clear spot around its place, and left out if there is none."""
        for place in self._places:
            x, y = self._pixel(place)
            face = font(dp(14), "Bold") if place.kind in ("Town", "City") else font(dp(12))
            width = face.width(place.name)
            beside = width // 2 + dp(8)
            shifts = [(0, dp(17)), (beside, 0), (-beside, 0), (0, -dp(17))]
            # Far enough to clear a pin or the crosshairs.
            shifts += [(0, dp(28)), (beside + dp(20), 0), (-beside - dp(20), 0)]
            for right, down in shifts:
                spot = Rect.around(x + right, y + down, width, face.line_height)
                if scene.shows(spot) and all(spot.within(other).is_empty for other in covered):
                    scene.text(place.name, spot.left, spot.top, face, "text")
                    covered.append(spot)
                    break

    def _pixel(self, place: Place) -> tuple[int, int]:
        right, down = self.camera.offset_of(place)
        return self._origin[0] + right, self._origin[1] + down

    def _point(self, x: int, y: int) -> Place:
        return self.camera.place_at(x - self._origin[0], y - self._origin[1])

    def _tap(self, x: int, y: int) -> None:
        def distance(place: Place) -> float:
            return math.dist(self._pixel(place), (x, y))

        nearest = min([*self.pins, *self._places], key=distance)
        self.on_tap(nearest if distance(nearest) <= _TOUCH_RADIUS else None, self._point(x, y))

    def _hold(self, x: int, y: int) -> None:
        self.on_hold(self._point(x, y))

    def _pan(self, x1: int, y1: int, x2: int, y2: int) -> None:
        self.camera.centre = self.camera.place_at(x1 - x2, y1 - y2)
