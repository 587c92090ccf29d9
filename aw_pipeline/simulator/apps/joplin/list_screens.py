"""The notes of a notebook, and the search."""

import dataclasses
import functools
from collections.abc import Callable
from typing import Any

from aw_pipeline.simulator.apps.joplin import parts
from aw_pipeline.simulator.apps.joplin.note_screen import NoteScreen
from aw_pipeline.simulator.apps.joplin.sidebar import ALL_NOTES, NotebookEditor, Sidebar
from aw_pipeline.simulator.apps.joplin.store import TRASH, Note, NoteStore, new_id
from aw_pipeline.simulator.ui import (
    Action,
    Activity,
    App,
    Button,
    Column,
    Icon,
    ListView,
    Row,
    Text,
    TextField,
    TextValue,
    Widget,
    divider,
    scaffold,
)

_ORDERS: dict[str, Callable[[Note], Any]] = {
    "Updated date": lambda note: note.updated,
    "Created date": lambda note: note.created,
    "Title": lambda note: note.title.casefold(),
    "Custom order": lambda note: note.created,
}
_REVERSE, _OPEN_ON_TOP = "Reverse sort order", "Uncompleted to-dos on top"
_SHOW_COMPLETED = "Show completed to-dos"
_FADED = "#adafb2"


class _Listing(Activity[App]):
    """Rows of notes, in which a long press starts a selection."""

    def __init__(self, app: App) -> None:
        super().__init__(app)
        self.store = NoteStore(self.system)
        self._selected: set[str] = set()

    def on_back(self) -> None:
        if self._selected:
            self._selected.clear()
        else:
            self.finish()

    def listing(self, notes: list[Note], key: str) -> Widget:
        return ListView([self._row(note) for note in notes], key=key, cls="ScrollView")

    def open_note(self, note: Note) -> None:
        self.open(NoteScreen(self.app, note))

    def selection_bar(self, notes: list[Note]) -> Widget | None:
        if not self._selected:
            return None

        def change(edit: Callable[[Note], Note]) -> None:
            for note in notes:
                if note.id in self._selected:
                    self.store.save(edit(note))
            self._selected.clear()

        def move(notebook: str) -> None:
            change(lambda note: dataclasses.replace(note, notebook=notebook))

        def duplicate(note: Note) -> Note:
            return dataclasses.replace(note, id=new_id(), title=f"{note.title} (1)")

        select_all = functools.partial(self._selected.update, [note.id for note in notes])
        actions = [Action("Select all", select_all, "check-circle-outline")]
        if any(note.deleted for note in notes):
            actions.append(Action("Restore", lambda: change(self.store.restored), "restore"))
        else:
            actions.append(Action("Delete", lambda: change(self.store.trashed), "trash-can"))
            actions.append(Action("Duplicate", lambda: change(duplicate), "content-copy"))
        picker = parts.notebook_picker(self, "Move to notebook...", move)
        return parts.header(parts.back(self), picker, *actions)

    def _row(self, note: Note) -> Widget:
        def select() -> None:
            self._selected ^= {note.id}

        title = note.title or "Untitled"
        color = _FADED if note.is_todo and note.completed else "text"
        box = parts.check_box(
            bool(note.completed),
            f"to-do: {title}",
            lambda: self.store.save(self.store.toggled(note)),
            color,
        )
        text = Text(title, color=color, flex=1, margin=(0 if note.is_todo else 15, 10, 15, 10))
        return Column(
            [Row([box if note.is_todo else None, text], align="start"), divider()],
            background="highlight" if note.id in self._selected else None,
            on_click=select if self._selected else lambda: self.open_note(note),
            on_long_click=select,
        )


