"""Windows at an edge of the screen, or at any place: bottom sheets, drawers and panels."""

from collections.abc import Callable, Sequence

from aw_pipeline.simulator.system.display import Bounds
from aw_pipeline.simulator.ui.content import Icon, Text
from aw_pipeline.simulator.ui.geometry import SCREEN, STATUS_BAR, Insets, Rect, dp, px
from aw_pipeline.simulator.ui.layout import Row
from aw_pipeline.simulator.ui.overlays import Action, Body
from aw_pipeline.simulator.ui.scrolling import ListView, Pager, ScrollView
from aw_pipeline.simulator.ui.surface import Overlay
from aw_pipeline.simulator.ui.theme import mix
from aw_pipeline.simulator.ui.widget import Widget


class Panel(Overlay):
    """A window at exact pixels, or where `frame` puts it, given the content and the free area."""

    def __init__(
        self,
        build: Callable[[], Widget],
        frame: Bounds | Callable[[Widget, Rect], Rect],
        *,
        color: str = "dialog",
        radius: float = 0,
        dim: bool = True,
    ) -> None:
        super().__init__()
        self._build, self._frame = build, frame
        self.color, self.radius, self.dims_what_is_below = color, radius, dim

    def build(self) -> Widget:
        return self._build()

    def frame(self, content: Widget, area: Rect) -> Rect:
        return self._frame(content, area) if callable(self._frame) else Rect(*self._frame)


class BottomSheet(Overlay):
    """Slides over the lower part of the screen. Use `closing` for handlers that dismiss it."""

    reaches_bottom = True

    def __init__(
        self, body: Body, *, padding: Insets = (0, 16), radius: float = 20, color: str = "dialog"
    ) -> None:
        super().__init__()
        self._body, self._padding = body, padding
        self.radius, self.color = radius, color

    def build(self) -> Widget:
        def on_drag(direction: int) -> None:
            if direction < 0:
                self.on_back()

        content = ScrollView(self._body(), padding=self._padding)
        return Pager(content, on_drag, axis="upright", in_tree=False)

    def frame(self, content: Widget, area: Rect) -> Rect:
        return area._replace(top=max(area.bottom - content.measure(area.width)[1], area.top))


class Drawer(Overlay):
    """The navigation drawer. A header widget starts below the status bar; None is a divider."""

    radius = 0

    def __init__(
        self,
        header: str | Widget,
        actions: Sequence[Action | None],
        *,
        width: float = 280,
        current: int | None = None,
        shades_current: bool = False,
        color: str = "dialog",
    ) -> None:
        super().__init__()
        self._header, self._actions, self._current = header, actions, current
        self.width, self.color, self._shades_current = dp(width), color, shades_current

    def build(self) -> Widget:
        header = self._header
        if isinstance(header, str):
            header = Text(header, size=22, padding=(16, 24))
        rows = [
            self._row(action, index == self._current)
            if action
            else Widget(height=1, margin=(0, 8), background="outline")
            for index, action in enumerate(self._actions)
        ]
        behind_status_bar = Widget(height=px(STATUS_BAR.height), background=header.background)
        content = ListView([behind_status_bar, header, Widget(height=8), *rows])
        return Pager(content, self._on_swipe, in_tree=False)

    def frame(self, content: Widget, area: Rect) -> Rect:
        return Rect(0, SCREEN.top, self.width or 0, area.bottom)

    def _on_swipe(self, direction: int) -> None:
        if direction > 0:
            self.on_back()

    def _row(self, action: Action, current: bool) -> Widget:
        color = action.color or ("primary" if current else "text")
        label = Row(
            [
                Icon(action.icon, color=color, margin=(0, 0, 14, 0)) if action.icon else None,
                Text(action.label, size=14, weight="Medium", color=color, lines=1, flex=1),
            ],
            flex=1,
            height=48,
            cls="CheckedTextView",
            id="design_menu_item_text",
            node_text=action.label,
            node_checked=current,
            leaf=True,
        )
        shade = mix("primary", self.color or "dialog", 0.12)
        item = Row([label], flex=1, margin=(8, 0), padding=(14, 0), radius=4)
        item.background = shade if current and self._shades_current else None
        return Row([item], id=action.id, on_click=action.handler(self))
