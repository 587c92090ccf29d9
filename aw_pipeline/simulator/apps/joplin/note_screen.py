"""One note: shown with its Markdown laid out, or edited. Every change is saved at once."""

import dataclasses
import re
from typing import Any

from aw_pipeline.simulator.apps.joplin import parts
from aw_pipeline.simulator.apps.joplin.store import Note, NoteStore
from aw_pipeline.simulator.ui import (
    Action,
    Activity,
    App,
    Column,
    Row,
    ScrollView,
    Text,
    TextField,
    TextValue,
    Widget,
    divider,
    scaffold,
)


class NoteScreen(Activity[App]):
    def __init__(self, app: App, note: Note) -> None:
        super().__init__(app)
        self._store = NoteStore(self.system)
        self._note = note
        self._title, self._body = TextValue(note.title), TextValue(note.body)
        self._editing = not note.created
        if self._editing:
            self.focus(self._title if note.is_todo else self._body)

    def build(self) -> Widget:
        note = self._note
        picker = parts.notebook_picker(
            self,
            self._store.notebooks().get(note.notebook, "Trash"),
            lambda notebook: self._save(notebook=notebook),
        )
        bar = parts.header(
            parts.back(self), picker, Action("Actions", self._show_menu, "dots-vertical")
        )
        box = parts.check_box(
            bool(note.completed),
            "",
            lambda: self._save(completed=self._store.toggled(note).completed),
        )
        title = TextField(
            self._title,
            "Add title",
            style="plain",
            weight="Bold",
            flex=1,
            inset=(0 if note.is_todo else 15, 13, 15, 13),
            on_change=self._save,
        )
        edit = None if self._editing else parts.round_button("Edit", "pencil", self._edit)
        body = [Row([box if note.is_todo else None, title]), divider(), self._page()]
        return scaffold(bar, Column(body), fab=edit)

    def on_back(self) -> None:
        if self._editing and self._body.text:
            self._editing = False
            self.focus(None)
        else:
            self.finish()

    def _page(self) -> Widget:
        lines = [_laid_out(line) for line in self._body.text.splitlines()]
        if self._editing:
            field = TextField(
                self._body, style="plain", multiline=True, flex=1, on_change=self._save
            )
            lines = [field]
        return ScrollView(
            lines, padding=15, end_space=88, key=str(self._editing), cls="android.webkit.WebView"
        )

    def _edit(self) -> None:
        self._editing = True
        self.focus(self._body)

    def _save(self, **fields: Any) -> None:
        body = self._body.text
        title = self._title.text.strip() or body.strip().partition("\n")[0][:80] or "Untitled"
        self._note = dataclasses.replace(self._note, title=title, body=body, **fields)
        self._store.save(self._note)

    def _show_menu(self) -> None:
        def copy_link() -> None:
            self.system.clipboard = f"[{note.title}](:/{note.id})"

        def leave_as(changed: Note) -> None:
            self._store.save(changed)
            self.finish()

        note = self._note
        actions = [
            Action("Attach..."),
            Action("Draw picture"),
            *([Action("Set alarm")] if note.is_todo else []),
            Action("Share", lambda: self.share(f"{note.title}\n\n{note.body}")),
            Action("Voice typing..."),
            Action("Tags"),
            Action(
                "Convert to note" if note.is_todo else "Convert to todo",
                lambda: self._save(is_todo=int(not note.is_todo), completed=0),
            ),
            Action("Copy Markdown link", copy_link),
            Action("Properties", self._show_properties),
            Action("Restore", lambda: leave_as(self._store.restored(note)))
            if note.deleted
            else Action("Delete", lambda: leave_as(self._store.trashed(note))),
        ]
        self.show(parts.drop_down(actions, 555, 1080, 128))

    def _show_properties(self) -> None:
        clock = self.system.clock
        stored = next((one for one in self._store.notes() if one.id == self._note.id), self._note)
        rows = [
            Action(f"{name}: {clock.local((millis or clock.millis()) / 1000):%d/%m/%Y %H:%M}")
            for name, millis in (("Created", stored.created), ("Updated", stored.updated))
        ]
        self.show(parts.drop_down([*rows, Action("View on map")], 400, 1080, 128))


def _laid_out(line: str) -> Widget:
    """Headings and lists are laid out; other Markdown shows as it was typed."""
    if heading := re.fullmatch(r"(#{1,6}) +(.*)", line):
        size = 26 - 3 * min(len(heading[1]), 3)
        return Text(heading[2], size=size, weight="Bold", padding=(0, 6))
    if item := re.fullmatch(r" *(?:[-*+]|(\d+\.)) +(.*)", line):
        marker = Text(item[1] or "•", cls="View")
        return Row([marker, Text(item[2], flex=1)], gap=10, align="start", padding=(12, 3))
    return Text(line, padding=(0, 2)) if line.strip() else Widget(height=12)