class NoteList(_Listing):
    """It opens at the notebook that was last looked at, and until then at all notes."""

    def __init__(self, app: App) -> None:
        super().__init__(app)
        self._notebook = app.preferences.get("activeFolderId", ALL_NOTES)
        if self._notebook not in (ALL_NOTES, *self.store.notebooks()):
            self._notebook = self.store.newest_notebook() or ALL_NOTES

    def build(self) -> Widget:
        notebooks, notes = self.store.notebooks(), self._notes()
        title = {**notebooks, TRASH: "Trash"}.get(self._notebook, "All notes")
        bar = self.selection_bar(notes) or parts.header(
            Action(
                "Sidebar", lambda: self.show(Sidebar(self, self._notebook, self._go_to)), "menu"
            ),
            title,
            Action("Search", lambda: self.open(Search(self.app)), "magnify"),
            Action("Sort notes by", self._show_orders, "filter-variant"),
        )
        can_add = bool(notebooks) and self._notebook != TRASH
        add = parts.round_button("Add new", "plus", self._show_kinds) if can_add else None
        body = self.listing(notes, self._notebook) if notes else self._empty(bool(notebooks))
        return scaffold(bar, body, fab=add)

    def _empty(self, has_notebooks: bool) -> Widget:
        if has_notebooks:
            return Column(
                [Text("No notes yet. The (+) button makes one.", align="center")], padding=15
            )
        create = Button(
            "Create a notebook",
            on_click=lambda: self.open(NotebookEditor(self.app, None, self._go_to)),
        )
        notice = Text("You currently have no notebooks.", align="center")
        return Column([notice, create], gap=15, padding=15)

    def _go_to(self, notebook: str) -> None:
        self._notebook = notebook
        self.app.preferences.put("activeFolderId", notebook)

    def _notes(self) -> list[Note]:
        is_on = functools.partial(self.app.preferences.get, default=True)
        notes = [
            note
            for note in self.store.notes(deleted=self._notebook == TRASH)
            if self._notebook in (ALL_NOTES, TRASH, note.notebook)
            and (is_on(_SHOW_COMPLETED) or not (note.is_todo and note.completed))
        ]
        notes.sort(key=_ORDERS[self._order()], reverse=is_on(_REVERSE))
        if is_on(_OPEN_ON_TOP):
            notes.sort(key=lambda note: bool(note.completed or not note.is_todo))
        return notes

    def _order(self) -> str:
        order = self.app.preferences.get("order", "")
        return order if order in _ORDERS else "Updated date"

    def _show_orders(self) -> None:
        put = self.app.preferences.put
        actions = [
            Action(
                f"⬤ {name}" if name == self._order() else name,
                functools.partial(put, "order", name),
            )
            for name in _ORDERS
        ]
        for name in (_REVERSE, _OPEN_ON_TOP, _SHOW_COMPLETED):
            is_on = self.app.preferences.get(name, True)
            label = f"✓ [ {name} ]" if is_on else f"[ {name} ]"
            actions.append(Action(label, functools.partial(put, name, not is_on)))
        self.show(parts.choice_box("Sort notes by", actions))

    def _show_kinds(self) -> None:
        def create(is_todo: int) -> None:
            notebook = self._notebook or self.store.newest_notebook() or ""
            self.open_note(Note(new_id(), notebook, is_todo=is_todo))

        kinds = [Action("New to-do", lambda: create(1)), Action("New note", lambda: create(0))]
        self.show(parts.drop_down(kinds, 680, 1038, 1890))


class Search(_Listing):
    def __init__(self, app: App) -> None:
        super().__init__(app)
        self._query = TextValue()
        self.focus(self._query)

    def build(self) -> Widget:
        def clear() -> None:
            self._query.text = ""

        notes = self.store.search(self._query.text)
        field = TextField(
            self._query, style="plain", flex=1, inset=(15, 10), on_submit=lambda: self.focus(None)
        )
        button = Icon(
            "close-circle", size=28, padding=(0, 0, 15, 0), description="Clear", on_click=clear
        )
        body = [Row([field, button], height=41), divider(), self.listing(notes, self._query.text)]
        bar = self.selection_bar(notes) or parts.header(parts.back(self), "Search")
        return scaffold(bar, Column(body))

    def open_note(self, note: Note) -> None:
        """While the keyboard is up, the list spends a tap on closing it."""
        if self.view.keyboard_shown:
            self.focus(None)
        else:
            super().open_note(note)
