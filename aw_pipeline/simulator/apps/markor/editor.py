"""Markor's editor, and its view of a note."""

import functools
import posixpath
import re

from aw_pipeline.simulator.apps.file_actions import changing_files
from aw_pipeline.simulator.apps.markor import formatting, look, search
from aw_pipeline.simulator.apps.markor.file_dialogs import info_dialog
from aw_pipeline.simulator.ui import (
    Action,
    Activity,
    App,
    Column,
    ScrollView,
    Text,
    TextField,
    TextValue,
    Widget,
    empty_state,
    scaffold,
)
from aw_pipeline.simulator.ui.text_value import MAX_LENGTH

_UNDO_STEPS = 50
_SHORTEST_AUTOSAVE = 2  # a shorter text is saved only on request, as a guard against losing a note
_FILE_SETTINGS = ("Wrap words", "Syntax highlighting", "Auto-format")
_FORMATS = ("Key - Value", "Plain Text", "AsciiDoc", "Markdown", "todo.txt", "Wikitext", "CSV")


class Note:
    """A file that is open, on a screen of its own or in a tab of the first one."""

    def __init__(self, screen: Activity[App], path: str) -> None:
        self._screen, self._path = screen, path
        self.text = TextValue()
        self._format = "Markdown" if path.endswith((".md", ".markdown")) else "Plain Text"
        self._switched_off: set[str] = set()
        self._viewing = False
        self._saved, self._history, self._step = "", [""], 0
        self._load()

    def bar(self, title: str, title_id: str = "") -> Widget:
        find = Action("Search", self._search, "magnify", id="action_search")
        mode = functools.partial(setattr, self, "_viewing", not self._viewing)
        if self._viewing:
            edit = Action("Edit mode", mode, "pencil", id="action_edit")
            actions = [
                edit,
                Action("Search", self._search, "magnify", id="android:id/search_button"),
            ]
        else:
            can_undo, can_redo = self._step > 0, self._step < len(self._history) - 1
            is_changed = self.text.text != self._saved
            actions = [
                Action("Undo", lambda: self._go(-1), "undo", id="action_undo", enabled=can_undo),
                Action("Redo", lambda: self._go(1), "redo", id="action_redo", enabled=can_redo),
                Action("View mode", mode, "eye", id="action_preview"),
                Action("Save", self._save, "content-save", id="action_save", enabled=is_changed),
                find,
            ]
        return look.bar(self._screen, title, actions, self._menu(), title_id)

    def body(self) -> Widget:
        if self._too_large:
            return empty_state("This file is too large to edit")
        markdown = self._format == "Markdown"
        if self._viewing:
            return self._view(markdown)
        field = TextField(
            self.text,
            style="plain",
            multiline=True,
            size=15,
            inset=16,
            flex=1,
            id="document__fragment__edit__highlighting_editor",
            on_change=self._record,
        )
        actions = formatting.action_bar(self._screen, self.text, self._record, markdown=markdown)
        return Column([ScrollView([field], key=self._path), actions])

    def autosave(self) -> None:
        if len(self.text.text) >= _SHORTEST_AUTOSAVE:
            self._save()

    def _view(self, markdown: bool) -> Widget:
        def jump_to_bottom() -> None:
            self._screen.view.scroll_offsets["view"] = MAX_LENGTH * 100

        text = self.text.text.rstrip()
        parts = (
            [*map(_rendered, filter(str.strip, text.splitlines()))]
            if markdown
            else [Text(text, size=14)]
        )
        page = ScrollView(
            [Column(parts, gap=8, padding=(24, 32))], key="view", background="#ffffff"
        )
        page.cls, page.node_scrollable = "android.webkit.WebView", True
        buttons = formatting.button_strip(
            [
                ("Jump to bottom", "format-vertical-align-bottom", jump_to_bottom),
                ("Table of contents", "format-list-bulleted", lambda: None),
                ("Rotate", "rotate-left", lambda: None),
            ]
        )
        return Column([page, buttons])

    def _menu(self) -> list[Action]:
        screen = self._screen
        switches = [
            Action(
                name,
                functools.partial(self._switched_off.symmetric_difference_update, {name}),
                "check",
                checked=name not in self._switched_off,
            )
            for name in _FILE_SETTINGS
        ]
        formats = [
            Action(
                name,
                functools.partial(setattr, self, "_format", name),
                checked=name == self._format,
                radio=True,
            )
            for name in _FORMATS
        ]
        settings = [
            *switches,
            Action("Font Size", icon="format-size"),
            Action("Format", icon="format-text", submenu=formats),
        ]
        share = [
            Action("Plain Text", lambda: screen.share(self.text.text), "format-text"),
            Action("Print / PDF", icon="printer"),
            Action("File", icon="file"),
            Action("HTML", icon="web"),
            Action("HTML (as plain text)", icon="code-tags"),
            Action("Image", icon="image"),
            Action("Screenshot", icon="cellphone-screenshot"),
            Action("Calendar", icon="calendar"),
        ]
        return [
            Action("File settings", icon="check", submenu=settings),
            Action("Share", icon="share-variant", submenu=share),
            Action("Tools", icon="format-textbox", submenu=[Action("Speed Read")]),
            Action("Info", lambda: screen.show(info_dialog(screen, self._path)), "information"),
            Action("Reload", self._load, "redo"),
        ]

    def _search(self) -> None:
        screen, lines = self._screen, self.text.text.split("\n")

        def go_to(line: int) -> None:
            self.text.move_to(len("\n".join(lines[: line + 1])))
            screen.view.focus, screen.view.reveal_cursor = self.text, True

        def replace() -> None:
            screen.show(search.replace_dialog(self.text, self._record))

        neutral = Action("Search / Replace", replace, id="android:id/button3")
        screen.show(search.choices_dialog("Search documents", lines, go_to, [neutral]))

    def _record(self) -> None:
        if self.text.text != self._history[self._step]:
            self._history = [*self._history[: self._step + 1], self.text.text][-_UNDO_STEPS:]
            self._step = len(self._history) - 1

    def _go(self, steps: int) -> None:
        self._step += steps
        self.text.text = self._history[self._step]

    def _save(self) -> None:
        if self.text.text != self._saved:
            with changing_files(self._screen):
                self._screen.system.files.write_text(self._path, self.text.text, parents=True)
                self._saved = self.text.text

    def _load(self) -> None:
        files, path = self._screen.system.files, self._path
        self._too_large = files.is_file(path) and files.stat(path).size > MAX_LENGTH
        self._saved = files.read_text(path) if files.is_file(path) and not self._too_large else ""
        self.text.text, self._history, self._step = self._saved, [self._saved], 0


class Editor(Activity[App]):
    """It has no arrow: only Back leaves it. The cursor starts at the note's end."""

    class_name = "net.gsantner.markor.activity.DocumentActivity"

    def __init__(self, app: App, path: str, *, keyboard: bool = False) -> None:
        super().__init__(app)
        self._title = posixpath.splitext(posixpath.basename(path))[0]
        self._note = Note(self, path)
        self.focus(self._note.text)
        self.view.keyboard_shown = keyboard

    def build(self) -> Widget:
        bar = self._note.bar(self._title, "note__activity__text_note_title")
        return scaffold(bar, self._note.body())

    def on_pause(self) -> None:
        self._note.autosave()


def _rendered(line: str) -> Widget:
    if heading := re.match(r"(#{1,6}) (.*)", line):
        return Text(heading[2], size=28 - 2 * len(heading[1]), weight="Bold")
    return Text(re.sub(r"^(\s*)[-*] ", r"\1• ", line).replace("**", ""), size=15)
