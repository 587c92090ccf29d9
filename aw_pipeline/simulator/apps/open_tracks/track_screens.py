"""The screens of one track: its statistics, its markers, and recording it."""

import functools

from aw_pipeline.simulator.apps.open_tracks import parts, wording
from aw_pipeline.simulator.apps.open_tracks.editor import TrackEditor
from aw_pipeline.simulator.apps.open_tracks.store import PACKAGE, Track, TrackStore
from aw_pipeline.simulator.ui import (
    Action,
    Activity,
    App,
    Canvas,
    Column,
    Icon,
    Pager,
    Rect,
    Row,
    Scene,
    ScrollView,
    Text,
    Widget,
    app_bar,
    divider,
    dp,
    font,
    px,
    scaffold,
    tab_bar,
)

_TABS = ("Stats", "Intervals", "By time", "By distance")


class _TrackScreen(Activity[App]):
    _tab = 0

    def tabs(self, track: Track, bottom: Widget) -> Widget:
        def turn_to(tab: int) -> None:
            self._tab = min(max(tab, 0), len(_TABS) - 1)

        units = wording.chosen_units(self.app)
        if self._tab == 0:
            page = self._stats(track, units)
        elif self._tab == 1:
            page = _notice("There are not any interval yet", "interval_list_empty_view")
        else:
            page = Canvas(functools.partial(_draw_empty_chart, units, self._tab == 3))
        bar = tab_bar(
            _TABS, self._tab, turn_to, color="muted", selected_color="primary", caps=False
        )
        pager = Pager(page, lambda step: turn_to(self._tab + step))
        return scaffold(Column([bar, divider()]), pager, bottom=bottom)

    def _stats(self, track: Track, units: wording.Units) -> Widget:
        def cell(*entries: tuple[str, str, wording.Figure]) -> Widget:
            lines = []
            for number, (name, title, value) in enumerate(entries):
                lines.append(parts.caption(title, f"stats_{name}_label", is_main=not number))
                lines.append(parts.figure(value, f"stats_{name}_value", f"stats_{name}_unit"))
            return Column(lines, flex=1, gap=px(11), padding=(0, px(24), 0, px(6)))

        start = self.system.clock.local(track.start / 1000)
        when = f"{start:%b} {start.day}, {start.year}, {start.hour % 12 or 12}:{start:%M:%S %p}"
        names = [
            Text(track.name, size=20, weight="Medium", id="stats_name_value"),
            Text(track.description, id="stats_description_value") if track.description else None,
        ]
        icon = Icon(wording.icon_of(track.category), size=48, id="stats_activity_type_icon")
        blocks = [
            (
                cell(("distance", "Distance", units.distance(track.distance))),
                cell(
                    ("moving_time", "Moving time", (wording.elapsed(track.moving_time), "")),
                    ("total_time", "Total time", (wording.elapsed(track.total_time), "")),
                ),
            ),
            (
                cell(("max_speed", "Max speed", units.speed(track.top_speed))),
                cell(
                    (
                        "moving_speed",
                        "Avg moving speed",
                        units.speed(track.speed(track.moving_time)),
                    ),
                    ("average_speed", "Avg speed", units.speed(track.speed(track.total_time))),
                ),
            ),
            (
                cell(("altitude_gain", "Gain", units.height(track.gain))),
                cell(("altitude_loss", "Loss", units.height(track.loss))),
            ),
        ]
        page = [
            Row([icon, Column(names, flex=1)], gap=16, align="start", padding=(0, 16, 0, 14)),
            Text(when, size=14, align="end", margin=(0, 0, 0, 7), id="stats_start_datetime_value"),
            divider(),
            *(part for block in blocks for part in (Row(block, align="start"), divider())),
        ]
        return ScrollView(page, padding=(8, 0))


class TrackDetail(_TrackScreen):
    class_name = f"{PACKAGE}.TrackRecordedActivity"

    def __init__(self, app: App, track_id: int) -> None:
        super().__init__(app)
        self._track_id = track_id

    def build(self) -> Widget:
        track = TrackStore(self.system).get(self._track_id)
        if track is None:
            return scaffold(None, Widget(), bottom=parts.bottom_bar(self))
        menu = [
            Action("Markers", lambda: self.open(Markers(self.app))),
            Action("Edit", lambda: self.open(TrackEditor(self.app, track))),
            Action("Delete", lambda: parts.ask_to_delete(self, [track.id], self.finish)),
            Action("Resume track", lambda: self.open(Recording(self.app, track.id))),
            Action("Settings", lambda: parts.open_settings(self)),
        ]
        bar = parts.bottom_bar(
            self,
            Action(
                "Show on map",
                lambda: parts.ask_for_a_map(self),
                "map",
                id="track_detail_menu_show_on_map",
            ),
            Action(
                "Share", lambda: self.share(track.name), "share-variant", id="track_detail_share"
            ),
            menu=menu,
        )
        return self.tabs(track, bar)


class Recording(_TrackScreen):
    """The phone never moves, so only the time grows. Leaving the screen ends the recording."""

    class_name = f"{PACKAGE}.TrackRecordingActivity"

    def __init__(self, app: App, track_id: int | None = None) -> None:
        super().__init__(app)
        self._store, self._start = TrackStore(self.system), self.system.clock.millis()
        self._track_id = track_id or self._store.add_recording(self._start)

    @property
    def is_moving(self) -> bool:
        return True

    def build(self) -> Widget:
        stop = parts.record_button(
            "stop",
            "Stop",
            "track_recording_fab_action",
            "primary",
            lambda: self.toast("Hold to stop"),
        )
        stop.on_long_click = self._stop
        bar = parts.bottom_bar(self, end=stop)
        track = self._store.get(self._track_id)
        return self.tabs(track.lengthened(self._elapsed()), bar) if track else bar

    def on_back(self) -> None:
        self._store.lengthen(self._track_id, self._elapsed())
        self.finish()

    def _stop(self) -> None:
        if track := self._store.get(self._track_id):
            self.open(TrackEditor(self.app, track))
        self.on_back()

    def _elapsed(self) -> int:
        return max(self.system.clock.millis() - self._start, 0)


class Markers(Activity[App]):
    class_name = f"{PACKAGE}.ui.markers.MarkerListActivity"

    def build(self) -> Widget:
        body = _notice("You don't have any markers", "marker_list_empty")
        return scaffold(
            app_bar(self, "Markers", navigation=None), body, bottom=parts.bottom_bar(self)
        )


def _notice(text: str, id: str) -> Widget:
    return Text(text, size=34, align="center", padding=16, id=id)


def _draw_empty_chart(units: wording.Units, by_distance: bool, scene: Scene, rect: Rect) -> None:
    face, area = font(dp(13)), rect.inset(50, 115, 30, 95)
    scene.text(f"Speed ({units.long_unit}/hr)", 8, rect.top + 20, font(dp(16)), "#1565c0")
    for step in range(6):
        y = area.bottom - area.height * step // 5
        scene.box(Rect(area.left, y, area.right, y + 2), "outline")
        scene.centered_text(str(step), 26, y, face, "#1565c0")
    marks = ("0.0", "0.5") if by_distance else ("00:00", "00:01")
    for x, mark in zip((area.left, area.center[0]), marks, strict=True):
        scene.box(Rect(x, area.top - 40, x + 2, area.bottom + 40), "outline")
        scene.centered_text(mark, x, area.bottom + 75, face, "text")
    scene.centered_text(
        units.long_unit if by_distance else "", area.right - 20, area.bottom + 70, face, "text"
    )
