"""Simple Gallery Pro: the folders that hold pictures and videos, and a viewer."""

import functools
import posixpath

from aw_pipeline.simulator.apps.file_actions import (
    STORAGE,
    Selection,
    media_files,
    open_elsewhere,
    readable_size,
)
from aw_pipeline.simulator.system.files import FileInfo
from aw_pipeline.simulator.system.intent import ACTION_VIEW, Intent
from aw_pipeline.simulator.system.media import mime_type_of
from aw_pipeline.simulator.ui import (
    Action,
    Activity,
    App,
    Bitmap,
    Callback,
    Column,
    Dialog,
    FirstRunPage,
    Icon,
    ListView,
    Pager,
    Picture,
    Text,
    TextField,
    TextValue,
    Widget,
    app_bar,
    dark_theme,
    decode_bitmap,
    empty_state,
    grid_rows,
    list_item,
    scaffold,
)

_ACTIVITIES = "com.simplemobiletools.gallery.pro.activities"


class Gallery(App):
    package = "com.simplemobiletools.gallery.pro"
    label = "Gallery"
    main_activity = f"{_ACTIVITIES}.MainActivity"
    icon = "image-multiple"
    icon_color = "#f57c00"
    theme = dark_theme(primary="#f57c00", on_primary="#1b1b1f", highlight="#7a4c14")
    permissions = (
        "WRITE_EXTERNAL_STORAGE",
        "ACCESS_MEDIA_LOCATION",
        "READ_MEDIA_IMAGES",
        "READ_MEDIA_VIDEO",
        "POST_NOTIFICATIONS",
    )
    first_run = (
        FirstRunPage("Storage", "Choose which files the gallery may manage.", ("All files",)),
        FirstRunPage("All files access", "Gallery", ("Allow access to manage all files",)),
    )

    @classmethod
    def handles(cls, intent: Intent) -> bool:
        data = intent.data or ""
        is_picture = data.startswith("file://") and (intent.mime_type or "").startswith("image/")
        return intent.action == ACTION_VIEW and (
            is_picture or data.startswith("content://media/external/images")
        )

    def launch(self, intent: Intent) -> Activity[App]:
        if intent.data and intent.data.startswith("file://"):
            return Viewer(self, self.system.files.resolve(intent.data.removeprefix("file://")))
        return Folders(self)

    def media_by_folder(self) -> dict[str, list[FileInfo]]:
        folders: dict[str, list[FileInfo]] = {}
        for entry in media_files(self.system, "image", "video"):
            folders.setdefault(posixpath.dirname(entry.path), []).append(entry)
        return folders

    def bitmap(self, path: str) -> Bitmap | None:
        if mime_type_of(path).startswith("image/") and self.system.files.is_file(path):
            return decode_bitmap(self.system.files.read_bytes(path))
        return None

    def thumbnail(self, path: str, height: float) -> Widget:
        if bitmap := self.bitmap(path):
            return Picture(bitmap, crop=True, height=height)
        icon = (
            "play-circle-outline"
            if mime_type_of(path).startswith("video/")
            else "image-broken-variant"
        )
        return Icon(icon, size=48, height=height, background="surface")


class Folders(Activity[Gallery]):
    def __init__(self, app: Gallery) -> None:
        super().__init__(app)
        self._query = TextValue()

    def build(self) -> Widget:
        wanted = self._query.text.strip().casefold()
        tiles = [
            self._tile(folder, media)
            for folder, media in self.app.media_by_folder().items()
            if wanted in posixpath.basename(folder).casefold()
        ]
        camera = Action(
            "Open camera", lambda: self.start(Intent(package="com.android.camera2")), "camera"
        )
        bar = app_bar(
            self, TextField(self._query, "Search folders", style="plain"), camera, navigation=None
        )
        body = (
            ListView(grid_rows(tiles, 2, gap=8), padding=(8, 0))
            if tiles
            else empty_state("No media files have been found")
        )
        return scaffold(bar, body)

    def _tile(self, folder: str, media: list[FileInfo]) -> Widget:
        return Column(
            [
                self.app.thumbnail(media[0].path, 190),
                Text(posixpath.basename(folder), lines=1, padding=(4, 6, 4, 0), id="dir_name"),
                Text(str(len(media)), size=13, color="muted", padding=(4, 0), id="photo_cnt"),
            ],
            on_click=lambda: self.open(Album(self.app, folder)),
        )


