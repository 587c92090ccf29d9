"""The menu entries that change how folders and files are listed, and the settings."""

import functools
from collections.abc import Callable, Sequence

from aw_pipeline.simulator.apps.file_actions import STORAGE
from aw_pipeline.simulator.apps.gallery.destinations import FolderPicker, ask_for_new_folder
from aw_pipeline.simulator.apps.gallery.library import ALL, KINDS, ORDERS, Library
from aw_pipeline.simulator.apps.simple_tools import (
    Setting,
    SettingsScreen,
    SimpleDialog,
    check_row,
    radio_dialog,
    radio_row,
    rule,
)
from aw_pipeline.simulator.system.intent import Intent
from aw_pipeline.simulator.ui import Action, Activity, App, Callback, Column, Widget

UNGROUPED, DAILY = "Do not group files", "Date taken (daily)"
GROUPINGS = (
    *(UNGROUPED, "Last modified (daily)", "Last modified (monthly)"),
    *(DAILY, "Date taken (monthly)", "File type", "Extension", "Folder"),
)
AUTOPLAY = Setting("Play videos automatically")

_DIRECTIONS = ("Ascending", "Descending")
_MAX_COLUMNS = 20
_SETTINGS: dict[str, Sequence[str | Setting]] = {
    "Color customization": ["Customize colors"],
    "General": [
        "Language\nEnglish",
        "Change date and time format",
        "File loading priority\nSpeed",
        "Manage included folders",
        "Manage excluded folders",
        Setting("Show hidden items"),
    ],
    "Videos": [AUTOPLAY, Setting("Remember last video playback position"), Setting("Loop videos")],
    "Thumbnails": [Setting("Crop thumbnails into squares", True), Setting("Show video durations")],
}


class Options:
    """`of` is "folders" or "media": each has its own order, view type and column count."""

    def __init__(self, screen: Activity[App], library: Library, of: str) -> None:
        self._screen, self._library, self._of = screen, library, of
        self._preferences = screen.app.preferences

    @property
    def is_list(self) -> bool:
        return self._preferences.get(f"{self._of}_view", "Grid") == "List"

    @property
    def columns(self) -> int:
        count = self._preferences.get(f"{self._of}_columns", 2 if self._of == "folders" else 3)
        return 1 if self.is_list else max(count, 1)

    def grouping(self, album: str) -> str:
        return self._preferences.get(f"group_by {album}", DAILY if album == ALL else UNGROUPED)

    def sort(self) -> Action:
        return Action("Sort by", self._ask_order, "sort-variant", id="sort")

    def filter(self) -> Action:
        return Action("Filter media", self._ask_kinds)

    def view_type(self) -> Action:
        def save(view: str) -> None:
            self._preferences.put(f"{self._of}_view", view)

        current = "List" if self.is_list else "Grid"
        return Action(
            "Change view type", lambda: self._ask("", [(("Grid", "List"), current)], save)
        )

    def hidden(self) -> Action:
        shown = self._library.shows_hidden
        label = "Stop showing hidden media" if shown else "Temporarily show hidden"
        return Action(label, lambda: setattr(self._library, "shows_hidden", not shown))

    def excluded(self) -> Action:
        shown = self._library.shows_excluded
        label = "Stop showing excluded" if shown else "Temporarily show excluded"
        return Action(label, lambda: setattr(self._library, "shows_excluded", not shown))

    def group(self, album: str) -> Action:
        def save(grouping: str) -> None:
            self._preferences.put(f"group_by {album}", grouping)

        offered = GROUPINGS if album == ALL else GROUPINGS[:-1]
        groups = [(offered, self.grouping(album))]
        return Action("Group by", lambda: self._ask("Group by", groups, save))

    def new_folder(self, parent: str | None = None) -> Action:
        remember = functools.partial(setattr, self._library, "new_folder")

        def name_it(folder: str) -> None:
            ask_for_new_folder(self._screen, folder, remember)

        def ask() -> None:
            if parent:
                name_it(parent)
            else:
                self._screen.show(FolderPicker(self._screen, STORAGE, name_it))

        return Action("Create new folder", ask)

    def column_count(self) -> list[Action]:
        def save(index: int) -> None:
            self._preferences.put(f"{self._of}_columns", index + 1)

        def ask() -> None:
            counts = ["1 column", *(f"{count} columns" for count in range(2, _MAX_COLUMNS + 1))]
            self._screen.show(radio_dialog(counts, self.columns - 1, save))

        return [] if self.is_list else [Action("Column count", ask)]

    def camera(self) -> Action:
        start = functools.partial(self._screen.start, Intent(package="com.android.camera2"))
        return Action("Open camera", start, "camera", id="open_camera")

    def settings(self) -> Action:
        screen = self._screen
        return Action("Settings", lambda: screen.open(SettingsScreen(screen.app, _SETTINGS)))

    def _ask_order(self) -> None:
        def save(order: str, direction: str) -> None:
            self._preferences.put(f"{self._of}_order", order)
            self._preferences.put(f"{self._of}_descend", direction == "Descending")

        order, descends = self._library.order(self._of)
        self._ask("Sort by", [([*ORDERS], order), (_DIRECTIONS, _DIRECTIONS[descends])], save)

    def _ask_kinds(self) -> None:
        left_out = self._library.filtered_out
        wanted = {kind for kind in KINDS if kind not in left_out}

        def save() -> None:
            left_out.set(KINDS, bool(wanted))
            left_out.set(wanted, False)

        def rows() -> list[Widget]:
            flip = wanted.symmetric_difference_update
            return [
                check_row(
                    kind,
                    kind in wanted,
                    functools.partial(flip, [kind]),
                    f"filter_media_{kind.replace(' image', '').lower()}",
                )
                for kind in KINDS
            ]

        self._show("Filter media", rows, save)

    def _ask(
        self, title: str, groups: Sequence[tuple[Sequence[str], str]], save: Callable[..., object]
    ) -> None:
        """Each group is its options and the chosen one. `save` gets one choice of each."""
        chosen = [choice for _, choice in groups]

        def rows() -> list[Widget]:
            parts = []
            for index, (options, _) in enumerate(groups):
                for option in options:
                    choose = functools.partial(chosen.__setitem__, index, option)
                    parts.append(radio_row(option, option == chosen[index], choose))
                parts.append(rule(8, 8))
            return parts[:-1]

        self._show(title, rows, lambda: save(*chosen))

    def _show(self, title: str, rows: Callable[[], list[Widget]], save: Callback) -> None:
        buttons = [Action("Cancel"), Action("OK", save)]
        dialog = SimpleDialog(lambda: [Column(rows(), padding=(16, 16, 16, 0))], buttons, title)
        self._screen.show(dialog)
