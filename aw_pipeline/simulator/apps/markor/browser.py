"""Markor's file browser, in which a long press starts a selection."""

import functools
import posixpath
from collections.abc import Callable

from aw_pipeline.simulator.apps.file_actions import (
    STORAGE,
    changing_files,
    new_path,
    open_elsewhere,
)
from aw_pipeline.simulator.apps.markor import file_dialogs, look
from aw_pipeline.simulator.apps.markor.editor import Editor
from aw_pipeline.simulator.apps.markor.file_list import FileList, Item, parent_item
from aw_pipeline.simulator.apps.markor.look import NOTEBOOK
from aw_pipeline.simulator.apps.markor.search import FileSearchDialog
from aw_pipeline.simulator.system.files import FileInfo
from aw_pipeline.simulator.system.media import mime_type_of
from aw_pipeline.simulator.ui import Action, Activity, App, Stack, Text, Widget
from aw_pipeline.simulator.ui.text_value import MAX_LENGTH

# As in the real app, each order is that of a text, and ascending: the newest file is the last.
_ORDERS: dict[str, Callable[[FileInfo], object]] = {
    "Name": lambda entry: "",
    "Date": lambda entry: int(entry.mtime * 1000),
    "Size": lambda entry: entry.size,
    "MIME type": lambda entry: mime_type_of(entry.path),
}
_FOLDER_FIRST, _REVERSE, _DOTFILES = "Folder first", "Reverse order", ".dotfiles"
_SWITCHES = {_FOLDER_FIRST: True, _REVERSE: False, _DOTFILES: True}
_IDLE_PLACES = (
    "Recently viewed documents",
    "Popular documents",
    "Favourites",
)


