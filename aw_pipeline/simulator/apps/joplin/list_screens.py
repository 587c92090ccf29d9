"""The notes of a notebook, the sidebar of notebooks, and the search."""

import functools
from collections.abc import Callable
from typing import Any

from aw_pipeline.simulator.apps.joplin.note_screen import NoteScreen
from aw_pipeline.simulator.apps.joplin.store import Note, NoteStore, new_id
from aw_pipeline.simulator.ui import (
    Action,
    Activity,
    App,
    Checkbox,
    Column,
    Drawer,
    ListView,
    Menu,
    Row,
    Text,
    TextField,
    TextValue,
    Widget,
    app_bar,
    confirm_dialog,
    divider,
    empty_state,
    fab,
    preference_switch,
    scaffold,
    text_dialog,
)

_ALL_NOTES = "All notes"
_ORDERS: dict[str, Callable[[Note], Any]] = {
    "Updated date": lambda note: -note.updated,
    "Created date": lambda note: -note.created,
    "Title": lambda note: note.title.casefold(),
}
_OPEN_ON_TOP, _SHOW_COMPLETED = "Uncompleted to-dos on top", "Show completed to-dos"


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

    def listing(self, notes: list[Note], key: str, when_empty: str) -> Widget:
        rows = [self._row(note) for note in notes]
        return ListView(rows, key=key, end_space=88) if rows else empty_state(when_empty)

    def selection_bar(self) -> Widget | None:
        if not self._selected:
            return None
        question = confirm_dialog("", "Delete the selected notes?", self._delete_selected)
        delete = Action("Delete", lambda: self.show(question), "delete")
        return app_bar(self, f"{len(self._selected)} selected", delete)

    def _delete_selected(self) -> None:
        while self._selected:
            self.store.delete(self._selected.pop())

    def _row(self, note: Note) -> Widget:
        def select() -> None:
            self._selected ^= {note.id}

        box = Checkbox(
            bool(note.completed),
            description=f"to-do: {note.title}",
            on_click=lambda: self.store.save(self.store.toggled(note)),
        )
        color = "muted" if note.is_todo and note.completed else "text"
        title = Text(note.title, color=color, lines=2, flex=1, padding=(8, 4), id="note_title")
        return Column(
            [Row([box if note.is_todo else None, title], min_height=48, padding=(8, 0)), divider()],
            selected=note.id in self._selected,
            background="highlight" if note.id in self._selected else None,
            on_click=select if self._selected else lambda: self.open(NoteScreen(self.app, note)),
            on_long_click=select,
        )


class NoteList(_Listing):
    def __init__(self, app: App) -> None:
        super().__init__(app)
        self._notebook: str | None = None

    def build(self) -> Widget:
        title = self.store.notebooks().get(self._notebook or "", _ALL_NOTES)
        notebook_menu = [
            Action("Edit notebook", lambda: self._ask_title(self._notebook, title)),
            Action("Delete notebook", lambda: self._ask_to_delete_notebook(title)),
        ]
        bar = self.selection_bar() or app_bar(
            self,
            title,
            Action("Search", lambda: self.open(Search(self.app)), "magnify"),
            Action("Sort notes by", self._show_orders, "sort"),
            menu=notebook_menu if self._notebook else (),
            navigation=Action("Sidebar", self._show_sidebar, "menu"),
        )
        nothing = "There are currently no notes. Create one by clicking on the (+) button."
        body = self.listing(self._notes(), self._notebook or "", nothing)
        return scaffold(bar, body, fab=fab("Add new", self._show_kinds))

    def _notes(self) -> list[Note]:
        preferences = self.app.preferences
        notes = [note for note in self.store.notes() if self._notebook in (None, note.notebook)]
        if not preferences.get(_SHOW_COMPLETED, True):
            notes = [note for note in notes if not (note.is_todo and note.completed)]
        notes.sort(key=_ORDERS[self._order()])
        if preferences.get(_OPEN_ON_TOP, True):
            notes.sort(key=lambda note: bool(note.completed or not note.is_todo))
        return notes

    def _order(self) -> str:
        order = self.app.preferences.get("order", "")
        return order if order in _ORDERS else "Updated date"

    def _show_orders(self) -> None:
        preferences = self.app.preferences
        actions = [
            Action(
                name,
                functools.partial(preferences.put, "order", name),
                checked=name == self._order(),
            )
            for name in _ORDERS
        ]
        for name in (_OPEN_ON_TOP, _SHOW_COMPLETED):
            actions.append(preference_switch(self.app, name, name, True))
        self.show(Menu(actions))

    def _show_sidebar(self) -> None:
        def opener(notebook: str | None) -> Callable[[], None]:
            return lambda: setattr(self, "_notebook", notebook)

        actions = [
            Action(_ALL_NOTES, opener(None), "note-multiple-outline"),
            *(
                Action(title, opener(key), "folder-outline")
                for key, title in self.store.notebooks().items()
            ),
            Action("New Notebook", lambda: self._ask_title(None, ""), "plus"),
        ]
        self.show(Drawer("Notebooks", actions))

    def _ask_title(self, notebook: str | None, title: str) -> None:
        def save(text: str) -> None:
            if text.strip():
                self._notebook = notebook or new_id()
                self.store.save_notebook(self._notebook, text.strip())
            else:
                self.toast("A notebook needs a title")

        heading = "Edit notebook" if notebook else "New Notebook"
        self.show(text_dialog(heading, save, text=title, hint="Enter notebook title", yes="Save"))

    def _ask_to_delete_notebook(self, title: str) -> None:
        def delete() -> None:
            self.store.delete_notebook(self._notebook or "")
            self._notebook = None

        warning = "All notes within this notebook will also be deleted."
        self.show(confirm_dialog(f'Delete notebook "{title}"?', warning, delete))

    def _show_kinds(self) -> None:
        notebook = self._notebook or next(iter(self.store.notebooks()), None)
        if notebook is None:
            self._ask_title(None, "")
            return

        def create(is_todo: int) -> None:
            self.open(NoteScreen(self.app, Note(new_id(), notebook, is_todo=is_todo)))

        kinds = [
            Action("New to-do", lambda: create(1), "checkbox-outline"),
            Action("New note", lambda: create(0), "file-document-outline"),
        ]
        self.show(Menu(kinds))


class Search(_Listing):
    def __init__(self, app: App) -> None:
        super().__init__(app)
        self._query = TextValue()
        self.focus(self._query)

    def build(self) -> Widget:
        query = self._query.text.strip()
        field = TextField(self._query, "Search notes", style="underlined", margin=(12, 0))
        results = self.listing(self.store.search(query), query, "No results") if query else None
        return scaffold(self.selection_bar() or app_bar(self, "Search"), Column([field, results]))
