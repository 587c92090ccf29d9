"""The list of tracks, with its search and selection."""

from aw_pipeline.simulator.apps.open_tracks import parts, wording
from aw_pipeline.simulator.apps.open_tracks.aggregated_stats import AggregatedStats
from aw_pipeline.simulator.apps.open_tracks.editor import TrackEditor
from aw_pipeline.simulator.apps.open_tracks.store import PACKAGE, Track, TrackStore
from aw_pipeline.simulator.apps.open_tracks.track_screens import Markers, Recording, TrackDetail
from aw_pipeline.simulator.ui import (
    Action,
    App,
    Column,
    Icon,
    IconButton,
    ListView,
    Placed,
    Row,
    SearchableActivity,
    Stack,
    Text,
    TextField,
    TextValue,
    Widget,
    app_bar,
    scaffold,
)


class TrackList(SearchableActivity[App]):
    """The search filters nothing until it is submitted, and then becomes the title."""

    class_name = f"{PACKAGE}.TrackListActivity"

    def __init__(self, app: App) -> None:
        super().__init__(app)
        self._store = TrackStore(self.system)
        self._submitted = ""
        self._selected: set[int] = set()

    def build(self) -> Widget:
        rows = [self._row(track) for track in self._shown()]
        body = ListView(rows, key=self._submitted, id="track_list") if rows else _empty()
        return scaffold(self._top_bar(), body, bottom=self._bottom_bar())

    def on_back(self) -> None:
        if self._selected:
            self._selected.clear()
        elif self._submitted:
            self._submitted = ""
            self.end_search()
        else:
            self.finish()

    def _shown(self) -> list[Track]:
        wanted = self._submitted.casefold()
        return [
            track
            for track in self._store.all()
            if any(
                wanted in text.casefold()
                for text in (track.name, track.description, track.category)
            )
        ]

    def _top_bar(self) -> Widget:
        if self._selected:
            return self._selection_bar()
        markers = Action(
            "Markers", lambda: self.open(Markers(self.app)), "map-marker", id="track_list_markers"
        )
        logo = Icon("near-me", size=28, color="primary", margin=(0, 0, 16, 0))
        if self.query:
            return app_bar(self, Row([logo, *self._search(self.query)]), markers, navigation=None)
        title = Text(self._submitted or self.app.label, size=22, lines=1, flex=1)
        return app_bar(
            self,
            Row([logo, title]),
            Action("Search", self.start_search, "magnify", id="track_list_search"),
            markers,
            menu=[Action("Settings", lambda: parts.open_settings(self)), Action("Help")],
            navigation=None,
        )

    def _search(self, query: TextValue) -> list[Widget]:
        def submit() -> None:
            if query.text.strip():
                self._submitted = query.text
                self.end_search()

        def clear() -> None:
            if not query.text:
                self.end_search()
            query.text = ""

        return [
            Icon("magnify", color="#9e9e9e", margin=(16, 0, 0, 0)),
            TextField(
                query,
                "Search",
                style="plain",
                size=18,
                flex=1,
                id="search_src_text",
                on_submit=submit,
            ),
            IconButton("close", description="Clear query", id="search_close_btn", on_click=clear),
            IconButton(
                "chevron-right", description="Submit query", id="search_go_btn", on_click=submit
            ),
        ]

    def _selection_bar(self) -> Widget:
        ids = set(self._selected)

        def leave_for(screen: TrackEditor | AggregatedStats) -> None:
            self._selected.clear()
            self.open(screen)

        track = self._store.get(min(ids)) if len(ids) == 1 else None
        edit = track and Action("Edit", lambda: leave_for(TrackEditor(self.app, track)))
        menu = [
            *([edit] if edit else []),
            Action("Delete", lambda: parts.ask_to_delete(self, ids, self._selected.clear)),
            Action("Aggregated stats", lambda: leave_for(AggregatedStats(self.app, ids))),
            Action("Select all", lambda: self._selected.update(one.id for one in self._shown())),
        ]
        return app_bar(
            self,
            "",
            Action(
                "Show on map",
                lambda: parts.ask_for_a_map(self),
                "map",
                id="list_context_menu_show_on_map",
            ),
            Action(
                "Share", lambda: self.share("Tracks"), "share-variant", id="list_context_menu_share"
            ),
            menu=menu,
            navigation=Action("Done", self.on_back, "arrow-left", id="action_mode_close_button"),
        )

    def _bottom_bar(self) -> Widget:
        buttons = [
            IconButton(
                "chart-box",
                size=20,
                id="aggregated_stats_button",
                cls="Button",
                on_click=lambda: self.open(AggregatedStats(self.app)),
            ),
            IconButton(
                "crosshairs-off",
                size=20,
                id="sensor_start_button",
                cls="Button",
                on_click=lambda: self.toast("Starting GPS"),
            ),
            Widget(flex=1),
            parts.record_button(
                "record",
                "Record",
                "track_list_fab_action",
                "#bf1616",
                lambda: self.open(Recording(self.app)),
            ),
        ]
        return Row(buttons, height=80, padding=(16, 0), background="surface")

    def _row(self, track: Track) -> Widget:
        """The sport is an icon alone, and every icon has the same description."""

        def select() -> None:
            self._selected ^= {track.id}

        def small(text: str, name: str, flex: float = 0) -> Widget:
            return Text(
                text, size=12, color="muted", lines=1, flex=flex, id=f"track_list_item_{name}"
            )

        start = self.system.clock.local(track.start / 1000)
        distance = " ".join(wording.chosen_units(self.app).distance(track.distance))
        day = wording.relative_day(start.date(), self.system.clock.now().date())
        name = Text(track.name, lines=1, flex=1, id="track_list_item_name")
        totals = small(f"{wording.elapsed(track.total_time)} ({distance})", "time_distance", 1)
        lines = [
            Row([name, small(day, "date")], gap=8),
            Row([totals, small(f"{start:%H:%M}", "time")], gap=8),
            small(track.description, "category_description") if track.description else None,
        ]
        height = 209 if track.description else 166
        icon = Icon(
            wording.icon_of(track.category),
            color="text",
            description="Track",
            id="track_list_item_icon",
            at=(21, 21, 84, 84),
        )
        rule = Widget(
            background="outline",
            id="marker_list_item_bottom_line",
            at=(21, height - 24, 1059, height - 21),
        )
        return Placed(
            (0, 0, 1080, height),
            [icon, Column(lines, at=(105, 21, 1059, height - 24)), rule],
            background="#e7e1e8" if track.id in self._selected else None,
            on_click=select
            if self._selected
            else lambda: self.open(TrackDetail(self.app, track.id)),
            on_long_click=select,
        )


def _empty() -> Widget:
    words = "Start recording your next adventure here"
    return Stack(
        [
            Text(words, size=20, weight="Medium", align="center", at=(21, 1430, 1080, 1505)),
            Icon(
                "arrow-down-bold",
                size=130,
                color="#d8d6d8",
                description="Arrow",
                at=(800, 1540, 1080, 2040),
            ),
        ]
    )
