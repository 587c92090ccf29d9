"""Files: Android's file manager."""

import functools
import posixpath

from aw_pipeline.simulator.apps.file_actions import (
    STORAGE,
    Selection,
    changing_files,
    new_path,
    open_elsewhere,
    readable_size,
    visible_entries,
)
from aw_pipeline.simulator.system.files import FileInfo
from aw_pipeline.simulator.system.files_layout import is_within
from aw_pipeline.simulator.system.intent import Intent
from aw_pipeline.simulator.system.media import mime_type_of
from aw_pipeline.simulator.ui import (
    Action,
    Activity,
    App,
    Column,
    Drawer,
    Icon,
    ListView,
    Row,
    SearchableActivity,
    SideScrollView,
    Text,
    TextField,
    Widget,
    app_bar,
    divider,
    empty_state,
    list_item,
    scaffold,
    text_dialog,
)

_DOWNLOADS = f"{STORAGE}/Download"
_VOLUME = "sdk_gphone64_x86_64"
# A collection lists the files of one type from all folders: its icon, and the start of the type.
_COLLECTIONS = {
    "Images": ("image-outline", "image/"),
    "Videos": ("movie-outline", "video/"),
    "Audio": ("music-note", "audio/"),
    "Documents": ("file-document-outline", "text/"),
}


class Files(App):
    package = "com.google.android.documentsui"
    label = "Files"
    main_activity = "com.android.documentsui.files.FilesActivity"
    icon = "folder"
    icon_color = "#2f7de1"
    in_system_image = True

    def launch(self, intent: Intent) -> Activity[App]:
        return Directory(self)


class Directory(SearchableActivity[Files]):
    def __init__(self, app: Files) -> None:
        super().__init__(app)
        self._root, self._folder = "Downloads", _DOWNLOADS
        self._selection = Selection(self)

    @property
    def _root_folder(self) -> str:
        return _DOWNLOADS if self._root == "Downloads" else STORAGE

    def build(self) -> Widget:
        entries = self._entries()
        rows = [self._row(entry) for entry in entries]
        key = f"{self._root}:{self._folder}?{self.query and self.query.text}"
        body = ListView(rows, key=key) if rows else empty_state("No items", "folder-open-outline")
        bar = self._selection_bar(entries) if self._selection.paths else self._bar()
        return scaffold(bar, Column([self._breadcrumbs(), divider(), body]))

    def on_back(self) -> None:
        if self._selection.paths or self.query:
            self._go_to(self._root, self._folder)
        elif self._folder != self._root_folder:
            self._go_to(self._root, posixpath.dirname(self._folder))
        else:
            self.finish()

    def _go_to(self, root: str, folder: str) -> None:
        has_left_root = root == self._root and not is_within(folder, self._root_folder)
        self._root = _VOLUME if has_left_root else root
        self._folder, self.query = folder, None
        self._selection.clear()

    def _entries(self) -> list[FileInfo]:
        if not self.wanted and self._root not in _COLLECTIONS:
            return visible_entries(self.system, self._folder)
        mime_prefix = _COLLECTIONS.get(self._root, ("", ""))[1]
        return [
            entry
            for entry in self.system.files.walk(STORAGE)
            if self.matches(entry.name)
            and mime_type_of(entry.path).startswith(mime_prefix)
            and not entry.path.startswith(f"{STORAGE}/Android/")
        ]

    def _row(self, entry: FileInfo) -> Widget:
        day = self.system.clock.local(entry.mtime)
        details = f"{day:%b} {day.day}, {day.year}"
        if entry.is_dir:
            row = list_item(entry.name, details, leading="folder-outline")
            root = _VOLUME if self._root in _COLLECTIONS else self._root
            return self._selection.attach(row, entry.path, lambda: self._go_to(root, entry.path))
        mime_type = mime_type_of(entry.path)
        icon = next(
            (icon for icon, kind in _COLLECTIONS.values() if mime_type.startswith(kind)),
            "file-outline",
        )
        row = list_item(
            entry.name,
            f"{details} · {readable_size(entry.size)}",
            leading=Icon(icon, color="primary"),
        )
        return self._selection.attach(row, entry.path, lambda: open_elsewhere(self, entry.path))

    def _breadcrumbs(self) -> Widget:
        crumbs: list[Widget] = []
        path = self._root_folder
        for name in [self._root, *self._folder.removeprefix(path).split("/")[1:]]:
            path = f"{path}/{name}" if crumbs else path
            go = functools.partial(self._go_to, self._root, path)
            crumbs += [
                Icon("chevron-right"),
                Text(name, size=14, height=44, color="primary", id="breadcrumb_text", on_click=go),
            ]
        return SideScrollView(Row(crumbs[1:], gap=4, padding=(16, 0)))

    def _bar(self) -> Widget:
        if self.query:
            return app_bar(self, TextField(self.query, "Search this phone", style="plain"))
        roots = [
            *(
                Action(name, functools.partial(self._go_to, name, STORAGE), icon)
                for name, (icon, _) in _COLLECTIONS.items()
            ),
            Action("Downloads", lambda: self._go_to("Downloads", _DOWNLOADS), "download"),
            Action(_VOLUME, lambda: self._go_to(_VOLUME, STORAGE), "cellphone"),
        ]
        new_folder = Action(
            "New folder",
            lambda: self.show(text_dialog("New folder", self._make_folder, hint="Folder name")),
        )
        return app_bar(
            self,
            self._root if self._folder == self._root_folder else posixpath.basename(self._folder),
            Action("Search", self.start_search, "magnify"),
            menu=[] if self._root in _COLLECTIONS else [new_folder],
            navigation=Action("Show roots", lambda: self.show(Drawer("Files", roots)), "menu"),
        )

    def _selection_bar(self, entries: list[FileInfo]) -> Widget:
        selection = self._selection
        return selection.bar(
            Action("Delete", lambda: selection.ask_to_delete("Delete?"), "delete-outline"),
            menu=[
                Action("Select all", lambda: selection.select([entry.path for entry in entries])),
                Action(
                    "Copy to…",
                    lambda: selection.ask_to_transfer(STORAGE, move=False, confirm="Copy"),
                ),
                Action(
                    "Move to…",
                    lambda: selection.ask_to_transfer(STORAGE, move=True, confirm="Move"),
                ),
                *([Action("Rename", selection.ask_to_rename)] if len(selection.paths) == 1 else []),
            ],
        )

    def _make_folder(self, name: str) -> None:
        with changing_files(self):
            self.system.files.mkdir(new_path(self.system, self._folder, name))
