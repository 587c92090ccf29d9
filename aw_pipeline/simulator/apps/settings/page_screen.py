"""Shows one page of Settings under its large title."""

import functools

from aw_pipeline.simulator.apps.settings.collapsing_list import SCROLLED, CollapsingList
from aw_pipeline.simulator.apps.settings.rows import Page
from aw_pipeline.simulator.ui import (
    APP_AREA,
    SCREEN,
    Activity,
    App,
    IconButton,
    Stack,
    Text,
    Widget,
)

_BAR_BOTTOM, _LIST_TOP, _SECOND_TITLE_LINE = 275, 598, 113
_TITLE_WIDTH = 954


class PageScreen(Activity[App]):
    class_name = "com.android.settings.SubSettings"
    edge_to_edge = True

    def __init__(self, app: App, page: Page, reveal: str = "") -> None:
        """`reveal` is the title of a row that a search has found."""
        super().__init__(app)
        self._page = page
        lines = self._large_title().measure(_TITLE_WIDTH)[1]
        self._list_top = _LIST_TOP + (_SECOND_TITLE_LINE if lines > 200 else 0)
        if reveal:
            self._scroll_to(reveal)

    def open_page(self, page: Page) -> None:
        self.open(PageScreen(self.app, page))

    def build(self) -> Widget:
        rows = [entry.build(self) for entry in self._page.entries(self.app) if entry]
        fold = self._list_top - _BAR_BOTTOM
        page = CollapsingList(self._header, rows, self._list_top, fold, "recycler_view")
        page.at, page.id = APP_AREA._replace(top=0), "content_parent"
        return Stack([page])

    def _scroll_to(self, title: str) -> None:
        """Folds the header, and scrolls no further than it takes to show the row."""
        bottom = _BAR_BOTTOM
        for entry in filter(None, self._page.entries(self.app)):
            bottom += entry.build(self).measure(SCREEN.width)[1]
            if getattr(entry, "title", "") == title:
                break
        hidden = max(bottom - APP_AREA.bottom, 0)
        self.view.scroll_offsets[SCROLLED] = self._list_top - _BAR_BOTTOM + hidden

    def _large_title(self) -> Text:
        return Text(self._page.title, size=36, lines=2, valign="end", in_tree=False)

    def _header(self, folded: int) -> Widget:
        bottom = self._list_top - folded
        if bottom < self._list_top - 100:
            title = Text(self._page.title, size=20, lines=1, at=(189, 128, 933, 275), in_tree=False)
        else:
            title = self._large_title()
            title.at = (63, 250 - folded, 63 + _TITLE_WIDTH, bottom - 54)
        button = functools.partial(IconButton, color="text")
        up = button("arrow-left", at=(0, 128, 147, 275), description="Navigate up")
        up.on_click = self.finish
        parts: list[Widget] = [title, up]
        if action := self._page.action:
            parts.append(button(action.icon or "", at=(954, 138, 1080, 264)))
            parts[-1].description, parts[-1].node_clickable = action.label, True
        toolbar = Stack(parts, description=self._page.title, id="collapsing_toolbar")
        toolbar.at = (0, 0, SCREEN.width, bottom)
        return Stack([toolbar])