class Browser:
    def __init__(self, screen: Activity[App]) -> None:
        self._screen, self._files = screen, screen.system.files
        self._preferences = screen.app.preferences
        self._folder = NOTEBOOK
        self._selection: list[str] = []
        self._list = FileList()
        self._queries: list[str] = []

    def bar(self, settings: Action) -> Widget:
        if self._selection:
            return look.bar(self._screen, "", *self._selection_actions())
        title = "Markor" if self._folder == NOTEBOOK else f"> {posixpath.basename(self._folder)}"
        places = [
            *(Action(f"AppData ({kind})", icon="folder") for kind in ("private", "public")),
            Action("Internal storage", lambda: self._go_to(STORAGE), "folder"),
            *(Action(place, icon="folder") for place in _IDLE_PLACES),
            Action("Notebook", lambda: self._go_to(NOTEBOOK), "home"),
        ]
        actions = [
            Action("Go to", icon="folder", id="action_go_to", submenu=places),
            Action("Sort by", icon="sort-variant", id="action_sort", submenu=self._sort_menu()),
            Action("Search", self._search, "magnify", id="action_search"),
        ]
        menu = [Action("Import from device", icon="download"), settings]
        return look.bar(self._screen, title, actions, menu)

    def body(self) -> Widget:
        entries = self._entries_of(self._folder)
        items = [self._item(entry) for entry in entries]
        if self._folder != STORAGE:
            up = functools.partial(self._go_to, posixpath.dirname(self._folder))
            items.insert(0, parent_item(self._folder, up))
        hint = Text(look.DRAWN_SHRUG, size=48, color="muted", align="center", id="empty_hint")
        hint.at, hint.node_text = (0, 1056, 1080, 1408), look.SHRUG
        return Stack([None if entries else hint, self._list.view(self._folder, items)])

    def unselect(self) -> None:
        self._selection.clear()

    def go_up(self) -> bool:
        """False in the notebook, and at the top."""
        if self._folder in (NOTEBOOK, STORAGE):
            return False
        self._go_to(posixpath.dirname(self._folder))
        return True

    def ask_to_create(self) -> None:
        def open_note(path: str, keyboard: bool) -> None:
            self._screen.open(Editor(self._screen.app, path, keyboard=keyboard))

        self._selection.clear()
        self._screen.show(file_dialogs.NewFileDialog(self._screen, self._folder, open_note))

    def _go_to(self, folder: str) -> None:
        self._folder = NOTEBOOK if folder.casefold() == NOTEBOOK.casefold() else folder
        self._selection.clear()

    def _is_on(self, switch: str) -> bool:
        return self._preferences.get(switch, _SWITCHES[switch])

    def _entries_of(self, folder: str) -> list[FileInfo]:
        entries = self._files.entries(folder) if self._files.is_dir(folder) else []
        order = _ORDERS.get(self._preferences.get("sort_by", "Name"), _ORDERS["Name"])
        shown = [one for one in entries if self._is_on(_DOTFILES) or not one.name.startswith(".")]
        shown.sort(key=lambda one: f"{order(one)}{one.name.lower()}", reverse=self._is_on(_REVERSE))
        if self._is_on(_FOLDER_FIRST):
            shown.sort(key=lambda entry: not entry.is_dir)
        return shown

    def _item(self, entry: FileInfo) -> Item:
        path = f"{self._folder}/{entry.name}"

        def toggle() -> None:
            if path in self._selection:
                self._selection.remove(path)
            else:
                self._selection.append(path)

        kind = "Selected" if path in self._selection else "Folder" if entry.is_dir else "File"
        on_click = toggle if self._selection else lambda: self._open(entry)
        return Item(kind, entry.name, look.modified(self._screen.system, entry), on_click, toggle)

    def _open(self, entry: FileInfo) -> None:
        if entry.is_dir:
            self._go_to(entry.path)
        elif mime_type_of(entry.path).startswith(("image/", "audio/", "video/")):
            open_elsewhere(self._screen, entry.path)
        else:
            self._screen.open(Editor(self._screen.app, entry.path))

    def _search(self) -> None:
        self._screen.show(FileSearchDialog(self._screen, self._folder, self._queries, self._open))

    def _sort_menu(self) -> list[Action]:
        put, current = self._preferences.put, self._preferences.get("sort_by", "Name")
        orders = [
            Action(
                name, functools.partial(put, "sort_by", name), checked=name == current, radio=True
            )
            for name in _ORDERS
        ]
        return orders + [
            Action(
                name, functools.partial(put, name, not self._is_on(name)), checked=self._is_on(name)
            )
            for name in _SWITCHES
        ]

    def _selection_actions(self) -> tuple[list[Action], list[Action]]:
        """The bar's buttons, and its menu. This version of the app has no "Select all"."""
        screen, paths, done = self._screen, list(self._selection), self._selection.clear

        def rename() -> None:
            screen.show(file_dialogs.RenameDialog(screen, paths[0], done))

        def describe() -> None:
            screen.show(file_dialogs.info_dialog(screen, paths[0]))

        def delete() -> None:
            screen.show(file_dialogs.delete_dialog(screen, paths, done))

        def transfer(verb: str) -> None:
            act = functools.partial(self._transfer, paths, move=verb == "Move")
            screen.show(file_dialogs.FolderChooser(verb, self._folder, self._entries_of, act))

        for_one = [
            Action("Favourite", done, "star-outline", id="action_favourite"),
            Action("Rename", rename, "rename", id="action_rename_selected_item"),
            Action("Details", describe, "information", id="action_info_selected_item"),
        ]
        bin = Action("Delete", delete, "delete", id="action_delete_selected_items")
        is_one, only_files = len(paths) == 1, all(map(self._files.is_file, paths))
        offers = [
            (is_one and only_files, Action("Clipboard", self._copy_text, "content-copy")),
            (True, Action("Move", lambda: transfer("Move"), "file-move")),
            (True, Action("Copy", lambda: transfer("Copy"), "file-multiple")),
            (is_one, Action("Create shortcut", icon="widgets")),
            (only_files, Action("Share", done, "share-variant")),
        ]
        return [*(for_one if is_one else []), bin], [action for shown, action in offers if shown]

    def _copy_text(self) -> None:
        with changing_files(self._screen):
            self._screen.system.clipboard = self._files.read_text(self._selection.pop())[
                :MAX_LENGTH
            ]
            self._screen.toast("Clipboard")

    def _transfer(self, paths: list[str], folder: str, *, move: bool) -> None:
        self._selection.clear()
        with changing_files(self._screen):
            for path in paths:
                if f"{folder}/".startswith(f"{path}/"):
                    raise OSError(0, "A folder cannot go into itself")
                target = new_path(self._screen.system, folder, posixpath.basename(path))
                (self._files.rename if move else self._files.copy)(path, target)
