"""The Alarm tab. Alarms are stored, but never ring."""

import calendar
import datetime
import functools
import sqlite3

from aw_pipeline.simulator.apps.clock.look import round_buttons
from aw_pipeline.simulator.ui import (
    ROUND,
    Action,
    Activity,
    App,
    Column,
    Icon,
    IconButton,
    ListView,
    Row,
    Stack,
    Switch,
    Text,
    TimePicker,
    Widget,
    text_dialog,
)

_SCHEMA = """
CREATE TABLE alarm_templates (
    _id INTEGER PRIMARY KEY, hour INTEGER NOT NULL, minutes INTEGER NOT NULL,
    enabled INTEGER NOT NULL DEFAULT 1, label TEXT NOT NULL DEFAULT '',
    daysofweek INTEGER NOT NULL DEFAULT 0);
INSERT INTO alarm_templates (hour, minutes, enabled, daysofweek)
    VALUES (8, 30, 0, 31), (9, 0, 0, 96)
"""
# Sunday first. A day's number is its bit in `daysofweek`.
_WEEK = (6, 0, 1, 2, 3, 4, 5)


def open_database(app: App) -> sqlite3.Connection:
    path = f"{app.data_root}/{app.package}/databases/alarms.db"
    return app.system.databases.open(app.package, path, _SCHEMA)


class Alarms:
    def __init__(self, screen: Activity[App]) -> None:
        self._screen = screen
        self._expanded: int | None = None

    def build(self) -> Widget:
        alarms = self._run("SELECT * FROM alarm_templates ORDER BY hour, minutes, _id")
        pick = functools.partial(TimePicker, datetime.time(7), self._add)
        add = Action("Add alarm", lambda: self._screen.show(pick()), "plus")
        cards = ListView([*map(self._card, alarms)], end_space=128, id="alarm_recycler_view")
        return Stack([cards, *round_buttons(add)])

    def _run(self, statement: str, *values: object) -> list[sqlite3.Row]:
        return open_database(self._screen.app).execute(statement, values).fetchall()

    def _add(self, time: datetime.time) -> None:
        self._run(
            "INSERT INTO alarm_templates (hour, minutes) VALUES (?, ?)", time.hour, time.minute
        )
        self._expanded = self._run("SELECT max(_id) FROM alarm_templates")[0][0]

    def _update(self, alarm: sqlite3.Row, **values: object) -> None:
        assignments = ", ".join(f"{column} = ?" for column in values)
        statement = f"UPDATE alarm_templates SET {assignments} WHERE _id = ?"
        self._run(statement, *values.values(), alarm["_id"])

    def _card(self, alarm: sqlite3.Row) -> Widget:
        time, is_open = (
            datetime.time(alarm["hour"], alarm["minutes"]),
            alarm["_id"] == self._expanded,
        )
        fold = functools.partial(setattr, self, "_expanded", None if is_open else alarm["_id"])

        def set_time(new: datetime.time) -> None:
            self._update(alarm, hour=new.hour, minutes=new.minute, enabled=1)

        def ask_label() -> None:
            def save(label: str) -> None:
                self._update(alarm, label=label)

            self._screen.show(text_dialog("", save, text=alarm["label"], hint="Label"))

        label = Text(alarm["label"] or "Add label", color="muted", lines=1, height=40)
        label.id, label.on_click = "edit_label", ask_label
        clock = Text(f"{time:%H:%M}", size=48, color="text" if alarm["enabled"] else "muted")
        clock.id, clock.description = "digital_clock", f"{time:%H:%M}"
        clock.on_click = lambda: self._screen.show(TimePicker(time, set_time))
        arrow = IconButton("chevron-up" if is_open else "chevron-down", id="arrow", on_click=fold)
        arrow.description = "Collapse alarm" if is_open else "Expand alarm"
        switch = Switch(bool(alarm["enabled"]), description=f"{time:%H:%M} alarm", id="onoff")
        switch.on_click = lambda: self._update(alarm, enabled=not alarm["enabled"])
        days = Text(self._days(alarm, time), size=14, flex=1, id="days_of_week")
        return Column(
            [
                label if is_open or alarm["label"] else None,
                Row([clock, Widget(flex=1), arrow]),
                Row([days, switch]),
                *(self._details(alarm) if is_open else []),
            ],
            padding=(20, 12),
            margin=(16, 4),
            radius=28,
            background="surface",
            cls="ViewGroup",
            description=f"{time:%H:%M} Alarm",
            on_click=fold,
        )

    def _days(self, alarm: sqlite3.Row, time: datetime.time) -> str:
        days = [calendar.day_abbr[day] for day in _WEEK if alarm["daysofweek"] >> day & 1]
        if days:
            return "Every day" if len(days) == len(_WEEK) else ", ".join(days)
        if not alarm["enabled"]:
            return "Not scheduled"
        return "Today" if time > self._screen.system.clock.now().time() else "Tomorrow"

    def _details(self, alarm: sqlite3.Row) -> list[Widget]:
        def day_button(day: int) -> Widget:
            is_on, flipped = bool(alarm["daysofweek"] >> day & 1), alarm["daysofweek"] ^ 1 << day
            return Text(
                calendar.day_name[day][0],
                color="on_primary" if is_on else "text",
                align="center",
                width=38,
                height=38,
                radius=ROUND,
                background="primary" if is_on else None,
                border="outline",
                cls="CheckBox",
                description=calendar.day_name[day],
                node_checked=is_on,
                on_click=lambda: self._update(alarm, daysofweek=flipped),
            )

        delete = Row(
            [Icon("delete-outline"), Text("Delete", size=14)],
            gap=16,
            height=48,
            cls="Button",
            id="delete",
            node_text="Delete",
            leaf=True,
            on_click=lambda: self._run("DELETE FROM alarm_templates WHERE _id = ?", alarm["_id"]),
        )
        return [Row([*map(day_button, _WEEK)], gap=12, height=56), delete]
