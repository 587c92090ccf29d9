"""The two dialogs that ask for a folder: the albums first, and behind them any folder."""

import functools
import posixpath
from collections.abc import Callable, Sequence

from aw_pipeline.simulator.apps.file_actions import STORAGE, changing_files, new_path, readable_size
from aw_pipeline.simulator.apps.gallery import tiles
from aw_pipeline.simulator.apps.gallery.library import Library, title_of
from aw_pipeline.simulator.apps.simple_tools import (
    SearchBar,
    SimpleDialog,
    add_button,
    form_field,
    placeholder,
    rule,
)
from aw_pipeline.simulator.system.files import FileInfo
from aw_pipeline.simulator.system.files_layout import is_within
from aw_pipeline.simulator.ui import (
    Action,
    Activity,
    Aligned,
    App,
    Column,
    Icon,
    ListView,
    Row,
    SideScrollView,
    Stack,
    Text,
    TextValue,
    Widget,
    px,
)

OnPick = Callable[[str], object]

SAME_FOLDER = "Source and destination cannot be the same"
_BODY_HEIGHT = px(1457)


def readable_path(path: str) -> str:
    return "Internal" + path.removeprefix(STORAGE)


def count_of(items: int) -> str:
    return "1 item" if items == 1 else f"{items} items"


def ask_for_new_folder(screen: Activity[App], parent: str, on_created: OnPick) -> None:
    name = TextValue()

    def create() -> None:
        with changing_files(screen):
            path = new_path(screen.system, parent, name.text)
            screen.system.files.mkdir(path)
            dialog.dismiss()
            on_created(path)

    dialog = SimpleDialog(
        lambda: [
            form_field(f"{readable_path(parent)}/", "Folder", "folder_path"),
            form_field(name, "Title", "folder_name"),
        ],
        [Action("Cancel"), Action("OK", create, keeps_open=True)],
        "Create new folder",
    )
    dialog.focus(name)
    screen.show(dialog)


class AlbumPicker(SimpleDialog):
    """Lists only folders that hold media. Its OK picks nothing."""

    def __init__(
        self, screen: Activity[App], library: Library, source: str, on_pick: OnPick
    ) -> None:
        other = Action("Other folder", self._browse)
        super().__init__(self._rows, [other, Action("Cancel"), Action("OK")], "Select destination")
        self._screen, self._library, self._source, self._on_pick = screen, library, source, on_pick
        self._search = SearchBar(screen, "Search folders", described=True, window=self)
        self._shows_hidden = library.shows_hidden

    def on_back(self) -> None:
        if self._search.is_open:
            self._search.close()
        else:
            self.dismiss()

    def _rows(self) -> list[Widget]:
        cells = []
        for album, media in self._library.albums(hidden=self._shows_hidden).items():
            if album[0] == "/" and self._search.text.casefold() in title_of(album).casefold():
                cells.append(tiles.folder_tile(self._library, album, media, 449))
                cells[-1].on_click = functools.partial(self._pick, album)
        grid = ListView(tiles.tile_rows(cells, 2), key="grid", cls="GridView")
        grid.id = "directories_grid"
        nothing = placeholder("No items found.", "directories_empty_placeholder")
        show = functools.partial(setattr, self, "_shows_hidden", True)
        eye = Aligned(add_button("directories_show_hidden", show, icon="eye"), "end", "end")
        content = Column([Widget(height=5), self._search.build(), grid if cells else nothing])
        return [Stack([content, None if self._shows_hidden else eye], height=_BODY_HEIGHT)]

    def _pick(self, folder: str) -> None:
        if folder == self._source:
            self._screen.toast(SAME_FOLDER)
        else:
            self.dismiss()
            self._on_pick(folder)

    def _browse(self) -> None:
        self._screen.show(FolderPicker(self._screen, self._source, self._on_pick))


class FolderPicker(SimpleDialog):
    """Back goes up one folder."""

    def __init__(self, screen: Activity[App], start: str, on_pick: OnPick) -> None:
        buttons = [Action("Cancel"), Action("OK", lambda: on_pick(self._folder))]
        super().__init__(self._rows, buttons, "Select a folder")
        self._screen, self._files, self._on_pick = screen, screen.system.files, on_pick
        self._folder = start if is_within(start, STORAGE) else STORAGE
        self._shows_hidden = False

    def on_back(self) -> None:
        if self._folder == STORAGE:
            self.dismiss()
        else:
            self._folder = posixpath.dirname(self._folder)

    def _rows(self) -> list[Widget]:
        rows = [*map(self._row, self._entries(self._folder))]
        listing = ListView(rows, key=self._folder, id="filepicker_list")
        show = functools.partial(setattr, self, "_shows_hidden", True)
        eye = add_button("filepicker_fab_show_hidden", show, icon="eye")
        eye.margin = (16, 4)
        create = functools.partial(ask_for_new_folder, self._screen, self._folder, self._on_created)
        buttons = [None if self._shows_hidden else eye, add_button("filepicker_fab", create)]
        layers = [
            Column([self._breadcrumbs(), rule(), listing]),
            Column(buttons, align="end", justify="end"),
        ]
        return [Stack(layers, height=_BODY_HEIGHT)]

    def _entries(self, folder: str) -> Sequence[FileInfo]:
        entries = self._files.entries(folder) if self._files.is_dir(folder) else []
        shown = [entry for entry in entries if self._shows_hidden or entry.name[0] != "."]
        return sorted(shown, key=lambda entry: (not entry.is_dir, entry.name.casefold()))

    def _breadcrumbs(self) -> Widget:
        crumbs: list[Widget] = []
        path = STORAGE
        for name in readable_path(self._folder).split("/"):
            path = f"{path}/{name}" if crumbs else STORAGE
            crumbs.append(
                Text(
                    f"> {name}" if path != STORAGE else name,
                    size=14,
                    color="muted" if path == self._folder else "text",
                    height=46,
                    padding=(8 if path == STORAGE else 4, 0),
                    radius=4,
                    border="muted" if path == STORAGE else None,
                    id="breadcrumb_text",
                    on_click=functools.partial(setattr, self, "_folder", path),
                )
            )
        trail = SideScrollView(Row(crumbs, padding=(19, 0)), id="filepicker_breadcrumbs")
        trail.height, trail.margin = 58, (0, 6, 0, 0)
        return trail

    def _row(self, entry: FileInfo) -> Widget:
        details = readable_size(entry.size)
        if entry.is_dir:
            details = count_of(len(self._entries(entry.path)))
        texts = [
            Text(entry.name, lines=1, id="list_item_name"),
            Text(details, size=14, color="muted", id="list_item_details"),
        ]
        icon = Icon("folder" if entry.is_dir else "file", size=38, color="#3f5866", width=48)
        return Row(
            [icon, Column(texts, flex=1, gap=2)],
            gap=6,
            height=px(152),
            padding=(12, 0),
            cls="RelativeLayout",
            id="list_item_holder",
            on_click=functools.partial(
                setattr, self, "_folder", entry.path if entry.is_dir else self._folder
            ),
        )

    def _on_created(self, path: str) -> None:
        self.dismiss()
        self._on_pick(path)
