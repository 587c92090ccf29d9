"""The bars that lead through an app: the app bar, tabs and bottom navigation."""

import functools
from collections.abc import Callable, Sequence
from typing import TYPE_CHECKING, Literal

from aw_pipeline.simulator.ui.activity import Activity
from aw_pipeline.simulator.ui.content import Icon, Text
from aw_pipeline.simulator.ui.controls import Button, IconButton
from aw_pipeline.simulator.ui.geometry import SCREEN, dp
from aw_pipeline.simulator.ui.layout import Column, Row
from aw_pipeline.simulator.ui.menus import Menu
from aw_pipeline.simulator.ui.overlays import Action
from aw_pipeline.simulator.ui.theme import current_theme, mix
from aw_pipeline.simulator.ui.widget import ROUND, Widget

if TYPE_CHECKING:
    from aw_pipeline.simulator.ui.app import App


def app_bar(
    activity: "Activity[App]",
    title: str | Widget,
    *actions: Action,
    menu: Sequence[Action] = (),
    navigation: Action | Literal["up"] | None = "up",
    subtitle: str = "",
    title_id: str = "",
    height: float | None = None,
    action_width: float = 48,
    action_cls: str = "",
    background: str = "bar",
    color: str = "on_bar",
) -> Widget:
    """Actions are icons, or text buttons when they have none; `menu` is behind "More options"."""
    modern = current_theme().is_material3
    if navigation == "up":
        navigation = Action("Navigate up", activity.on_back, "arrow-left")
    if isinstance(title, str):
        name = Text(
            title,
            size=22 if modern else 20,
            weight="Regular" if modern else "Medium",
            color=color,
            lines=1,
            id=title_id,
        )
        below = Text(subtitle, color=mix(color, background, 0.7), lines=1) if subtitle else None
        title = Column([name if title else None, below], align="start")
    title.flex, title.margin = 1, (4 if modern and navigation else 16, 0, 0, 0)
    up = bar_button(navigation, width=56, cls="ImageButton", color=color) if navigation else None
    if up:
        up.height = 56
    buttons = [
        bar_button(action, activity, width=action_width, cls=action_cls, color=color)
        for action in actions
    ]
    more = Action("More options", icon="dots-vertical", submenu=menu)
    return Row(
        [
            up,
            title,
            *buttons,
            bar_button(more, activity, width=40, cls="ImageView", color=color) if menu else None,
        ],
        height=height or (64 if modern else 56),
        background=background,
    )


def bar_button(
    action: Action,
    activity: "Activity[App] | None" = None,
    *,
    width: float = 48,
    cls: str = "",
    color: str = "on_bar",
) -> Widget:
    """One action of an app bar. With the activity, it opens the action's submenu."""

    def click() -> None:
        if activity and action.submenu:
            activity.show(overflow_menu(activity, action.submenu))
        elif action.on_click:
            action.on_click()

    # Before Material 3, an action is a TextView, though it shows an icon.
    cls = cls or ("Button" if current_theme().is_material3 else "TextView")
    color = action.color or color
    button: Widget
    if action.icon:
        shown = color if action.enabled else mix(color, "bar", 0.3)
        button = IconButton(action.icon, description=action.label, color=shown, width=width)
    else:
        button = Button(action.label, style="text", color=color, padding=(12, 0), min_width=48)
    button.cls, button.id, button.enabled, button.on_click = cls, action.id, action.enabled, click
    return button


def overflow_menu(activity: "Activity[App]", actions: Sequence[Action]) -> Menu:
    """The menu of the bar's button that was just tapped: below it in Material 3, else over it."""
    button = activity.app.host.last_touched
    if activity.theme.is_material3:
        top = button.top + dp(8) if activity.theme.menu_covers_bar else button.bottom
        return Menu(actions, top=top, right=button.right)
    return Menu(actions, top=button.top, right=min(button.right, SCREEN.right - dp(4)))


def tab_bar(
    labels: Sequence[str],
    current: int,
    on_select: Callable[[int], object],
    *,
    color: str = "on_bar",
    selected_color: str = "",
    indicator: str = "",
    background: str = "bar",
    caps: bool | None = None,
    icons: Sequence[str] = (),
    described: bool = True,
) -> Widget:
    """As on Android, the current tab is selected, and not clickable."""
    caps = not current_theme().is_material3 if caps is None else caps

    def tab(index: int, label: str) -> Widget:
        chosen = index == current
        ink = (selected_color or color) if chosen else color
        parts = [
            Icon(icons[index], color=ink) if icons else None,
            Text(label, size=14, weight="Medium", color=ink, caps=caps, lines=1, selected=chosen),
        ]
        return Column(
            [
                Column(parts, height=70 if icons else 46, align="center", justify="center"),
                Widget(height=2, background=(indicator or ink) if chosen else None),
            ],
            flex=1,
            description=label if described else "",
            selected=chosen,
            node_clickable=not chosen,
            on_click=functools.partial(on_select, index),
        )

    return Row([tab(*numbered) for numbered in enumerate(labels)], background=background)


def bottom_navigation(
    actions: Sequence[Action],
    current: int,
    *,
    height: float | None = None,
    background: str = "surface",
    color: str = "muted",
    selected_color: str = "",
    labels_in_tree: bool = False,
) -> Widget:
    """As on Android, the current destination is selected, and not clickable."""
    modern = current_theme().is_material3

    def item(index: int, action: Action) -> Widget:
        chosen = index == current
        ink = (selected_color or ("text" if modern else "primary")) if chosen else color
        icon = Icon(action.icon or "circle", color=ink)
        if modern:
            icon.width, icon.height, icon.radius = 64, 32, ROUND
            icon.background = "highlight" if chosen else None
        label = Text(action.label, size=12, weight="Medium", color=ink, lines=1, selected=chosen)
        label.id = f"navigation_bar_item_{'large' if chosen else 'small'}_label_view"
        return Column(
            [icon, label],
            flex=1,
            gap=4 if modern else 1,
            align="center",
            justify="center",
            cls="FrameLayout",
            id=action.id,
            description=action.label,
            selected=chosen,
            node_clickable=not chosen,
            leaf=not labels_in_tree,
            on_click=action.on_click,
        )

    items = [item(*numbered) for numbered in enumerate(actions)]
    height = height or (80 if modern else 56)
    return Row(items, height=height, align="stretch", background=background)
