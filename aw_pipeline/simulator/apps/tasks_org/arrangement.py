"""How the list is grouped and sorted."""

import dataclasses
import itertools
from collections.abc import Callable, Iterable
from typing import Any

from aw_pipeline.simulator.apps.tasks_org import dates
from aw_pipeline.simulator.apps.tasks_org.store import PRIORITY_NAMES, Todo, has_time_of_day
from aw_pipeline.simulator.ui import App

NONE, SMART, MANUAL, LIST = "None", "Smart sort", "My order", "By list"
DUE, START, PRIORITY, TITLE = "By due date", "By start date", "By priority", "By title"
MODIFIED, CREATED, COMPLETION = "By last modified", "By creation time", "By completion time"
COMPLETED_AT_BOTTOM = "completed_tasks_at_bottom"

_NEVER = 3_538_339_200_000
_NOON_TO_LAST_MINUTE = 43_140_000
_TWO_DAYS = 172_799_999


def _deadline(todo: Todo) -> int:
    if not todo.due:
        return _NEVER
    return todo.due if has_time_of_day(todo.due) else todo.due + _NOON_TO_LAST_MINUTE


_KEYS: dict[str, Callable[[Todo], Any]] = {
    DUE: lambda todo: _deadline(todo) + 1000 * todo.importance,
    START: lambda todo: (todo.start or _NEVER) + 1000 * todo.importance,
    PRIORITY: lambda todo: todo.importance,
    TITLE: lambda todo: todo.title.upper(),
    MODIFIED: lambda todo: todo.modified,
    CREATED: lambda todo: todo.created,
    COMPLETION: lambda todo: todo.completed,
    SMART: lambda todo: _deadline(todo) + _TWO_DAYS * todo.importance,
}
# For the groupings by day: a heading's first word, and the field of the to-do.
_DAY_GROUPS = {
    DUE: ("Due", "due"),
    START: ("Start", "start"),
    MODIFIED: ("Modified", "modified"),
    CREATED: ("Created", "created"),
}


@dataclasses.dataclass(frozen=True)
class Order:
    """One row of the sort sheet, kept in the app's preferences."""

    title: str
    name: str
    default: str
    options: tuple[str, ...]

    def mode(self, app: App) -> str:
        return app.preferences.get(f"{self.name}_mode", self.default)

    def is_ascending(self, app: App) -> bool:
        return app.preferences.get(f"{self.name}_ascending", self.default != COMPLETION)

    def choose(self, app: App, mode: str) -> None:
        app.preferences.put(f"{self.name}_mode", mode)
        app.preferences.put(f"{self.name}_ascending", mode not in (MODIFIED, CREATED, COMPLETION))

    def reverse(self, app: App) -> None:
        app.preferences.put(f"{self.name}_ascending", not self.is_ascending(app))

    def sorted(self, app: App, todos: Iterable[Todo]) -> list[Todo]:
        key = _KEYS.get(self.mode(app), _KEYS[SMART])
        return sorted(todos, key=key, reverse=not self.is_ascending(app))


_COMMON = (DUE, START, PRIORITY, TITLE, MODIFIED)
GROUPING = Order("Grouping", "group", NONE, (NONE, DUE, START, PRIORITY, MODIFIED, CREATED, LIST))
SORTING = Order("Sorting", "sort", SMART, (*_COMMON, SMART, CREATED))
SUBTASKS = Order("Subtasks", "subtask", MANUAL, (MANUAL, *_COMMON, SMART, CREATED))
COMPLETED = Order("Completed", "completed", COMPLETION, (COMPLETION, *_COMMON, CREATED))


def arranged(app: App, todos: Iterable[Todo]) -> list[tuple[str, list[Todo]]]:
    """Groups with their headings. Without a grouping, not even the completed to-dos have one."""
    rows = SORTING.sorted(app, sorted(todos, key=_KEYS[TITLE]))
    done: list[Todo] = []
    if app.preferences.get(COMPLETED_AT_BOTTOM, True):
        done = COMPLETED.sorted(app, (todo for todo in rows if todo.completed))
        rows = [todo for todo in rows if not todo.completed]
    if GROUPING.mode(app) == NONE:
        return [("", rows + done)]
    rows.sort(key=lambda todo: _group(app, todo)[0], reverse=not GROUPING.is_ascending(app))
    groups = itertools.groupby(rows, lambda todo: _group(app, todo)[1])
    return [(name, list(group)) for name, group in groups] + ([("Completed", done)] if done else [])


def _group(app: App, todo: Todo) -> tuple[int, str]:
    """Its rank and its heading."""
    mode = GROUPING.mode(app)
    if mode == PRIORITY:
        return todo.importance, PRIORITY_NAMES[todo.importance]
    if mode not in _DAY_GROUPS:
        return 0, "Default list"
    word, field = _DAY_GROUPS[mode]
    if not (millis := getattr(todo, field)):
        return _NEVER, f"No {word.lower()} date" if mode in (DUE, START) else "No date"
    day = dates.day_of(app, millis)
    if mode == DUE and day < app.system.clock.now().date():
        return day.toordinal(), "Overdue"
    text = dates.day_text(app, day, short=False)
    is_word = text in ("Yesterday", "Today", "Tomorrow")
    return day.toordinal(), f"{word} {text.lower() if is_word else text}"
