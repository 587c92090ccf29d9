"""Screen geometry. Apps give sizes in dp; rectangles are in pixels."""

import functools
import math
from typing import NamedTuple

from aw_pipeline.simulator.system.display import DENSITY_DPI, HEIGHT, WIDTH

# One number for all sides, (horizontal, vertical), or (left, top, right, bottom).
Insets = float | tuple[float, float] | tuple[float, float, float, float]


@functools.lru_cache(maxsize=1024)
def dp(length: float) -> int:
    """Density-independent pixels as pixels."""
    return math.floor(length * DENSITY_DPI / 160 + 0.5)


def px(pixels: float) -> float:
    """Pixels as dp, for a size that was measured on a real screen."""
    return pixels * 160 / DENSITY_DPI


@functools.lru_cache(maxsize=1024)
def sides(insets: Insets) -> tuple[int, int, int, int]:
    """Left, top, right and bottom, in pixels."""
    if not isinstance(insets, tuple):
        return (dp(insets),) * 4 if insets else (0, 0, 0, 0)
    if len(insets) == 2:
        return dp(insets[0]), dp(insets[1]), dp(insets[0]), dp(insets[1])
    return dp(insets[0]), dp(insets[1]), dp(insets[2]), dp(insets[3])


class Rect(NamedTuple):
    left: int
    top: int
    right: int
    bottom: int

    @classmethod
    def sized(cls, left: int, top: int, width: int, height: int) -> "Rect":
        return cls(left, top, left + width, top + height)

    @classmethod
    def around(cls, x: float, y: float, width: int, height: int) -> "Rect":
        return cls.sized(round(x - width / 2), round(y - height / 2), width, height)

    @property
    def width(self) -> int:
        return self.right - self.left

    @property
    def height(self) -> int:
        return self.bottom - self.top

    @property
    def center(self) -> tuple[int, int]:
        return (self.left + self.right) // 2, (self.top + self.bottom) // 2

    @property
    def is_empty(self) -> bool:
        return self.right <= self.left or self.bottom <= self.top

    def contains(self, x: int, y: int) -> bool:
        return self.left <= x < self.right and self.top <= y < self.bottom

    def inset(self, left: int, top: int, right: int, bottom: int) -> "Rect":
        return Rect(self.left + left, self.top + top, self.right - right, self.bottom - bottom)

    def moved(self, right: int, down: int) -> "Rect":
        return self.inset(right, down, -right, -down)

    def within(self, other: "Rect") -> "Rect":
        """The overlap; empty when there is none."""
        left, top, right, bottom = self
        min_x, min_y, max_x, max_y = other
        if min_x <= left and min_y <= top and right <= max_x and bottom <= max_y:
            return self
        return Rect(max(left, min_x), max(top, min_y), min(right, max_x), min(bottom, max_y))


SCREEN = Rect(0, 0, WIDTH, HEIGHT)
STATUS_BAR = Rect(0, 0, WIDTH, 128)
GESTURE_BAR = Rect(0, HEIGHT - 63, WIDTH, HEIGHT)
APP_AREA = Rect(0, STATUS_BAR.bottom, WIDTH, GESTURE_BAR.top)
