"""A toolbar that scrolls away with the list under it."""

import dataclasses

from aw_pipeline.simulator.ui.geometry import Rect
from aw_pipeline.simulator.ui.scene import Scene
from aw_pipeline.simulator.ui.scrolling import ScrollView
from aw_pipeline.simulator.ui.widget import Widget


@dataclasses.dataclass(eq=False)
class HidingBar(Widget):
    """`bar` takes the first part of each scroll, in either direction. `pinned` stays in sight."""

    bar: Widget
    content: ScrollView
    pinned: Widget | None = None
    flex: float = dataclasses.field(default=1, kw_only=True)

    def place_content(self, scene: Scene, rect: Rect) -> None:
        bar_height = self.bar.measure(rect.width)[1]
        pinned_height = self.pinned.measure(rect.width)[1] if self.pinned else 0
        overflow = self.content.content_size(rect.width)[1] - (rect.height - pinned_height)
        hidden = self._share_scroll(scene.state.scroll_offsets, bar_height, overflow)
        bar = Rect.sized(rect.left, rect.top - hidden, rect.width, bar_height)
        if hidden < bar_height:
            with scene.clipped(rect):
                self.bar.place(scene, bar)
        if self.pinned:
            self.pinned.place(scene, Rect.sized(rect.left, bar.bottom, rect.width, pinned_height))
        self.content.place(scene, rect._replace(top=bar.bottom + pinned_height))

    def _share_scroll(self, offsets: dict[str, int], bar_height: int, overflow: int) -> int:
        """Divides the latest drag between bar and list, and returns the bar's hidden pixels."""
        key = self.content.key
        before, was_hidden = offsets.get(f"{key}:seen", 0), offsets.get(f"{key}:bar", 0)
        dragged = offsets.get(key, 0) - before
        # A list that fits once the bar has gone takes no drag that could bring the bar back.
        hidden = min(max(was_hidden + dragged, 0), bar_height) if overflow > 0 else 0
        offset = min(
            max(before + dragged - (hidden - was_hidden), 0), overflow + bar_height - hidden
        )
        offsets[key] = offsets[f"{key}:seen"] = max(offset, 0)
        offsets[f"{key}:bar"] = hidden
        return hidden
