"""The songs of one album, artist or playlist, and the search."""

import functools
from collections.abc import Sequence

from aw_pipeline.simulator.apps.media_lists import DragHandle, moved
from aw_pipeline.simulator.apps.retro_music.look import (
    ROW_HEIGHT,
    cover,
    list_row,
    nothing,
    song_count,
    total_time,
)
from aw_pipeline.simulator.apps.retro_music.playing_queue import PlayingQueue
from aw_pipeline.simulator.apps.retro_music.song_screen import Grouping, SongScreen
from aw_pipeline.simulator.apps.retro_music.store import Playlist, Song
from aw_pipeline.simulator.ui import (
    Action,
    App,
    Button,
    Column,
    Icon,
    IconButton,
    ListView,
    Placed,
    Row,
    SideScrollView,
    Text,
    TextField,
    TextValue,
    Widget,
    app_bar,
    chip,
    scaffold,
    section_header,
)

_FILTERS = ("Songs", "Artists", "Albums", "Album Artist", "Genres", "Playlists")


class SmartList(SongScreen):
    """History, Last added or Most played."""

    def __init__(self, parent: SongScreen, title: str, songs: Sequence[Song]) -> None:
        super().__init__(parent.app, parent.queue)
        self._title, self._songs = title, list(songs)

    def build(self) -> Widget:
        bar = self.song_selection_bar(self._songs) or app_bar(self, self._title)
        rows = self.song_rows(self._songs) or [nothing("You have no songs")]
        return scaffold(bar, ListView(rows, id="recyclerView"), bottom=self.mini_player())


class Group(SongScreen):
    """The songs of one album or one artist."""

    def __init__(self, parent: SongScreen, grouping: Grouping, name: str) -> None:
        super().__init__(parent.app, parent.queue)
        self._grouping, self._name = grouping, name

    def build(self) -> Widget:
        songs = [song for song in self.store.songs() if getattr(song, self._grouping) == self._name]
        is_album = self._grouping == "album"
        about = songs[0].artist if is_album and songs else song_count(songs)
        header = [
            cover("album" if is_album else "account-music", (42, 0, 1038, 996)),
            Text(
                self._name,
                size=24,
                weight="Bold",
                lines=1,
                id=f"{self._grouping}Title",
                at=(42, 1030, 1038, 1120),
            ),
            Text(
                f"{about}  •  {total_time(songs)}",
                color="muted",
                id="albumText" if is_album else "text",
                at=(42, 1125, 1038, 1185),
            ),
            Button(
                "Play all",
                style="tonal",
                id="playAction",
                on_click=lambda: self.queue.play(songs),
                at=(42, 1220, 520, 1346),
            ),
            Button(
                "Shuffle",
                id="shuffleAction",
                on_click=lambda: self.shuffle(songs),
                at=(560, 1220, 1038, 1346),
            ),
            Text("Songs", size=20, weight="Bold", id="songTitle", at=(42, 1380, 1038, 1500)),
        ]
        rows = [Placed((0, 0, 1080, 1510), header), *self.song_rows(songs, with_length=True)]
        menu = [*self.queue_actions(songs), *([self.delete_action(songs)] if is_album else [])]
        bar = self.song_selection_bar(songs) or app_bar(self, "", menu=menu)
        return scaffold(
            bar, ListView(rows, id="container", cls="ScrollView"), bottom=self.mini_player()
        )


