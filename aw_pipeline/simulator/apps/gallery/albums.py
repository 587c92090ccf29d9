"""The screens that list files: one album, and the search across all of them."""

import functools
import posixpath
from collections.abc import Callable

from aw_pipeline.simulator.apps.gallery import tiles
from aw_pipeline.simulator.apps.gallery.destinations import readable_path
from aw_pipeline.simulator.apps.gallery.grid_screen import GridScreen
from aw_pipeline.simulator.apps.gallery.library import (
    ACTIVITIES,
    ALL,
    RECYCLE_BIN,
    Library,
    kind_of,
    title_of,
)
from aw_pipeline.simulator.apps.gallery.operations import Operations, turns
from aw_pipeline.simulator.apps.gallery.options import UNGROUPED
from aw_pipeline.simulator.apps.gallery.viewer import Viewer
from aw_pipeline.simulator.apps.simple_tools import AboutScreen, confirmation
from aw_pipeline.simulator.system.files import FileInfo
from aw_pipeline.simulator.ui import Action, Activity, App, Text, Widget, px


class Album(GridScreen):
    """With `on_folder_view`, it stands in for the first screen, which that function makes."""

    class_name = f"{ACTIVITIES}.MediaActivity"

    def __init__(
        self,
        library: Library,
        album: str,
        on_folder_view: Callable[[], Activity[App]] | None = None,
    ) -> None:
        hint = "Search files" if album == ALL else f"Search in {title_of(album)}"
        super().__init__(library, "media", hint)
        self._album, self._on_folder_view = album, on_folder_view

    def build(self) -> Widget:
        wanted = self.search.text.casefold()
        media = [one for one in self.library.media(self._album) if wanted in one.name.casefold()]
        media.sort(key=lambda entry: not entry.name.casefold().startswith(wanted))
        groups: dict[str, list[Widget]] = {}
        for entry in media:
            tile = tiles.medium_tile(
                self.library, entry, self.tile_side, entry.path in self.selected
            )
            tile = self.selectable(tile, entry.path, functools.partial(self._view, entry.path))
            groups.setdefault(self._group_of(entry), []).append(tile)
        rows = []
        for heading, cells in groups.items():
            rows += [_section(heading)] if heading else []
            rows += tiles.tile_rows(cells, self.options.columns)
        return self.page([entry.path for entry in media], rows)

    def bar(self) -> Widget:
        options, album = self.options, self._album
        menu = [options.filter(), options.view_type(), options.hidden(), *self._bin_entries()]
        menu += [Action("Open camera", options.camera().on_click)] if album == ALL else []
        menu += [options.group(album), Action("Set as default folder")]
        menu += [options.new_folder(album)] if album.startswith("/") else []
        menu += [*options.column_count(), Action("Slideshow"), options.settings()]
        if not self._on_folder_view:
            return self.search.build(self.names(), options.sort(), menu=menu, on_back=self.finish)
        folders = Action("Switch to folder view", self._show_folders, "folder", id="folder_view")
        about = Action("About", lambda: self.open(AboutScreen(self.app)))
        menu = [Action("Sort by", options.sort().on_click), *menu, about]
        return self.search.build(self.names(), folders, menu=menu)

    def names(self) -> Action:
        shown = self.app.preferences.get("display_file_names", False)
        toggle = functools.partial(self.app.preferences.put, "display_file_names", not shown)
        return Action("Toggle filename visibility", toggle, "subtitles", id="toggle_filename")

    def selection_actions(self) -> tuple[list[Action], list[Action]]:
        chosen, favorites = self.selected, self.library.favorites
        files = Operations(self, self.library, chosen, self.end_selection)
        starred = all(path in favorites for path in chosen)

        def star() -> None:
            favorites.set(chosen, not starred)
            self.end_selection()

        buttons = [
            Action("Delete", files.ask_to_delete, "delete", id="cab_delete"),
            Action("Share", files.share, "share-variant", id="cab_share"),
        ]
        last = Action("Remove from favorites" if starred else "Add to favorites", star)
        return buttons, [
            Action("Rotate", submenu=turns(files.rotate)),
            Action("Properties", files.show_properties),
            *files.file_entries(),
            Action("Resize"),
            *([Action("Edit")] if len(chosen) == 1 else []),
            Action("Restore selected files", files.restore) if files.in_bin else last,
            Action("Fix Date Taken value", self.end_selection),
        ]

    def _bin_entries(self) -> list[Action]:
        if self._album != RECYCLE_BIN:
            open_bin = functools.partial(self.open, Album(self.library, RECYCLE_BIN))
            return [Action("Open the Recycle Bin", open_bin)]
        paths = [entry.path for entry in self.library.media(RECYCLE_BIN)]

        def empty() -> None:
            self.system.files.remove(self.library.bin, recursive=True, missing_ok=True)
            self.finish()

        def restore() -> None:
            if paths:
                Operations(self, self.library, paths, lambda _: self.finish()).restore()

        question = "Empty the Recycle Bin? Its files will be lost for good."
        return [
            Action("Empty the Recycle Bin", lambda: self.show(confirmation(question, empty))),
            Action("Restore all files", restore),
        ]

    def _group_of(self, entry: FileInfo) -> str:
        grouping, clock = self.options.grouping(self._album), self.system.clock
        day = clock.local(entry.mtime)
        recent = {0: "Today", 1: "Yesterday"}.get((clock.now().date() - day.date()).days)
        if grouping.endswith("(daily)"):
            return recent or f"{day:%d.%m.%Y}"
        return {
            UNGROUPED: "",
            "File type": kind_of(entry.path) or "",
            "Extension": posixpath.splitext(entry.name)[1][1:].upper(),
            "Folder": readable_path(posixpath.dirname(entry.path)),
        }.get(grouping, f"{day:%B %Y}")

    def _view(self, path: str) -> None:
        self.open(Viewer(self.library, self._album, path))

    def _show_folders(self) -> None:
        if self._on_folder_view:
            self.app.preferences.put("show_all", False)
            self.open(self._on_folder_view())
            self.finish()


class FileSearch(Album):
    class_name = f"{ACTIVITIES}.SearchActivity"

    def __init__(self, library: Library) -> None:
        super().__init__(library, ALL)
        self.focus(self.search.query)

    def bar(self) -> Widget:
        return self.search.build(self.names(), on_back=self.finish)


def _section(heading: str) -> Widget:
    def ignore() -> None:
        pass

    title = Text(heading, size=16, height=px(141), padding=(16, 0), id="thumbnail_section")
    title.on_click = title.on_long_click = ignore
    return title
