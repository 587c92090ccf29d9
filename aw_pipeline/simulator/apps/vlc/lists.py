"""VLC's lists: the four tabs, a folder, and a playlist."""

import functools
import posixpath
from collections.abc import Sequence

from aw_pipeline.simulator.apps.file_actions import STORAGE, Selection, visible_entries
from aw_pipeline.simulator.apps.media_lists import BrowsableList, counted, menu_button, moves
from aw_pipeline.simulator.apps.playback import length_of, time_text
from aw_pipeline.simulator.apps.vlc.library import Library, Playlist, kind_of
from aw_pipeline.simulator.apps.vlc.player import Player
from aw_pipeline.simulator.ui import (
    Action,
    App,
    BottomSheet,
    Button,
    Column,
    Icon,
    ListView,
    Row,
    Text,
    TextField,
    TextValue,
    Widget,
    app_bar,
    bottom_navigation,
    confirm_dialog,
    empty_state,
    fab,
    list_item,
    scaffold,
    section_header,
    text_dialog,
)

_TABS = {"Video": "movie", "Audio": "music", "Browse": "folder", "Playlists": "playlist-play"}
_FAVORITES = ("Download", "Movies", "Music", "Podcasts")
_INTERNAL = "Internal memory"
_MORE = "More Actions"


class _MediaList(BrowsableList):
    """A screen whose files can be played, selected and added to a playlist."""

    def __init__(self, app: App) -> None:
        super().__init__(app)
        self.library = Library(self.system)

    def bar(self, title: str, *, up: bool = True) -> Widget:
        if not (chosen := self.selection.paths):
            return self.search_bar(title, up=up)
        return self.selection.bar(
            Action("Play", lambda: self.play(chosen), "play"),
            Action("Add to playlist", lambda: self.ask_for_playlist(chosen), "playlist-plus"),
            menu=[Action("Delete", lambda: self.selection.ask_to_delete("Delete these files?"))],
        )

    def file_rows(self, paths: Sequence[str]) -> list[Widget]:
        return [self._file_row(path) for path in paths if self.matches(posixpath.basename(path))]

    def media_row(self, path: str, actions: Sequence[Action]) -> Widget:
        # Smaller type than a list item's, since file names are long and have no spaces to wrap at.
        texts = [
            Text(posixpath.basename(path), size=15, lines=2, id="title"),
            Text(time_text(length_of(self.system, path)), size=13, color="muted", id="subtitle"),
        ]
        icon = Icon("movie" if kind_of(path) == "video" else "music")
        return Row(
            [icon, Column(texts, flex=1), menu_button(self, _MORE, actions)],
            gap=12,
            padding=(16, 8, 4, 8),
        )

    def folder_row(self, name: str, path: str) -> Widget:
        return list_item(name, leading="folder", on_click=lambda: self.open(Folder(self.app, path)))

    def play(self, paths: Sequence[str], index: int = 0) -> None:
        self.selection.clear()
        self.open(Player(self.app, paths, index))

    def ask_for_playlist(self, paths: Sequence[str]) -> None:
        name = TextValue()

        def add_to(playlist: int) -> None:
            sheet.dismiss()
            self.library.set_items(playlist, [*self.library.items(playlist), *paths])
            self.selection.clear()
            self.toast(f"{counted(len(paths), 'item')} added to the playlist")

        def save() -> None:
            if name.text.strip():
                add_to(self.library.named(name.text.strip()))
            else:
                self.toast("Enter a playlist name")

        def body() -> list[Widget]:
            form = [TextField(name, "Playlist name", flex=1), Button("Save", on_click=save)]
            return [
                Text("Add to playlist", size=20, padding=(16, 4)),
                Text(f"{len(paths)} media", size=14, color="muted", padding=(16, 0)),
                Row(form, gap=12, padding=16),
                *(
                    list_item(
                        playlist.name,
                        self.summary(playlist.id),
                        leading="playlist-play",
                        on_click=functools.partial(add_to, playlist.id),
                    )
                    for playlist in self.library.playlists()
                ),
            ]

        self.show(sheet := BottomSheet(body))

    def summary(self, playlist: int) -> str:
        return counted(len(self.library.items(playlist)), "track")

    def _file_row(self, path: str) -> Widget:
        def ask_to_delete() -> None:
            only = Selection(self)
            only.select([path])
            only.ask_to_delete("Delete this file?")

        actions = [
            Action("Play", lambda: self.play([path])),
            Action("Add to playlist", lambda: self.ask_for_playlist([path])),
            Action("Delete", ask_to_delete),
        ]
        return self.selection.attach(self.media_row(path, actions), path, lambda: self.play([path]))