class PlaylistSongs(SongScreen):
    def __init__(self, parent: SongScreen, playlist: Playlist) -> None:
        super().__init__(parent.app, parent.queue)
        self._playlist = playlist

    def build(self) -> Widget:
        renamed = (each for each in self.store.playlists() if each.id == self._playlist.id)
        playlist = next(renamed, self._playlist)
        songs = self.store.playlist_songs(playlist.id)
        header = [
            cover("playlist-music", (290, 0, 790, 500)),
            Text(
                playlist.name,
                size=24,
                weight="Bold",
                align="center",
                lines=1,
                id="title",
                at=(42, 530, 1038, 620),
            ),
            Text(
                f"{song_count(songs)}  •  {total_time(songs)}",
                color="muted",
                align="center",
                id="subtitle",
                at=(42, 625, 1038, 685),
            ),
            Icon(
                "play",
                color="on_primary",
                background="primary",
                radius=28,
                cls="Button",
                id="play_button",
                on_click=lambda: self.queue.play(songs),
                at=(372, 715, 519, 862),
            ),
            Icon(
                "shuffle",
                color="primary",
                background="surface",
                radius=28,
                cls="Button",
                id="shuffle_button",
                on_click=lambda: self.shuffle(songs),
                at=(561, 715, 708, 862),
            ),
        ]
        rows = [self._row(songs, index) for index in range(len(songs))]
        content = [Placed((0, 0, 1080, 890), header), *(rows or [nothing("You have no songs")])]
        bar = self.song_selection_bar(songs, self._remove_action(self.marks.items))
        bar = bar or app_bar(self, "", menu=self.playlist_actions(playlist, self.finish))
        return scaffold(bar, ListView(content, id="recyclerView"), bottom=self.mini_player())

    def _remove_action(self, songs: Sequence[Song]) -> Action:
        return Action(
            "Remove from playlist", lambda: self.dialogs.remove_songs(self._playlist, songs)
        )

    def _row(self, songs: Sequence[Song], index: int) -> Widget:
        def move(by: int) -> None:
            self.store.set_playlist_songs(self._playlist.id, moved(songs, index, by))

        def actions(song: Song) -> list[Action]:
            return [self._remove_action([song]), *self.song_actions(song, in_library=False)]

        song = songs[index]
        handle = DragHandle("drag-vertical", ROW_HEIGHT, move, id="drag_view")
        row = list_row(song.title, song.artist, self.menu_of(song, actions), handle=handle)
        return self.playable(row, songs, index)


class Search(SongScreen):
    def __init__(self, app: App, queue: PlayingQueue) -> None:
        super().__init__(app, queue)
        self._query, self._filter = TextValue(), ""
        self.focus(self._query)

    def build(self) -> Widget:
        field = TextField(
            self._query, "Search", style="plain", id="searchView", flex=1, action="Search"
        )
        button = IconButton("microphone", id="voiceSearch", cls="ImageView", node_clickable=True)
        if self._query.text:
            button = IconButton("close", id="clearText", cls="ImageView", on_click=self._clear)
        chips = [
            chip(
                name,
                functools.partial(setattr, self, "_filter", "" if name == self._filter else name),
                selected=name == self._filter,
            )
            for name in _FILTERS
        ]
        top = [app_bar(self, Row([field, button])), SideScrollView(Row(chips, gap=8, padding=8))]
        rows = self._results() or [
            Text("No results", align="center", id="android:id/empty", height=200)
        ]
        return scaffold(
            Column(top),
            ListView(rows, key=self._query.text, id="recyclerView"),
            bottom=self.mini_player(),
        )

    def _clear(self) -> None:
        self._query = TextValue()
        self.focus(self._query)

    def _results(self) -> list[Widget]:
        if not (wanted := self._query.text.casefold()):
            return []
        songs = self.store.songs()
        sections = {
            "Songs": [self._song_row(song) for song in songs if wanted in song.title.casefold()],
            "Artists": self._group_rows("artist", songs, wanted),
            "Albums": self._group_rows("album", songs, wanted),
            "Playlists": [
                self._playlist_row(each)
                for each in self.store.playlists()
                if wanted in each.name.casefold()
            ],
        }
        return [
            row
            for name, rows in sections.items()
            if rows and self._filter in ("", name)
            for row in (section_header(name), *rows)
        ]

    def _song_row(self, song: Song) -> Widget:
        def play() -> None:
            self.queue.play_next([song])
            self.queue.skip_to(self.queue.index + 1)

        row = list_row(song.title, song.album, self.menu_of(song, self.song_actions))
        row.on_click = play
        return row

    def _group_rows(self, grouping: Grouping, songs: Sequence[Song], wanted: str) -> list[Widget]:
        rows = []
        for name in sorted({getattr(song, grouping) for song in songs}):
            if wanted in name.casefold():
                own = [song for song in songs if getattr(song, grouping) == name]
                rows.append(list_row(name, song_count(own), None, "album"))
                rows[-1].on_click = functools.partial(self.open_group, grouping, name)
        return rows

    def _playlist_row(self, playlist: Playlist) -> Widget:
        row = list_row(
            playlist.name,
            song_count(self.store.playlist_songs(playlist.id)),
            None,
            "playlist-music",
        )
        row.on_click = lambda: self.open(PlaylistSongs(self, playlist))
        return row
