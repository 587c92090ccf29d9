"""What can be done with one recording: its menu, the rename dialog and its information page."""

import posixpath

from aw_pipeline.simulator.apps.audio_recorder.look import Prompt, heading, toolbar, warning
from aw_pipeline.simulator.apps.audio_recorder.records import Records, name_of
from aw_pipeline.simulator.apps.file_actions import STORAGE, changing_files, new_path
from aw_pipeline.simulator.apps.playback import length_of, time_text
from aw_pipeline.simulator.system.intent import ACTION_SEND, ACTION_VIEW, Intent
from aw_pipeline.simulator.ui import (
    Action,
    Activity,
    App,
    Checkbox,
    Menu,
    ScrollView,
    Text,
    TextField,
    TextValue,
    Widget,
    preference_switch,
)

ASK_TO_RENAME = "ask_to_rename"


def show_menu(screen: Activity[App], records: Records, path: str) -> None:
    def send(action: str) -> None:
        screen.start(Intent(action, f"file://{path}", "audio/mp4"))

    def copy() -> None:
        with changing_files(screen):
            name = posixpath.basename(path)
            screen.system.files.copy(path, new_path(screen.system, f"{STORAGE}/Download", name))
            screen.toast(f"{name} copied to the 'Downloads' directory")

    copy_prompt = warning("A copy will be put in the 'Downloads' directory", copy)
    actions = [
        Action("Share", lambda: send(ACTION_SEND), "share-variant"),
        Action(
            "Information",
            lambda: screen.open(Information(screen.app, records, path)),
            "information",
        ),
        Action("Rename", lambda: ask_for_name(screen, records, path), "pencil"),
        Action("Open with…", lambda: send(ACTION_VIEW), "open-in-new"),
        Action("Save as…", lambda: screen.show(copy_prompt), "download"),
        Action("Delete", lambda: ask_to_bin(screen, records, [path]), "delete"),
    ]
    screen.show(Menu(actions))


def ask_to_bin(screen: Activity[App], records: Records, paths: list[str]) -> None:
    def move() -> None:
        with changing_files(screen):
            for path in paths:
                records.move_to_bin(path)
            screen.toast("The record moved to trash")

    what = name_of(paths[0]) if len(paths) == 1 else f"{len(paths)} selected records"
    screen.show(warning(f"Move to trash {what}?", move))


def ask_for_name(
    screen: Activity[App], records: Records, path: str, *, is_new: bool = False
) -> None:
    """The old name is not selected, so typed text is added to it."""
    name = TextValue(name_of(path))

    def body() -> list[Widget | None]:
        asks = preference_switch(screen.app, "", ASK_TO_RENAME, True)
        never = Checkbox(
            not asks.checked, label="Don't ask again", id="check_box", on_click=asks.on_click
        )
        field = TextField(name, style="underlined", size=18, id="input_name", action="Done")
        return [field, never if is_new else None]

    def rename() -> None:
        if name.text.casefold() != name_of(path).casefold():
            with changing_files(screen):
                records.rename(path, name.text)

    prompt = Prompt("New name", body, Action("Cancel"), Action("Save", rename))
    prompt.view.focus = name
    screen.show(prompt)


class Information(Activity[App]):
    class_name = "com.dimowner.audiorecorder.app.info.ActivityInformation"

    def __init__(self, app: App, records: Records, path: str) -> None:
        super().__init__(app)
        size, kind, rate = records.summary(path).split(", ")
        self._facts = [
            ("Name:", "txt_name", name_of(path)),
            ("Format:", "txt_format", kind),
            ("Bitrate:", "txt_bitrate", records.setting("bitrate")),
            ("Channel count:", "txt_channels_count", records.setting("channels")),
            ("Sample rate:", "txt_sample_rate", rate),
            ("Duration:", "txt_duration", time_text(length_of(self.system, path))),
            ("Size:", "txt_size", size),
            ("File location:", "txt_location", path),
        ]

    def build(self) -> Widget:
        rows = [toolbar(self, heading("Information"))]
        for title, id, value in self._facts:
            rows.append(Text(title, color="muted", padding=(16, 12, 16, 0)))
            rows.append(Text(value, size=20, id=id, padding=(16, 0)))
        return ScrollView(rows)
