"""Markor's file browser."""

import functools
import posixpath
from collections.abc import Callable

from aw_pipeline.simulator.apps.file_actions import (
    STORAGE,
    Selection,
    changing_files,
    new_path,
    open_elsewhere,
    visible_entries,
)
from aw_pipeline.simulator.apps.markor.editor import Editor
from aw_pipeline.simulator.system.files import FileInfo
from aw_pipeline.simulator.system.media import mime_type_of
from aw_pipeline.simulator.ui import (
    Action,
    Activity,
    App,
    Dialog,
    ListView,
    Menu,
    Row,
    Text,
    TextField,
    TextValue,
    Widget,
    app_bar,
    bottom_navigation,
    fab,
    list_item,
    scaffold,
    text_dialog,
)

NOTEBOOK = f"{STORAGE}/Documents/Markor"

_FILE_TYPES = {"Markdown": ".md", "Plain Text": ".txt", "todo.txt": ".todo.txt", "None": ""}
_ORDERS: dict[str, Callable[[FileInfo], float]] = {
    "Name": lambda entry: 0,
    "Date": lambda entry: -entry.mtime,
    "Size": lambda entry: -entry.size,
}


class Browser(Activity[App]):
    def __init__(self, app: App) -> None:
        super().__init__(app)
        self._folder = NOTEBOOK
        self._query = ""
        self._selection = Selection(self)

    def build(self) -> Widget:
        entries = self._entries()
        rows = [self._row(entry) for entry in entries]
        if self._folder != STORAGE and not self._query:
            parent = posixpath.dirname(self._folder)
            rows.insert(
                0, list_item("..", parent, leading="folder", on_click=lambda: self._go_to(parent))
            )
        if not entries:
            rows.append(Text("Nothing here", color="muted", align="center", padding=48))
        tabs = [
            Action("Files", lambda: self._go_to(NOTEBOOK), "folder"),
            Action(
                "To-Do",
                lambda: self.open(Editor(self.app, f"{NOTEBOOK}/todo.txt")),
                "checkbox-marked-outline",
            ),
            Action(
                "QuickNote",
                lambda: self.open(Editor(self.app, f"{NOTEBOOK}/QuickNote.md")),
                "lightning-bolt",
            ),
        ]
        return scaffold(
            self._selection_bar(entries) if self._selection.paths else self._bar(),
            ListView(rows, key=f"{self._folder}?{self._query}", end_space=88),
            fab=fab("Create a new file or folder", self._ask_to_create),
            bottom=bottom_navigation(tabs, 0),
        )

    def on_back(self) -> None:
        if self._selection.paths or self._query:
            self._go_to(self._folder)
        elif self._folder.startswith(f"{NOTEBOOK}/"):
            self._go_to(posixpath.dirname(self._folder))
        else:
            self.finish()

    def _go_to(self, folder: str, query: str = "") -> None:
        self._folder, self._query = folder, query.strip()
        self._selection.clear()

    def _entries(self) -> list[FileInfo]:
        entries = visible_entries(self.system, self._folder)
        if self._query and entries:
            below = self.system.files.walk(self._folder)
            entries = [entry for entry in below if self._query.casefold() in entry.name.casefold()]
        order = _ORDERS.get(self.app.preferences.get("sort_by", "Name"), _ORDERS["Name"])
        return sorted(entries, key=lambda entry: (not entry.is_dir, order(entry)))

    def _row(self, entry: FileInfo) -> Widget:
        icon = "folder" if entry.is_dir else "file-outline"
        marked = entry.path in self._selection.paths
        row = list_item(
            entry.name,
            f"{self.system.clock.local(entry.mtime):%m/%d/%Y, %H:%M}",
            leading="check" if marked else icon,
        )
        return self._selection.attach(row, entry.path, lambda: self._open(entry))

    def _open(self, entry: FileInfo) -> None:
        if entry.is_dir:
            self._go_to(entry.path)
        elif mime_type_of(entry.path).startswith(("image/", "audio/", "video/")):
            open_elsewhere(self, entry.path)
        else:
            self.open(Editor(self.app, entry.path))

    def _bar(self) -> Widget:
        def ask_order() -> None:
            current = self.app.preferences.get("sort_by", "Name")
            choose = functools.partial(self.app.preferences.put, "sort_by")
            self.show(
                Menu(
                    [
                        Action(name, functools.partial(choose, name), checked=name == current)
                        for name in _ORDERS
                    ]
                )
            )

        def ask_query() -> None:
            self.show(
                text_dialog("Search", lambda query: self._go_to(self._folder, query), hint="Search")
            )

        title = "Internal storage" if self._folder == STORAGE else posixpath.basename(self._folder)
        return app_bar(
            self,
            f"Search: {self._query}" if self._query else title,
            Action("Sort by", ask_order, "sort"),
            Action("Search", ask_query, "magnify"),
            navigation="up" if self._query else None,
        )

    def _selection_bar(self, entries: list[FileInfo]) -> Widget:
        selection = self._selection
        rename = [Action("Rename", selection.ask_to_rename, "rename-box")]
        return selection.bar(
            *(rename if len(selection.paths) == 1 else []),
            Action("Delete", lambda: selection.ask_to_delete("Confirm Delete"), "delete"),
            menu=[
                Action("Select all", lambda: selection.select([entry.path for entry in entries])),
                Action("Move", lambda: selection.ask_to_transfer(self._folder, move=True)),
                Action("Copy", lambda: selection.ask_to_transfer(self._folder, move=False)),
            ],
        )

    def _ask_to_create(self) -> None:
        name, extension = TextValue(), TextValue(".md")
        types = [
            Action(label, functools.partial(setattr, extension, "text", ending))
            for label, ending in _FILE_TYPES.items()
        ]

        def form() -> list[Widget]:
            kind = next(
                (label for label, ending in _FILE_TYPES.items() if ending == extension.text),
                "Custom",
            )
            fields = [
                TextField(name, "my_note", style="underlined", flex=1, id="new_file_dialog__name"),
                TextField(
                    extension, "Extension", style="underlined", width=88, id="new_file_dialog__ext"
                ),
            ]
            return [
                Text("Name", size=13, color="muted"),
                Row(fields, gap=8),
                list_item("Type", trailing=kind, on_click=lambda: self.show(Menu(types))),
            ]

        def create_folder() -> None:
            with changing_files(self):
                self.system.files.mkdir(new_path(self.system, self._folder, name.text))

        def create_file() -> None:
            with changing_files(self):
                file_name = (name.text.strip() or "my_note") + extension.text.strip()
                path = new_path(self.system, self._folder, file_name)
                self.system.files.write_text(path, "", parents=True)
                self.open(Editor(self.app, path))

        dialog = Dialog(
            "", form, [Action("FOLDER", create_folder), Action("CANCEL"), Action("OK", create_file)]
        )
        dialog.focus(name)
        self.show(dialog)
