"""The welcome page, the set-up page that follows it, and the settings."""

import functools

from aw_pipeline.simulator.apps.audio_recorder.list_screens import Trash
from aw_pipeline.simulator.apps.audio_recorder.look import heading, toolbar, wide_button
from aw_pipeline.simulator.apps.audio_recorder.record_actions import ASK_TO_RENAME
from aw_pipeline.simulator.apps.audio_recorder.records import NAME_FORMATS, SETTINGS, Records
from aw_pipeline.simulator.ui import (
    ROUND,
    Activity,
    App,
    Column,
    Icon,
    Row,
    ScrollView,
    Stack,
    Switch,
    Text,
    Widget,
    preference_switch,
    spinner,
)

_COLORS = ("Blue Gray", "Black", "Teal", "Blue", "Purple", "Pink", "Orange", "Red", "Brown")
_CHIPS_IN_A_ROW = 4


class Welcome(Activity[App]):
    def __init__(self, app: App, recorder: Activity[App]) -> None:
        super().__init__(app)
        self._recorder = recorder

    def build(self) -> Widget:
        return Stack(
            [
                Icon("waveform", size=200, color="text", at=(200, 450, 880, 1130)),
                Text(
                    "Audio Recorder",
                    size=36,
                    align="center",
                    id="txt_title",
                    at=(42, 1350, 1038, 1480),
                ),
                Text(
                    "A quick and plain way to record",
                    size=24,
                    weight="Light",
                    align="center",
                    id="txt_details",
                    at=(42, 1500, 1038, 1680),
                ),
                wide_button("Get started", "btn_action", self._go_on, (330, 2085, 750, 2211)),
            ]
        )

    def _go_on(self) -> None:
        self.open(Setup(self.app, self._recorder))
        self.finish()


class Setup(Activity[App]):
    class_name = "com.dimowner.audiorecorder.app.setup.SetupActivity"

    def __init__(self, app: App, recorder: Activity[App]) -> None:
        super().__init__(app)
        self._recorder = recorder

    def build(self) -> Widget:
        title = Text("Setup", size=22, weight="Medium", align="center", height=56)
        form = [title, _color_spinner(self), _name_spinner(self), *_recording_settings(self.app)]
        return Stack(
            [
                ScrollView(form, at=(0, 128, 1080, 1960)),
                Text(_size_a_minute(self.app), id="txt_size_per_min", at=(42, 1980, 1038, 2040)),
                Text(
                    "Higher values give better sound and larger files.",
                    size=14,
                    color="muted",
                    id="txt_information",
                    at=(42, 2045, 1038, 2150),
                ),
                wide_button("Reset", "btn_reset", lambda: _reset(self.app), (42, 2190, 501, 2316)),
                wide_button("Apply", "btn_apply", self._apply, (579, 2190, 1038, 2316)),
            ]
        )

    def _apply(self) -> None:
        self.app.preferences.put("is_first_run", False)
        self.open(self._recorder)
        self.finish()


class RecorderSettings(Activity[App]):
    class_name = "com.dimowner.audiorecorder.app.settings.SettingsActivity"

    def __init__(self, app: App, records: Records) -> None:
        super().__init__(app)
        self._records = records

    def build(self) -> Widget:
        trash = Trash(self.app, self._records)
        reset = Text(
            "Reset",
            size=14,
            id="btnReset",
            cls="Button",
            padding=16,
            on_click=lambda: _reset(self.app),
        )
        return ScrollView(
            [
                toolbar(self, heading("Settings", ""), back="btnBack"),
                Text(
                    "Trash", size=20, id="btnTrash", padding=16, on_click=lambda: self.open(trash)
                ),
                _color_spinner(self),
                self._switch(
                    "Keep screen ON while recording", "swKeepScreenOn", "keep_screen_on", False
                ),
                self._switch(
                    "Show rename dialog after recording is completed",
                    "swAskToRename",
                    ASK_TO_RENAME,
                    True,
                ),
                _name_spinner(self),
                Row(
                    [
                        Text(_size_a_minute(self.app), id="txt_size_per_min", flex=1, padding=16),
                        reset,
                    ]
                ),
                *_recording_settings(self.app),
                Text(
                    f"Total records count: {len(self._records.kept())}",
                    size=18,
                    id="txt_records_count",
                    padding=16,
                ),
            ]
        )

    def _switch(self, label: str, id: str, name: str, default: bool) -> Widget:
        setting = preference_switch(self.app, label, name, default)
        switch = Switch(bool(setting.checked), id=id, on_click=setting.on_click)
        return Row([Text(label, size=20, flex=1), switch], padding=(16, 8))


def _color_spinner(screen: Activity[App]) -> Widget:
    return _spinner(screen, "themeColor", "theme_color", [f"Theme {color}" for color in _COLORS])


def _name_spinner(screen: Activity[App]) -> Widget:
    clock = screen.system.clock
    minute = clock.now().replace(second=0, microsecond=0)
    names = [
        form.format(number=1, now=minute, ms=int(minute.timestamp()) * 1000)
        for form in NAME_FORMATS
    ]
    return _spinner(screen, "name_format", "name_format", [f"Naming: {name}.m4a" for name in names])


def _spinner(screen: Activity[App], id: str, name: str, options: list[str]) -> Widget:
    preferences = screen.app.preferences
    choose = functools.partial(preferences.put, name)
    return spinner(
        screen, options, preferences.get(name, 0), choose, id=id, height=56, margin=(16, 0)
    )


def _recording_settings(app: App) -> list[Widget]:
    groups: list[Widget] = []
    for name, (title, choices, default) in SETTINGS.items():
        chosen = app.preferences.get(name, default)
        chips = [
            Text(
                choice,
                color="on_primary" if choice == chosen else "text",
                background="primary" if choice == chosen else None,
                border="outline",
                radius=ROUND,
                padding=(14, 8),
                on_click=functools.partial(app.preferences.put, name, choice),
            )
            for choice in choices
        ]
        starts = range(0, len(chips), _CHIPS_IN_A_ROW)
        rows = [Row(chips[start : start + _CHIPS_IN_A_ROW], gap=8) for start in starts]
        label = Text(title, id="setting_title", height=36)
        groups.append(Column([label, *rows], gap=8, padding=(16, 6), id=f"setting_{name}"))
    return groups


def _size_a_minute(app: App) -> str:
    kbps = int(app.preferences.get("bitrate", SETTINGS["bitrate"][2]).split()[0])
    return f"{kbps * 60 / 8000:g} Mb/min expected size"


def _reset(app: App) -> None:
    for name, (_, _, default) in SETTINGS.items():
        app.preferences.put(name, default)
