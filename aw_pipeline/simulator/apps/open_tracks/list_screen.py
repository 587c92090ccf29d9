"""The list of tracks, and the statistics over all of them."""

import collections

from aw_pipeline.simulator.apps.open_tracks import wording
from aw_pipeline.simulator.apps.open_tracks.store import PACKAGE, Track, TrackStore
from aw_pipeline.simulator.apps.open_tracks.track_screens import (
    Recording,
    TrackDetail,
    ask_to_delete,
    figures,
)
from aw_pipeline.simulator.ui import (
    Action,
    Activity,
    App,
    Column,
    Icon,
    ListView,
    Row,
    SearchableActivity,
    Text,
    TextField,
    Widget,
    app_bar,
    choice_dialog,
    divider,
    empty_state,
    fab,
    list_item,
    scaffold,
)


class TrackList(SearchableActivity[App]):
    def __init__(self, app: App) -> None:
        super().__init__(app)
        self._store = TrackStore(self.system)
        self._selected: set[int] = set()

    def build(self) -> Widget:
        rows = [
            self._row(track)
            for track in self._store.all()
            if self.matches(track.name, track.category, track.description)
        ]
        nothing = "No results" if self.wanted else "Start recording your next adventure here"
        return scaffold(
            self._bar(),
            ListView(rows, key=self.wanted, end_space=88)
            if rows
            else empty_state(nothing, "run-fast"),
            fab=fab("Record", lambda: self.open(Recording(self.app)), "record"),
        )

    def on_back(self) -> None:
        if self._selected:
            self._selected.clear()
        else:
            super().on_back()

    def _bar(self) -> Widget:
        if self._selected:
            delete = Action(
                "Delete",
                lambda: ask_to_delete(self, self._selected, self._selected.clear),
                "delete",
            )
            return app_bar(self, f"{len(self._selected)} selected", delete)
        if self.query:
            return app_bar(self, TextField(self.query, "Search", style="plain"))
        return app_bar(
            self,
            self.app.label,
            Action("Search", self.start_search, "magnify"),
            Action("Aggregated stats", lambda: self.open(AggregatedStats(self.app)), "chart-bar"),
            Action("Settings", lambda: self.open(Settings(self.app)), "cog"),
            navigation=None,
        )

    def _row(self, track: Track) -> Widget:
        def select() -> None:
            self._selected ^= {track.id}

        def small(text: str, name: str, flex: float = 0) -> Widget:
            return Text(
                text, size=14, color="muted", lines=1, flex=flex, id=f"track_list_item_{name}"
            )

        start = self.system.clock.local(track.start / 1000)
        distance = wording.chosen_units(self.app).distance(track.distance)
        day = wording.relative_day(start.date(), self.system.clock.now().date())
        about = f"[{track.category}] {track.description}" if track.category else track.description
        name = Text(track.name, weight="Medium", lines=1, flex=1, id="track_list_item_name")
        totals = small(f"{wording.elapsed(track.total_time)} ({distance})", "time_distance", 1)
        lines = [
            Row([name, small(day, "date")], gap=8),
            Row([totals, small(f"{start:%H:%M}", "time")], gap=8),
            small(about.strip(), "category_description"),
        ]
        return Row(
            [
                Icon(wording.icon_of(track.category), size=28, color="primary"),
                Column(lines, flex=1),
            ],
            gap=16,
            padding=(16, 7),
            selected=track.id in self._selected,
            background="highlight" if track.id in self._selected else None,
            on_click=select
            if self._selected
            else lambda: self.open(TrackDetail(self.app, track.id)),
            on_long_click=select,
        )


class AggregatedStats(Activity[App]):
    class_name = f"{PACKAGE}.ui.aggregatedStatistics.AggregatedStatisticsActivity"

    def build(self) -> Widget:
        by_category = collections.defaultdict(list)
        for track in TrackStore(self.system).all():
            by_category[track.category].append(track)
        units = wording.chosen_units(self.app)
        rows: list[Widget] = []
        for category, tracks in sorted(by_category.items(), key=lambda item: -len(item[1])):
            distance = sum(track.distance for track in tracks)
            time = sum(track.moving_time for track in tracks)
            totals = {"Distance": units.distance(distance), "Moving time": wording.elapsed(time)}
            heading = list_item(f"{category} ({len(tracks)})", leading=wording.icon_of(category))
            rows += [heading, figures(totals), divider()]
        body = ListView(rows) if rows else empty_state("No tracks yet")
        return scaffold(app_bar(self, "Aggregated stats"), body)


class Settings(Activity[App]):
    class_name = f"{PACKAGE}.settings.SettingsActivity"

    def build(self) -> Widget:
        units = wording.chosen_units(self.app)
        dialog = choice_dialog(
            "Preferred units",
            [system.name for system in wording.UNIT_SYSTEMS],
            wording.UNIT_SYSTEMS.index(units),
            lambda index: self.app.preferences.put("metricUnits", bool(index)),
        )
        row = list_item("Preferred units", units.name, on_click=lambda: self.show(dialog))
        return scaffold(app_bar(self, "Settings"), ListView([row]))
