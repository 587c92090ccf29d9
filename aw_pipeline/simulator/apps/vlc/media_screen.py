"""What all of VLC's lists do: search, sort, select, and act on files."""

import functools
import posixpath
from collections.abc import Sequence

from aw_pipeline.simulator.apps.file_actions import changing_files
from aw_pipeline.simulator.apps.media_lists import Marks
from aw_pipeline.simulator.apps.playback import length_of
from aw_pipeline.simulator.apps.vlc.library import Library
from aw_pipeline.simulator.apps.vlc.look import name_of, short_time, size_text, title_of
from aw_pipeline.simulator.apps.vlc.player import Player
from aw_pipeline.simulator.apps.vlc.sheets import PlaylistSheet, context_sheet, delete_sheet
from aw_pipeline.simulator.ui import (
    Action,
    Activity,
    App,
    Column,
    SearchableActivity,
    Text,
    TextField,
    Widget,
    app_bar,
)

_SELECTING = "#bdbdbd"


class MediaScreen(SearchableActivity[App]):
    def __init__(self, app: App) -> None:
        super().__init__(app)
        self.library = Library(self.system)
        self.marks = Marks[str]()
        self.descending = False

    def on_back(self) -> None:
        if self.marks.items:
            self.marks.clear()
        else:
            super().on_back()

    def listed(self, paths: Sequence[str]) -> list[str]:
        """Those that the search leaves, in the chosen order."""
        found = [path for path in paths if self.matches(name_of(path))]
        return found[::-1] if self.descending else found

    def search_action(self) -> Action:
        return Action("Search…", self.start_search, "magnify", id="ml_menu_filter")

    def sort_action(self) -> Action:
        flip = functools.partial(setattr, self, "descending", not self.descending)
        orders = [Action("Name", flip), Action("File name", flip)]
        return Action("Sort by…", icon="sort", submenu=orders, id="ml_menu_sortby")

    def search_bar(self) -> Widget | None:
        if not self.query:
            return None
        field = TextField(
            self.query,
            "Search in current list",
            style="plain",
            action="Search",
            cls="AutoCompleteTextView",
            id="search_src_text",
            on_submit=lambda: self.focus(None),
        )
        clear = Action("Clear query", self.start_search, "close", id="search_close_btn")
        return app_bar(
            self,
            field,
            *([clear] if self.query.text else []),
            navigation=Action("Collapse", self.end_search, "arrow-left"),
        )

    def selection_bar(self, *actions: Action, menu: Sequence[Action] = ()) -> Widget:
        """Each of its actions ends the selection."""

        def ending(action: Action) -> Action:
            return Action(
                action.label, self.marks.ending(action.on_click), action.icon, id=action.id
            )

        return app_bar(
            self,
            f"{len(self.marks.items)} selected",
            *map(ending, actions),
            menu=[Action(action.label, ending(action).on_click) for action in menu],
            navigation=Action(
                "Done", self.marks.clear, "arrow-left", id="action_mode_close_button"
            ),
            title_id="action_bar_title",
            action_width=56,
            background=_SELECTING,
            color="text",
        )

    def context_menu(self, title: str, actions: Sequence[Action]) -> None:
        if not self.marks.items:
            self.show(context_sheet(title, actions))

    def play(self, paths: Sequence[str], index: int = 0) -> None:
        if paths:
            self.open(Player(self.app, paths, index))

    def ask_for_playlist(self, paths: Sequence[str]) -> None:
        self.show(PlaylistSheet(self, paths))

    def play_action(self, label: str, paths: Sequence[str], index: int = 0, id: str = "") -> Action:
        return Action(label, lambda: self.play(paths, index), "play", id=id)

    def playlist_action(
        self, paths: Sequence[str], label: str = "Add to playlist", id: str = ""
    ) -> Action:
        return Action(label, lambda: self.ask_for_playlist(paths), "playlist-plus", id=id)

    def info_action(self, path: str, id: str = "") -> Action:
        return Action(
            "Information",
            lambda: self.open(Information(self.app, path)),
            "information-outline",
            id=id,
        )

    def delete_action(self, paths: Sequence[str], id: str = "") -> Action:
        def delete() -> None:
            with changing_files(self):
                for path in paths:
                    self.system.files.remove(path, recursive=True, missing_ok=True)

        question = f"Delete these {len(paths)} files?"
        if len(paths) == 1:
            noun = "folder" if self.system.files.is_dir(paths[0]) else "file"
            question = f"Delete the {noun} '{name_of(paths[0])}'?"
        return Action("Delete", lambda: self.show(delete_sheet(question, delete)), "delete", id=id)


# The phone has no background playback and no network, so these only close their sheet.
PLAY_AS_AUDIO = Action("Play as audio", icon="playlist-music")
APPEND = Action("Append", icon="playlist-plus")
INSERT_NEXT = Action("Insert next", icon="playlist-play")
SUBTITLES = Action("Download subtitles", icon="download")
SHORTCUT = Action("Create a launcher shortcut", icon="cellphone")
SHARE = Action("Share", icon="share-variant")


class Information(Activity[App]):
    class_name = "org.videolan.vlc.gui.InfoActivity"

    def __init__(self, app: App, path: str) -> None:
        super().__init__(app)
        self._path = path

    def build(self) -> Widget:
        files, path = self.system.files, self._path
        facts = {
            "Length": short_time(length_of(self.system, path)),
            "File size": size_text(files.stat(path).size if files.is_file(path) else 0),
            "Path": posixpath.dirname(path),
        }
        rows = [
            Column([Text(name, size=14, color="muted"), Text(value)], padding=(16, 8))
            for name, value in facts.items()
        ]
        return Column([app_bar(self, title_of(path)), *rows])
