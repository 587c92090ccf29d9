"""From a model's points to gestures on the screen."""

import math
import re
from typing import Literal

from aw_pipeline.env.errors import ActionError
from aw_pipeline.env.json_action import JSONAction

CoordinateSpace = Literal["pixels", "0-999", "0-1000", "0-1"]
Size = tuple[int, int]

SWIPE_S = 0.5
_SIDES = {"0-999": 999, "0-1000": 1000, "0-1": 1}
_NUMBER = re.compile(r"-?\d*\.?\d+")
_MAX_POINT_CHARS = 200
_FINGER_STEPS = {"up": (0, -1), "down": (0, 1), "left": (-1, 0), "right": (1, 0)}
# As shares of the screen's side. A swipe shorter than the least could be taken for a tap.
_SWIPE_LENGTH, _LEAST_SWIPE_LENGTH = 0.4, 0.1


def patch_size(size: Size, side: int, min_pixels: int, max_pixels: int) -> Size:
    """Qwen's rule: the nearest size in whole patches whose area is within the limits."""
    width, height = (max(1, round(length / side)) * side for length in size)
    area = size[0] * size[1]
    if width * height > max_pixels:
        shrink = math.sqrt(area / max_pixels)
        width, height = (max(1, math.floor(length / shrink / side)) * side for length in size)
    elif width * height < min_pixels:
        grow = math.sqrt(min_pixels / area)
        width, height = (math.ceil(length * grow / side) * side for length in size)
    return width, height


class Grid:
    """The model's coordinates for one step: `width` by `height`, laid over the screen.

    A point is anything written with two numbers, such as `[3, 4]` or `"<point>3 4</point>"`.
    Four numbers are a box, and stand for its centre.
    """

    def __init__(self, screen: Size, image: Size, space: CoordinateSpace) -> None:
        self.screen, self.image = screen, image
        self.width, self.height = image if space == "pixels" else (_SIDES[space], _SIDES[space])
        # Models that are trained on 0 to 999 also write 1000 for the edge.
        self._limits = (1000, 1000) if space == "0-999" else (self.width, self.height)
        self.first_point: tuple[float, float] | None = None

    def point(self, point: object) -> tuple[int, int]:
        """In the screen's pixels. Raises ActionError if it is no point, or off the grid."""
        written = str(point)[:_MAX_POINT_CHARS]
        numbers = [float(number) for number in _NUMBER.findall(written)]
        if len(numbers) not in (2, 4):
            raise ActionError(f"A point needs an x and a y, unlike {written!r}.")
        x, y = (numbers[0] + numbers[-2]) / 2, (numbers[1] + numbers[-1]) / 2
        self.first_point = self.first_point or (x, y)
        if not (0 <= x <= self._limits[0] and 0 <= y <= self._limits[1]):
            raise ActionError(
                f"({x:g}, {y:g}) is off the screen, which ends at ({self.width}, {self.height})."
            )
        return self._pixel(x / self.width, y / self.height)

    def click(self, point: object) -> JSONAction:
        x, y = self.point(point)
        return JSONAction("click", x=x, y=y)

    def double_tap(self, point: object) -> JSONAction:
        x, y = self.point(point)
        return JSONAction("double_tap", x=x, y=y)

    def long_press(self, point: object, duration_s: float | None = None) -> JSONAction:
        x, y = self.point(point)
        return JSONAction("long_press", x=x, y=y, duration_s=duration_s)

    def drag(self, start: object, end: object, duration_s: float | None = None) -> JSONAction:
        """Without a duration, it is slow enough that a list hardly glides on."""
        return _drag(self.point(start), self.point(end), duration_s)

    def paced_drag(self, start: object, end: object) -> JSONAction:
        """One to two seconds, by its length, as AutoGLM's and UI-Venus's makers swipe."""
        points = self.point(start), self.point(end)
        return _drag(*points, round(min(max((math.dist(*points) / 1000) ** 2, 1), 2), 3))

    def swipe(self, direction: str, start: object = None) -> JSONAction:
        """Moves the finger that way, from a point or from the centre."""
        return self._stroke(direction, start, 1)

    def scroll(self, direction: str, start: object = None) -> JSONAction:
        """Shows what lies that way, so the finger moves the other way."""
        return self._stroke(direction, start, -1)

    def _stroke(self, direction: str, start: object, sign: int) -> JSONAction:
        if (step := _FINGER_STEPS.get(direction.strip().lower())) is None:
            raise ActionError(f"A direction is up, down, left or right, not {direction[:40]!r}.")
        dx, dy = sign * step[0], sign * step[1]
        x, y = self._pixel(0.5, 0.5) if start is None else self.point(start)
        x_share = _with_room(x / self.screen[0], dx)
        y_share = _with_room(y / self.screen[1], dy)
        end = self._pixel(x_share + dx * _SWIPE_LENGTH, y_share + dy * _SWIPE_LENGTH)
        return _drag(self._pixel(x_share, y_share), end, SWIPE_S)

    def _pixel(self, x_share: float, y_share: float) -> tuple[int, int]:
        width, height = self.screen
        x, y = round(x_share * width), round(y_share * height)
        return min(max(x, 0), width - 1), min(max(y, 0), height - 1)


def _with_room(share: float, step: int) -> float:
    """Moves a swipe's start back from the edge that it heads for."""
    if step > 0:
        return min(share, 1 - _LEAST_SWIPE_LENGTH)
    return max(share, _LEAST_SWIPE_LENGTH) if step < 0 else share


def _drag(start: tuple[int, int], end: tuple[int, int], duration_s: float | None) -> JSONAction:
    return JSONAction(
        "drag", x=start[0], y=start[1], to_x=end[0], to_y=end[1], duration_s=duration_s
    )
