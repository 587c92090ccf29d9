"""What the lists of the media apps share: marking rows, and reordering them by a handle."""

import dataclasses
import functools
from collections.abc import Callable, Iterable, Sequence
from typing import Generic, TypeVar

from aw_pipeline.simulator.ui import Callback, Icon, Rect, Scene, TouchTarget, Widget

T = TypeVar("T")


class Marks(Generic[T]):
    """The rows that a long press has selected, in the order in which they were touched."""

    def __init__(self) -> None:
        self.items: list[T] = []

    def toggle(self, item: T) -> None:
        rest = [other for other in self.items if other != item]
        self.items = rest if item in self.items else [*rest, item]

    def select(self, items: Iterable[T]) -> None:
        self.items = list(items)

    def clear(self) -> None:
        self.items = []

    def attach(self, row: Widget, item: T, on_open: Callback, color: str | None = None) -> Widget:
        """Makes the row open its item, or mark it during a selection."""
        toggle = functools.partial(self.toggle, item)
        row.on_click, row.on_long_click = toggle if self.items else on_open, toggle
        if color and item in self.items:
            row.background = color
        return row

    def ending(self, callback: Callback | None) -> Callback:
        """A click handler that ends the selection, then calls the callback."""

        def handle() -> None:
            self.clear()
            if callback:
                callback()

        return handle


@dataclasses.dataclass(eq=False)
class DragHandle(Icon):
    """Calls `on_drag` with the number of rows by which it was dragged down."""

    row_height: int = 1
    on_drag: Callable[[int], object] = lambda rows: None

    def place_content(self, scene: Scene, rect: Rect) -> None:
        super().place_content(scene, rect)

        def drag(x1: int, y1: int, x2: int, y2: int) -> None:
            self.on_drag(round((y2 - y1) / self.row_height))

        scene.touch(TouchTarget(rect, drag_upright=drag))


def moved(items: Sequence[T], index: int, by: int) -> list[T]:
    rest = without(items, index)
    rest.insert(max(index + by, 0), items[index])
    return rest


def without(items: Sequence[T], index: int) -> list[T]:
    return [*items[:index], *items[index + 1 :]]


def counted(number: int, noun: str) -> str:
    return f"{number} {noun}" if number == 1 else f"{number} {noun}s"
