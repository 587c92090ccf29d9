"""The list of recordings, and the trash."""

import functools
from collections.abc import Callable

from aw_pipeline.simulator.apps.audio_recorder.look import heading, icon_button, toolbar, warning
from aw_pipeline.simulator.apps.audio_recorder.record_actions import ask_to_bin, show_menu
from aw_pipeline.simulator.apps.audio_recorder.records import Records, name_of
from aw_pipeline.simulator.apps.file_actions import changing_files
from aw_pipeline.simulator.apps.media_lists import Marks
from aw_pipeline.simulator.apps.playback import length_of, seek_bar, time_text
from aw_pipeline.simulator.system.files import FileInfo
from aw_pipeline.simulator.ui import (
    Action,
    Activity,
    App,
    Column,
    ListView,
    Menu,
    Placed,
    Row,
    Text,
    Widget,
    divider,
    scaffold,
)

# Each order's label, what it sorts by, and whether it descends.
_ORDERS = {
    "By date (newest)": ("date", True),
    "By date (oldest)": ("date", False),
    "By name (A-Z)": ("name", False),
    "By name (Z-A)": ("name", True),
    "By duration (longest)": ("duration", True),
    "By duration (shortest)": ("duration", False),
}


class RecordList(Activity[App]):
    class_name = "com.dimowner.audiorecorder.app.records.RecordsActivity"

    def __init__(self, app: App, records: Records) -> None:
        super().__init__(app)
        self._records = records
        self._marks = Marks[str]()
        self._order = next(iter(_ORDERS))
        self._bookmarks_only = self._player_shown = False

    @property
    def is_moving(self) -> bool:
        return self._records.playhead.is_playing

    def on_back(self) -> None:
        if self._marks.items:
            self._marks.clear()
        else:
            self.finish()

    def build(self) -> Widget:
        rows = [self._row(entry) for entry in self._sorted()]
        nothing = "Bookmarks is empty" if self._bookmarks_only else "Records is empty"
        body = (
            ListView([self._section(), *rows], id="recycler_view")
            if rows
            else Text(nothing, size=20, align="center", id="txtEmpty")
        )
        has_player = self._player_shown and self._records.has_active
        return scaffold(self._bar(), body, bottom=self._player() if has_player else None)

    def _sorted(self) -> list[FileInfo]:
        records = self._records
        entries = [
            e for e in records.kept() if not (records.recording and e.path == records.active)
        ]
        if self._bookmarks_only:
            entries = [entry for entry in entries if self._is_bookmarked(entry.path)]
        field, descending = _ORDERS[self._order]
        if field == "date":
            entries.sort(key=lambda entry: entry.mtime)
        elif field == "duration":
            entries.sort(key=lambda entry: length_of(self.system, entry.path))
        return entries[::-1] if descending else entries

    def _section(self) -> Widget | None:
        by_date = _ORDERS[self._order][0] == "date"
        return Text("Today", weight="Medium", padding=(16, 8)) if by_date else None

    def _bar(self) -> Widget:
        if chosen := self._marks.items:
            delete = self._marks.ending(lambda: ask_to_bin(self, self._records, chosen))
            return toolbar(
                self,
                heading(f"{len(chosen)} selected", "txt_selected_multi"),
                icon_button("share-variant", "btn_share_multi", self._marks.clear),
                icon_button("download", "btn_download_multi", self._marks.clear),
                icon_button("delete", "btn_delete_multi", delete),
                back="btn_close_multi_select",
            )
        orders = [
            Action(name, functools.partial(setattr, self, "_order", name)) for name in _ORDERS
        ]
        flip = functools.partial(setattr, self, "_bookmarks_only", not self._bookmarks_only)
        title = heading("Bookmarks" if self._bookmarks_only else "Records")
        return toolbar(
            self,
            Column([title, Text(self._order, size=14, color="muted", id="txt_sub_title")]),
            icon_button("sort", "btn_sort", lambda: self.show(Menu(orders))),
            icon_button("bookmark-outline", "btn_bookmarks", flip),
        )

    def _is_bookmarked(self, path: str) -> bool:
        return self.app.preferences.get(f"bookmark:{name_of(path)}", False)

    def _row(self, entry: FileInfo) -> Widget:
        path, marked = entry.path, self._is_bookmarked(entry.path)
        bookmark = functools.partial(
            self.app.preferences.put, f"bookmark:{name_of(path)}", not marked
        )
        parts = [
            Text(name_of(path), size=20, lines=1, id="list_item_name", at=(42, 16, 880, 90)),
            icon_button(
                "bookmark" if marked else "bookmark-outline",
                "list_item_bookmark",
                bookmark,
                (890, 5, 985, 100),
            ),
            Text(
                time_text(length_of(self.system, path)),
                size=14,
                id="list_item_description",
                at=(42, 105, 300, 156),
            ),
            Text(
                self._records.summary(path),
                size=14,
                color="muted",
                align="end",
                id="list_item_info",
                at=(400, 105, 975, 156),
            ),
            icon_button(
                "dots-vertical",
                "list_item_more",
                lambda: show_menu(self, self._records, path),
                (985, 0, 1080, 176),
            ),
            Widget(background="outline", at=(0, 173, 1080, 176)),
        ]
        row = Placed((0, 0, 1080, 176), parts, id="container")
        return self._marks.attach(row, path, lambda: self._play(path), "outline")

    def _play(self, path: str) -> None:
        if not self._records.recording:
            self._records.load(path)
            self._records.playhead.play()
            self._player_shown = True

    def _player(self) -> Widget:
        records, playhead = self._records, self._records.playhead

        def skip(by: int) -> None:
            paths = [entry.path for entry in self._sorted()]
            if records.active in paths:
                self._play(paths[(paths.index(records.active) + by) % len(paths)])

        def stop() -> None:
            playhead.pause()
            self._player_shown = False

        buttons = [
            icon_button("skip-previous", "btn_prev", lambda: skip(-1)),
            icon_button("pause" if playhead.is_playing else "play", "btn_play", playhead.toggle),
            icon_button("stop", "btn_stop", stop),
            icon_button("skip-next", "btn_next", lambda: skip(1)),
        ]
        parts = [
            Text(
                time_text(playhead.position), size=24, align="center", id="txt_progress", height=90
            ),
            Text(name_of(records.active), size=18, align="center", lines=1, id="txt_name"),
            seek_bar(playhead, id="play_progress"),
            Row(buttons, gap=24, justify="center"),
        ]
        return Column(parts, height=242, background="surface", radius=8)


