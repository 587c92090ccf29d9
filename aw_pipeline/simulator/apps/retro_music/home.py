"""Retro Music's five tabs."""

import functools
from collections.abc import Callable, Sequence

from aw_pipeline.simulator.apps.media_lists import Marks
from aw_pipeline.simulator.apps.retro_music.detail_screens import PlaylistSongs, Search, SmartList
from aw_pipeline.simulator.apps.retro_music.look import CARD, card, nothing, song_count
from aw_pipeline.simulator.apps.retro_music.playing_queue import PlayingQueue
from aw_pipeline.simulator.apps.retro_music.song_screen import Grouping, SongScreen
from aw_pipeline.simulator.apps.retro_music.store import Playlist, Song
from aw_pipeline.simulator.ui import (
    Action,
    App,
    Callback,
    Column,
    Icon,
    ListView,
    Menu,
    Placed,
    Row,
    Text,
    Widget,
    app_bar,
    bottom_navigation,
    fab,
    scaffold,
)
from aw_pipeline.simulator.ui.hiding_bar import HidingBar

_TABS = {
    "For you": ("face-man", "action_home"),
    "Songs": ("music-note", "action_song"),
    "Albums": ("album", "action_album"),
    "Artists": ("account-music", "action_artist"),
    "Playlists": ("playlist-music", "action_playlist"),
}
_SONG_ORDERS: dict[str, Callable[[Song], str]] = {
    "Artist": lambda song: song.artist.casefold(),
    "Album": lambda song: song.album.casefold(),
}
_ORDERS = {
    "Songs": ("Default", "Ascending", "Descending", "Artist", "Album", "Year", "Date added"),
    "Albums": ("Ascending", "Descending", "Artist", "Year"),
    "Artists": ("Ascending", "Descending"),
    "Playlists": ("Ascending", "Descending", "Song count", "Song count desc"),
}
_STYLES = ("Normal", "Card", "Colored Card", "Circular", "Image", "Gradient image")
_SUGGESTIONS = (
    (452, 1048, 630, 1218),
    (452, 1258, 630, 1428),
    (665, 1048, 1052, 1428),
    *((28 + 212 * column, 1470, 205 + 212 * column, 1640) for column in range(5)),
)


