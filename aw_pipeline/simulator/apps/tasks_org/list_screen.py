"""The list of to-dos, with its filters, search and selection."""

import dataclasses
import functools

from aw_pipeline.simulator.apps.tasks_org import arrangement, dates, rows, sheets
from aw_pipeline.simulator.apps.tasks_org.date_sheet import DateSheet
from aw_pipeline.simulator.apps.tasks_org.editor import Editor, priority_buttons
from aw_pipeline.simulator.apps.tasks_org.store import Todo, TodoStore
from aw_pipeline.simulator.ui import (
    ROUND,
    Action,
    Aligned,
    App,
    Column,
    Dialog,
    Icon,
    IconButton,
    ListView,
    Menu,
    Row,
    SearchableActivity,
    Stack,
    Text,
    TextField,
    Widget,
    app_bar,
    confirm_dialog,
    divider,
    dp,
    preference_switch,
)

_SHOW_COMPLETED, _SHOW_UNSTARTED = "show_completed_tasks", "show_hidden_tasks"
_FILTERS = (sheets.MY_TASKS, sheets.TODAY, sheets.RECENT, sheets.DEFAULT_LIST)
_DAY_MS = 86_400_000
_BAR_HEIGHT = 56


class ListScreen(SearchableActivity[App]):
    """Both bars slide away as the list scrolls down, and come back as it scrolls up."""

    def __init__(self, app: App) -> None:
        super().__init__(app)
        self._store = TodoStore(self.system)
        self._filter = sheets.MY_TASKS
        self._submitted = ""  # a search that Enter has made the filter
        self._collapsed: set[str] = set()
        self._selected: set[int | None] = set()
        self._bars_hidden = False

    def build(self) -> Widget:
        items: list[Widget] = []
        for heading, todos in arrangement.arranged(self.app, self._shown()):
            is_collapsed = heading in self._collapsed
            toggle = functools.partial(self._collapsed.symmetric_difference_update, {heading})
            items += [rows.heading_row(heading, is_collapsed, toggle)] if heading else []
            items += [] if is_collapsed else map(self._row, todos)
        self._bars_hidden &= bool(items)
        body = (
            ListView(items, id="recycler_view", end_space=88, on_scroll=self._on_scroll)
            if items
            else _empty()
        )
        page = Column([self._top_bar(), body])
        return Stack([page, None if self._bars_hidden else self._bottom_bar(), self._add_button()])

    def on_back(self) -> None:
        if self._selected:
            self._selected.clear()
        else:
            super().on_back()

    def _on_scroll(self, pixels: int) -> None:
        if (pixels > 0) != self._bars_hidden:
            self._bars_hidden = pixels > 0
            # The top bar takes its own height out of the drag.
            self.view.scroll_offsets[""] += dp(-_BAR_HEIGHT if pixels > 0 else _BAR_HEIGHT)

    def _shown(self) -> list[Todo]:
        if wanted := self.wanted or self._submitted.casefold():
            return [
                todo
                for todo in self._store.all()
                if wanted in todo.title.casefold() or wanted in todo.notes.casefold()
            ]
        preferences, now = self.app.preferences, self.system.clock.millis()
        return [
            todo
            for todo in self._in_filter(self._filter)
            if (todo.start <= now or preferences.get(_SHOW_UNSTARTED, True))
            and (not todo.completed or preferences.get(_SHOW_COMPLETED, True))
        ]

    def _in_filter(self, name: str) -> list[Todo]:
        clock, todos = self.system.clock, self._store.all()
        if name == sheets.TODAY:
            today = clock.now().date()
            return [
                todo for todo in todos if todo.due and dates.day_of(self.app, todo.due) <= today
            ]
        if name == sheets.RECENT:
            return [todo for todo in todos if todo.modified > clock.millis() - _DAY_MS]
        return todos

    def _row(self, todo: Todo) -> Widget:
        def select() -> None:
            self._selected ^= {todo.id}

        row = rows.todo_row(self.app, todo, lambda: self._store.toggle_completed(todo))
        row.on_click = select if self._selected else lambda: self.open(Editor(self.app, todo))
        row.on_long_click = select
        row.background = "highlight" if todo.id in self._selected else None
        return row

    def _top_bar(self) -> Widget | None:
        if self._selected:
            return self._selection_bar()
        if self.query:
            field = TextField(
                self.query, "Search…", style="plain", id="search_src_text", on_submit=self._submit
            )
            return app_bar(
                self, field, navigation=Action("Collapse", self.end_search, "arrow-left")
            )
        if self._bars_hidden:
            return None
        title = f"Matching '{self._submitted}'" if self._submitted else self._filter
        search = Action("Search", self.start_search, "magnify", id="menu_search")
        return Stack(
            [app_bar(self, title, search, navigation=None), Column([divider()], justify="end")]
        )

    def _submit(self) -> None:
        self._submitted = self.query.text.strip() if self.query else ""
        self.end_search()

    def _bottom_bar(self) -> Widget:
        button = functools.partial(IconButton, color="#ffffff")
        buttons = [
            button("menu", width=56, height=56, on_click=self._show_filters),
            Widget(flex=1),
            button("microphone-outline", description="Voice input", id="menu_voice_add"),
            button(
                "sort-variant",
                description="Sort",
                id="menu_sort",
                on_click=lambda: self.show(sheets.SortSheet(self)),
            ),
            button(
                "dots-vertical",
                description="More options",
                width=40,
                cls="ImageView",
                on_click=self._show_more,
            ),
        ]
        # The click keeps a tap on the bar from the row behind it.
        bar = Row(
            buttons, height=_BAR_HEIGHT, background="primary", in_tree=False, on_click=lambda: None
        )
        return Column([bar], justify="end")

    def _add_button(self) -> Widget:
        button = IconButton(
            "plus",
            description="Create new task",
            id="fab",
            color="#ffffff",
            background="accent",
            width=56,
            height=56,
            radius=ROUND,
            on_click=self._create,
        )
        cradle = Stack([button], padding=5, radius=ROUND)
        cradle.background = None if self._bars_hidden else "background"
        cradle.margin = (0, 0, 0, 11 if self._bars_hidden else 23)
        return Aligned(cradle, "center", "end")

    def _create(self) -> None:
        today = dates.encode(self.app, self.system.clock.now().date(), None)
        self.open(Editor(self.app, Todo(due=today if self._filter == sheets.TODAY else 0)))

    def _show_filters(self) -> None:
        def choose(name: str) -> None:
            self._filter, self._submitted, self.query = name, "", None
            self.view.scroll_offsets.clear()

        counts = {
            name: sum(not todo.completed for todo in self._in_filter(name)) for name in _FILTERS
        }
        self.show(sheets.FilterSheet(self, counts, choose))

    def _show_more(self) -> None:
        done = [todo for todo in self._shown() if todo.completed]
        actions = [
            Action("Clear Completed", lambda: self._ask_to_delete("Clear completed tasks?", done)),
            Action("Collapse subtasks"),
            Action("Expand subtasks"),
            preference_switch(self.app, "Show completed", _SHOW_COMPLETED, True),
            preference_switch(self.app, "Show unstarted", _SHOW_UNSTARTED, True),
            Action("Share", lambda: self._share(self._shown())),
        ]
        self.show(Menu(actions))

    def _selection_bar(self) -> Widget:
        chosen = [todo for todo in self._store.all() if todo.id in self._selected]

        def change(**fields: int | None) -> None:
            for todo in chosen:
                self._store.save(dataclasses.replace(todo, **fields))  # type: ignore[arg-type]
            self._selected.clear()

        def reschedule() -> None:
            self.show(DateSheet(self, 0, lambda millis: change(due=millis)))

        def ask_priority() -> None:
            def choose(level: int) -> None:
                dialog.dismiss()
                change(importance=level)

            dialog = Dialog("Change priority", lambda: [priority_buttons(None, choose)])
            self.show(dialog)

        menu = [
            Action("Select all", lambda: self._selected.update(one.id for one in self._shown())),
            Action("Share", lambda: self._share(chosen)),
            Action("Copy", lambda: change(id=None)),
            Action("Delete", lambda: self._ask_to_delete("Delete selected tasks?", chosen)),
        ]
        return app_bar(
            self,
            str(len(chosen)),
            Action("Tags", icon="label-outline", id="edit_tags"),
            Action("Move", icon="format-list-bulleted", id="move_tasks"),
            Action("Reschedule", reschedule, "clock-outline", id="reschedule"),
            Action("Change priority", ask_priority, "flag-outline", id="edit_priority"),
            menu=menu,
            navigation=Action("Done", self.on_back, "arrow-left", id="action_mode_close_button"),
        )

    def _share(self, todos: list[Todo]) -> None:
        self.share("\n".join(f"{'☑' if todo.completed else '☐'} {todo.title}" for todo in todos))

    def _ask_to_delete(self, question: str, todos: list[Todo]) -> None:
        def delete() -> None:
            for todo in todos:
                self._store.delete(todo)
            self._selected.clear()

        self.show(confirm_dialog(question, "", delete))


def _empty() -> Widget:
    parts = [
        Icon("inbox-outline", size=168, color=rows.FADED),
        Text("There are no tasks here.", size=20, color=rows.FADED),
    ]
    return Column(parts, flex=1, padding=(0, 64, 0, 0), align="center", justify="center")
