"""The file browser: one folder at a time, with the path to it."""

import functools
import posixpath

from aw_pipeline.simulator.apps.file_actions import STORAGE, visible_entries
from aw_pipeline.simulator.apps.vlc.library import kind_of
from aw_pipeline.simulator.apps.vlc.look import browser_row, name_of, nothing
from aw_pipeline.simulator.apps.vlc.media_screen import (
    APPEND,
    PLAY_AS_AUDIO,
    SUBTITLES,
    MediaScreen,
)
from aw_pipeline.simulator.ui import (
    Action,
    App,
    Column,
    Icon,
    ListView,
    Row,
    Text,
    Widget,
    app_bar,
    fab,
    px,
    scaffold,
)
from aw_pipeline.simulator.ui.hiding_bar import HidingBar

_FAVORITES = "\n".join(f"{STORAGE}/{name}" for name in ("Download", "Movies", "Music", "Podcasts"))


def favorites(app: App) -> list[str]:
    return app.preferences.get("favorites", _FAVORITES).splitlines()


def favorite_action(app: App, path: str) -> Action:
    others = [other for other in favorites(app) if other != path]
    label, icon, paths = "Add to favorites", "star-outline", [*others, path]
    if path in favorites(app):
        label, icon, paths = "Remove from favorites", "star", others
    save = functools.partial(app.preferences.put, "favorites", "\n".join(paths))
    return Action(label, save, icon, id="ml_menu_save")


def folder_actions(screen: MediaScreen, path: str) -> list[Action]:
    own = _playable(screen, path)
    return [
        *([screen.play_action("Play", own)] if own else []),
        APPEND,
        favorite_action(screen.app, path),
        *_playlist_actions(screen, path),
    ]


def _playable(screen: MediaScreen, folder: str) -> list[str]:
    entries = visible_entries(screen.system, folder)
    return [entry.path for entry in entries if not entry.is_dir and kind_of(entry.path)]


def _playlist_actions(screen: MediaScreen, folder: str) -> list[Action]:
    def add_all() -> None:
        paths = [*screen.library.files("video"), *screen.library.files("audio")]
        screen.ask_for_playlist([path for path in paths if path.startswith(f"{folder}/")])

    own = _playable(screen, folder)
    return [
        *([screen.playlist_action(own, "Add this folder")] if own else []),
        Action("Add this folder and subfolders", add_all, "playlist-plus"),
    ]


class Folder(MediaScreen):
    """Back goes up one folder, as far as the one first opened. The bar's cross leaves at once."""

    class_name = "org.videolan.vlc.gui.SecondaryActivity"

    def __init__(self, app: App, path: str) -> None:
        super().__init__(app)
        self._path = path
        self._came_from: list[str] = []

    def on_back(self) -> None:
        if self._came_from and not (self.marks.items or self.query):
            self._path = self._came_from.pop()
        else:
            super().on_back()

    def build(self) -> Widget:
        entries = visible_entries(self.system, self._path)
        folders = self.listed([entry.path for entry in entries if entry.is_dir])
        files = self.listed([entry.path for entry in entries if not entry.is_dir])
        playable = [path for path in files if kind_of(path)]
        rows = [self._row(path, playable) for path in (*folders, *files)]
        key = f"{self._path}?{self.wanted}"
        content = ListView(rows or [nothing("Empty")], key=key, id="network_list")
        if bar := self._selection_bar() or self.search_bar():
            return Column([bar, self._trail(), content])
        play = fab("Play", lambda: self.play(playable), "play", id="fab")
        return scaffold(
            None, HidingBar(self._bar(), content, self._trail()), fab=play if rows else None
        )

    def _bar(self) -> Widget:
        menu = [
            Action("Sort by…", submenu=self.sort_action().submenu),
            Action(
                "Add to playlist",
                submenu=[
                    Action(one.label, one.on_click) for one in _playlist_actions(self, self._path)
                ],
            ),
            Action("Show all files", checked=True),
            Action("Show hidden files", checked=False),
            Action("Refresh"),
        ]
        return app_bar(
            self,
            Text(name_of(self._path), size=20, weight="Bold", color="primary", lines=1),
            self.search_action(),
            favorite_action(self.app, self._path),
            menu=menu,
            navigation=Action("Navigate up", self.finish, "close"),
            action_width=52,
        )

    def _selection_bar(self) -> Widget | None:
        if not (chosen := self.marks.items):
            return None
        media = [path for path in chosen if kind_of(path)]
        return self.selection_bar(
            *(
                [self.info_action(media[0], "action_mode_file_info")]
                if len(chosen) == len(media) == 1
                else []
            ),
            self.play_action("Play all", media, id="action_mode_file_play"),
            self.delete_action(chosen, "action_mode_file_delete"),
            self.playlist_action(media, id="action_mode_file_add_playlist"),
        )

    def _trail(self) -> Widget:
        paths = [self._path]
        while paths[0].startswith(f"{STORAGE}/"):
            paths.insert(0, posixpath.dirname(paths[0]))
        steps = [
            Action("Browser", self.finish),
            *(Action(name_of(path), functools.partial(self._go_to, path)) for path in paths),
        ]
        parts: list[Widget] = []
        for step in steps:
            text = Text(
                step.label,
                size=14,
                color="muted",
                lines=1,
                description=f"Folder: {step.label}",
                on_click=step.on_click,
            )
            parts += [Icon("chevron-right", size=20), text]
        return Row(parts[1:], height=px(71), padding=(16, 0))

    def _go_to(self, path: str) -> None:
        if path in self._came_from:
            del self._came_from[self._came_from.index(path) :]
        elif path != self._path:
            self._came_from.append(self._path)
        self._path = path
        self.end_search()
        self.marks.clear()

    def _row(self, path: str, playable: list[str]) -> Widget:
        def open_it() -> None:
            if self.system.files.is_dir(path):
                self._go_to(path)
            else:
                self.play([path])

        def menu() -> None:
            self.context_menu(name_of(path), self._actions(path, playable))

        row = browser_row(self.system, path, lambda: self.marks.toggle(path), menu)
        return self.marks.attach(row, path, open_it, "highlight")

    def _actions(self, path: str, playable: list[str]) -> list[Action]:
        delete = self.delete_action([path])
        if self.system.files.is_dir(path):
            return [*folder_actions(self, path), delete]
        if path not in playable:
            return [self.play_action("Play", [path]), delete]
        return [
            self.play_action("Play all", playable, playable.index(path)),
            *([PLAY_AS_AUDIO, APPEND, SUBTITLES] if kind_of(path) == "video" else [APPEND]),
            self.info_action(path),
            self.playlist_action([path]),
            delete,
        ]
