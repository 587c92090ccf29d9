"""Markor's colours, its bar, and the rows of its file lists."""

import dataclasses
import posixpath
from collections.abc import Sequence

from aw_pipeline.simulator.system.core import System
from aw_pipeline.simulator.system.files import FileInfo
from aw_pipeline.simulator.system.files_layout import SHARED_STORAGE
from aw_pipeline.simulator.ui import (
    Action,
    Activity,
    App,
    Callback,
    Column,
    Icon,
    Menu,
    Row,
    Text,
    Theme,
    Widget,
    bar_button,
    dark_theme,
    px,
)

NOTEBOOK = f"{SHARED_STORAGE}/Documents/Markor"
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
    heading = Row([name], flex=1, padding=(16, 0, 0, 0))
    return Row([heading, *map(button, actions), more], height=56, background="bar")


def modified(system: System, entry: FileInfo) -> str:
    moment = system.clock.local(entry.mtime)
    return f"{moment.month}/{moment.day}/{moment:%Y, %H:%M}"


def entry_row(
    system: System,
    entry: FileInfo,
    on_click: Callback,
    on_long_click: Callback | None = None,
    *,
    selected: bool = False,
) -> Widget:
    kind, icon = ("Folder", "folder") if entry.is_dir else ("File", "file")
    if selected:
        kind, icon = "Selected", "check"
    return _row(kind, entry.name, modified(system, entry), icon, on_click, on_long_click)


def parent_row(folder: str, on_click: Callback) -> Widget:
    return _row("Folder", "..", posixpath.dirname(folder), "folder", on_click, None)


def _row(
    kind: str, name: str, detail: str, icon: str, on_click: Callback, on_long_click: Callback | None
) -> Widget:
    """The UI tree has one node for a row, and no date in it."""
    texts = [Text(name, size=18, weight="Medium"), Text(detail, size=14, color="muted", lines=1)]
    symbol = Icon(icon, size=32, color="primary" if icon == "check" else "muted", width=60)
    row = Row(
        [symbol, Column(texts, flex=1)],
        min_height=px(120),
        padding=(0, 0, 16, px(6)),
        description=f"{kind} {name} ",
        id="opoc_filesystem_item__root",
        leaf=True,
        on_click=on_click,
        on_long_click=on_long_click or (lambda: None),
    )
    return Column([row, Widget(height=px(3), margin=(0, px(21), 0, 0), background="outline")])
