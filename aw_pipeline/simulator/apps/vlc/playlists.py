"""The cards of the playlists, and one playlist's page."""

import functools
from collections.abc import Sequence

from aw_pipeline.simulator.apps.media_lists import DragHandle, counted, moved, without
from aw_pipeline.simulator.apps.playback import length_of
from aw_pipeline.simulator.apps.vlc.library import Playlist
from aw_pipeline.simulator.apps.vlc.look import (
    ROW_HEIGHT,
    playlist_card,
    spoken_time,
    thumbnail,
    title_of,
    track_row,
)
from aw_pipeline.simulator.apps.vlc.media_screen import (
    APPEND,
    INSERT_NEXT,
    SHARE,
    SHORTCUT,
    MediaScreen,
)
from aw_pipeline.simulator.apps.vlc.sheets import delete_sheet, rename_sheet
from aw_pipeline.simulator.ui import (
    Action,
    App,
    Button,
    Column,
    Icon,
    ListView,
    Placed,
    Row,
    Text,
    Widget,
    app_bar,
)


def playlist_rows(screen: MediaScreen) -> list[Widget]:
    found = [each for each in screen.library.playlists() if screen.matches(each.name)]
    cards = [_card(screen, each) for each in (found[::-1] if screen.descending else found)]
    return [Row(cards[start : start + 2]) for start in range(0, len(cards), 2)]


def _card(screen: MediaScreen, playlist: Playlist) -> Widget:
    library, paths = screen.library, screen.library.items(playlist.id)
    rename = functools.partial(library.rename, playlist.id)
    delete = functools.partial(library.delete, playlist.id)
    actions = [
        screen.play_action("Play", paths),
        *(APPEND, INSERT_NEXT),
        screen.playlist_action(paths),
        Action("Rename", lambda: screen.show(rename_sheet(playlist.name, rename)), "pencil"),
        Action(
            "Delete",
            lambda: screen.show(delete_sheet(f"Delete playlist '{playlist.name}'?", delete)),
            "delete",
        ),
        SHORTCUT,
    ]
    card = playlist_card(
        playlist.name,
        counted(len(paths), "track"),
        lambda: screen.play(paths),
        lambda: screen.context_menu(playlist.name, actions),
    )
    card.on_click = lambda: screen.open(PlaylistItems(screen.app, playlist))
    return card


class PlaylistItems(MediaScreen):
    class_name = "org.videolan.vlc.gui.HeaderMediaListActivity"

    def __init__(self, app: App, playlist: Playlist) -> None:
        super().__init__(app)
        self._playlist = playlist

    def build(self) -> Widget:
        name, paths = self._playlist.name, self.library.items(self._playlist.id)
        total = spoken_time(sum(length_of(self.system, path) for path in paths))
        header = [
            thumbnail("playlist-play", (42, 0, 378, 336), radius=4),
            Text(
                name,
                size=20,
                weight="Medium",
                lines=2,
                id="header_list_title",
                description=f"Album: {name}",
                at=(420, 0, 1038, 140),
            ),
            Text(
                total,
                size=14,
                color="muted",
                id="duration",
                description=f"Duration: {total}",
                at=(420, 150, 1038, 205),
            ),
            Button(
                "Play", id="play_btn", on_click=lambda: self.play(paths), at=(42, 370, 378, 496)
            ),
            Icon(
                "playlist-plus",
                id="btn_add_playlist",
                description="Add to playlist",
                on_click=lambda: self.ask_for_playlist(paths),
                at=(420, 370, 546, 496),
            ),
        ]
        rows = [
            self._row(paths, index)
            for index, path in enumerate(paths)
            if self.matches(title_of(path))
        ]
        bar = self.search_bar() or app_bar(self, "", self.search_action())
        return Column(
            [bar, Placed((0, 0, 1080, 530), header), ListView(rows, id="songs", key=self.wanted)]
        )

    def _row(self, paths: Sequence[str], index: int) -> Widget:
        path, save = paths[index], functools.partial(self.library.set_items, self._playlist.id)

        def remove() -> None:
            save(without(paths, index))
            self.snackbar("Item(s) removed from playlist", Action("Cancel", lambda: save(paths)))

        actions = [
            *(APPEND, INSERT_NEXT),
            self.info_action(path),
            self.playlist_action([path]),
            Action("Delete", remove, "delete"),
            *(SHARE, SHORTCUT),
        ]
        handle = DragHandle(
            "drag-horizontal-variant",
            ROW_HEIGHT,
            lambda by: save(moved(paths, index, by)),
            id="item_move",
            description="More Actions",
        )
        row = track_row(
            path,
            length_of(self.system, path),
            lambda: self.context_menu(title_of(path), actions),
            handle,
        )
        row.on_click = functools.partial(self.play, paths, index)
        return row