class Trash(Activity[App]):
    class_name = "com.dimowner.audiorecorder.app.trash.TrashActivity"

    def __init__(self, app: App, records: Records) -> None:
        super().__init__(app)
        self._records = records

    def build(self) -> Widget:
        paths = [entry.path for entry in self._records.binned()]
        empty = self._button(
            "Delete all", "btn_delete_all", "Delete all records?", self.system.files.remove, paths
        )
        return Column(
            [
                toolbar(self, heading("Trash"), *([empty] if paths else [])),
                Text("Records in the trash are deleted for good after 60 days.", padding=16),
                ListView([*map(self._row, paths)], id="recycler_view")
                if paths
                else Text("Empty", size=20, align="center", id="txtEmpty", flex=1),
            ]
        )

    def _row(self, path: str) -> Widget:
        name = name_of(path)
        buttons = [
            self._button(
                "Restore",
                "list_item_restore",
                f"Restore record {name}?",
                self._records.restore,
                [path],
            ),
            self._button(
                "Delete",
                "list_item_delete",
                f"Delete record {name} forever?",
                self.system.files.remove,
                [path],
            ),
        ]
        title = Text(name, size=20, lines=1, id="list_item_name", padding=(16, 8))
        return Column([divider(), title, Row(buttons, justify="end")], id="container")

    def _button(
        self, label: str, id: str, question: str, change: Callable[[str], object], paths: list[str]
    ) -> Widget:
        def apply() -> None:
            with changing_files(self):
                for path in paths:
                    change(path)

        return Text(
            label,
            size=14,
            weight="Medium",
            id=id,
            padding=16,
            on_click=lambda: self.show(warning(question, apply)),
        )
