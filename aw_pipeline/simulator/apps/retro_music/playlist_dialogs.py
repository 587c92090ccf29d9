"""The dialogs that create, fill, rename, export and delete playlists."""

import functools
from collections.abc import Callable, Sequence

from aw_pipeline.simulator.apps.documents import picker
from aw_pipeline.simulator.apps.file_actions import changing_files
from aw_pipeline.simulator.apps.retro_music.store import Playlist, Song, Store
from aw_pipeline.simulator.ui import (
    Action,
    Activity,
    App,
    Dialog,
    Text,
    TextField,
    TextValue,
    Widget,
    confirm_dialog,
)


class PlaylistDialogs:
    def __init__(self, screen: Activity[App]) -> None:
        self._screen = screen
        self._store = Store(screen.system)

    def add(self, songs: Sequence[Song]) -> None:
        choices = [Action("New playlist", lambda: self.create(songs))] + [
            Action(each.name, functools.partial(self._add, songs, each.name))
            for each in sorted(self._store.playlists())
        ]

        def rows() -> list[Widget]:
            return [
                Text(
                    choice.label,
                    id="android:id/text1",
                    height=48,
                    padding=(24, 0),
                    on_click=dialog.closing(choice.on_click),
                )
                for choice in choices
            ]

        dialog = Dialog(
            "Add to playlist", rows, [Action("Cancel", id="android:id/button2")], body_padding=0
        )
        self._screen.show(dialog)

    def create(self, songs: Sequence[Song] = ()) -> None:
        self._ask_for_name("New playlist", "Create", "", functools.partial(self._add, songs))

    def rename(self, playlist: Playlist) -> None:
        rename = functools.partial(self._store.rename_playlist, playlist.id)
        self._ask_for_name("Rename playlist", "Rename", playlist.name, rename)

    def delete(self, playlists: Sequence[Playlist], then: Callable[[], object]) -> None:
        def delete() -> None:
            for playlist in playlists:
                self._store.delete_playlist(playlist.id)
            then()

        title, question = "Delete playlists", f"Delete {len(playlists)} playlists?"
        if len(playlists) == 1:
            title, question = "Delete playlist", f"Delete the playlist {playlists[0].name}?"
        self._screen.show(confirm_dialog(title, question, delete, "Delete"))

    def remove_songs(self, playlist: Playlist, songs: Sequence[Song]) -> None:
        def remove() -> None:
            left = [song for song in self._store.playlist_songs(playlist.id) if song not in songs]
            self._store.set_playlist_songs(playlist.id, left)

        noun, what = "songs", f"{len(songs)} songs"
        if len(songs) == 1:
            noun, what = "song", f"the song {songs[0].title}"
        question = f"Remove {what} from the playlist?"
        self._screen.show(
            confirm_dialog(f"Remove {noun} from playlist", question, remove, "Remove")
        )

    def export(self, playlist: Playlist) -> None:
        def write(path: str) -> None:
            lines = [
                f"#EXTINF:{song.duration_ms},{song.artist} - {song.title}\n{song.path}"
                for song in self._store.playlist_songs(playlist.id)
            ]
            with changing_files(self._screen):
                if lines:  # an empty playlist leaves the file empty
                    self._screen.system.files.write_text(path, "\n".join(["#EXTM3U", *lines]))
                self._screen.toast(f"Saved playlist to {path}.")

        name = playlist.name.replace("/", "_") + ".m3u"
        picker.create_document(self._screen, name, write)

    def _add(self, songs: Sequence[Song], name: str) -> None:
        """A name that is taken means that playlist, also in the dialog for a new one."""
        known = {each.name: each.id for each in self._store.playlists()}
        playlist = known.get(name) or self._store.create_playlist(name)
        self._store.set_playlist_songs(playlist, [*self._store.playlist_songs(playlist), *songs])
        self._screen.toast(f"Added {len(songs)} song(s) to {name}")

    def _ask_for_name(self, title: str, yes: str, old: str, use: Callable[[str], object]) -> None:
        name = TextValue(old)

        def field() -> list[Widget]:
            hint = "Playlist name"
            return [
                TextField(name, hint, label=hint, id="actionNewPlaylist", action="Done", margin=16)
            ]

        confirm = Action(yes, lambda: use(name.text) if name.text else None)
        self._screen.show(Dialog(title, field, [Action("Cancel"), confirm], body_padding=0))
