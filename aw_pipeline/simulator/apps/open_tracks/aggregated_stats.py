"""The totals of each sport, and the dialog that narrows them to some sports and days."""

import collections
import datetime
import functools
from collections.abc import Callable, Collection, Sequence

from aw_pipeline.simulator.apps.open_tracks import parts, wording
from aw_pipeline.simulator.apps.open_tracks.store import PACKAGE, Track, TrackStore
from aw_pipeline.simulator.ui import (
    Action,
    Activity,
    App,
    Button,
    Column,
    Icon,
    ListView,
    Overlay,
    Rect,
    Row,
    ScrollView,
    Text,
    Widget,
    app_bar,
    divider,
    px,
    scaffold,
)
from aw_pipeline.simulator.ui.pickers import DatePickerView

Days = tuple[datetime.date, datetime.date]


class AggregatedStats(Activity[App]):
    class_name = f"{PACKAGE}.ui.aggregatedStatistics.AggregatedStatisticsActivity"

    def __init__(self, app: App, track_ids: Collection[int] = ()) -> None:
        super().__init__(app)
        self._track_ids = track_ids
        self._filter: tuple[Collection[str], Days] | None = None

    def build(self) -> Widget:
        by_sport = collections.defaultdict(list)
        for track in filter(self._counts, TrackStore(self.system).all()):
            by_sport[track.category].append(track)
        sports = sorted(by_sport, key=lambda sport: (-len(by_sport[sport]), sport))
        rows = [self._row(sport, by_sport[sport]) for sport in sports]
        nothing = Text(
            "No track to sum up", size=34, align="center", id="aggregated_stats_empty_view"
        )
        body = (
            ListView(rows, key=str(self._filter), id="aggregated_stats_list") if rows else nothing
        )

        def ask() -> None:
            self.show(_FilterDialog(sports, self.system.clock.now().date(), self._apply))

        button = (
            Action("Filter", self._clear, "filter-off", id="aggregated_statistics_clear_filter")
            if self._filter
            else Action("Filter", ask, "filter", id="aggregated_statistics_filter")
        )
        title = Row([Icon("chart-box"), Text("Aggregated stats", size=22)], gap=20)
        bar = app_bar(self, title, navigation=None)
        return scaffold(bar, body, bottom=parts.bottom_bar(self, button))

    def _apply(self, sports: Collection[str], days: Days) -> None:
        self._filter = sports, days

    def _clear(self) -> None:
        self._filter, self._track_ids = None, ()

    def _counts(self, track: Track) -> bool:
        if self._track_ids and track.id not in self._track_ids:
            return False
        if not self._filter:
            return True
        sports, (first, last) = self._filter
        day = self.system.clock.local(track.start / 1000).date()
        return first <= day <= last and (not sports or track.category in sports)

    def _row(self, sport: str, tracks: list[Track]) -> Widget:
        def rate(name: str, title: str, speed: float) -> list[Widget]:
            value = units.pace(speed) if is_paced else units.speed(speed)
            key = f"aggregated_stats_{name}_rate"
            return [parts.figure(value, key, f"{key}_unit"), parts.caption(title, f"{key}_label")]

        units, is_paced = wording.chosen_units(self.app), wording.is_paced(sport)
        metres = sum(track.distance for track in tracks)
        millis = sum(track.moving_time for track in tracks)
        average = metres * 1000 / millis if millis else 0
        fastest = max(average, *(track.max_speed for track in tracks))
        heading = [
            Icon(wording.icon_of(sport), color="text", margin=(8, 0, 12, 0), id="activity_icon"),
            parts.caption(sport, "aggregated_stats_type_label", is_main=True),
            parts.caption(f"({len(tracks)})", "aggregated_stats_num_tracks", is_main=True),
        ]
        left = [
            parts.figure(
                units.distance(metres),
                "aggregated_stats_distance",
                "aggregated_stats_distance_unit",
            ),
            *rate("avg", "Avg moving pace" if is_paced else "Avg moving speed", average),
        ]
        right = [
            parts.figure((wording.elapsed(millis), ""), "aggregated_stats_time"),
            *rate("max", "Fastest pace" if is_paced else "Max speed", fastest),
        ]
        figures = Row([Column(left, flex=1), Column(right, flex=1)], flex=1, align="start")
        lines = [Row(heading, gap=4, height=px(102)), figures, divider()]
        return Column(lines, height=px(486), padding=(8, 0, 8, 8))


class _FilterDialog(Overlay):
    """It starts with every sport chosen, and the week that began on Sunday."""

    radius = 2

    def __init__(
        self,
        sports: Sequence[str],
        today: datetime.date,
        on_done: Callable[[Collection[str], Days], object],
    ) -> None:
        super().__init__()
        self._sports, self._chosen, self._on_done = sports, set(sports), on_done
        sunday = today - datetime.timedelta(days=today.isoweekday() % 7)
        self._days = {"From": sunday, "To": sunday + datetime.timedelta(days=6)}
        self._calendars: dict[str, DatePickerView] = {}

    def frame(self, content: Widget, area: Rect) -> Rect:
        return Rect.around(*area.center, 936, min(content.measure(936)[1], area.height - 84))

    def build(self) -> Widget:
        def done() -> None:
            self._on_done(self._chosen, (self._days["From"], self._days["To"]))

        buttons = [
            Button("Cancel", style="text", id="android:id/button2", on_click=self.dismiss),
            Button(
                "OK", style="text", width=64, id="android:id/button1", on_click=self.closing(done)
            ),
        ]
        form = [
            Widget(height=px(42)),
            *map(self._sport_button, self._sports),
            *(part for name in self._days for part in self._date_field(name)),
            Widget(height=16),
        ]
        page = [
            Text("Filter", size=20, weight="Medium", padding=(24, 18, 24, 0), id="alertTitle"),
            ScrollView(form, padding=(16, 0)),
            Row(buttons, height=56, padding=(12, 0), justify="end"),
        ]
        return Column(page, background="#ffffff")

    def _sport_button(self, sport: str) -> Widget:
        is_chosen = sport in self._chosen
        face = Text(
            sport, size=14, weight="Medium", align="center", margin=(0, px(9)), border="#79747e"
        )
        face.background, face.flex = "highlight" if is_chosen else None, 1
        return Column(
            [face],
            height=px(123),
            leaf=True,
            cls="ToggleButton",
            node_text=sport,
            node_checked=is_chosen,
            id="filter_dialog_check_button",
            on_click=lambda: self._chosen.symmetric_difference_update({sport}),
        )

    def _date_field(self, name: str) -> list[Widget | None]:
        def open_calendar() -> None:
            pick = functools.partial(self._pick, name)
            earliest = self._days["From"] if name == "To" else None
            self._calendars = {name: DatePickerView(day, pick, earliest=earliest)}

        day = self._days[name]
        text = f"{day:%A, %B} {day.day}, {day.year}"
        field = Row(
            [Icon("calendar-range"), Text(text)],
            height=px(152),
            padding=(16, 0),
            radius=4,
            border="#79747e",
            leaf=True,
            cls="EditText",
            node_text=text,
            id=f"filter_date_edit_text_{name.lower()}",
            on_click=open_calendar,
        )
        label = Text(
            name, size=12, color="muted", height=px(57), padding=(16, 4, 0, 0), in_tree=False
        )
        calendar = self._calendars.get(name)
        page = Column([calendar.build(self)], padding=(0, 8, 0, 0)) if calendar else None
        return [label, field, page]

    def _pick(self, name: str, day: datetime.date) -> None:
        self._days[name], self._calendars = day, {}
        self._days["To"] = max(self._days.values())
