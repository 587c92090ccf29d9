"""The dialogs that create, fill, rename, export and delete playlists."""

import functools
from collections.abc import Callable, Sequence

from aw_pipeline.simulator.apps.file_actions import STORAGE, FolderPicker, changing_files
from aw_pipeline.simulator.apps.media_lists import counted
from aw_pipeline.simulator.apps.retro_music.store import Playlist, Song, Store
from aw_pipeline.simulator.ui import (
    Action,
    Activity,
    App,
    Dialog,
    Widget,
    action_row,
    confirm_dialog,
    text_dialog,
)


class PlaylistDialogs:
    """`on_added` is called once songs have gone into a playlist."""

    def __init__(self, screen: Activity[App], on_added: Callable[[], object]) -> None:
        self._screen, self._on_added = screen, on_added
        self._store = Store(screen.system)

    def add(self, songs: Sequence[Song]) -> None:
        def rows() -> list[Widget]:
            choices = [Action("New playlist", lambda: self.create(songs), "plus")] + [
                Action(each.name, functools.partial(self._add, each, songs), "playlist-music")
                for each in self._store.playlists()
            ]
            return [action_row(dialog, choice) for choice in choices]

        self._screen.show(dialog := Dialog("Add to playlist", rows, [Action("Cancel")]))

    def create(self, songs: Sequence[Song] = ()) -> None:
        def create(name: str) -> None:
            self._add(Playlist(self._store.create_playlist(name), name), songs)

        self._ask_for_name("New playlist", "Create", "", create)

    def rename(self, playlist: Playlist) -> None:
        rename = functools.partial(self._store.rename_playlist, playlist.id)
        self._ask_for_name("Rename playlist", "Rename", playlist.name, rename)

    def delete(self, playlist: Playlist, then: Callable[[], object]) -> None:
        def delete() -> None:
            self._store.delete_playlist(playlist.id)
            then()

        self._screen.show(confirm_dialog("Delete playlist", playlist.name, delete, "Delete"))

    def export(self, playlist: Playlist) -> None:
        system, name = self._screen.system, playlist.name.replace("/", "_") + ".m3u"

        def write(folder: str) -> None:
            entries = [
                f"#EXTINF:{song.duration_ms // 1000},{song.artist} - {song.title}\n{song.path}\n"
                for song in self._store.playlist_songs(playlist.id)
            ]
            with changing_files(self._screen):
                system.files.write_text(f"{folder}/{name}", "#EXTM3U\n" + "".join(entries))
                self._screen.toast(f"Saved playlist to {folder}/{name}")

        self._screen.show(
            FolderPicker(system, "Save as file", f"{STORAGE}/Download", write, "SAVE")
        )

    def _add(self, playlist: Playlist, songs: Sequence[Song]) -> None:
        before = self._store.playlist_songs(playlist.id)
        self._store.set_playlist_songs(playlist.id, [*before, *songs])
        if songs:
            added = len(self._store.playlist_songs(playlist.id)) - len(before)
            self._screen.toast(f"Added {counted(added, 'song')} to {playlist.name}")
            self._on_added()

    def _ask_for_name(self, title: str, yes: str, old: str, use: Callable[[str], object]) -> None:
        def check(text: str) -> None:
            name = text.strip()
            if not name:
                self._screen.toast("Playlist name can't be empty")
            elif name != old and name in [each.name for each in self._store.playlists()]:
                self._screen.toast("Playlist exists")
            else:
                use(name)

        self._screen.show(text_dialog(title, check, text=old, hint="Playlist name", yes=yes))
