"""The app drawer and its search."""

import functools
import re

from aw_pipeline.simulator.apps.launcher.icons import (
    GMAIL,
    GOOGLE,
    PHOTOS,
    YOUTUBE,
    app_shortcut,
    launchable,
    open_app,
)
from aw_pipeline.simulator.ui import (
    SYSTEM_THEME,
    Activity,
    App,
    Icon,
    IconButton,
    ListView,
    Pager,
    Placed,
    Rect,
    Stack,
    Text,
    TextField,
    TextValue,
    Theme,
    Widget,
    px,
)

_PREDICTED = (GMAIL, YOUTUBE, PHOTOS, "com.google.android.deskclock")
_EDGES = (57, 298, 540, 781, 1023)
_LIST = Rect(0, 233, 1080, 2400)
_SEARCH_BAR_BOTTOM = 328
_WORD_START = re.compile(r"\b\w|(?<=[a-z])[A-Z]")


class AppDrawer(Activity[App]):
    edge_to_edge = True

    def __init__(self, app: App, *, searching: bool = False) -> None:
        super().__init__(app)
        self._query = TextValue()
        self._scrolled = 0
        if searching:
            self.focus(self._query)

    @property
    def theme(self) -> Theme:
        return SYSTEM_THEME

    def build(self) -> Widget:
        apps = launchable(self.app)
        predicted = [apps[name] for name in _PREDICTED if name in apps]
        top = Widget(height=px(_SEARCH_BAR_BOTTOM - _LIST.top))
        if self._is_searching:
            rows = [top, *self._results(list(apps.values()), predicted)]
            body = ListView(rows, key=f"for {self._query.text}", id="search_results_list_view")
        else:
            rows = [top, *self._all_apps(list(apps.values()), predicted)]
            body = ListView(rows, end_space=24, on_scroll=self._on_scroll, id="apps_list_view")
        body.at = _LIST
        self._scrolled = self.view.scroll_offsets.get("", 0)
        page = Stack([body, self._search_bar()])
        return Pager(page, self._on_scroll, axis="upright", in_tree=False)

    def on_back(self) -> None:
        if self._is_searching:
            self._query = TextValue()
            self.focus(None)
        else:
            self.finish()

    @property
    def _is_searching(self) -> bool:
        return self.view.focus is self._query

    def _on_scroll(self, down: int) -> None:
        """A pull at the top of the list closes the drawer."""
        if down < 0 and self._scrolled <= 0:
            self.finish()

    def _all_apps(self, apps: list[type[App]], predicted: list[type[App]]) -> list[Widget]:
        heading = Text("All apps", size=14, color="#8b8e91", align="center", in_tree=False)
        heading.height = px(114)
        rows = [self._icons(apps[n : n + 4], 315, 124, "icon") for n in range(0, len(apps), 4)]
        return [self._icons(predicted, 283, 108, "icon"), heading, *rows]

    def _results(self, apps: list[type[App]], predicted: list[type[App]]) -> list[Widget]:
        query = self._query.text
        found = [app for app in apps if _matches(query, app.label)] if query else predicted
        icons = [self._icons(found[:4], 283, 108, ""), Widget(height=16)] if found else []
        return [*icons, *(self._suggestion(f"{query}{number}") for number in range(10))]

    def _icons(self, apps: list[type[App]], height: int, center: int, id: str) -> Widget:
        cells = [
            app_shortcut(self, app, center, at=(_EDGES[n], 0, _EDGES[n + 1], height), id=id)
            for n, app in enumerate(apps)
        ]
        return Placed((0, 0, 1080, height), cells)

    def _suggestion(self, text: str) -> Widget:
        """An emulator's web suggestions are the query with a digit after it."""
        title = Text(text, lines=1, description="Search null", id="title")
        title.at = (225, 45, 225 + max(title.measure(770)[0], 35), 102)
        return Placed(
            (0, 0, 1080, 147),
            [
                Widget(at=(57, 0, 1023, 143), radius=4, background="#f8f9fd"),
                Icon("magnify", size=20, color="text", at=(99, 34, 178, 113)),
                title,
            ],
            on_click=functools.partial(open_app, self, GOOGLE),
        )

    def _search_bar(self) -> Widget:
        has_button = bool(self._query.text) or not self._is_searching
        field = TextField(
            self._query,
            "Search apps, web and more",
            style="plain",
            size=20,
            inset=0,
            hint_color="text",
            action="Search",
            at=(214, 156, 886 if has_button else 1023, 301),
            id="input",
        )
        logo = Icon("alpha-g", size=44, color="#4285f4", at=(67, 165, 193, 291), id="g_icon")
        logo.description, logo.on_click = "Google app", functools.partial(open_app, self, GOOGLE)
        button = IconButton("dots-vertical", description="Preferences", id="menu_btn")
        button.node_clickable = True
        if self._is_searching:
            button = IconButton("close", description="Clear search box", id="clear_btn")
            button.on_click = self._clear
        button.at = (886, 160, 1023, 297)
        cover = Widget(at=(0, 0, 1080, _SEARCH_BAR_BOTTOM), background="background")
        return Stack([cover, logo, field, button if has_button else None])

    def _clear(self) -> None:
        self._query = TextValue()
        self.focus(self._query)


def _matches(query: str, label: str) -> bool:
    """The query must begin one of the label's words: "tracks" finds OpenTracks, "racks" nothing."""
    wanted = query.strip().casefold()
    starts = (start.start() for start in _WORD_START.finditer(label))
    return any(label[start:].casefold().startswith(wanted) for start in starts)
