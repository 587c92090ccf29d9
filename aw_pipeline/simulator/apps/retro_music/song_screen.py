"""What every screen of Retro Music does with songs: play, select, queue, and their menu."""

import functools
import posixpath
import random
from collections.abc import Callable, Sequence
from typing import Literal

from aw_pipeline.simulator.apps.file_actions import changing_files
from aw_pipeline.simulator.apps.media_lists import Marks
from aw_pipeline.simulator.apps.retro_music.look import cover, list_row, total_time, track_row
from aw_pipeline.simulator.apps.retro_music.playing_queue import PlayingQueue
from aw_pipeline.simulator.apps.retro_music.playlist_dialogs import PlaylistDialogs
from aw_pipeline.simulator.apps.retro_music.store import Playlist, Song, Store
from aw_pipeline.simulator.system.intent import ACTION_SEND, Intent
from aw_pipeline.simulator.ui import (
    Action,
    Activity,
    App,
    Callback,
    Dialog,
    Icon,
    Menu,
    Placed,
    Text,
    Widget,
    app_bar,
    confirm_dialog,
)

Grouping = Literal["album", "artist"]


class SongScreen(Activity[App]):
    def __init__(self, app: App, queue: PlayingQueue) -> None:
        super().__init__(app)
        self.queue = queue
        self.store = Store(self.system)
        self.dialogs = PlaylistDialogs(self)
        self.marks = Marks[Song]()

    def on_back(self) -> None:
        if self.marks.items:
            self.marks.clear()
        else:
            self.finish()

    def open_group(self, grouping: Grouping, name: str) -> None:
        # Imported late, because those screens are of this class.
        from aw_pipeline.simulator.apps.retro_music.detail_screens import Group

        self.open(Group(self, grouping, name))

    def song_rows(self, songs: Sequence[Song], *, with_length: bool = False) -> list[Widget]:
        rows = []
        for index, song in enumerate(songs):
            menu = self.menu_of(song, self.song_actions)
            row = track_row(song, menu) if with_length else list_row(song.title, song.artist, menu)
            rows.append(self.playable(row, songs, index))
        return rows

    def playable(self, row: Widget, songs: Sequence[Song], index: int) -> Widget:
        """A tap plays the whole list from that song on, in place of the queue."""
        play = functools.partial(self.queue.play, songs, index)
        return self.marks.attach(row, songs[index], play, "highlight")

    def menu_of(self, song: Song, actions: Callable[[Song], Sequence[Action]]) -> Callback | None:
        """A selected row has no menu button."""
        return None if song in self.marks.items else lambda: self.show(Menu(actions(song)))

    def shuffle(self, songs: Sequence[Song]) -> None:
        self.queue.play(random.Random(len(songs)).sample(songs, len(songs)))

    def queue_actions(self, songs: Sequence[Song]) -> list[Action]:
        def enqueue(add: Callable[[Sequence[Song]], None]) -> None:
            add(songs)
            count = "1 title" if len(songs) == 1 else f"{len(songs)} titles"
            self.toast(f"Added {count} to the playing queue.")

        return [
            Action("Play next", lambda: enqueue(self.queue.play_next)),
            Action("Add to playing queue", lambda: enqueue(self.queue.append)),
            Action("Add to playlist", lambda: self.dialogs.add(songs)),
        ]

    def song_actions(self, song: Song, *, in_library: bool = True) -> list[Action]:
        return [
            *self.queue_actions([song]),
            Action("Go to album", lambda: self.open_group("album", song.album)),
            Action("Go to artist", lambda: self.open_group("artist", song.artist)),
            self.share_action(song),
            Action("Tag editor"),
            Action("Details", lambda: self.show_details(song)),
            Action("Set as ringtone"),
            *([Action("Add to Blacklist")] if in_library else []),
            self.delete_action([song]),
        ]

    def playlist_actions(self, playlist: Playlist, on_deleted: Callback) -> list[Action]:
        songs = self.store.playlist_songs(playlist.id)
        return [
            Action("Play", lambda: self.queue.play(songs)),
            *self.queue_actions(songs),
            Action("Rename", lambda: self.dialogs.rename(playlist)),
            Action("Delete", lambda: self.dialogs.delete([playlist], on_deleted)),
            Action("Save as file", lambda: self.dialogs.export(playlist)),
        ]

    def share_action(self, song: Song) -> Action:
        return Action(
            "Share", lambda: self.start(Intent(ACTION_SEND, f"file://{song.path}", "audio/*"))
        )

    def delete_action(self, songs: Sequence[Song]) -> Action:
        def delete() -> None:
            with changing_files(self):
                for song in songs:
                    self.system.files.remove(song.path, missing_ok=True)
            self.queue.arrange([song for song in self.queue.songs if song not in songs])

        title, question = "Delete songs", f"Delete {len(songs)} songs?"
        if len(songs) == 1:
            title, question = "Delete song", f"Delete the song {songs[0].title}?"
        return Action(
            "Delete from device",
            lambda: self.show(confirm_dialog(title, question, delete, "Delete")),
        )

    def song_selection_bar(
        self, songs: Sequence[Song], extra: Action | None = None
    ) -> Widget | None:
        if not (chosen := self.marks.items):
            return None
        more = [extra or self.share_action(chosen[0]), self.delete_action(chosen)]
        return self.selection_bar(len(chosen), chosen, more, lambda: self.marks.select(songs))

    def selection_bar(
        self, count: int, songs: Sequence[Song], more: Sequence[Action], select_all: Callback
    ) -> Widget:
        """Only two actions fit beside the menu. All but "Select all" end the selection."""

        def ending(action: Action, icon: str | None = None, id: str = "") -> Action:
            def run() -> None:
                self.on_back()
                if action.on_click:
                    action.on_click()

            return Action(action.label, run, icon, id=id)

        play_next, enqueue, add = self.queue_actions(songs)
        return app_bar(
            self,
            str(count),
            ending(play_next, "redo", "action_play_next"),
            ending(enqueue, "plus-box-multiple", "action_add_to_current_playing"),
            menu=[*map(ending, [add, *more]), Action("Select all", select_all)],
            navigation=Action("Done", self.on_back, "close", id="action_mode_close_button"),
            title_id="up",
            background="surface",
        )

    def show_details(self, song: Song) -> None:
        size = self.system.files.stat(song.path).size if self.system.files.is_file(song.path) else 0
        modified = self.system.clock.local(song.modified)
        facts = {
            "filePath": f"File path: {song.path}",
            "fileName": f"File name: {posixpath.basename(song.path)}",
            "fileSize": f"Size: {size // 2**20} MB",
            "dateModified": f"Last Modified: {modified:%-d/%m/%Y %I:%M:%S}",
            "fileFormat": "Format: Mp3",
            "trackLength": f"Length: {total_time([song])}",
            "bitrate": f"Bitrate: {round(size * 8 / max(song.duration_ms, 1))} kb/s",
        }
        self.show(
            Dialog(
                "Details",
                lambda: [Text(fact, id=id, padding=(0, 10)) for id, fact in facts.items()],
                [Action("OK")],
            )
        )

    def mini_player(self) -> Widget | None:
        from aw_pipeline.simulator.apps.retro_music.player_screens import NowPlaying

        if not (song := self.queue.current()):
            return None
        playhead = self.queue.playhead
        parts = [
            cover("music-note", (21, 21, 126, 126)),
            Text(
                f"{song.title} • {song.artist}",
                size=14,
                lines=1,
                id="miniPlayerTitle",
                at=(147, 0, 930, 147),
            ),
            Icon(
                "pause" if playhead.is_playing else "play",
                color="text",
                id="miniPlayerPlayPauseButton",
                on_click=playhead.toggle,
                at=(954, 21, 1059, 126),
            ),
        ]
        return Placed(
            (0, 0, 1080, 147),
            parts,
            background="surface",
            on_click=lambda: self.open(NowPlaying(self.app, self.queue)),
        )
