"""The usual pieces of a Material screen, put together from widgets."""

from typing import TYPE_CHECKING, Literal

from aw_pipeline.simulator.ui.content import Icon, Text
from aw_pipeline.simulator.ui.controls import Button, IconButton
from aw_pipeline.simulator.ui.geometry import Insets
from aw_pipeline.simulator.ui.layout import Aligned, Column, Row, Stack
from aw_pipeline.simulator.ui.overlays import Action
from aw_pipeline.simulator.ui.scene import Callback
from aw_pipeline.simulator.ui.text_field import TextField
from aw_pipeline.simulator.ui.text_value import TextValue
from aw_pipeline.simulator.ui.theme import current_theme
from aw_pipeline.simulator.ui.widget import ROUND, Widget

if TYPE_CHECKING:
    from aw_pipeline.simulator.ui.app import App


def scaffold(
    top: Widget | None, body: Widget, *, fab: Widget | None = None, bottom: Widget | None = None
) -> Widget:
    """A bar on top, the body with a floating button over it, and a bar below."""
    return Column([top, Stack([body, fab and Aligned(fab, "end", "end")], flex=1), bottom])


def fab(
    description: str,
    on_click: Callback,
    icon: str = "plus",
    *,
    id: str = "",
    color: str = "accent",
    on_color: str = "on_primary",
    radius: float | None = None,
    margin: Insets = 16,
    size: float = 56,
) -> Widget:
    """A floating action button. Give the list under it `end_space=88`."""
    by_theme = 16 if current_theme().is_material3 else ROUND
    return IconButton(
        icon,
        description=description,
        id=id,
        on_click=on_click,
        width=size,
        height=size,
        margin=margin,
        radius=by_theme if radius is None else radius,
        elevation=2,
        background=color,
        color=on_color,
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
        Text(title, size=16, lines=2, id="android:id/title"),
        Text(subtitle, size=14, color="muted", lines=2, id="android:id/summary")
        if subtitle
        else None,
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


def card(child: Widget, *, margin: Insets = 8, radius: float = 4, color: str = "surface") -> Widget:
    return Stack([child], margin=margin, radius=radius, elevation=1, background=color)


def progress_bar(value: float, *, id: str = "", color: str = "accent") -> Widget:
    """`value` runs from 0 to 1."""
    done = min(max(value, 0), 1)
    parts = [Widget(flex=done, background=color), Widget(flex=1 - done)]
    return Row(parts, height=4, align="stretch", background="outline", cls="ProgressBar", id=id)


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