class Album(Activity[Gallery]):
    class_name = f"{_ACTIVITIES}.MediaActivity"

    def __init__(self, app: Gallery, folder: str) -> None:
        super().__init__(app)
        self._folder = folder
        self._selection = Selection(self)

    def build(self) -> Widget:
        tiles = [
            self._selection.attach(
                Column(
                    [
                        self.app.thumbnail(entry.path, 124),
                        Text(entry.name, size=12, lines=2, padding=2, id="medium_name"),
                    ],
                    padding=3,
                ),
                entry.path,
                functools.partial(self._open, entry.path),
            )
            for entry in self.app.media_by_folder().get(self._folder, [])
        ]
        bar = app_bar(self, posixpath.basename(self._folder))
        if self._selection.paths:
            delete, *others = _file_actions(self._selection, self._selection.paths)
            bar = self._selection.bar(delete, menu=others)
        return scaffold(
            bar,
            ListView(grid_rows(tiles, 3))
            if tiles
            else empty_state("No media files have been found"),
        )

    def on_back(self) -> None:
        if self._selection.paths:
            self._selection.clear()
        else:
            self.finish()

    def _open(self, path: str) -> None:
        if mime_type_of(path).startswith("video/"):
            open_elsewhere(self, path)
        else:
            self.open(Viewer(self.app, path))


class Viewer(Activity[Gallery]):
    class_name = f"{_ACTIVITIES}.ViewPagerActivity"

    def __init__(self, app: Gallery, path: str) -> None:
        super().__init__(app)
        self._path = path
        self._selection = Selection(self, functools.partial(setattr, self, "_path"))

    def build(self) -> Widget:
        name = posixpath.basename(self._path)
        if not self.system.files.is_file(self._path):
            return scaffold(
                app_bar(self, name), Pager(empty_state("This file is no longer here"), self._turn)
            )
        bitmap = self.app.bitmap(self._path)
        page = (
            Picture(bitmap, id="gestures_view")
            if bitmap
            else empty_state("Cannot show this file", "image-broken-variant")
        )
        delete, *others = _file_actions(self._selection, [self._path])
        describe = functools.partial(self._show_properties, self.system.files.stat(self._path))
        bar = app_bar(self, name, delete, menu=[*others, Action("Properties", describe)])
        return scaffold(bar, Pager(page, self._turn, background="#000000"))

    def _turn(self, direction: int) -> None:
        paths = [
            entry.path
            for entry in self.app.media_by_folder().get(posixpath.dirname(self._path), [])
        ]
        position = paths.index(self._path) + direction if self._path in paths else 0
        if 0 <= position < len(paths):
            self._path = paths[position]

    def _show_properties(self, entry: FileInfo) -> None:
        facts = {
            "Name": entry.name,
            "Path": posixpath.dirname(entry.path),
            "Size": readable_size(entry.size),
            "Last modified": f"{self.system.clock.local(entry.mtime):%d.%m.%Y, %H:%M}",
        }
        self.show(
            Dialog(
                "Properties", lambda: [list_item(*fact) for fact in facts.items()], [Action("OK")]
            )
        )


def _file_actions(selection: Selection, paths: list[str]) -> list[Action]:
    """Delete, then the entries of the menu."""

    def action(label: str, ask: Callback, icon: str | None = None) -> Action:
        def run() -> None:
            selection.select(paths)
            ask()

        return Action(label, run, icon)

    return [
        action(
            "Delete", lambda: selection.ask_to_delete("Delete for good?", "Yes", "No"), "delete"
        ),
        *([action("Rename", selection.ask_to_rename)] if len(paths) == 1 else []),
        action("Copy to", lambda: selection.ask_to_transfer(STORAGE, move=False)),
        action("Move to", lambda: selection.ask_to_transfer(STORAGE, move=True)),
    ]
