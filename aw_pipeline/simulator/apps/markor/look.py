"""Markor's colours and its bar."""

import dataclasses
from collections.abc import Sequence

from aw_pipeline.simulator.system.core import System
from aw_pipeline.simulator.system.files import FileInfo
from aw_pipeline.simulator.system.files_layout import SHARED_STORAGE
from aw_pipeline.simulator.ui import (
    Action,
    Activity,
    App,
    Menu,
    Row,
    Text,
    Theme,
    Widget,
    bar_button,
    dark_theme,
)

# The app makes it in lower case. Shared storage ignores case, so "Markor" finds it too.
NOTEBOOK = f"{SHARED_STORAGE}/Documents/markor"
SHRUG = "¯\\_(ツ)_/¯"
DRAWN_SHRUG = SHRUG.replace("ツ", "°-°")  # the font has no kana

THEME = Theme(
    style="appcompat",
    primary="#f04b4b",
    background="#eeeeee",
    surface="#ffffff",
    highlight="#f7c6c6",
    text="#212121",
    muted="#727272",
    outline="#d1d1d1",
    bar="#1f2236",
    on_bar="#ffffff",
    status_bar="#1a1a2b",
    navigation_bar="#000000",
)
# The dialogs that name no theme of Markor's own have the framework's teal buttons.
PLAIN_THEME = dataclasses.replace(THEME, accent="#008577")
_MENU_THEME = dark_theme(style="appcompat", menu="#303030", muted="#ffffff", primary="#f04b4b")


def bar(
    screen: Activity[App],
    title: str,
    actions: Sequence[Action],
    menu: Sequence[Action],
    title_id: str = "",
) -> Widget:
    def show_menu(entries: Sequence[Action]) -> None:
        popup = Menu(entries, top=138, right=min(screen.app.host.last_touched.right, 1070))
        popup.own_theme = _MENU_THEME
        screen.show(popup)

    def button(action: Action, cls: str = "") -> Widget:
        widget = bar_button(action, width=40, cls=cls)
        if action.submenu:
            widget.on_click = lambda: show_menu(action.submenu)
        return widget

    name = Text(title, size=20, weight="Medium", color="on_bar", lines=1, id=title_id)
    more = button(Action("More options", icon="dots-vertical", submenu=menu), "ImageView")
    heading = Row([name if title else None], flex=1, padding=(16, 0, 0, 0))
    return Row([heading, *map(button, actions), more], height=56, background="bar")


def modified(system: System, entry: FileInfo) -> str:
    moment = system.clock.local(entry.mtime)
    return f"{moment.month}/{moment.day}/{moment:%Y, %H:%M}"