class Home(_MediaList):
    def __init__(self, app: App) -> None:
        super().__init__(app)
        self._tab = "Video"

    def build(self) -> Widget:
        if self._tab == "Browse":
            rows = [
                section_header("Favorites"),
                *(self.folder_row(name, f"{STORAGE}/{name}") for name in _FAVORITES),
                section_header("Storages"),
                self.folder_row(_INTERNAL, STORAGE),
            ]
        elif self._tab == "Playlists":
            playlists = self.library.playlists()
            rows = [self._playlist_row(each) for each in playlists if self.matches(each.name)]
        else:
            rows = self.file_rows(self.library.files(self._tab.lower()))
        tabs = [Action(tab, functools.partial(self._go_to, tab), _TABS[tab]) for tab in _TABS]
        return scaffold(
            app_bar(self, "VLC", navigation=None)
            if self._tab == "Browse"
            else self.bar("VLC", up=False),
            ListView(rows, key=f"{self._tab}?{self.wanted}")
            if rows
            else empty_state("Nothing found", "traffic-cone"),
            bottom=bottom_navigation(tabs, list(_TABS).index(self._tab)),
        )

    def _go_to(self, tab: str) -> None:
        self._tab = tab
        self.reset()

    def _playlist_row(self, playlist: Playlist) -> Widget:
        def rename(name: str) -> None:
            self.library.rename(playlist.id, name.strip() or playlist.name)

        def ask_to_rename() -> None:
            self.show(text_dialog("Rename", rename, text=playlist.name, hint="Playlist name"))

        def ask_to_delete() -> None:
            delete = functools.partial(self.library.delete, playlist.id)
            self.show(confirm_dialog("Delete playlist?", playlist.name, delete, "Delete"))

        actions = [Action("Rename", ask_to_rename), Action("Delete", ask_to_delete)]
        return list_item(
            playlist.name,
            self.summary(playlist.id),
            leading="playlist-play",
            trailing=menu_button(self, _MORE, actions),
            on_click=lambda: self.open(PlaylistItems(self.app, playlist)),
        )


class Folder(_MediaList):
    def __init__(self, app: App, path: str) -> None:
        super().__init__(app)
        self._path = path

    def build(self) -> Widget:
        entries = visible_entries(self.system, self._path)
        folders = [entry for entry in entries if entry.is_dir and self.matches(entry.name)]
        rows = [self.folder_row(entry.name, entry.path) for entry in folders]
        rows += self.file_rows([e.path for e in entries if not e.is_dir and kind_of(e.path)])
        return scaffold(
            self.bar(_INTERNAL if self._path == STORAGE else posixpath.basename(self._path)),
            ListView(rows, key=self.wanted)
            if rows
            else empty_state("No media here", "folder-outline"),
        )


class PlaylistItems(_MediaList):
    class_name = "org.videolan.vlc.gui.HeaderMediaListActivity"

    def __init__(self, app: App, playlist: Playlist) -> None:
        super().__init__(app)
        self._playlist = playlist

    def build(self) -> Widget:
        paths = self.library.items(self._playlist.id)
        save = functools.partial(self.library.set_items, self._playlist.id)
        rows = []
        for index, path in enumerate(paths):
            rows.append(self.media_row(path, moves(paths, index, save, "Remove from playlist")))
            rows[-1].on_click = functools.partial(self.play, paths, index)
        total = time_text(sum(length_of(self.system, path) for path in paths))
        heading = section_header(f"{counted(len(paths), 'track')} · {total}")
        return scaffold(
            app_bar(self, self._playlist.name),
            Column([heading, ListView(rows, end_space=88)]),
            fab=fab("Play", lambda: self.play(paths), "play") if paths else None,
        )
