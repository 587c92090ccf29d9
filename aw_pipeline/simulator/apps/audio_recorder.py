"""Audio Recorder: M4A recordings in the app's own folder. The microphone hears silence."""

import functools
import itertools
import posixpath

from aw_pipeline.simulator.apps.file_actions import (
    STORAGE,
    changing_files,
    readable_size,
    rename_file,
    visible_entries,
)
from aw_pipeline.simulator.apps.media_lists import menu_button
from aw_pipeline.simulator.apps.playback import (
    Playhead,
    length_of,
    play_button,
    round_button,
    seek_bar,
    time_text,
)
from aw_pipeline.simulator.system import codecs
from aw_pipeline.simulator.system.files import FileInfo
from aw_pipeline.simulator.system.intent import Intent
from aw_pipeline.simulator.ui import (
    Action,
    Activity,
    App,
    Column,
    Icon,
    IconButton,
    ListView,
    Row,
    Text,
    Widget,
    app_bar,
    choice_dialog,
    confirm_dialog,
    dark_theme,
    empty_state,
    list_item,
    scaffold,
    text_dialog,
)

_RECORDS = f"{STORAGE}/Android/data/com.dimowner.audiorecorder/files/Music/records"
_EXTENSION = ".m4a"
_NAMING = ("Record-1", "2023.10.15 15.34.00")


class AudioRecorder(App):
    package = "com.dimowner.audiorecorder"
    label = "Audio Recorder"
    main_activity = "com.dimowner.audiorecorder.app.welcome.WelcomeActivity"
    icon = "microphone"
    icon_color = "#e53935"
    theme = dark_theme(
        primary="#ffca28", background="#37474f", bar="#263238", muted="#c3ced4", outline="#78909c"
    )
    permissions = ("RECORD_AUDIO", "POST_NOTIFICATIONS")

    def create_storage(self) -> None:
        self.system.files.mkdir(_RECORDS, parents=True)

    def launch(self, intent: Intent) -> Activity[App]:
        return Recorder(self)


