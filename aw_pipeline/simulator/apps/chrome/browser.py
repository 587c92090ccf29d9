"""Chrome's window: the toolbar, a tab's content, and the grid of tabs."""

import functools
import re

from aw_pipeline.simulator.apps.chrome.menu import MainMenu
from aw_pipeline.simulator.apps.chrome.page_viewer import PageViewer, path_in
from aw_pipeline.simulator.system.intent import EXTRA_ORIGINATING_URI, Intent
from aw_pipeline.simulator.ui import (
    ROUND,
    Action,
    Aligned,
    Callback,
    Column,
    Icon,
    IconButton,
    ListView,
    Row,
    Text,
    TextField,
    TextValue,
    Widget,
    grid_rows,
)
from aw_pipeline.simulator.web import WebActivity

WEB_ADDRESS = re.compile(r"https?://", re.IGNORECASE)

_HINT = "Search or type web address"


class Browser(WebActivity[PageViewer]):
    """A tab is its address. Only the tab in front has a page, so a switch loads that anew."""

    class_name = "org.chromium.chrome.browser.ChromeTabbedActivity"

    def __init__(self, app: PageViewer, intent: Intent) -> None:
        super().__init__(app, app.page)
        self._typed = TextValue()
        self._tabs: list[str] = []
        self._current = 0
        self._shows_tabs = False
        self._new_tab(_address_in(intent))

    def build(self) -> Widget:
        if self._shows_tabs:
            return self._tab_grid()
        return Column([self._toolbar(), self._content()])

    def on_new_intent(self, intent: Intent) -> bool:
        if intent.data:
            self._new_tab(_address_in(intent))
        return True

    def on_back(self) -> None:
        if self.view.focus is not None:
            self.focus(None)
        elif self._shows_tabs and self._tabs:
            self._shows_tabs = False
        elif not self.page.go_back():
            self.page.close()
            self.finish()

    @property
    def _address(self) -> str:
        asked = self._tabs[self._current]
        return asked if asked.startswith("content:") else self.page.address or asked

    def _toolbar(self) -> Widget:
        is_typing = self.view.focus is self._typed
        if not is_typing:
            self._typed.text = self._address
            self._typed.move_to(0)
        field = TextField(self._typed, _HINT, style="plain", action="Go", flex=1, id="url_bar")
        field.on_focus, field.on_submit = self._edit, lambda: self._visit(self._typed.text)
        status = Icon("information-outline" if self._address else "magnify", size=20, width=36)
        pill = Row([status, field], flex=1, height=44, radius=ROUND, background="surface")
        if is_typing:
            return Row([pill], height=56, padding=(8, 0))
        home = IconButton("home-outline", description="Home", id="home_button")
        home.on_click = functools.partial(self._visit, "")
        is_blank = not self._address
        parts = [home, Widget(flex=1) if is_blank else pill, self._tab_count(), self._more()]
        return Row(parts, height=56)

    def _tab_count(self) -> Widget:
        count = Text(str(len(self._tabs)), size=12, weight="Medium", align="center")
        count.width = count.height = 20
        count.border, count.border_width, count.radius = "text", 2, 4
        return Aligned(
            count,
            width=48,
            height=48,
            description="Switch or close tabs",
            cls="ImageButton",
            id="tab_switcher_button",
            leaf=True,
            on_click=lambda: setattr(self, "_shows_tabs", True),
        )

    def _more(self) -> Widget:
        return IconButton(
            "dots-vertical", description="More options", id="menu_button", on_click=self._show_menu
        )

    def _content(self) -> Widget:
        if path_in(self._tabs[self._current]) is not None:
            return self.web_view()
        if self._address:
            message = [
                Icon("wifi-off", size=48),
                Text("No internet", size=22),
                Text("ERR_INTERNET_DISCONNECTED", size=13, color="muted"),
            ]
            return Column(message, flex=1, gap=16, padding=(24, 96))
        box = Text(_HINT, color="muted", height=48, padding=(20, 0), radius=ROUND)
        box.background, box.cls, box.id = "surface", "EditText", "search_box_text"
        box.on_click = self._edit
        logo = Text("Google", size=56, color="#4285f4", align="center", in_tree=False)
        logo.height = 93
        return Column([logo, box], flex=1, gap=24, padding=(16, 32))

    def _tab_grid(self) -> Widget:
        def card(index: int, address: str) -> Widget:
            title = address.replace("%2F", "/").rpartition("/")[2] or "New tab"
            close = IconButton("close", size=18, description=f"Close {title} tab")
            close.id, close.on_click = "action_button", functools.partial(self._close_tab, index)
            return Column(
                [Row([Text(title, size=14, lines=1, flex=1, id="tab_title"), close])],
                height=240,
                padding=(16, 0, 0, 0),
                radius=24,
                background="highlight" if index == self._current else "surface",
                on_click=functools.partial(self._switch_to, index),
            )

        add = IconButton("plus-box", description="New tab", id="new_tab_button")
        add.on_click = self._new_tab
        cards = [card(index, address) for index, address in enumerate(self._tabs)]
        grid = ListView(grid_rows(cards, 2, gap=16), padding=(16, 0), id="tab_list_view")
        return Column([Row([add, Widget(flex=1), self._more()], height=56), grid])

    def _show_menu(self) -> None:
        def entry(label: str, icon: str, on_click: Callback | None = None) -> Action:
            return Action(label, on_click, icon)

        new_tabs = [
            entry("New tab", "plus-box-outline", self._new_tab),
            entry("New Incognito tab", "incognito", self._new_tab),
        ]
        settings = entry("Settings", "cog-outline")
        if self._shows_tabs:
            close = entry("Close all tabs", "close", self._close_all)
            self.show(MainMenu([], [*new_tabs, close, settings]))
            return
        address = self._address
        icons = [
            Action("Forward", icon="arrow-right", enabled=False),
            entry("Bookmark", "star-outline"),
            entry("Download", "download"),
            entry("Page info", "information-outline"),
            entry("Refresh", "refresh", lambda: self._visit(address)),
        ]
        entries = [
            entry("History", "history"),
            entry("Downloads", "download-outline"),
            entry("Bookmarks", "star"),
            entry("Recent tabs", "devices"),
            entry("Share…", "share-variant", lambda: self.share(address)),
            entry("Find in page", "file-find-outline"),
            entry("Desktop site", "monitor"),
            settings,
            entry("Help & feedback", "help-circle-outline"),
        ]
        self.show(MainMenu(icons, [*new_tabs, *entries]))

    def _edit(self) -> None:
        """The address gives way to an empty field."""
        self._typed.text = ""
        self.focus(self._typed)

    def _new_tab(self, address: str = "") -> None:
        self._tabs.append(address)
        self._current = len(self._tabs) - 1
        self._visit(address)

    def _switch_to(self, index: int) -> None:
        self._shows_tabs = False
        if index != self._current:
            self._current = index
            self._visit(self._tabs[index])

    def _close_tab(self, index: int) -> None:
        del self._tabs[index]
        was_current = index == self._current
        self._current = max(self._current - (index <= self._current), 0)
        if was_current:
            self._load(self._tabs[self._current] if self._tabs else "")

    def _close_all(self) -> None:
        self._tabs.clear()
        self.page.close()

    def _visit(self, address: str) -> None:
        self.focus(None)
        self._shows_tabs = False
        self._tabs[self._current] = "" if WEB_ADDRESS.fullmatch(address) else address.strip()
        self._load(self._tabs[self._current])

    def _load(self, address: str) -> None:
        if (path := path_in(address)) is None:
            self.page.close()
        else:
            self.app.show_file(path)


def _address_in(intent: Intent) -> str:
    return str(intent.extras.get(EXTRA_ORIGINATING_URI, intent.data or ""))
