"""The Alarm tab. Alarms are stored, but never ring."""

import datetime
import sqlite3

from aw_pipeline.simulator.ui import (
    Activity,
    Aligned,
    App,
    Column,
    IconButton,
    ListView,
    Row,
    Stack,
    Switch,
    Text,
    TimePicker,
    Widget,
    fab,
    text_dialog,
)

_SCHEMA = """
CREATE TABLE alarm_templates (
    _id INTEGER PRIMARY KEY, hour INTEGER NOT NULL, minutes INTEGER NOT NULL,
    enabled INTEGER NOT NULL DEFAULT 1, label TEXT NOT NULL DEFAULT '');
INSERT INTO alarm_templates (hour, minutes, enabled) VALUES (8, 30, 0), (9, 0, 0)
"""


def open_database(app: App) -> sqlite3.Connection:
    path = f"{app.data_root}/{app.package}/databases/alarms.db"
    return app.system.databases.open(app.package, path, _SCHEMA)


class Alarms:
    def __init__(self, screen: Activity[App]) -> None:
        self._screen = screen

    def build(self) -> Widget:
        alarms = self._run("SELECT * FROM alarm_templates ORDER BY hour, minutes, _id")
        add = fab("Add alarm", lambda: self._screen.show(TimePicker(datetime.time(7), self._add)))
        return Stack([ListView([*map(self._card, alarms)], end_space=88), Aligned(add, y="end")])

    def _run(self, statement: str, *values: object) -> list[sqlite3.Row]:
        return open_database(self._screen.app).execute(statement, values).fetchall()

    def _add(self, time: datetime.time) -> None:
        self._run(
            "INSERT INTO alarm_templates (hour, minutes) VALUES (?, ?)", time.hour, time.minute
        )

    def _card(self, alarm: sqlite3.Row) -> Widget:
        time = datetime.time(alarm["hour"], alarm["minutes"])

        def update(assignments: str, *values: object) -> None:
            self._run(
                f"UPDATE alarm_templates SET {assignments} WHERE _id = ?", *values, alarm["_id"]
            )

        def ask_time() -> None:
            self._screen.show(
                TimePicker(time, lambda new: update("hour = ?, minutes = ?", new.hour, new.minute))
            )

        def ask_label() -> None:
            self._screen.show(
                text_dialog(
                    "Label", lambda new: update("label = ?", new), text=alarm["label"], hint="Label"
                )
            )

        texts = [
            Text(
                alarm["label"] or "Add label",
                color="muted",
                lines=1,
                min_height=32,
                on_click=ask_label,
            ),
            Text(f"{time:%H:%M}", size=44, on_click=ask_time),
        ]
        switch = Switch(
            bool(alarm["enabled"]),
            description=f"{time:%H:%M} alarm",
            on_click=lambda: update("enabled = NOT enabled"),
        )
        delete = IconButton(
            "delete-outline",
            description="Delete",
            on_click=lambda: self._run("DELETE FROM alarm_templates WHERE _id = ?", alarm["_id"]),
        )
        return Row(
            [Column(texts, flex=1), switch, delete],
            gap=8,
            padding=16,
            margin=(16, 4),
            radius=24,
            background="surface",
        )
