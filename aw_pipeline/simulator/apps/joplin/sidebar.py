"""The sidebar of notebooks, and the screen that names one."""

import functools
from collections.abc import Callable

from aw_pipeline.simulator.apps.joplin import parts
from aw_pipeline.simulator.apps.joplin.store import TRASH, NoteStore, new_id
from aw_pipeline.simulator.ui import (
    Action,
    Activity,
    App,
    Callback,
    Column,
    Dialog,
    Icon,
    ListView,
    Overlay,
    Rect,
    Row,
    Text,
    TextField,
    TextValue,
    Widget,
    confirm_dialog,
    dp,
    scaffold,
)

ALL_NOTES = ""
_SECTIONS = (
    *("General", "Appearance", "Synchronization", "Editor", "Note", "Markdown"),
    *("Note History", "Tools", "Import and Export", "More information"),
)


class Sidebar(Overlay):
    radius = 0
    dims_what_is_below = False

    def __init__(
        self, screen: Activity[App], current: str, on_choose: Callable[[str], object]
    ) -> None:
        super().__init__()
        self._screen, self._current, self._on_choose = screen, current, on_choose
        self._store = NoteStore(screen.system)

    def frame(self, content: Widget, area: Rect) -> Rect:
        return area._replace(right=dp(250))

    def build(self) -> Widget:
        app = self._screen.app
        notebooks = [
            Widget(height=15),
            self._notebook(ALL_NOTES, "All notes", "file"),
            _rule(),
            self._entry("Notebooks", "folder", None),
            *(self._notebook(key, title) for key, title in self._store.notebooks().items()),
            self._notebook(TRASH, "Trash", "trash-can-outline"),
        ]
        pages = [
            ("New Notebook", "folder-open", NotebookEditor(app, None, self._on_choose)),
            ("Tags", "tag", _Page(app, "Tags", ())),
            ("Configuration", "cog", _Page(app, "Configuration", _SECTIONS)),
            ("Synchronize", "sync", _Page(app, "Synchronization", ("Synchronization target",))),
        ]
        *tools, synchronize = (
            self._entry(title, icon, functools.partial(self._screen.open, page))
            for title, icon, page in pages
        )
        bottom = [_rule(), *tools, _rule(), synchronize, Widget(height=15)]
        return Column([ListView(notebooks, cls="ScrollView"), *bottom])

    def _notebook(self, key: str, title: str, icon: str | None = None) -> Widget:
        row = self._entry(title, icon, functools.partial(self._on_choose, key))
        row.background = "highlight" if key == self._current else None
        if key not in (ALL_NOTES, TRASH):
            row.on_long_click = lambda: self._ask_about(key, title)
        return row

    def _entry(self, title: str, icon: str | None, on_click: Callback | None) -> Widget:
        symbol = Icon(icon, size=22, color="text", width=26) if icon else None
        return Row(
            [symbol, Text(title, lines=1, flex=1)],
            gap=10,
            height=36,
            padding=(15, 0),
            on_click=on_click and self.closing(on_click),
        )

    def _ask_about(self, key: str, title: str) -> None:
        def delete() -> None:
            self._store.delete_notebook(key)
            self._on_choose(ALL_NOTES)

        editor = NotebookEditor(self._screen.app, key, self._on_choose)
        question = confirm_dialog("", f'Put "{title}" and its notes in the trash?', delete)
        buttons = [
            Action("Edit", self.closing(lambda: self._screen.open(editor))),
            Action("Delete", lambda: self._screen.show(question)),
            Action("Cancel"),
        ]
        self._screen.show(Dialog("", f"Notebook: {title}", buttons))


class NotebookEditor(Activity[App]):
    def __init__(self, app: App, key: str | None, on_saved: Callable[[str], object]) -> None:
        super().__init__(app)
        self._key, self._on_saved = key or new_id(), on_saved
        self._title = TextValue(NoteStore(self.system).notebooks().get(key, "") if key else "")
        self.focus(self._title)

    def build(self) -> Widget:
        save = Action("Save changes", self._save, "content-save")
        field = TextField(self._title, "Enter notebook title", style="underlined", margin=15)
        return scaffold(parts.header(parts.back(self), "Edit notebook", save), Column([field]))

    def _save(self) -> None:
        if title := self._title.text.strip():
            NoteStore(self.system).save_notebook(self._key, title)
            self._on_saved(self._key)
            self.finish()


class _Page(Activity[App]):
    """The first screen of a part of the app that the phone has no more of."""

    def __init__(self, app: App, title: str, rows: tuple[str, ...]) -> None:
        super().__init__(app)
        self._title, self._rows = title, rows

    def build(self) -> Widget:
        rows = [Text(row, height=64, padding=(15, 0)) for row in self._rows]
        return scaffold(parts.header(parts.back(self), self._title), Column(rows))


def _rule() -> Widget:
    return Widget(height=1, margin=(0, 15), background="outline")
