"""The drawn map. As in the real app it is one node of the UI tree: its labels are only pixels."""

import dataclasses
import itertools
import math
from collections.abc import Callable, Sequence

from aw_pipeline.simulator.apps.osmand.geography import PLACES, RHINE, ROADS, Place
from aw_pipeline.simulator.ui import Rect, Scene, TouchTarget, Widget, dp, font

_ZOOMS = range(10, 18)
# One scale for the whole map, true at Liechtenstein's latitude.
_EAST_SHRINK = math.cos(math.radians(47.15))
_DRAWN_RANGE = 20_000  # pixels from the centre; lines to points beyond it are left out
_TOUCH_RADIUS = dp(24)
_PINS = {"Favorite": ("star-circle", "#e0a000"), "Map marker": ("flag", "#1976d2")}


@dataclasses.dataclass
class Camera:
    centre: Place = PLACES["Vaduz"]
    zoom: int = 12

    def zoom_by(self, levels: int) -> None:
        self.zoom = min(max(self.zoom + levels, _ZOOMS[0]), _ZOOMS[-1])

    def offset_of(self, place: Place) -> tuple[int, int]:
        """Pixels to the right of the centre, and below it."""
        east, south = place.lon - self.centre.lon, self.centre.lat - place.lat
        return round(east * self._scale), round(south * self._scale / _EAST_SHRINK)

    def place_at(self, right: int, down: int) -> Place:
        lat = self.centre.lat - down * _EAST_SHRINK / self._scale
        lon = self.centre.lon + right / self._scale
        return Place(min(max(lat, -90), 90), min(max(lon, -180), 180))

    @property
    def _scale(self) -> float:
        """Pixels per degree of longitude."""
        return (512 << self.zoom) / 360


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
    background: str | None = "#e4edd6"

    def place_content(self, scene: Scene, rect: Rect) -> None:
        self._origin = rect.center
        with scene.clipped(rect):
            self._draw_line(scene, RHINE, "#8fc1e8", dp(7))
            for road in ROADS:
                self._draw_line(scene, road, "#f2b65e", dp(3))
            self._draw_line(scene, self.track, "#8e24aa", dp(4))
            self._draw_names(scene, self._draw_symbols(scene))
        scene.touch(TouchTarget(rect, self._tap, self._hold, self._pan, self._pan))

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

        for place in PLACES.values():
            icon, color = ("triangle", "#8d6e63") if place.kind == "Peak" else ("circle", "#55504a")
            draw(icon, *self._pixel(place), 10, color)
        for point in self.track:
            draw("circle", *self._pixel(point), 14, "#8e24aa")
        for pin in self.pins:
            icon, color = _PINS.get(pin.kind, ("map-marker", "#e65100"))
            x, y = self._pixel(pin)
            draw(icon, x, y - dp(14), 32, color)
        if self.crosshairs:
            draw("crosshairs", *self._origin, 36, "text")
        return covered

    def _draw_names(self, scene: Scene, covered: list[Rect]) -> None:
        """Each in the first clear spot around its place, and left out if there is none."""
        for place in PLACES.values():
            x, y = self._pixel(place)
            face = font(dp(14), "Bold") if place.kind == "Town" else font(dp(12))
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

        nearest = min([*self.pins, *PLACES.values()], key=distance)
        self.on_tap(nearest if distance(nearest) <= _TOUCH_RADIUS else None, self._point(x, y))

    def _hold(self, x: int, y: int) -> None:
        self.on_hold(self._point(x, y))

    def _pan(self, x1: int, y1: int, x2: int, y2: int) -> None:
        self.camera.centre = self.camera.place_at(x1 - x2, y1 - y2)