class Home(SongScreen):
    def __init__(self, app: App, queue: PlayingQueue) -> None:
        super().__init__(app, queue)
        self._tab = app.preferences.get("last_used_tab", "For you")
        self._cards = Marks[Playlist | str]()

    def on_back(self) -> None:
        if self.marks.items or self._cards.items:
            self.marks.clear()
            self._cards.clear()
        else:
            self.finish()

    def build(self) -> Widget:
        songs = self._sorted_songs()
        rows = self._rows(songs) or [nothing(f"You have no {self._tab.lower()}")]
        content = ListView(rows, key=self._tab, id="recycler_view")
        selection = self.song_selection_bar(songs) or self._card_selection_bar(songs)
        tabs = [
            Action(tab, functools.partial(self._go_to, tab), icon, id=id)
            for tab, (icon, id) in _TABS.items()
        ]
        navigation = bottom_navigation(tabs, list(_TABS).index(self._tab), height=80)
        at_top = self.view.scroll_offsets.get(self._tab, 0) <= 0
        shuffle = fab("Shuffle", lambda: self.shuffle(songs), "shuffle", id="shuffle_button")
        return scaffold(
            None,
            Column([selection, content]) if selection else HidingBar(self._bar(), content),
            fab=shuffle if self._tab in ("Songs", "Albums") and at_top else None,
            bottom=Column([self.mini_player(), navigation]),
        )

    @property
    def _order(self) -> str:
        return self.app.preferences.get(f"sort_order:{self._tab}", "Ascending")

    def _go_to(self, tab: str) -> None:
        self._tab = tab
        self.app.preferences.put("last_used_tab", tab)
        self.marks.clear()
        self._cards.clear()

    def _bar(self) -> Widget:
        search = Action("Navigate up", lambda: self.open(Search(self.app, self.queue)), "magnify")
        name = self.app.label if self._tab == "For you" else self._tab
        title = Text(name, size=22, align="center", lines=1)
        if self._tab == "For you":
            settings = Action("Settings", lambda: None, "cog-outline", id="action_settings")
            return app_bar(self, title, settings, navigation=search)
        sort = functools.partial(self.app.preferences.put, f"sort_order:{self._tab}")
        orders = [
            Action(order, functools.partial(sort, order), checked=order == self._order, radio=True)
            for order in _ORDERS[self._tab]
        ]
        menu = [
            Action("Grid size", submenu=[Action(size) for size in "123"]),
            Action("Sort order", submenu=orders),
        ]
        if self._tab == "Playlists":
            menu += [Action("New playlist", self.dialogs.create), Action("Import playlist")]
        else:
            menu.insert(1, Action("Grid style", submenu=[*map(Action, _STYLES)]))
        return app_bar(self, title, menu=[*menu, Action("Settings")], navigation=search)

    def _sorted_songs(self) -> list[Song]:
        songs = self.store.songs()
        if self._order == "Date added":
            return sorted(songs, key=lambda song: -song.id)
        if self._order in _SONG_ORDERS:
            return sorted(songs, key=_SONG_ORDERS[self._order])
        return songs[::-1] if self._order == "Descending" else songs

    def _rows(self, songs: Sequence[Song]) -> list[Widget]:
        if self._tab == "For you":
            return [self._welcome(songs)]
        if self._tab == "Songs":
            return self.song_rows(songs)
        cards = [self._card(item, songs) for item in self._card_items(songs)]
        return [Row(cards[start : start + 2]) for start in range(0, len(cards), 2)]

    @property
    def _grouping(self) -> Grouping:
        return "album" if self._tab == "Albums" else "artist"

    def _card_items(self, songs: Sequence[Song]) -> Sequence[Playlist | str]:
        items: list[Playlist | str] = [*self.store.playlists()]
        if self._tab != "Playlists":
            items = [*sorted({getattr(song, self._grouping) for song in songs}, key=str.casefold)]
        if self._order.startswith("Song count"):
            items.sort(key=lambda item: len(self._songs_of(item, songs)))
        return items[::-1] if self._order in ("Descending", "Song count desc") else items

    def _songs_of(self, item: Playlist | str, songs: Sequence[Song]) -> list[Song]:
        if isinstance(item, Playlist):
            return self.store.playlist_songs(item.id)
        return [song for song in songs if getattr(song, self._grouping) == item]

    def _card(self, item: Playlist | str, songs: Sequence[Song]) -> Widget:
        own, icon = self._songs_of(item, songs), _TABS[self._tab][0]
        show: Callback
        if isinstance(item, Playlist):
            menu = Menu(self.playlist_actions(item, lambda: None))
            tile = card(item.name, song_count(own), icon, lambda: self.show(menu))
            show = functools.partial(self.open, PlaylistSongs(self, item))
        else:
            tile = card(item, own[0].artist if self._tab == "Albums" else "", icon)
            show = functools.partial(self.open_group, self._grouping, item)
        return self._cards.attach(tile, item, show, "highlight")

    def _card_selection_bar(self, songs: Sequence[Song]) -> Widget | None:
        if not (items := self._cards.items):
            return None
        chosen = [song for item in items for song in self._songs_of(item, songs)]
        more = [self.delete_action(chosen)]
        if playlists := [item for item in items if isinstance(item, Playlist)]:
            delete = functools.partial(self.dialogs.delete, playlists, lambda: None)
            more = [Action("Save as files"), Action("Delete playlists", delete)]
        select_all = functools.partial(self._cards.select, self._card_items(songs))
        return self.selection_bar(len(items), chosen, more, select_all)

    def _welcome(self, songs: Sequence[Song]) -> Widget:
        def shortcut(label: str, id: str, icon: str, left: int, top: int, tap: Callback) -> Widget:
            parts = [Icon(icon, size=18, color="primary"), Text(label, size=14)]
            return Row(
                parts,
                gap=16,
                padding=(16, 0),
                radius=16,
                background=CARD,
                cls="Button",
                leaf=True,
                node_text=label,
                id=id,
                on_click=tap,
                at=(left, top, left + 480, top + 138),
            )

        def opener(title: str, listed: Sequence[Song]) -> Callback:
            return lambda: self.open(SmartList(self, title, listed))

        newest = sorted(songs, key=lambda song: -song.id)
        played = self.queue.history
        parts = [
            Icon(
                "account-circle-outline",
                size=42,
                color="primary",
                id="userImage",
                at=(42, 338, 152, 448),
            ),
            Text("Welcome,", size=14, color="muted", id="text", at=(194, 340, 500, 388)),
            Text("User Name", size=20, weight="Bold", id="titleWelcome", at=(194, 388, 700, 455)),
            shortcut("History", "history", "history", 42, 505, opener("History", played)),
            shortcut(
                "Last added",
                "lastAdded",
                "plus-box-multiple",
                560,
                505,
                opener("Last added", newest),
            ),
            shortcut(
                "Most played", "topPlayed", "trending-up", 42, 682, opener("Most played", played)
            ),
            shortcut("Shuffle", "actionShuffle", "shuffle", 560, 682, lambda: self.shuffle(songs)),
            Text("Suggestions", size=20, weight="Bold", id="title", at=(52, 910, 600, 990)),
            Icon(
                "refresh",
                color="primary",
                id="refresh_button",
                node_clickable=True,
                at=(923, 875, 1070, 1022),
            ),
            Text(
                "New Music Mix",
                size=32,
                weight="Bold",
                id="message",
                on_click=lambda: self.queue.play_next(newest[:8]),
                at=(50, 1048, 350, 1428),
            ),
        ]
        for number, at in enumerate(_SUGGESTIONS):
            play = functools.partial(self.queue.play_next, newest[number : number + 1])
            parts.append(
                Widget(
                    background=CARD,
                    radius=16,
                    cls="ImageView",
                    id=f"image{number + 1}",
                    on_click=play,
                    at=at,
                )
            )
        return Placed((0, 296, 1080, 1680), parts)
