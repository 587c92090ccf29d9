"""The screen that records, and plays the record that was made or chosen last."""

from aw_pipeline.simulator.apps.audio_recorder.list_screens import RecordList
from aw_pipeline.simulator.apps.audio_recorder.look import YELLOW, icon_button, warning
from aw_pipeline.simulator.apps.audio_recorder.record_actions import (
    ASK_TO_RENAME,
    ask_for_name,
    show_menu,
)
from aw_pipeline.simulator.apps.audio_recorder.records import FOLDER, Records, name_of
from aw_pipeline.simulator.apps.audio_recorder.settings_screens import RecorderSettings
from aw_pipeline.simulator.apps.documents import picker
from aw_pipeline.simulator.apps.file_actions import changing_files, new_path
from aw_pipeline.simulator.apps.playback import Playhead, seek_bar, time_text
from aw_pipeline.simulator.ui import (
    ROUND,
    Activity,
    App,
    Canvas,
    IconButton,
    Rect,
    Scene,
    Stack,
    Text,
    Widget,
    dp,
    font,
)

_PIXELS_A_SECOND = 66


class Recorder(Activity[App]):
    class_name = "com.dimowner.audiorecorder.app.main.MainActivity"

    def __init__(self, app: App, records: Records) -> None:
        super().__init__(app)
        self._records = records

    @property
    def is_moving(self) -> bool:
        return self._playhead.is_playing

    @property
    def _playhead(self) -> Playhead:
        return self._records.recording or self._records.playhead

    def build(self) -> Widget:
        records, playhead = self._records, self._playhead
        running = bool(records.recording and records.recording.is_playing)
        settings = icon_button(
            "cog",
            "btn_settings",
            lambda: self.open(RecorderSettings(self.app, records)),
            (0, 2075, 220, 2295),
        )
        settings.description = "Settings"
        progress = seek_bar(playhead, id="play_progress", at=(0, 1990, 1080, 2054))
        progress.enabled = not records.recording
        return Stack(
            [
                Text(
                    "Audio Recorder",
                    size=24,
                    weight="Medium",
                    align="center",
                    at=(147, 160, 938, 245),
                ),
                Canvas(self._draw_timeline, at=(0, 683, 1080, 1208)),
                Text(
                    time_text(playhead.position),
                    size=54,
                    weight="Bold",
                    align="center",
                    id="txt_progress",
                    at=(200, 1650, 880, 1835),
                ),
                *(self._while_recording(running) if records.recording else self._at_rest()),
                Text(
                    records.summary(records.active),
                    size=14,
                    weight="Light",
                    color="muted",
                    align="center",
                    id="txt_record_info",
                    at=(250, 1925, 830, 1976),
                ),
                progress,
                settings,
                IconButton(
                    "pause" if running else "circle",
                    size=40,
                    color="#e53935",
                    background="#ffffff",
                    radius=ROUND,
                    # The app never fills in this label's placeholder.
                    description="Recording: %s",
                    id="btn_record",
                    enabled=not records.playhead.is_playing,
                    on_click=self._record,
                    at=(430, 2075, 650, 2295),
                ),
                icon_button(
                    "format-list-bulleted",
                    "btn_records_list",
                    lambda: self.open(RecordList(self.app, records)),
                    (860, 2075, 1080, 2295),
                ),
            ]
        )

    def _at_rest(self) -> list[Widget]:
        records, playhead = self._records, self._playhead
        parts: list[Widget] = [
            icon_button(
                "import",
                "btn_import",
                lambda: picker.open_document(self, self._import, mime="audio/*"),
                (0, 128, 147, 275),
            ),
            Text("00:00", id="txt_zero_time", at=(42, 1920, 160, 1977)),
            Text(
                time_text(playhead.length),
                align="end",
                id="txt_duration",
                at=(900, 1920, 1038, 1977),
            ),
        ]
        if not records.has_active:
            return parts
        started = playhead.is_playing or 0 < playhead.position < playhead.length
        left = 393 if started else 456
        play = icon_button(
            "pause" if playhead.is_playing else "play",
            "btn_play",
            playhead.toggle,
            (left, 1208, left + 168, 1376),
        )
        play.size, play.color = 40, YELLOW
        if started:
            parts.append(
                icon_button(
                    "stop", "btn_stop", lambda: records.load(records.active), (561, 1208, 729, 1376)
                )
            )
        name = self._status(name_of(records.active))
        name.on_click = lambda: ask_for_name(self, records, records.active)
        more = icon_button(
            "dots-vertical",
            "btn_share",
            lambda: show_menu(self, records, records.active),
            (938, 128, 1080, 270),
        )
        return [*parts, more, play, name]

    def _while_recording(self, running: bool) -> list[Widget]:
        discard = icon_button(
            "delete", "btn_record_delete", self._ask_to_discard, (283, 2130, 393, 2240)
        )
        discard.description = "Delete"
        stop = icon_button("stop", "btn_record_stop", self._stop, (671, 2114, 813, 2256))
        stop.background, stop.radius = "outline", ROUND
        return [self._status("Recording…" if running else "Paused"), discard, stop]

    def _status(self, text: str) -> Widget:
        return Text(
            text, size=22, align="center", lines=1, id="txt_name", at=(180, 1840, 900, 1920)
        )

    def _draw_timeline(self, scene: Scene, rect: Rect) -> None:
        now, (middle_x, middle_y) = int(self._playhead.position), rect.center
        if self._records.recording or self._records.has_active:
            for second in range(now // 2 * 2 - 8, now + 10, 2):
                x = middle_x + (second - now) * _PIXELS_A_SECOND
                scene.box(Rect(x, rect.top + 52, x + 2, rect.bottom - 52), "outline")
                for y in (rect.top + 25, rect.bottom - 28) if second >= 0 else ():
                    scene.centered_text(time_text(second), x, y, font(dp(13)), "muted")
            start = middle_x - now * _PIXELS_A_SECOND
            length = now if self._records.recording else int(self._playhead.length)
            scene.box(Rect.sized(start, middle_y, length * _PIXELS_A_SECOND, 2), "muted")
        scene.box(Rect(middle_x - 2, rect.top, middle_x + 3, rect.bottom), YELLOW)

    def _record(self) -> None:
        if recording := self._records.recording:
            if recording.position < recording.length:
                recording.toggle()
            return
        with changing_files(self):
            self._records.start()

    def _stop(self) -> None:
        with changing_files(self):
            self._records.stop()
            if self.app.preferences.get(ASK_TO_RENAME, True):
                ask_for_name(self, self._records, self._records.active, is_new=True)

    def _ask_to_discard(self) -> None:
        self._playhead.pause()
        self.show(warning("Delete this record?", self._records.discard))

    def _import(self, path: str) -> None:
        with changing_files(self):
            target = new_path(self.system, FOLDER, path.rpartition("/")[2])
            self.system.files.copy(path, target)
            self._records.load(target)
