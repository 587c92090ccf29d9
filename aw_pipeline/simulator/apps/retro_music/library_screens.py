"""Retro Music's lists: the five tabs, an album or an artist, and a playlist."""

import functools
from collections.abc import Callable, Sequence

from aw_pipeline.simulator.apps.media_lists import BrowsableList, menu_button, moves
from aw_pipeline.simulator.apps.retro_music.player_screens import (
    QueuedSongs,
    mini_player,
    song_row,
    summary,
)
from aw_pipeline.simulator.apps.retro_music.playing_queue import PlayingQueue
from aw_pipeline.simulator.apps.retro_music.playlist_dialogs import PlaylistDialogs
from aw_pipeline.simulator.apps.retro_music.store import Playlist, Song, Store
from aw_pipeline.simulator.ui import (
    Action,
    App,
    Column,
    Dialog,
    ListView,
    Widget,
    bottom_navigation,
    empty_state,
    list_item,
    scaffold,
    section_header,
)

_TABS = {
    "For you": "face-man",
    "Songs": "music-note",
    "Albums": "album",
    "Artists": "account-music",
    "Playlists": "playlist-music",
}
_RECENT_SONGS = 5


class _SongList(BrowsableList):
    """A screen whose songs can be played, selected, queued and added to a playlist."""

    def __init__(self, app: App, queue: PlayingQueue) -> None:
        super().__init__(app)
        self.queue = queue
        self.store = Store(self.system)
        self.dialogs = PlaylistDialogs(self, self.selection.clear)

    def page(
        self,
        title: str,
        rows: Sequence[Widget],
        menu: Sequence[Action],
        tabs: Widget | None = None,
    ) -> Widget:
        if self.selection.paths:
            by_path = {song.path: song for song in self.store.songs()}
            chosen = [by_path[path] for path in self.selection.paths if path in by_path]
            delete = functools.partial(self.selection.ask_to_delete, "Delete songs", "Delete")
            bar = self.selection.bar(
                *self.actions_for(chosen), menu=[Action("Delete from device", delete)]
            )
        else:
            bar = self.search_bar(title, up=tabs is None, menu=menu)
        return scaffold(
            bar,
            ListView(rows, key=f"{title}?{self.wanted}")
            if rows
            else empty_state("Nothing here", "music-note-off"),
            bottom=Column([mini_player(self, self.queue), tabs]),
        )

    def song_rows(
        self, songs: Sequence[Song], more: Callable[[int], Sequence[Action]] = lambda index: ()
    ) -> list[Widget]:
        """A tap plays the whole list from that song on, in place of the queue."""
        return [
            self.selection.attach(
                song_row(self, song, [*self.actions_for([song]), *more(index), self._about(song)]),
                song.path,
                functools.partial(self.queue.play, songs, index),
            )
            for index, song in enumerate(songs)
            if self.matches(song.title, song.artist, song.album)
        ]

    def actions_for(self, songs: Sequence[Song]) -> list[Action]:
        def enqueue(add: Callable[[Sequence[Song]], None]) -> None:
            add(songs)
            self.selection.clear()
            self.toast("Added to the playing queue")

        return [
            Action("Play next", lambda: enqueue(self.queue.play_next), "redo"),
            Action("Add to playing queue", lambda: enqueue(self.queue.append), "tray-plus"),
            Action("Add to playlist", lambda: self.dialogs.add(songs), "playlist-plus"),
        ]

    def playlist_menu(self, playlist: Playlist, on_deleted: Callable[[], object]) -> list[Action]:
        songs = self.store.playlist_songs(playlist.id)
        return [
            Action("Play", lambda: self.queue.play(songs), "play"),
            *self.actions_for(songs),
            Action("Rename", lambda: self.dialogs.rename(playlist), "pencil"),
            Action("Delete", lambda: self.dialogs.delete(playlist, on_deleted), "delete"),
            Action("Save as file", lambda: self.dialogs.export(playlist), "content-save"),
        ]

    def _about(self, song: Song) -> Action:
        details = f"Title: {song.title}\nArtist: {song.artist}\nAlbum: {song.album}\n{song.path}"
        return Action(
            "Details", lambda: self.show(Dialog("Details", details, [Action("OK")])), "information"
        )


class Home(_SongList):
    def __init__(self, app: App, queue: PlayingQueue) -> None:
        super().__init__(app, queue)
        self._tab = "For you"

    def build(self) -> Widget:
        tabs = [Action(tab, functools.partial(self._go_to, tab), _TABS[tab]) for tab in _TABS]
        menu = [
            Action("New playlist", self.dialogs.create),
            Action("Playing queue", lambda: self.open(QueuedSongs(self.app, self.queue))),
        ]
        title = self.app.label if self._tab == "For you" else self._tab
        navigation = bottom_navigation(tabs, list(_TABS).index(self._tab))
        return self.page(title, self._rows(), menu, navigation)

    def _rows(self) -> list[Widget]:
        songs = self.store.songs()
        match self._tab:
            case "Songs":
                return self.song_rows(songs)
            case "Albums":
                return self._groups(songs, lambda song: song.album)
            case "Artists":
                return self._groups(songs, lambda song: song.artist)
            case "Playlists":
                playlists = self.store.playlists()
                return [self._playlist_row(each) for each in playlists if self.matches(each.name)]
        if self.query:
            return self.song_rows(songs)
        newest = self.song_rows(sorted(songs, key=lambda song: -song.id)[:_RECENT_SONGS])
        return [section_header("Last added"), *newest] if newest else []

    def _go_to(self, tab: str) -> None:
        self._tab = tab
        self.reset()

    def _groups(self, songs: Sequence[Song], group_of: Callable[[Song], str]) -> list[Widget]:
        def row(name: str) -> Widget:
            return list_item(
                name,
                summary([song for song in songs if group_of(song) == name]),
                leading=_TABS[self._tab],
                on_click=lambda: self.open(Group(self, name, group_of)),
            )

        names = sorted(dict.fromkeys(map(group_of, songs)), key=str.casefold)
        return [row(name) for name in names if self.matches(name)]

    def _playlist_row(self, playlist: Playlist) -> Widget:
        return list_item(
            playlist.name,
            summary(self.store.playlist_songs(playlist.id)),
            leading="playlist-music",
            trailing=menu_button(self, "Playlist menu", self.playlist_menu(playlist, lambda: None)),
            on_click=lambda: self.open(PlaylistSongs(self, playlist)),
        )


class Group(_SongList):
    """The songs of one album or one artist."""

    def __init__(self, home: Home, name: str, group_of: Callable[[Song], str]) -> None:
        super().__init__(home.app, home.queue)
        self._name, self._group_of = name, group_of

    def build(self) -> Widget:
        songs = [song for song in self.store.songs() if self._group_of(song) == self._name]
        rows = [section_header(summary(songs)), *self.song_rows(songs)]
        return self.page(self._name, rows, self.actions_for(songs))


class PlaylistSongs(_SongList):
    def __init__(self, home: Home, playlist: Playlist) -> None:
        super().__init__(home.app, home.queue)
        self._playlist = playlist

    def build(self) -> Widget:
        renamed = (each for each in self.store.playlists() if each.id == self._playlist.id)
        playlist = next(renamed, self._playlist)
        songs = self.store.playlist_songs(playlist.id)
        save = functools.partial(self.store.set_playlist_songs, playlist.id)
        rows = self.song_rows(songs, lambda at: moves(songs, at, save, "Remove from playlist"))
        menu = self.playlist_menu(playlist, self.finish)
        return self.page(playlist.name, [section_header(summary(songs)), *rows], menu)
