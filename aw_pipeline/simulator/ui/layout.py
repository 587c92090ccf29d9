"""Widgets that arrange other widgets. A child that is None is left out."""

import dataclasses
from collections.abc import Sequence
from typing import Literal

from aw_pipeline.simulator.system.display import Bounds
from aw_pipeline.simulator.ui.geometry import Rect, dp
from aw_pipeline.simulator.ui.scene import Scene
from aw_pipeline.simulator.ui.widget import Widget

Position = Literal["start", "center", "end"]
Align = Position | Literal["stretch"]


@dataclasses.dataclass(eq=False)
class _Linear(Widget):
    class_name = "android.widget.LinearLayout"

    children: Sequence[Widget | None]
    _: dataclasses.KW_ONLY
    gap: float = 0
    justify: Position = "start"

    def __post_init__(self) -> None:
        self._shown = [child for child in self.children if child is not None]
        self._gaps = dp(self.gap) * max(len(self._shown) - 1, 0)
        self._flex = sum(child.flex for child in self._shown)


@dataclasses.dataclass(eq=False)
class Column(_Linear):
    """Top to bottom. `align` places children across it, `justify` along it."""

    align: Align = dataclasses.field(default="stretch", kw_only=True)

    def content_size(self, max_width: int) -> tuple[int, int]:
        sizes = [child.measure(max_width) for child in self._shown]
        return max((w for w, _ in sizes), default=0), sum(h for _, h in sizes) + self._gaps

    def place_content(self, scene: Scene, rect: Rect) -> None:
        fixed = sum(child.measure(rect.width)[1] for child in self._shown if not child.flex)
        spare = max(rect.height - fixed - self._gaps, 0)
        top = rect.top + (0 if self._flex else _offset(self.justify, spare))
        for child in self._shown:
            if child.flex and self.align == "stretch" and child.width is None:
                width, height = rect.width, 0  # spares measuring a long list
            else:
                width, height = child.measure(rect.width)
            if child.flex:
                height = int(spare * child.flex / self._flex)
            if self.align == "stretch" and child.width is None:
                width = rect.width
            left = rect.left + _offset(self.align, rect.width - width)
            child.place(scene, Rect.sized(left, top, width, height))
            top += height + dp(self.gap)


@dataclasses.dataclass(eq=False)
class Row(_Linear):
    """Left to right. Give `flex` to the child that should wrap or take the room left."""

    align: Align = dataclasses.field(default="center", kw_only=True)

    def content_size(self, max_width: int) -> tuple[int, int]:
        widths = self._widths(max_width)
        heights = [child.measure(w)[1] for child, w in zip(self._shown, widths, strict=True)]
        return sum(widths) + self._gaps, max(heights, default=0)

    def place_content(self, scene: Scene, rect: Rect) -> None:
        widths = self._widths(rect.width)
        left = rect.left + _offset(self.justify, rect.width - sum(widths) - self._gaps)
        for child, width in zip(self._shown, widths, strict=True):
            stretched = self.align == "stretch" and child.height is None
            height = rect.height if stretched else min(child.measure(width)[1], rect.height)
            top = rect.top + _offset(self.align, rect.height - height)
            child.place(scene, Rect.sized(left, top, width, height))
            left += width + dp(self.gap)

    def _widths(self, total: int) -> list[int]:
        spare = total - self._gaps
        widths = []
        for child in self._shown:
            widths.append(0 if child.flex else child.measure(max(spare, 1))[0])
            spare -= widths[-1]
        return [
            int(max(spare, 0) * child.flex / self._flex) if child.flex else width
            for child, width in zip(self._shown, widths, strict=True)
        ]


@dataclasses.dataclass(eq=False)
class Stack(Widget):
    """Children on top of each other, each over the whole area or `at` its screen pixels."""

    class_name = "android.widget.FrameLayout"

    children: Sequence[Widget | None]

    def content_size(self, max_width: int) -> tuple[int, int]:
        free = [child for child in self.children if child and not child.at]
        sizes = [child.measure(max_width) for child in free] or [(0, 0)]
        return max(w for w, _ in sizes), max(h for _, h in sizes)

    def place_content(self, scene: Scene, rect: Rect) -> None:
        for child in self.children:
            if child:
                child.place(scene, Rect(*child.at) if child.at else rect)


@dataclasses.dataclass(eq=False)
class Placed(Widget):
    """A box as large as `bounds`, whose children keep their places in it wherever it is put.

    So one row of a list can be given by its measured pixels, and serve for every row.
    """

    class_name = "android.widget.FrameLayout"

    bounds: Bounds
    children: Sequence[Widget | None]

    def content_size(self, max_width: int) -> tuple[int, int]:
        return Rect(*self.bounds).width, Rect(*self.bounds).height

    def place_content(self, scene: Scene, rect: Rect) -> None:
        shift = rect.left - self.bounds[0], rect.top - self.bounds[1]
        for child in self.children:
            if child:
                child.place(scene, Rect(*child.at).moved(*shift) if child.at else rect)


@dataclasses.dataclass(eq=False)
class Aligned(Widget):
    """Puts its child, at the child's own size, somewhere in the area."""

    class_name = "android.widget.FrameLayout"

    child: Widget
    x: Position = "center"
    y: Position = "center"

    def content_size(self, max_width: int) -> tuple[int, int]:
        return self.child.measure(max_width)

    def place_content(self, scene: Scene, rect: Rect) -> None:
        width, height = self.child.measure(rect.width)
        height = min(height, rect.height)
        left = rect.left + _offset(self.x, rect.width - width)
        top = rect.top + _offset(self.y, rect.height - height)
        self.child.place(scene, Rect.sized(left, top, width, height))


def grid_rows(cells: Sequence[Widget], columns: int, gap: float = 0) -> list[Widget]:
    """Rows of equally wide cells, to put in a Column or a ListView."""
    filled = [*cells, *(Widget() for _ in range(-len(cells) % columns))]
    for cell in filled:
        cell.flex = 1
    return [
        Row(filled[start : start + columns], gap=gap, align="stretch", margin=(0, gap / 2))
        for start in range(0, len(filled), columns)
    ]


def _offset(align: Align, spare: int) -> int:
    return {"center": spare // 2, "end": spare}.get(align, 0)
