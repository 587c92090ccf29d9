"""The app's own header, buttons and pop-ups."""

import functools
from collections.abc import Callable, Sequence
from typing import Literal

from aw_pipeline.simulator.apps.joplin.store import NoteStore
from aw_pipeline.simulator.ui import (
    ROUND,
    Action,
    Activity,
    App,
    Callback,
    Column,
    Icon,
    IconButton,
    ListView,
    Overlay,
    Panel,
    Rect,
    Row,
    Text,
    Widget,
    divider,
)

_HEADER_BOTTOM = 264
_ROW_PIXELS = 112


def header(first: Action, title: str | Widget, *actions: Action) -> Widget:
    if isinstance(title, str):
        title = Text(title, weight="Bold", color="on_bar", lines=1)
    title.flex, title.margin = 1, (10, 0, 0, 0)
    buttons = [_button(action, 50) for action in actions]
    return Row([_button(first, 52), title, *buttons], height=52, background="bar")


def back(screen: Activity[App]) -> Action:
    return Action("Back", screen.on_back, "arrow-left")


def check_box(is_ticked: bool, description: str, on_click: Callback, color: str = "text") -> Widget:
    return Icon(
        "checkbox-outline" if is_ticked else "checkbox-blank-outline",
        size=20,
        color=color,
        padding=(15, 11, 10, 11),
        cls="CheckBox",
        node_checked=is_ticked,
        description=description,
        on_click=on_click,
    )


def round_button(description: str, icon: str, on_click: Callback) -> Widget:
    return IconButton(
        icon,
        description=description,
        cls="Button",
        width=56,
        height=56,
        margin=16,
        radius=ROUND,
        background="#e74c3c",
        color="#ffffff",
        on_click=on_click,
    )


def drop_down(actions: Sequence[Action], left: int, right: int, top: int) -> Overlay:
    def rows() -> Widget:
        return ListView([_entry(panel, action, "start") for action in actions], cls="ScrollView")

    bottom = min(top + _ROW_PIXELS * max(len(actions), 1), 2200)
    panel: Overlay = Panel(
        rows, (left, top, right, bottom), color="background", radius=0, dim=False
    )
    return panel


def notebook_picker(
    screen: Activity[App], title: str, on_choose: Callable[[str], object]
) -> Widget:
    """The header's title, where it drops down the notebooks."""
    actions = [
        Action(name, functools.partial(on_choose, key))
        for key, name in NoteStore(screen.system).notebooks().items()
    ]
    label = functools.partial(Text, weight="Bold", color="on_bar", lines=1)
    return Row(
        [label(title, flex=1), Icon("menu-down", color="on_bar")],
        height=52,
        on_click=lambda: screen.show(drop_down(actions, 160, 940, _HEADER_BOTTOM)),
    )


def choice_box(title: str, actions: Sequence[Action]) -> Overlay:
    """A question in the middle of the screen, with one answer to a row."""

    def rows() -> Widget:
        heading = Text(title, align="center", padding=16)
        entries = [part for one in actions for part in (divider(), _entry(panel, one, "center"))]
        return Column([heading, *entries])

    def centred(content: Widget, area: Rect) -> Rect:
        return Rect.around(*area.center, 840, content.measure(840)[1])

    panel: Overlay = Panel(rows, centred, color="background", radius=8)
    return panel


def _entry(panel: Overlay, action: Action, align: Literal["start", "center"]) -> Widget:
    return Row(
        [Text(action.label, lines=1)],
        height=42.5,
        padding=(15, 0),
        justify=align,
        on_click=panel.closing(action.on_click),
    )


def _button(action: Action, width: float) -> Widget:
    return IconButton(
        action.icon or "",
        size=28,
        width=width,
        height=52,
        color="on_bar",
        cls="Button",
        description=action.label,
        on_click=action.on_click,
    )
