"""Markor's editor, and its view of Markdown."""

import posixpath
import re

from aw_pipeline.simulator.apps.file_actions import changing_files
from aw_pipeline.simulator.ui import (
    Action,
    Activity,
    App,
    Menu,
    ScrollView,
    Text,
    TextField,
    TextValue,
    Widget,
    app_bar,
    empty_state,
    scaffold,
)
from aw_pipeline.simulator.ui.text_value import MAX_LENGTH


class Editor(Activity[App]):
    """Saves on request, and whenever it leaves the foreground."""

    class_name = "net.gsantner.markor.activity.DocumentActivity"

    def __init__(self, app: App, path: str) -> None:
        super().__init__(app)
        self._path = path
        self._text, self._saved = TextValue(), ""
        self._viewing = False
        self._load()

    def build(self) -> Widget:
        name = posixpath.basename(self._path)
        if self._too_large:
            return scaffold(app_bar(self, name), empty_state("This file is too large to edit"))
        mode = ("Edit mode", "pencil") if self._viewing else ("View mode", "eye")
        share = [
            Action("Plain Text", lambda: self.share(self._text.text)),
            Action("Clipboard", self._copy),
        ]
        bar = app_bar(
            self,
            name,
            Action(mode[0], lambda: setattr(self, "_viewing", not self._viewing), mode[1]),
            Action("Save", self._save, "content-save"),
            menu=[Action("Share", lambda: self.show(Menu(share))), Action("Reload", self._load)],
        )
        if self._viewing:
            lines = [_rendered(line) for line in self._text.text.splitlines()]
            return scaffold(bar, ScrollView(lines, key="view", padding=(16, 8)))
        field = TextField(
            self._text,
            style="plain",
            multiline=True,
            flex=1,
            padding=(12, 0),
            id="document__fragment__edit__highlighting_editor",
        )
        return scaffold(bar, ScrollView([field]))

    def on_pause(self) -> None:
        self._save()

    def _save(self) -> None:
        if self._text.text != self._saved:
            with changing_files(self):
                self.system.files.write_text(self._path, self._text.text, parents=True)
                self._saved = self._text.text

    def _load(self) -> None:
        files, path = self.system.files, self._path
        self._too_large = files.is_file(path) and files.stat(path).size > MAX_LENGTH
        self._saved = files.read_text(path) if files.is_file(path) and not self._too_large else ""
        self._text.text = self._saved

    def _copy(self) -> None:
        self.system.clipboard = self._text.text


def _rendered(line: str) -> Widget:
    if heading := re.match(r"(#{1,6}) (.*)", line):
        return Text(heading[2], size=28 - 2 * len(heading[1]), weight="Bold", padding=(0, 6))
    if not line.strip():
        return Widget(height=12)
    return Text(re.sub(r"^(\s*)[-*] ", r"\1• ", line).replace("**", ""))
