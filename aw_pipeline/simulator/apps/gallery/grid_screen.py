"""What the screens of thumbnails share: a search bar that scrolls away, and a selection."""

import abc
import functools
from collections.abc import Sequence

from aw_pipeline.simulator.apps.gallery.library import Library
from aw_pipeline.simulator.apps.gallery.options import Options
from aw_pipeline.simulator.apps.simple_tools import SearchBar, cover, placeholder, selection_bar
from aw_pipeline.simulator.ui import (
    SCREEN,
    Action,
    Activity,
    App,
    Callback,
    Column,
    ListView,
    Pager,
    Stack,
    Widget,
)


class GridScreen(Activity[App]):
    def __init__(self, library: Library, of: str, hint: str) -> None:
        super().__init__(library.app)
        self.library, self.options = library, Options(self, library, of)
        self.search = SearchBar(self, hint, described=True)
        self.selected: list[str] = []
        self._id = "directories" if of == "folders" else "media"
        self._is_bar_hidden = False

    @abc.abstractmethod
    def bar(self) -> Widget: ...

    @abc.abstractmethod
    def selection_actions(self) -> tuple[list[Action], list[Action]]:
        """The buttons and the menu."""

    @property
    def tile_side(self) -> int | None:
        return None if self.options.is_list else SCREEN.width // self.options.columns

    def on_back(self) -> None:
        if self.selected:
            self.end_selection()
        elif self.search.is_open:
            self.search.close()
        else:
            self.finish()

    def end_selection(self, renamed: str | None = None) -> None:
        self.selected = []

    def selectable(self, tile: Widget, key: str, on_open: Callback) -> Widget:
        toggle = functools.partial(self._toggle, key)
        tile.on_click, tile.on_long_click = toggle if self.selected else on_open, toggle
        return tile

    def page(
        self, keys: Sequence[str], rows: Sequence[Widget], above: Widget | None = None
    ) -> Widget:
        """`keys` are those of all that can be selected."""
        self.selected = [key for key in self.selected if key in keys]
        top = None if self._is_bar_hidden and not self.selected else self.bar()
        if self.selected:
            select_all = functools.partial(setattr, self, "selected", [*keys])
            buttons, menu = self.selection_actions()
            counter = selection_bar(
                self,
                len(self.selected),
                len(keys),
                *buttons,
                menu=[*menu, Action("Select all", select_all)],
                on_close=self.end_selection,
                on_select_all=select_all,
            )
            top = Stack([top, cover(counter)])
        grid = ListView(rows, key=self.search.text, cls="GridView", on_scroll=self._on_scroll)
        grid.id = f"{self._id}_grid"
        return Pager(
            Column([top, above, grid if rows else self._nothing()]),
            self._on_scroll,
            axis="upright",
            cls="ScrollView",
            id=f"{self._id}_coordinator",
        )

    def _nothing(self) -> Widget:
        id = "media_empty_text_placeholder"
        id = id if self._id == "media" else "directories_empty_placeholder"
        if self.search.text:
            return placeholder("No items found.", id)
        link = placeholder("Change filters", f"{id}_2", self.options.filter().on_click)
        return Column([placeholder("No media files match the filters.", id), link])

    def _toggle(self, key: str) -> None:
        others = [other for other in self.selected if other != key]
        self.selected = others if key in self.selected else [*others, key]

    def _on_scroll(self, down: int) -> None:
        self._is_bar_hidden = down > 0 and not self.search.is_open
