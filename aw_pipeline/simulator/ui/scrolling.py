"""Areas that scroll."""

import dataclasses
from collections.abc import Callable, Sequence
from typing import ClassVar, Literal

from aw_pipeline.simulator.system.display import Node
from aw_pipeline.simulator.ui.geometry import Rect, dp
from aw_pipeline.simulator.ui.scene import Scene, TouchTarget
from aw_pipeline.simulator.ui.widget import Widget

_UNBOUNDED = 1_000_000


@dataclasses.dataclass(eq=False)
class ScrollView(Widget):
    """A column that scrolls, for forms. Give each different content of a screen its own `key`."""

    class_name = "android.widget.ScrollView"
    always_in_tree = True
    drops_hidden_children: ClassVar[bool] = False

    children: Sequence[Widget | None]
    _: dataclasses.KW_ONLY
    key: str = ""
    flex: float = 1
    start_at_end: bool = False
    end_space: float = 0  # room to scroll the last child clear of a floating button
    on_scroll: Callable[[int], object] | None = None  # gets each drag's pixels down the list
    on_layout: Callable[[list[int]], object] | None = None  # gets the positions that are in sight

    def content_size(self, max_width: int) -> tuple[int, int]:
        return max_width, sum(child.measure(max_width)[1] for child in self.children if child)

    def place_content(self, scene: Scene, rect: Rect) -> None:
        limit = max(self.content_size(rect.width)[1] + dp(self.end_space) - rect.height, 0)
        offsets = scene.state.scroll_offsets
        offset = min(max(offsets.get(self.key, limit if self.start_at_end else 0), 0), limit)
        self._node.scrollable = limit > 0

        def drag(x1: int, y1: int, x2: int, y2: int) -> None:
            offsets[self.key] = offset + y1 - y2
            if self.on_scroll:
                self.on_scroll(y1 - y2)

        if limit:
            scene.touch(TouchTarget(rect, drag_upright=drag, flings=True))
        earlier_cursor = scene.cursor
        with scene.clipped(rect):
            self._place_children(scene, rect, rect.top - offset, rect.height if not limit else 0)
        if scene.state.reveal_cursor and scene.cursor and scene.cursor is not earlier_cursor:
            below, above = scene.cursor.bottom - rect.bottom, rect.top - scene.cursor.top
            wanted = min(max(offset + max(below, 0) - max(above, 0), 0), limit)
            if wanted != offset:
                offsets[self.key] = wanted
                scene.needs_another_pass = True

    def describe(self, node: Node) -> None:
        self._node = node

    def _place_children(self, scene: Scene, rect: Rect, top: int, fill_height: int) -> None:
        spare = max(fill_height - self.content_size(rect.width)[1], 0)
        placed: dict[int, tuple[Widget, Rect]] = {}
        for position, child in enumerate(filter(None, self.children)):
            width, height = child.measure(rect.width)
            if child.flex:
                height, spare = height + spare, 0
            area = Rect.sized(rect.left, top, rect.width if child.width is None else width, height)
            if scene.shows(area) or not self.drops_hidden_children:
                placed[position] = child, area
            top += height
        if self.on_layout:
            self.on_layout(list(placed))
        for child, area in placed.values():
            child.place(scene, area)


@dataclasses.dataclass(eq=False)
class ListView(ScrollView):
    """A list. As in a RecyclerView, rows that are out of sight are not in the UI tree."""

    class_name = "androidx.recyclerview.widget.RecyclerView"
    drops_hidden_children = True


@dataclasses.dataclass(eq=False)
class SideScrollView(Widget):
    """Lets a wide child, usually a Row without flex, scroll sideways."""

    class_name = "android.widget.HorizontalScrollView"
    always_in_tree = True

    child: Widget
    key: str = "sideways"

    def content_size(self, max_width: int) -> tuple[int, int]:
        return max_width, self.child.measure(_UNBOUNDED)[1]

    def place_content(self, scene: Scene, rect: Rect) -> None:
        width = self.child.measure(_UNBOUNDED)[0]
        offsets = scene.state.scroll_offsets
        offset = max(min(offsets.get(self.key, 0), width - rect.width), 0)
        self._node.scrollable = width > rect.width

        def drag(x1: int, y1: int, x2: int, y2: int) -> None:
            offsets[self.key] = offset + x1 - x2

        scene.touch(TouchTarget(rect, drag_sideways=drag, flings=True))
        with scene.clipped(rect):
            self.child.place(scene, Rect.sized(rect.left - offset, rect.top, width, rect.height))

    def describe(self, node: Node) -> None:
        self._node = node


@dataclasses.dataclass(eq=False)
class Pager(Widget):
    """Calls `on_page` with 1 for a swipe towards the next page, and with -1 for the previous."""

    class_name = "androidx.viewpager.widget.ViewPager"
    always_in_tree = True

    child: Widget
    on_page: Callable[[int], object]
    _: dataclasses.KW_ONLY
    axis: Literal["sideways", "upright"] = "sideways"
    flex: float = 1

    def content_size(self, max_width: int) -> tuple[int, int]:
        return self.child.measure(max_width)

    def place_content(self, scene: Scene, rect: Rect) -> None:
        target = TouchTarget(rect)
        if self.axis == "sideways":
            target.drag_sideways = lambda x1, y1, x2, y2: self.on_page(1 if x2 < x1 else -1)
        else:
            target.drag_upright = lambda x1, y1, x2, y2: self.on_page(1 if y2 < y1 else -1)
        scene.touch(target)
        self.child.place(scene, rect)

    def describe(self, node: Node) -> None:
        node.scrollable = True
