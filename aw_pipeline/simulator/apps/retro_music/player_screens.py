"""The song that is playing, and the queue."""

import functools

from aw_pipeline.simulator.apps.media_lists import DragHandle, moved, without
from aw_pipeline.simulator.apps.playback import seek_bar, time_text
from aw_pipeline.simulator.apps.retro_music.look import ROW_HEIGHT, cover, list_row, total_time
from aw_pipeline.simulator.apps.retro_music.song_screen import SongScreen
from aw_pipeline.simulator.apps.retro_music.store import Song
from aw_pipeline.simulator.ui import (
    ROUND,
    Action,
    Button,
    Callback,
    IconButton,
    ListView,
    Stack,
    Text,
    Widget,
    app_bar,
    scaffold,
)

_FAVORITES = "Favorites"


class NowPlaying(SongScreen):
    @property
    def is_moving(self) -> bool:
        self.queue.current()
        return self.queue.playhead.is_playing

    def on_resume(self) -> None:
        if not self.queue.songs:
            self.finish()

    def build(self) -> Widget:
        queue = self.queue
        if not (song := queue.current()):
            return scaffold(app_bar(self, ""), Widget())
        playhead = queue.playhead

        def control(column: int, icon: str, id: str, on_click: Callback) -> IconButton:
            left = 42 + 212 * column
            return IconButton(icon, id=id, on_click=on_click, at=(left, 1790, left + 147, 1937))

        play = control(
            2, "pause" if playhead.is_playing else "play", "playPauseButton", playhead.toggle
        )
        play.background, play.color, play.radius = "primary", "on_primary", ROUND
        bar = self._bar(song)
        bar.at = (0, 2169, 1080, 2337)
        return Stack(
            [
                cover("music-note", (42, 170, 1038, 1166)),
                Text(
                    time_text(playhead.position),
                    size=14,
                    id="songCurrentProgress",
                    at=(42, 1260, 160, 1320),
                ),
                seek_bar(playhead, id="progressSlider", at=(160, 1227, 920, 1353)),
                Text(
                    time_text(playhead.length),
                    size=14,
                    align="end",
                    id="songTotalTime",
                    at=(920, 1260, 1038, 1320),
                ),
                Text(
                    song.title,
                    size=22,
                    weight="Bold",
                    align="center",
                    lines=1,
                    id="title",
                    at=(42, 1440, 1038, 1520),
                ),
                Text(
                    song.artist,
                    color="muted",
                    align="center",
                    lines=1,
                    id="text",
                    at=(42, 1560, 1038, 1620),
                ),
                control(0, "repeat", "repeatButton", lambda: None),
                control(
                    1, "skip-previous", "previousButton", lambda: queue.skip_to(queue.index - 1)
                ),
                play,
                control(3, "skip-next", "nextButton", lambda: queue.skip_to(queue.index + 1)),
                control(4, "shuffle", "shuffleButton", lambda: self.shuffle(queue.songs)),
                bar,
            ]
        )

    def _bar(self, song: Song) -> Widget:
        menu = [
            Action("Playback Speed"),
            Action("Drive mode"),
            Action("Go to album", lambda: self.open_group("album", song.album)),
            Action("Go to artist", lambda: self.open_group("artist", song.artist)),
            Action("Add to playlist", lambda: self.dialogs.add([song])),
            Action("Save playing queue", lambda: self.dialogs.create(self.queue.songs)),
            self.share_action(song),
            Action("Set as ringtone"),
            Action("Clear playing queue", self._clear),
            Action("Details", lambda: self.show_details(song)),
            Action("Go to Lyrics"),
            Action("Equalizer"),
            self.delete_action([song]),
        ]
        return app_bar(
            self,
            "",
            Action("Sleep timer", lambda: None, "moon-waning-crescent", id="action_sleep_timer"),
            Action("Lyrics", lambda: None, "message-text-outline", id="action_toggle_lyrics"),
            Action(
                "Add to favorites",
                lambda: self._toggle_favorite(song),
                "heart-outline",
                id="action_toggle_favorite",
            ),
            Action(
                "Now playing queue",
                lambda: self.open(QueuedSongs(self.app, self.queue)),
                "playlist-music",
                id="now_playing",
            ),
            menu=menu,
            navigation=Action("Navigate up", self.finish, "chevron-down"),
        )

    def _clear(self) -> None:
        self.queue.arrange([])
        self.finish()

    def _toggle_favorite(self, song: Song) -> None:
        known = {each.name: each.id for each in self.store.playlists()}
        playlist = known.get(_FAVORITES) or self.store.create_playlist(_FAVORITES)
        songs = self.store.playlist_songs(playlist)
        rest = [other for other in songs if other != song]
        self.store.set_playlist_songs(playlist, rest if song in songs else [*rest, song])


class QueuedSongs(SongScreen):
    def build(self) -> Widget:
        queue = self.queue
        queue.current()
        rows = [self._row(index) for index in range(len(queue.songs))]
        up_next = f"Up next  •  {total_time(queue.songs[queue.index + 1 :])}"
        clear = Button(
            "Clear queue", id="clearQueue", height=56, margin=16, radius=16, on_click=self._clear
        )
        bar = app_bar(self, "Now playing queue", subtitle=up_next)
        return scaffold(bar, ListView(rows, id="recyclerView", end_space=88), fab=clear)

    def _clear(self) -> None:
        self.queue.arrange([])
        self.finish()

    def _row(self, index: int) -> Widget:
        queue, song = self.queue, self.queue.songs[index]

        def actions(song: Song) -> list[Action]:
            play_next, _, *rest = self.song_actions(song, in_library=False)
            remove = functools.partial(queue.arrange, without(queue.songs, index))
            return [play_next, Action("Remove from playing queue", remove), *rest]

        handle = DragHandle(
            "drag-vertical",
            ROW_HEIGHT,
            lambda by: queue.arrange(moved(queue.songs, index, by)),
            id="drag_view",
        )
        row = list_row(song.title, song.artist, self.menu_of(song, actions), handle=handle)
        row.on_click = functools.partial(queue.skip_to, index)
        return row
