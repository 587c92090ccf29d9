"""Popup menus, and the spinner that opens one."""

import functools
from collections.abc import Callable, Sequence
from typing import TYPE_CHECKING, Any

from aw_pipeline.simulator.ui.content import Icon, Text
from aw_pipeline.simulator.ui.controls import Checkbox, RadioButton
from aw_pipeline.simulator.ui.geometry import Rect, dp
from aw_pipeline.simulator.ui.layout import Row
from aw_pipeline.simulator.ui.overlays import Action
from aw_pipeline.simulator.ui.scrolling import ListView
from aw_pipeline.simulator.ui.surface import Overlay
from aw_pipeline.simulator.ui.theme import current_theme
from aw_pipeline.simulator.ui.widget import Widget

if TYPE_CHECKING:
    from aw_pipeline.simulator.ui.activity import Activity
    from aw_pipeline.simulator.ui.app import App

_MIN_WIDTH = dp(196)


class Menu(Overlay):
    """Drops from the widget that was tapped, unless edges are given, in pixels."""

    dims_what_is_below = False
    color = "menu"

    def __init__(
        self,
        actions: Sequence[Action],
        *,
        title: str = "",
        left: int | None = None,
        top: int | None = None,
        right: int | None = None,
        width: int | None = None,
        item_id: str = "title",
        item_cls: str = "",
        radius: float = 4,
    ) -> None:
        super().__init__()
        self._actions, self._title = actions, title
        self._left, self._top, self._right = left, top, right
        self._item_id, self._item_cls = item_id, item_cls
        self.width, self.radius = width, radius

    def build(self) -> Widget:
        header = Text(self._title, size=14, color="muted", flex=1, id="android:id/title")
        rows = [Row([header], height=48, padding=(16, 0)) if self._title else None]
        return ListView([*rows, *map(self._row, self._actions)], cls="ListView")

    def frame(self, content: Widget, area: Rect) -> Rect:
        width = min(self.width or max([_MIN_WIDTH, *map(_row_width, self._actions)]), area.width)
        height = min(content.measure(width)[1], area.height)
        left = self.anchor.left if self._left is None else self._left
        if self._right is not None:
            left = self._right - width
        top = self.anchor.bottom if self._top is None else self._top
        if self._top is None and top + height > area.bottom and self.anchor.top - height > area.top:
            top = self.anchor.top - height
        left = max(min(left, area.right - width), area.left)
        return Rect.sized(left, max(min(top, area.bottom - height), area.top), width, height)

    def _row(self, action: Action) -> Widget:
        row = action_row(self, action, title_id=self._item_id, title_cls=self._item_cls)
        if action.submenu:
            row.on_click = functools.partial(self._open_submenu, action)
        return row

    def _open_submenu(self, action: Action) -> None:
        self._actions, self._title = action.submenu, action.label
        self.view.scroll_offsets.clear()
        if action.on_click:
            action.on_click()


def action_row(
    overlay: Overlay, action: Action, *, title_id: str = "title", title_cls: str = ""
) -> Widget:
    """An entry of a menu or sheet, which dismisses the overlay when it is chosen."""
    mark: Widget | None = Icon("menu-right", width=32) if action.submenu else None
    if action.checked is not None:
        kind, name = (RadioButton, "radio") if action.radio else (Checkbox, "checkbox")
        mark = kind(action.checked, width=32, height=32, id=name)
    title = Text(
        action.label,
        flex=1,
        lines=1,
        color=action.color or "text",
        enabled=action.enabled,
        id=title_id,
        cls=title_cls,
    )
    return Row(
        [Icon(action.icon, margin=(0, 0, 8, 0)) if action.icon else None, title, mark],
        height=48,
        padding=(8 if action.icon else 16, 0, 16, 0),
        enabled=action.enabled,
        on_click=action.handler(overlay),
    )


def spinner(
    activity: "Activity[App]",
    options: Sequence[str],
    chosen: int,
    on_choose: Callable[[int], object],
    *,
    color: str = "text",
    size: float = 16,
    **widget_args: Any,
) -> Widget:
    """Shows the chosen option. Its list opens over it."""
    modern = current_theme().is_material3

    def drop_down() -> None:
        anchor = activity.app.host.last_touched
        actions = [Action(text, functools.partial(on_choose, n)) for n, text in enumerate(options)]
        activity.show(
            Menu(
                actions,
                top=anchor.bottom if modern else anchor.top,
                width=max(anchor.width - dp(48), *map(_row_width, actions)),
                item_id="android:id/text1",
                item_cls="CheckedTextView",
            )
        )

    text = Text(options[chosen], size=size, color=color, lines=1, flex=1, id="android:id/text1")
    arrow = Icon("menu-down", color=color, width=48)
    return Row(
        [text, arrow], cls="Spinner", on_click=drop_down, node_scrollable=True, **widget_args
    )


def _row_width(action: Action) -> int:
    marked = action.checked is not None or bool(action.submenu)
    extras = 32 + (24 if action.icon else 0) + (32 if marked else 0)
    return Text(action.label).measure(dp(280))[0] + dp(extras) + 2
