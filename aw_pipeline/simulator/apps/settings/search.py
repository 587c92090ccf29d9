"""The search across Settings. On Android it is another package's screen, in Settings' task."""

import functools
import re
from collections.abc import Iterator
from typing import NamedTuple

from aw_pipeline.simulator.apps.settings.installed_apps import ALL_APPS
from aw_pipeline.simulator.apps.settings.main_list import main_list
from aw_pipeline.simulator.apps.settings.other_pages import TIPS
from aw_pipeline.simulator.apps.settings.page_screen import PageScreen
from aw_pipeline.simulator.apps.settings.rows import TITLE, MainSwitch, Page, Preference
from aw_pipeline.simulator.ui import (
    Activity,
    App,
    Column,
    Icon,
    IconButton,
    ListView,
    Row,
    Stack,
    Text,
    TextField,
    TextValue,
    Widget,
    px,
)

_MAX_HISTORY = 5


class Result(NamedTuple):
    title: str
    breadcrumb: str
    page: Page


class Search(Activity[App]):
    window_package = "com.google.android.settings.intelligence"
    class_name = f"{window_package}.modules.search.SearchActivity"
    resizes_for_keyboard = False

    def __init__(self, app: App, history: list[Result]) -> None:
        super().__init__(app)
        self._history = history
        self._query = TextValue()
        self.focus(self._query)

    def build(self) -> Widget:
        query = self._query.text
        field = TextField(
            self._query,
            "Search settings",
            style="plain",
            size=20,
            action="Search",
            at=(126, 149, 933 if query else 1080, 275),
            id="open_search_view_edit_text",
        )
        clear = IconButton("close", at=(933, 149, 1080, 275), description="Clear text")
        clear.id, clear.on_click = "open_search_view_clear_button", self._clear
        rows = self._results(query) if query.strip() else self._recent_results()
        return Stack(
            [
                IconButton(
                    "arrow-left", at=(0, 138, 126, 285), description="Back", on_click=self.finish
                ),
                field,
                clear if query else None,
                Widget(at=(0, 296, 1080, 299), background="outline"),
                Stack(
                    [ListView(rows, key=query)],
                    at=(0, 299, 1080, 2400),
                    cls="ScrollView",
                    id="search_scrollview",
                    node_scrollable=bool(query or self._history),
                ),
            ]
        )

    @functools.cached_property
    def _index(self) -> list[Result]:
        found: dict[tuple[str, str], Result] = {}
        for page, _, _ in main_list(self.app):
            for result in [Result(page.title, "", page), *self._rows_under(page, page.title)]:
                found.setdefault((result.title, result.page.title), result)
        return list(found.values())

    def _rows_under(self, page: Page, breadcrumb: str) -> Iterator[Result]:
        for entry in page.entries(self.app):
            if isinstance(entry, Preference | MainSwitch) and entry.title not in ("", page.title):
                yield Result(entry.title, breadcrumb, page)
            if isinstance(entry, Preference) and entry.opens and page is not ALL_APPS:
                yield from self._rows_under(entry.opens, f"{breadcrumb} > {entry.opens.title}")

    def _results(self, query: str) -> list[Widget]:
        """Titles that have a word which starts with the query. The closest come first."""
        wanted = _folded(query)
        matches = [
            one for one in self._index if wanted and f" {wanted}" in f" {_folded(one.title)}"
        ]
        matches.sort(key=lambda one: (not _folded(one.title).startswith(wanted), len(one.title)))
        support = Row(
            [Text(f'Search Support for "{query}"', size=14, lines=1, id=TITLE)],
            padding=(24, 17),
            on_click=lambda: self.open(PageScreen(self.app, TIPS)),
        )
        return [*map(self._row, matches), support]

    def _recent_results(self) -> list[Widget]:
        if not self._history:
            hint = Text("Search settings", size=20, color="muted", align="center")
            return [Icon("magnify", size=48, height=px(189)), hint]
        heading = Text("RECENT SEARCH RESULTS", size=12, height=48, margin=(20, 0, 0, 0))
        heading.id = "recent_searches_title"
        clear = Row(
            [Text("Clear history", size=20, id="clear_history_title")],
            padding=(72, 0, 0, 16),
            on_click=self._history.clear,
        )
        return [heading, *map(self._row, self._history), clear]

    def _row(self, result: Result) -> Widget:
        texts = [
            Text(result.title, size=20, lines=1, height=px(75), id=TITLE),
            Text(result.breadcrumb, size=14, color="muted", min_height=px(55), id="breadcrumb")
            if result.breadcrumb
            else None,
        ]
        return Column(texts, padding=(24, 16), align="start", on_click=lambda: self._choose(result))

    def _choose(self, result: Result) -> None:
        others = [one for one in self._history if one[:2] != result[:2]]
        self._history[:] = [result, *others][:_MAX_HISTORY]
        self.open(PageScreen(self.app, result.page, result.title if result.breadcrumb else ""))

    def _clear(self) -> None:
        self._query = TextValue()
        self.focus(self._query)


def _folded(text: str) -> str:
    """Without hyphens of any kind, so that "wifi" finds Wi-Fi."""
    return " ".join(re.sub("[-‑]", "", text).casefold().split())
