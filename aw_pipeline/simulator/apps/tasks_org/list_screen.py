"""The list of to-dos, with its filters, search and selection."""

import functools
from collections.abc import Sequence

from aw_pipeline.simulator.apps.tasks_org import arrangement
from aw_pipeline.simulator.apps.tasks_org.editor import Editor
from aw_pipeline.simulator.apps.tasks_org.store import PRIORITY_COLORS, Todo, TodoStore
from aw_pipeline.simulator.ui import (
    Action,
    App,
    BottomSheet,
    Checkbox,
    Column,
    Drawer,
    Icon,
    IconButton,
    ListView,
    Menu,
    Row,
    SearchableActivity,
    Text,
    TextField,
    Widget,
    app_bar,
    choice_dialog,
    confirm_dialog,
    empty_state,
    fab,
    list_item,
    preference_switch,
    scaffold,
)

_ALL, _TODAY, _RECENT = "My Tasks", "Today", "Recently modified"
_FILTER_ICONS = {_ALL: "inbox", _TODAY: "calendar-today", _RECENT: "history"}
_SWITCHES = {"show_hidden_tasks": "Show unstarted", "show_completed_tasks": "Show completed"}
_DAY_MS = 86_400_000


class ListScreen(SearchableActivity[App]):
    def __init__(self, app: App) -> None:
        super().__init__(app)
        self._store = TodoStore(self.system)
        self._filter = _ALL
        self._collapsed: set[str] = set()
        self._selected: set[int | None] = set()

    def build(self) -> Widget:
        grouping, sorting = self._order("Grouping"), self._order("Sorting")
        rows: list[Widget] = []
        for heading, todos in arrangement.arranged(
            self._shown(), grouping, sorting, self.system.clock
        ):
            rows += [self._heading(heading)] if heading else []
            rows += [] if heading in self._collapsed else map(self._row, todos)
        key = f"{self._filter} {grouping} {sorting} {self.query and self.query.text}"
        body = ListView(rows, key=key) if rows else empty_state("There are no tasks here.", "inbox")
        return scaffold(self._top_bar(), body, bottom=self._bottom_bar())

    def on_back(self) -> None:
        if self._selected:
            self._selected.clear()
        else:
            super().on_back()

    def _order(self, setting: str) -> str:
        return self.app.preferences.get(setting.lower(), arrangement.BY_DUE_DATE)

    def _shown(self) -> list[Todo]:
        clock, preferences, todos = self.system.clock, self.app.preferences, self._store.all()
        if self.query:
            todos = [todo for todo in todos if self.matches(todo.title, todo.notes)]
        elif self._filter == _TODAY:
            todos = [
                todo for todo in todos if todo.due and arrangement.days_ahead(todo.due, clock) <= 0
            ]
        elif self._filter == _RECENT:
            todos = [todo for todo in todos if todo.modified > clock.millis() - _DAY_MS]
        if not preferences.get("show_hidden_tasks", True):
            todos = [todo for todo in todos if todo.start <= clock.millis()]
        if not preferences.get("show_completed_tasks", True):
            todos = [todo for todo in todos if not todo.completed]
        return todos

    def _top_bar(self) -> Widget:
        if self._selected:
            chosen = [todo for todo in self._store.all() if todo.id in self._selected]
            delete = Action(
                "Delete", lambda: self._ask_to_delete("Delete selected tasks?", chosen), "delete"
            )
            return app_bar(self, str(len(chosen)), delete)
        if self.query:
            return app_bar(self, TextField(self.query, "Search", style="plain"))
        return app_bar(self, self._filter, navigation=None)

    def _bottom_bar(self) -> Widget:
        return Row(
            [
                IconButton("menu", description="Menu", on_click=self._show_filters),
                IconButton("magnify", description="Search", on_click=self.start_search),
                IconButton("sort", description="Sort", on_click=self._show_orders),
                IconButton("dots-vertical", description="More options", on_click=self._show_more),
                Widget(flex=1),
                fab("Create new task", self._create),
            ],
            padding=(4, 0, 0, 0),
            background="surface",
        )

    def _heading(self, heading: str) -> Widget:
        color = "error" if heading == "Overdue" else "muted"
        return Row(
            [
                Text(heading, size=14, weight="Medium", color=color, flex=1, id="header"),
                Icon("chevron-down" if heading in self._collapsed else "chevron-up"),
            ],
            height=32,
            padding=(16, 0),
            on_click=lambda: self._collapsed.symmetric_difference_update({heading}),
        )

    def _row(self, todo: Todo) -> Widget:
        def select() -> None:
            self._selected ^= {todo.id}

        clock, done = self.system.clock, bool(todo.completed)
        box = Checkbox(
            done,
            color=PRIORITY_COLORS[todo.importance],
            id="completeBox",
            on_click=lambda: self._store.toggle_completed(todo),
        )
        title = Text(
            todo.title, lines=2, flex=1, struck=done, color="muted" if done else "text", id="title"
        )
        due = Text(
            arrangement.moment_text(todo.due, clock),
            size=14,
            color="error" if arrangement.is_overdue(todo, clock) else "muted",
            id="due_date",
        )
        notes = Text(
            todo.notes, size=14, color="muted", lines=1, padding=(48, 0, 0, 4), id="description"
        )
        return Column(
            [Row([box, title, due if todo.due else None], gap=8), notes if todo.notes else None],
            padding=(8, 2, 16, 2),
            selected=todo.id in self._selected,
            background="highlight" if todo.id in self._selected else None,
            on_click=select if self._selected else lambda: self.open(Editor(self.app, todo)),
            on_long_click=select,
        )

    def _create(self) -> None:
        noon = self.system.clock.now().replace(hour=12, minute=0, second=0, microsecond=0)
        due = int(noon.timestamp()) * 1000 if self._filter == _TODAY else 0
        self.open(Editor(self.app, Todo(due=due)))

    def _show_filters(self) -> None:
        def choose(name: str) -> None:
            self._filter, self.query = name, None

        filters = [
            Action(name, functools.partial(choose, name), icon)
            for name, icon in _FILTER_ICONS.items()
        ]
        self.show(Drawer("Filters", filters))

    def _show_orders(self) -> None:
        def ask(setting: str, options: Sequence[str]) -> None:
            def choose(index: int) -> None:
                self.app.preferences.put(setting.lower(), options[index])

            current = self._order(setting)
            chosen = options.index(current) if current in options else None
            self.show(choice_dialog(setting, options, chosen, choose))

        def rows() -> list[Widget]:
            settings = {"Grouping": arrangement.GROUPINGS, "Sorting": tuple(arrangement.SORTINGS)}
            return [
                list_item(
                    name,
                    self._order(name),
                    on_click=sheet.closing(functools.partial(ask, name, options)),
                )
                for name, options in settings.items()
            ]

        sheet = BottomSheet(rows)
        self.show(sheet)

    def _show_more(self) -> None:
        actions = [
            preference_switch(self.app, label, name, True) for name, label in _SWITCHES.items()
        ]
        done = [todo for todo in self._store.all() if todo.completed]
        clear = Action(
            "Clear completed", lambda: self._ask_to_delete("Clear completed tasks?", done)
        )
        self.show(Menu([*actions, clear]))

    def _ask_to_delete(self, question: str, todos: list[Todo]) -> None:
        def delete() -> None:
            for todo in todos:
                self._store.delete(todo)
            self._selected.clear()

        self.show(confirm_dialog(question, "", delete))
