"""The grid of videos, in which those with like names are grouped."""

import functools
import itertools
import os.path
from collections.abc import Sequence

from aw_pipeline.simulator.apps.media_lists import counted
from aw_pipeline.simulator.apps.playback import length_of
from aw_pipeline.simulator.apps.vlc.folder import Folder
from aw_pipeline.simulator.apps.vlc.look import short_time, spoken_media, title_of, video_card
from aw_pipeline.simulator.apps.vlc.media_screen import (
    APPEND,
    INSERT_NEXT,
    PLAY_AS_AUDIO,
    SHARE,
    SHORTCUT,
    SUBTITLES,
    MediaScreen,
)
from aw_pipeline.simulator.ui import Action, App, ListView, Row, Widget, app_bar, scaffold

GROUPINGS = ("Group by name", "Group by folder", "Do not group videos")

_SHARED_LETTERS = 6


def grouped(paths: Sequence[str], grouping: str) -> list[list[str]]:
    def key(path: str) -> str:
        if grouping == "Group by folder":
            return os.path.dirname(path)
        return title_of(path)[:_SHARED_LETTERS].casefold() if grouping == "Group by name" else path

    if grouping == "Group by folder":
        paths = sorted(paths, key=key)
    return [list(group) for _, group in itertools.groupby(paths, key)]


def video_rows(screen: MediaScreen, paths: Sequence[str], grouping: str) -> list[Widget]:
    cards = []
    for group in grouped(paths, grouping):
        if grouping == "Group by folder":
            cards.append(_group_card(screen, "Folder", group[0].split("/")[-2], group))
        elif len(group) > 1:
            titles = [title_of(path).casefold() for path in group]
            name = title_of(
                group[0]
            )[
                : len(
                    os.path.commonprefix(  # noqa: RUF071
                        titles
                    )
                )
            ]
            cards.append(_group_card(screen, "Video group", name, group))
        else:
            cards.append(_card(screen, group[0], paths))
    return [Row(cards[start : start + 2]) for start in range(0, len(cards), 2)]


def video_selection_bar(screen: MediaScreen) -> Widget | None:
    if not screen.marks.items:
        return None
    # A group is marked as the lines of its paths.
    chosen = "\n".join(screen.marks.items).splitlines()
    return screen.selection_bar(
        screen.play_action("Play", chosen, id="action_videogroup_play"),
        Action("Add to video group", icon="folder-plus", id="action_add_to_group"),
        menu=[screen.playlist_action(chosen), screen.delete_action(chosen)],
    )


def _card(screen: MediaScreen, path: str, paths: Sequence[str]) -> Widget:
    actions = [
        screen.play_action("Play", [path]),
        screen.play_action("Play all", paths, paths.index(path)),
        *(PLAY_AS_AUDIO, APPEND, INSERT_NEXT, SUBTITLES),
        screen.info_action(path),
        screen.playlist_action([path]),
        screen.delete_action([path]),
        *(SHARE, SHORTCUT),
        Action(
            "Browse parent",
            lambda: screen.open(Folder(screen.app, os.path.dirname(path))),
            "folder",
        ),
    ]
    seconds, title = length_of(screen.system, path), title_of(path)
    menu = None if screen.marks.items else functools.partial(screen.context_menu, title, actions)
    card = video_card(title, short_time(seconds), spoken_media(path, seconds), menu)
    return screen.marks.attach(card, path, lambda: screen.play([path]), "highlight")


def _group_card(screen: MediaScreen, noun: str, name: str, paths: Sequence[str]) -> Widget:
    actions = [screen.play_action("Play", paths), APPEND, screen.playlist_action(paths)]
    menu = None if screen.marks.items else functools.partial(screen.context_menu, name, actions)
    count = counted(len(paths), "video")
    card = video_card(name, count, f"{noun}: {name}, {count}", menu)
    return screen.marks.attach(
        card,
        "\n".join(paths),
        lambda: screen.open(VideoGroup(screen.app, name, paths)),
        "highlight",
    )


class VideoGroup(MediaScreen):
    class_name = "org.videolan.vlc.gui.SecondaryActivity"

    def __init__(self, app: App, name: str, paths: Sequence[str]) -> None:
        super().__init__(app)
        self._name, self._paths = name, paths

    def build(self) -> Widget:
        paths = self.listed([path for path in self._paths if self.system.files.is_file(path)])
        bar = video_selection_bar(self) or self.search_bar()
        bar = bar or app_bar(self, self._name, self.search_action(), self.sort_action())
        return scaffold(
            bar, ListView(video_rows(self, paths, GROUPINGS[-1]), key=self.wanted, id="video_grid")
        )
