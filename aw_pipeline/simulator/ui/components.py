"""The usual pieces of a Material screen, put together from widgets."""

import functools
from collections.abc import Callable, Sequence
from typing import TYPE_CHECKING, Literal

from aw_pipeline.simulator.ui.activity import Activity
from aw_pipeline.simulator.ui.content import Icon, Text
from aw_pipeline.simulator.ui.controls import Button, IconButton
from aw_pipeline.simulator.ui.layout import Aligned, Column, Row, Stack
from aw_pipeline.simulator.ui.overlays import Action, Menu
from aw_pipeline.simulator.ui.scene import Callback
from aw_pipeline.simulator.ui.text_field import TextField
from aw_pipeline.simulator.ui.text_value import TextValue
from aw_pipeline.simulator.ui.widget import ROUND, Widget

if TYPE_CHECKING:
    from aw_pipeline.simulator.ui.app import App


def scaffold(
    top: Widget | None, body: Widget, *, fab: Widget | None = None, bottom: Widget | None = None
) -> Widget:
    """A bar on top, the body with a floating button over it, and a bar below."""
    return Column([top, Stack([body, fab and Aligned(fab, "end", "end")], flex=1), bottom])


def app_bar(
    activity: "Activity[App]",
    title: str | Widget,
    *actions: Action,
    menu: Sequence[Action] = (),
    navigation: Action | Literal["up"] | None = "up",
) -> Widget:
    """Actions are icons, or text buttons when they have none; `menu` is behind "More options"."""
    if navigation == "up":
        navigation = Action("Navigate up", activity.on_back, "arrow-left")
    heading = Text(title, size=20, color="on_bar", lines=1) if isinstance(title, str) else title
    heading.flex, heading.margin = 1, (8 if navigation else 12, 0, 4, 0)
    more = [Action("More options", lambda: activity.show(Menu(menu)), "dots-vertical")]
    return Row(
        [
            _bar_button(navigation) if navigation else None,
            heading,
            *map(_bar_button, [*actions, *(more if menu else [])]),
        ],
        height=60,
        padding=(4, 0),
        background="bar",
    )


def fab(description: str, on_click: Callback, icon: str = "plus") -> Widget:
    """A floating action button. Give the list under it `end_space=88`."""
    return IconButton(
        icon,
        description=description,
        on_click=on_click,
        width=56,
        height=56,
        margin=16,
        radius=16,
        background="primary",
        color="on_primary",
    )


def list_item(
    title: str,
    subtitle: str | None = None,
    *,
    leading: Widget | str | None = None,
    trailing: Widget | str | None = None,
    on_click: Callback | None = None,
    selected: bool = False,
) -> Widget:
    """A row of a list. As strings, `leading` names an icon and `trailing` is a short text."""
    texts = [
        Text(title, size=17, lines=2, id="title"),
        Text(subtitle, size=14, color="muted", lines=2, id="summary") if subtitle else None,
    ]
    return Row(
        [
            Icon(leading) if isinstance(leading, str) else leading,
            Column(texts, flex=1),
            Text(trailing, size=14, color="muted") if isinstance(trailing, str) else trailing,
        ],
        gap=16,
        min_height=56,
        padding=(16, 8),
        on_click=on_click,
        selected=selected,
        background="highlight" if selected else None,
    )


def section_header(title: str) -> Widget:
    return Text(title, size=14, weight="Medium", color="primary", padding=(16, 16, 16, 6))


def divider() -> Widget:
    return Widget(height=1, background="outline")


def empty_state(message: str, icon: str | None = None) -> Widget:
    symbol = Icon(icon, size=72, color="outline") if icon else None
    text = Text(message, color="muted", align="center")
    return Column([symbol, text], gap=16, padding=32, flex=1, align="center", justify="center")


def app_icon(icon: str, color: str, size: float = 40) -> Widget:
    """A white symbol on a coloured disc."""
    return Icon(
        icon,
        size=size * 0.58,
        color="#ffffff",
        width=size,
        height=size,
        background=color,
        radius=ROUND,
    )


def chip(label: str, on_click: Callback, *, selected: bool = False) -> Widget:
    style: Literal["tonal", "outlined"] = "tonal" if selected else "outlined"
    return Button(label, style=style, radius=8, min_height=36, selected=selected, on_click=on_click)


def search_pill(query: TextValue, hint: str, id: str = "") -> Widget:
    """A rounded search field, to stand above a list."""
    parts = [Icon("magnify"), TextField(query, hint, style="plain", flex=1, id=id)]
    return Row(parts, padding=(16, 2), margin=(16, 8), radius=ROUND, background="surface")


def preference_switch(app: "App", label: str, name: str, default: bool) -> Action:
    """A menu entry that shows one of the app's preferences, and turns it over."""
    is_on = app.preferences.get(name, default)
    return Action(label, lambda: app.preferences.put(name, not is_on), checked=is_on)


def tab_bar(labels: Sequence[str], current: int, on_select: Callable[[int], object]) -> Widget:
    tabs = [
        Column(
            [
                Text(label, size=14, weight="Medium", color="on_bar", align="center", height=45),
                Widget(height=3, background="on_bar" if index == current else None),
            ],
            flex=1,
            selected=index == current,
            on_click=functools.partial(on_select, index),
        )
        for index, label in enumerate(labels)
    ]
    return Row(tabs, background="bar")


def bottom_navigation(actions: Sequence[Action], current: int) -> Widget:
    """As on Android, each destination is in the UI tree twice: described, and as its label."""
    items = [
        Column(
            [
                Icon(
                    action.icon or "circle",
                    color="text",
                    width=60,
                    height=32,
                    radius=ROUND,
                    background="highlight" if index == current else None,
                ),
                Text(action.label, size=12, weight="Medium", lines=1),
            ],
            flex=1,
            gap=4,
            padding=(0, 10),
            align="center",
            description=action.label,
            selected=index == current,
            on_click=action.on_click,
        )
        for index, action in enumerate(actions)
    ]
    return Row(items, background="surface")


def _bar_button(action: Action) -> Widget:
    if action.icon:
        return IconButton(
            action.icon, description=action.label, color="on_bar", on_click=action.on_click
        )
    return Button(action.label, style="text", color="on_bar", on_click=action.on_click)