class Recorder(Activity[AudioRecorder]):
    """Records, and plays the record that was made or chosen last."""

    class_name = "com.dimowner.audiorecorder.app.main.MainActivity"

    def __init__(self, app: AudioRecorder) -> None:
        super().__init__(app)
        self._recording: Playhead | None = None
        self.load(app.preferences.get("active_record", ""))

    @property
    def is_moving(self) -> bool:
        return (self._recording or self._playhead).is_playing

    def load(self, path: str) -> None:
        self._path = path
        self._playhead = Playhead(self.system.clock, length_of(self.system, path))
        self.app.preferences.put("active_record", path)

    def on_back(self) -> None:
        if self._recording:
            self.app.host.go_home()  # and the recording goes on
        else:
            self.finish()

    def build(self) -> Widget:
        if self._recording:
            return self._while_recording(self._recording)
        loaded = self.system.files.is_file(self._path)
        record = [
            Text(_name_of(self._path), size=24, align="center", lines=2, padding=(16, 0)),
            seek_bar(self._playhead),
            Row([play_button(self._playhead)], justify="center"),
        ]
        buttons = [
            IconButton("cog", description="Settings", on_click=self._show_settings),
            round_button("Record", "microphone", self._start, "#ff6f60"),
            IconButton("format-list-bulleted", description="Records", on_click=self._show_records),
        ]
        menu = self.actions_for(self._path) if loaded else []
        return scaffold(
            app_bar(self, "Audio Recorder", menu=menu, navigation=None),
            Column(record, gap=24, justify="center")
            if loaded
            else empty_state("Tap the red button to record", "waveform"),
            bottom=Row(buttons, gap=56, justify="center", height=140),
        )

    def actions_for(self, path: str, screen: Activity[App] | None = None) -> list[Action]:
        """The menu of a record, whose dialogs open over `screen`."""
        over = screen or self

        def delete() -> None:
            with changing_files(over):
                self.system.files.remove(path, missing_ok=True)

        warning = confirm_dialog("Warning!", f"Delete {_name_of(path)}?", delete, "Yes", "No")
        return [
            Action("Rename", lambda: self._ask_for_name(path, over)),
            Action("Delete", lambda: over.show(warning)),
        ]

    def _while_recording(self, recording: Playhead) -> Widget:
        def ask_to_discard() -> None:
            discard = functools.partial(setattr, self, "_recording", None)
            self.show(confirm_dialog("Warning!", "Discard this recording?", discard, "Yes", "No"))

        running = recording.is_playing
        status = [
            Icon("waveform", size=120, color="primary"),
            Text(time_text(recording.position), size=56),
            Text("Recording…" if running else "Paused", color="muted"),
        ]
        pause = ("Pause", "pause") if running else ("Resume", "microphone")
        buttons = [
            IconButton("delete", description="Discard", on_click=ask_to_discard),
            round_button(*pause, recording.toggle, "#ff6f60")
            if recording.position < recording.length
            else None,
            IconButton("stop", size=36, description="Stop", on_click=self._stop),
        ]
        return scaffold(
            app_bar(self, "Audio Recorder", navigation=None),
            Column(status, gap=16, align="center", justify="center"),
            bottom=Row(buttons, gap=56, justify="center", height=140),
        )

    def _start(self) -> None:
        self._playhead.pause()
        self._recording = Playhead(self.system.clock, codecs.MAX_RECORDING_S)
        self._recording.play()

    def _stop(self) -> None:
        recording, self._recording = self._recording, None
        if recording:
            with changing_files(self):
                path, sound = self._free_path(), codecs.encode_silence(recording.position)
                self.system.files.write_bytes(path, sound, parents=True)
                self.load(path)
                self._ask_for_name(path, self)

    def _free_path(self) -> str:
        names = (f"Record-{number}" for number in itertools.count(1))
        if self.app.preferences.get("naming", 0):
            now = f"{self.system.clock.now():%Y.%m.%d %H.%M.%S}"
            names = (f"{now}-{number}" if number else now for number in itertools.count())
        paths = (f"{_RECORDS}/{name}{_EXTENSION}" for name in names)
        return next(path for path in paths if not self.system.files.exists(path))

    def _ask_for_name(self, path: str, over: Activity[App]) -> None:
        def rename(name: str) -> None:
            if name.strip() == _name_of(path):
                return
            with changing_files(over):
                # Like the real app, it adds the ending even to a name that has it.
                target = rename_file(self.system, path, name, _EXTENSION)
                if path == self._path:
                    self.load(target)

        over.show(text_dialog("New name", rename, text=_name_of(path), hint="Name", yes="Save"))

    def _show_settings(self) -> None:
        choose = functools.partial(self.app.preferences.put, "naming")
        self.show(
            choice_dialog("Name format", _NAMING, self.app.preferences.get("naming", 0), choose)
        )

    def _show_records(self) -> None:
        self._playhead.pause()
        self.open(Records(self))


class Records(Activity[AudioRecorder]):
    class_name = "com.dimowner.audiorecorder.app.records.RecordsActivity"

    def __init__(self, recorder: Recorder) -> None:
        super().__init__(recorder.app)
        self._recorder = recorder

    def build(self) -> Widget:
        records = [entry for entry in visible_entries(self.system, _RECORDS) if not entry.is_dir]
        records.sort(key=lambda entry: -entry.mtime)
        body = ListView([*map(self._row, records)]) if records else empty_state("No records")
        return scaffold(app_bar(self, "Records"), body)

    def _row(self, entry: FileInfo) -> Widget:
        def choose() -> None:
            self._recorder.load(entry.path)
            self.finish()

        length = time_text(length_of(self.system, entry.path))
        made = f"{self.system.clock.local(entry.mtime):%b %d, %H:%M}"
        return list_item(
            _name_of(entry.path),
            f"{length} · {readable_size(entry.size)} · {made}",
            leading="waveform",
            trailing=menu_button(
                self, "More options", self._recorder.actions_for(entry.path, self)
            ),
            on_click=choose,
        )


def _name_of(path: str) -> str:
    return posixpath.basename(path).removesuffix(_EXTENSION)
