"""The file manager: opening files, and what can be done with a selection."""

import functools
import io
import posixpath
import zipfile

from aw_pipeline.simulator.apps.documents import picker, places
from aw_pipeline.simulator.apps.documents.browser import Browser, toolbar
from aw_pipeline.simulator.apps.documents.items import Item, date_text, size_text
from aw_pipeline.simulator.apps.documents.places import Place
from aw_pipeline.simulator.apps.file_actions import changing_files, rename_file
from aw_pipeline.simulator.system.files import FileInfo
from aw_pipeline.simulator.system.files_layout import is_within
from aw_pipeline.simulator.system.intent import (
    ACTION_SEND,
    ACTION_VIEW,
    EXTRA_ORIGINATING_URI,
    Intent,
)
from aw_pipeline.simulator.system.media import mime_type_of
from aw_pipeline.simulator.ui import (
    Action,
    Activity,
    App,
    Column,
    Dialog,
    Row,
    Text,
    Widget,
    app_bar,
    text_dialog,
)

_PROGRESS = {"Copy": "Copying", "Move": "Moving", "Compress": "Compressing"}


class Manager(Browser):
    def __init__(self, app: App) -> None:
        roots = [places.RECENT, *places.LIBRARIES, places.DOWNLOADS, places.VOLUME, places.SD_CARD]
        super().__init__(app, roots, Place(places.DOWNLOADS))
        self._selected: dict[str, FileInfo] = {}

    def item(self, entry: FileInfo) -> Item:
        item = super().item(entry)
        item.on_select = functools.partial(self._toggle, entry)
        item.selected = entry.path in self._selected
        if self._selected:
            item.on_open = item.on_select
        return item

    def open_entry(self, entry: FileInfo) -> None:
        super().open_entry(entry)
        if not entry.is_dir and not self._start_on(entry, ACTION_VIEW):
            self.snackbar("Can\u2019t open file")

    def go_to(self, place: Place) -> None:
        super().go_to(place)
        self._selected = {}

    def menu(self) -> list[Action]:
        *shared, hidden_files = super().menu()
        is_there = self.system.files.is_dir(self.place.folder)
        return [
            Action("New window", lambda: self.open(Manager(self.app))),
            *shared,
            Action("Select all", self._select_all),
            Action("Get info", self._inspect_folder, enabled=is_there),
            hidden_files,
        ]

    def top_bar(self) -> Widget:
        if not self._selected:
            return super().top_bar()
        entries = list(self._selected.values())
        first, only_one = entries[0], len(entries) == 1
        share = functools.partial(self._start_on, first, ACTION_SEND)
        actions = [
            Action("Share", share, "share-variant-outline", id="action_menu_share"),
            Action("Delete", self._ask_to_delete, "delete-outline", id="action_menu_delete"),
        ]
        all_selected = len(entries) == len(self.entries())
        menu = [
            Action("Open with", lambda: self.open_entry(first), enabled=only_one),
            Action("Sort by...", self.ask_for_order),
            Action("Deselect all", self._take)
            if all_selected
            else Action("Select all", self._select_all),
            Action("Copy to…", lambda: self._ask_where("Copy")),
            Action("Move to…", lambda: self._ask_where("Move")),
            Action("Compress", lambda: self._ask_where("Compress")),
            Action("Rename", self._ask_to_rename, enabled=only_one),
            Action("Get info", lambda: self.open(Inspector(self.app, first)), enabled=only_one),
        ]
        # Files hides what does not apply, so the entries below it move up.
        has_folder = any(entry.is_dir for entry in entries)
        menu = [action for action in menu[has_folder:] if action.enabled]
        cancel = Action("Cancel", self._take, "close", id="action_mode_close_button")
        title = Text(f"{len(entries)} selected", size=18, id="action_bar_title")
        return toolbar(self, cancel, title, actions[has_folder:], menu)

    def on_back(self) -> None:
        if not self._take():
            super().on_back()

    def _start_on(self, file: FileInfo, action: str) -> bool:
        intent = Intent(action, f"file://{file.path}", mime_type_of(file.path))
        intent.extras[EXTRA_ORIGINATING_URI] = self.place.address_of(file.path)
        return self.start(intent)

    def _inspect_folder(self) -> None:
        self.open(Inspector(self.app, self.system.files.stat(self.place.folder)))

    def _toggle(self, entry: FileInfo) -> None:
        if not self._selected.pop(entry.path, None):
            self._selected[entry.path] = entry

    def _select_all(self) -> None:
        self._selected = {entry.path: entry for entry in self.entries()}

    def _take(self) -> list[FileInfo]:
        entries, self._selected = list(self._selected.values()), {}
        return entries

    def _ask_to_delete(self) -> None:
        def delete() -> None:
            with changing_files(self):
                for entry in self._take():
                    self.system.files.remove(entry.path, recursive=True, missing_ok=True)

        question = Text(_delete_question(list(self._selected.values())), padding=(24, 24, 24, 0))
        buttons = [Action("Cancel"), Action("OK", delete)]
        self.show(Dialog("", lambda: [question], buttons, body_padding=0))

    def _ask_to_rename(self) -> None:
        (entry,) = self._selected.values()

        def rename(name: str) -> None:
            self._take()
            with changing_files(self):
                rename_file(self.system, entry.path, name)

        dialog = text_dialog(
            "Rename", rename, text=entry.name, hint="New name", id="android:id/text1"
        )
        if dialog.view.focus and not entry.is_dir:
            dialog.view.focus.cursor = len(posixpath.splitext(entry.name)[0])
        self.show(dialog)

    def _ask_where(self, verb: str) -> None:
        on_done = functools.partial(self._transfer, verb, self._take())
        picker.choose_destination(self, verb, self.place, on_done)

    def _transfer(self, verb: str, entries: list[FileInfo], folder: str) -> None:
        self.snackbar(f"{_PROGRESS[verb]} {len(entries)} item{'s' * (len(entries) > 1)}.")
        with changing_files(self):
            if verb == "Compress":
                self._compress(entries, folder)
                return
            transfer = self.system.files.rename if verb == "Move" else self.system.files.copy
            for entry in entries:
                if is_within(folder, entry.path):
                    raise OSError(0, "File operation failed.")
                if verb == "Copy" or posixpath.dirname(entry.path) != folder:
                    transfer(entry.path, places.free_path(self.system, folder, entry.name))

    def _compress(self, entries: list[FileInfo], folder: str) -> None:
        files, content = self.system.files, io.BytesIO()
        with zipfile.ZipFile(content, "w") as archive:
            for entry in entries:
                for file in files.walk(entry.path) if entry.is_dir else [entry]:
                    if not file.is_dir:
                        name = posixpath.relpath(file.path, posixpath.dirname(entry.path))
                        archive.writestr(zipfile.ZipInfo(name), files.read_bytes(file.path))
        name = f"{entries[0].name}.zip" if len(entries) == 1 else "archive.zip"
        files.write_bytes(places.free_path(self.system, folder, name), content.getvalue())


class Inspector(Activity[App]):
    class_name = "com.android.documentsui.inspector.InspectorActivity"

    def __init__(self, app: App, entry: FileInfo) -> None:
        super().__init__(app)
        self._entry = entry

    def build(self) -> Widget:
        entry = self._entry
        facts = {
            "Type": "Folder" if entry.is_dir else mime_type_of(entry.path),
            "Size": "" if entry.is_dir else size_text(entry.size),
            "Modified": date_text(self.system, entry),
        }
        rows = [
            Row(
                [Text(name, flex=1, id="table_row_key"), Text(fact, flex=1, id="table_row_value")],
                padding=(16, 12),
            )
            for name, fact in facts.items()
            if fact
        ]
        return Column([app_bar(self, entry.name), *rows])


def _delete_question(entries: list[FileInfo]) -> str:
    count, folders = len(entries), sum(entry.is_dir for entry in entries)
    if count == 1:
        name = entries[0].name
        return f'Delete folder "{name}" and its contents?' if folders else f'Delete "{name}"?'
    if folders == count:
        return f"Delete {count} folders and their contents?"
    return f"Delete {count} {'items' if folders else 'files'}?"
