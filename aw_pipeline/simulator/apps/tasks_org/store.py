"""The to-dos and their database."""

import dataclasses
import sqlite3

from aw_pipeline.simulator.system.core import System

PACKAGE = "org.tasks"

# By `importance`.
PRIORITY_NAMES = ("High priority", "Medium priority", "Low priority", "No priority")
PRIORITY_COLORS = ("#f44336", "#ffc107", "#2196f3", "#9e9e9e")

_SCHEMA = """
CREATE TABLE tasks (
    _id INTEGER PRIMARY KEY AUTOINCREMENT NOT NULL, title TEXT, importance INTEGER NOT NULL,
    dueDate INTEGER NOT NULL, hideUntil INTEGER NOT NULL, created INTEGER NOT NULL,
    modified INTEGER NOT NULL, completed INTEGER NOT NULL, deleted INTEGER NOT NULL, notes TEXT,
    estimatedSeconds INTEGER NOT NULL, elapsedSeconds INTEGER NOT NULL,
    timerStart INTEGER NOT NULL, notificationFlags INTEGER NOT NULL, lastNotified INTEGER NOT NULL,
    recurrence TEXT, repeat_from INTEGER NOT NULL DEFAULT 0, calendarUri TEXT, remoteId TEXT,
    collapsed INTEGER NOT NULL, parent INTEGER NOT NULL, "order" INTEGER,
    read_only INTEGER NOT NULL DEFAULT 0
);
CREATE UNIQUE INDEX t_rid ON tasks (remoteId);
CREATE INDEX active_and_visible ON tasks (completed, deleted, hideUntil)
"""
_INSERT = """
INSERT INTO tasks (
    title, notes, importance, dueDate, hideUntil, completed, deleted, created, modified, remoteId,
    estimatedSeconds, elapsedSeconds, timerStart, notificationFlags, lastNotified, collapsed, parent
) VALUES (
    :title, :notes, :importance, :due, :start, :completed, :deleted, :now, :now,
    :now || (SELECT count(*) FROM tasks), 0, 0, 0, 0, 0, 0, 0
)
"""
_UPDATE = """
UPDATE tasks SET title = :title, notes = :notes, importance = :importance, dueDate = :due,
    hideUntil = :start, completed = :completed, deleted = :deleted, modified = :now
WHERE _id = :id
"""
_SELECT = """
SELECT _id, coalesce(title, ''), coalesce(notes, ''), max(0, min(importance, 3)), dueDate,
    hideUntil, completed, deleted, modified, created
FROM tasks WHERE NOT deleted
"""


@dataclasses.dataclass(frozen=True)
class Todo:
    """Times are in milliseconds, with 0 for none."""

    id: int | None = None
    title: str = ""
    notes: str = ""
    importance: int = 2
    due: int = 0
    start: int = 0
    completed: int = 0
    deleted: int = 0
    modified: int = 0
    created: int = 0


def has_time_of_day(millis: int) -> bool:
    """The app marks a date that has a time by putting it one second past the minute."""
    return millis % 60_000 > 0


class TodoStore:
    def __init__(self, system: System) -> None:
        self._system = system

    def connect(self) -> sqlite3.Connection:
        return self._system.databases.open(PACKAGE, "database", _SCHEMA, 89)

    def all(self) -> list[Todo]:
        return [Todo(*row) for row in self.connect().execute(_SELECT)]

    def save(self, todo: Todo) -> None:
        values = {**dataclasses.asdict(todo), "now": self._system.clock.millis()}
        self.connect().execute(_INSERT if todo.id is None else _UPDATE, values)

    def toggle_completed(self, todo: Todo) -> None:
        completed = 0 if todo.completed else self._system.clock.millis()
        self.save(dataclasses.replace(todo, completed=completed))

    def delete(self, todo: Todo) -> None:
        """As in the real app, the row stays, marked with the time."""
        self.save(dataclasses.replace(todo, deleted=self._system.clock.millis()))
