"""The form for a new or an existing to-do."""

import dataclasses
import functools
from collections.abc import Callable
from typing import Any

from aw_pipeline.simulator.apps.tasks_org import dates
from aw_pipeline.simulator.apps.tasks_org.date_sheet import DateSheet
from aw_pipeline.simulator.apps.tasks_org.rows import FADED
from aw_pipeline.simulator.apps.tasks_org.store import PRIORITY_COLORS, Todo, TodoStore
from aw_pipeline.simulator.ui import (
    ROUND,
    Action,
    Activity,
    App,
    Button,
    Callback,
    Column,
    Dialog,
    Icon,
    IconButton,
    RadioButton,
    Row,
    ScrollView,
    Stack,
    Text,
    TextField,
    TextValue,
    Widget,
    app_bar,
    confirm_dialog,
    divider,
)

_HINT_SEEN = "shown_beast_mode_hint"


class Editor(Activity[App]):
    def __init__(self, app: App, todo: Todo) -> None:
        super().__init__(app)
        self._store = TodoStore(self.system)
        self._original = self._draft = todo
        self._title, self._notes = TextValue(todo.title), TextValue(todo.notes)
        if todo.id is None:
            self.focus(self._title)

    def build(self) -> Widget:
        is_new = self._draft.id is None
        delete = Action("Delete task", self._ask_to_delete, "delete-outline", id="menu_delete")
        save = Action("Save", self._save, "content-save-outline")
        bar = app_bar(self, Widget(), *([] if is_new else [delete]), navigation=save)
        title = TextField(
            self._title,
            "Task name",
            style="plain",
            size=24,
            height=64,
            inset=(16, 12, 88, 12),
            id="title",
            on_submit=self._save,
        )
        form = [part for row in self._rows() for part in (row, divider())]
        page = Column([bar, title, divider(), self._banner(), ScrollView(form)])
        tick = IconButton(
            "checkbox-blank-outline" if self._draft.completed else "checkbox-outline",
            at=(891, 370, 1038, 517),
            radius=ROUND,
            background="accent",
            color="#ffffff",
            id="fab",
            on_click=self._tick,
        )
        return Stack([page, None if is_new else tick])

    def on_back(self) -> None:
        if self._edited() == self._original:
            self.finish()
        else:
            buttons = [Action("Discard", self.finish), Action("Keep editing")]
            self.show(Dialog("Are you sure you want to discard your changes?", "", buttons))

    def _banner(self) -> Widget | None:
        if self.app.preferences.get(_HINT_SEEN, False):
            return None
        dismiss = functools.partial(self.app.preferences.put, _HINT_SEEN, True)
        buttons = [
            Button(label, style="text", caps=False, on_click=dismiss)
            for label in ("Dismiss", "Settings")
        ]
        parts = [
            Text("Too much information?"),
            Text("Rows of this screen can be moved or taken away", size=14, flex=1),
            Row(buttons, justify="end"),
        ]
        return Column([Column(parts, gap=4, height=143, padding=(16, 16, 8, 8)), divider()])

    def _rows(self) -> list[Widget]:
        draft = self._draft
        priority = priority_buttons(draft.importance, lambda level: self._change(importance=level))
        notes = TextField(self._notes, "Description", style="plain", multiline=True, inset=(0, 20))
        return [
            self._date_row("clipboard-text-clock-outline", "start", draft.start),
            self._date_row("clock-outline", "due", draft.due),
            _unset_row("repeat", "Does not repeat"),
            _row("flag-outline", Row([Text("Priority", flex=1), priority], height=64)),
            _unset_row("map-marker-outline", "Add location"),
            _unset_row("label-outline", "Add tags"),
            _row("format-list-bulleted", Text("Default list", height=64)),
            _unset_row("subdirectory-arrow-right", "Add subtask"),
            _unset_row("bell-outline", "Add reminder"),
            _unset_row("paperclip", "Add attachment"),
            _row("text", notes),
            _unset_row("calendar", "Don't add to calendar"),
            _unset_row("timer-outline", "Timer"),
            *([] if draft.id is None else [self._history_row()]),
        ]

    def _date_row(self, icon: str, field: str, millis: int) -> Widget:
        def ask() -> None:
            due = dates.day_of(self.app, self._draft.due or self.system.clock.millis())
            self.focus(None)
            self.show(DateSheet(self, millis, change, due=due if field == "start" else None))

        def change(picked: int) -> None:
            self._change(**{field: picked})

        if not millis:
            return _unset_row(icon, f"No {field} date", ask)
        color = "error" if field == "due" and dates.has_passed(self.app, millis) else "text"
        text = dates.moment_text(self.app, millis, short=False)
        return _row(icon, Text(text, color=color, height=64), ask)

    def _history_row(self) -> Widget:
        todo = self._original
        times = {"Created": todo.created, "Modified": todo.modified, "Completion": todo.completed}
        lines = [
            Text(f"{word} {self.system.clock.local(millis / 1000):%Y-%m-%d %H:%M}")
            for word, millis in times.items()
            if millis
        ]
        return _row("information-outline", Column(lines, padding=(0, 20)))

    def _change(self, **fields: Any) -> None:
        self._draft = dataclasses.replace(self._draft, **fields)

    def _edited(self) -> Todo:
        return dataclasses.replace(
            self._draft, title=self._title.text.strip(), notes=self._notes.text.strip()
        )

    def _tick(self) -> None:
        self._change(completed=0 if self._draft.completed else self.system.clock.millis())
        if self._draft.completed:
            self._save()

    def _save(self) -> None:
        todo = self._edited()
        if todo != self._original:
            self._store.save(dataclasses.replace(todo, title=todo.title or "(No title)"))
        self.finish()

    def _ask_to_delete(self) -> None:
        def delete() -> None:
            self._store.delete(self._original)
            self.finish()

        self.show(confirm_dialog("Delete this task?", "", delete))


def priority_buttons(chosen: int | None, on_choose: Callable[[int], object]) -> Widget:
    """From none to high. They have colours, and no labels."""
    buttons = [
        RadioButton(
            level == chosen,
            color=PRIORITY_COLORS[level],
            width=60,
            on_click=functools.partial(on_choose, level),
        )
        for level in (3, 2, 1, 0)
    ]
    return Row(buttons)


def _row(icon: str, content: Widget, on_click: Callback | None = None) -> Widget:
    content.flex = 1
    symbol = Icon(icon, padding=(16, 20, 32, 20))
    return Row([symbol, content], align="start", padding=(0, 0, 16, 0), on_click=on_click)


def _unset_row(icon: str, text: str, on_click: Callback | None = None) -> Widget:
    return _row(icon, Text(text, color=FADED, height=64), on_click)
