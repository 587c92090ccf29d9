"""A list under a header that folds away before the list itself scrolls."""

import dataclasses
from collections.abc import Callable, Sequence

from aw_pipeline.simulator.ui import ListView, Rect, Scene, TouchTarget, Widget

SCROLLED = "scrolled"  # the key of the whole scroll offset, the header's fold included
_ROWS = "rows"


@dataclasses.dataclass(eq=False)
class CollapsingList(Widget):
    class_name = "android.widget.ScrollView"

    header: Callable[[int], Widget]  # for the pixels by which it is folded
    rows: Sequence[Widget]
    list_top: int
    fold: int  # the most that the header can fold
    list_id: str
    list_cls: str = ""
    node_scrollable: bool = dataclasses.field(default=True, kw_only=True)

    def place_content(self, scene: Scene, rect: Rect) -> None:
        offsets = scene.state.scroll_offsets
        rows = ListView(self.rows, key=_ROWS, id=self.list_id, cls=self.list_cls)
        hidden = rows.content_size(rect.width)[1] - (rect.bottom - self.list_top + self.fold)
        offset = min(max(offsets.get(SCROLLED, 0), 0), self.fold + max(hidden, 0))
        folded = min(offset, self.fold)
        offsets[_ROWS] = offset - folded
        with scene.clipped(rect):
            self.header(folded).place(scene, rect)
        rows.place(scene, rect._replace(top=self.list_top - folded))

        def drag(x1: int, y1: int, x2: int, y2: int) -> None:
            offsets[SCROLLED] = offset + y1 - y2

        scene.touch(TouchTarget(rect, drag_upright=drag, flings=True))
