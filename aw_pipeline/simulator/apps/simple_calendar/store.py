"""The calendar's database."""

import datetime
import json
import re
import sqlite3

from aw_pipeline.simulator.apps.simple_calendar.event import NO_REMINDER, Event
from aw_pipeline.simulator.system.core import System

PACKAGE = "com.simplemobiletools.calendar.pro"

_SCHEMA = """
CREATE TABLE events (
    id INTEGER PRIMARY KEY AUTOINCREMENT, start_ts INTEGER NOT NULL, end_ts INTEGER NOT NULL,
    title TEXT NOT NULL, location TEXT NOT NULL, description TEXT NOT NULL,
    reminder_1_minutes INTEGER NOT NULL, reminder_2_minutes INTEGER NOT NULL,
    reminder_3_minutes INTEGER NOT NULL, reminder_1_type INTEGER NOT NULL,
    reminder_2_type INTEGER NOT NULL, reminder_3_type INTEGER NOT NULL,
    repeat_interval INTEGER NOT NULL, repeat_rule INTEGER NOT NULL, repeat_limit INTEGER NOT NULL,
    repetition_exceptions TEXT NOT NULL, attendees TEXT NOT NULL, import_id TEXT NOT NULL,
    time_zone TEXT NOT NULL, flags INTEGER NOT NULL, event_type INTEGER NOT NULL,
    parent_id INTEGER NOT NULL, last_updated INTEGER NOT NULL, source TEXT NOT NULL,
    availability INTEGER NOT NULL, color INTEGER NOT NULL, type INTEGER NOT NULL
);
CREATE UNIQUE INDEX index_events_id ON events (id);
CREATE TABLE event_types (
    id INTEGER PRIMARY KEY AUTOINCREMENT, title TEXT NOT NULL, color INTEGER NOT NULL,
    caldav_calendar_id INTEGER NOT NULL, caldav_display_name TEXT NOT NULL,
    caldav_email TEXT NOT NULL, type INTEGER NOT NULL
);
INSERT INTO event_types VALUES (1, 'Regular event', -689152, 0, '', '', 0)
"""
_REMINDERS = ("reminder_1_minutes", "reminder_2_minutes", "reminder_3_minutes")
_NEW_ROW = {
    **dict.fromkeys(("reminder_1_type", "reminder_2_type", "reminder_3_type"), 0),
    **dict.fromkeys(("parent_id", "availability", "color"), 0),
    **dict.fromkeys(("attendees", "import_id"), ""),
    "event_type": 1,
    "source": "simple-calendar",
}


class EventStore:
    def __init__(self, system: System) -> None:
        self._system = system

    def connect(self) -> sqlite3.Connection:
        return self._system.databases.open(PACKAGE, "events.db", _SCHEMA, 8)

    def all(self) -> list[Event]:
        return [self._event(row) for row in self.connect().execute("SELECT * FROM events")]

    def get(self, event_id: int | None) -> Event | None:
        return next((event for event in self.all() if event.id == event_id), None)

    def between(self, first: datetime.date, last: datetime.date) -> list[Event]:
        """Every occurrence that touches these days, in order of time."""
        return _in_order([one for event in self.all() for one in event.occurrences(first, last)])

    def search(self, words: str) -> list[Event]:
        """The events that mention the words; of a repeating one, its first year."""
        found = []
        for event in self.all():
            texts = (event.title, event.location, event.description)
            if any(words.casefold() in text.casefold() for text in texts):
                first = event.start.date()
                found += event.occurrences(first, first + datetime.timedelta(days=365))
        return _in_order(found)

    def save(self, event: Event) -> None:
        values: dict[str, object] = {
            "start_ts": int(event.start.timestamp()),
            "end_ts": int(event.end.timestamp()),
            "title": event.title,
            "location": event.location,
            "description": event.description,
            **dict.fromkeys(_REMINDERS, NO_REMINDER),
            **dict(zip(_REMINDERS, event.reminders, strict=False)),
            "repeat_interval": event.repeat_interval,
            "repeat_rule": event.repeat_rule,
            "repeat_limit": event.repeat_limit,
            "repetition_exceptions": json.dumps(event.skipped_days),
            "time_zone": str(self._system.clock.zone),
            "flags": event.flags,
            "type": event.type,
            "last_updated": self._system.clock.millis(),
        }
        if event.id is None:
            values |= _NEW_ROW
            marks = ", ".join("?" * len(values))
            sql = f"INSERT INTO events ({', '.join(values)}) VALUES ({marks})"
        else:
            changes = ", ".join(f"{column} = ?" for column in values)
            sql = f"UPDATE events SET {changes} WHERE id = {event.id:d}"
        self.connect().execute(sql, list(values.values()))

    def delete(self, event_id: int | None) -> None:
        self.connect().execute("DELETE FROM events WHERE id = ?", [event_id])

    def _event(self, row: sqlite3.Row) -> Event:
        return Event(
            start=self._system.clock.local(row["start_ts"]),
            end=self._system.clock.local(row["end_ts"]),
            id=row["id"],
            title=row["title"],
            location=row["location"],
            description=row["description"],
            reminders=tuple(row[name] for name in _REMINDERS if row[name] != NO_REMINDER),
            repeat_interval=row["repeat_interval"],
            repeat_rule=row["repeat_rule"],
            repeat_limit=row["repeat_limit"],
            skipped_days=tuple(re.findall(r"\d{8}", row["repetition_exceptions"])),
            flags=row["flags"],
            type=row["type"],
        )


def _in_order(events: list[Event]) -> list[Event]:
    return sorted(events, key=lambda event: (event.start, event.end, event.title))
