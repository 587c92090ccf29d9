"""The dialogs and wording for an event's reminders and repetition."""

import calendar
import datetime
import functools
from collections.abc import Callable, Mapping

from aw_pipeline.simulator.apps import simple_tools as look
from aw_pipeline.simulator.apps.simple_calendar.event import DAY, MONTH, NO_REMINDER, WEEK, YEAR
from aw_pipeline.simulator.ui import (
    Action,
    Activity,
    App,
    Column,
    DatePicker,
    Text,
    TextField,
    TextValue,
    Widget,
)

NumberHandler = Callable[[int], object]

_REPETITIONS = {0: "No repetition", DAY: "Daily", WEEK: "Weekly", MONTH: "Monthly", YEAR: "Yearly"}
_REPETITION_UNITS = {DAY: "day", WEEK: "week", MONTH: "month", YEAR: "year"}
_REMINDER_UNITS = {1: "minute", 60: "hour", 1440: "day"}
_WEEKDAYS = (6, 0, 1, 2, 3, 4, 5)  # from Sunday
_EVERY_DAY = 0b1111111


def repetition_text(interval: int) -> str:
    return _REPETITIONS.get(interval) or _amount(interval, _REPETITION_UNITS)


def reminder_text(minutes: int) -> str:
    named = {NO_REMINDER: "No reminder", 0: "At start"}
    return named.get(minutes) or f"{_amount(minutes, _REMINDER_UNITS)} before"


def weekdays_text(rule: int) -> str:
    names = [calendar.day_abbr[day] for day in _WEEKDAYS if rule >> day & 1]
    return "Every day" if rule == _EVERY_DAY else ", ".join(names)


def ask_repetition(screen: Activity[App], current: int, on_choose: NumberHandler) -> None:
    options = {value: repetition_text(value) for value in sorted({*_REPETITIONS, current})}
    _ask_amount(screen, options, current, _REPETITION_UNITS, on_choose)


def ask_reminder(screen: Activity[App], current: int, on_choose: NumberHandler) -> None:
    values = sorted({NO_REMINDER, 0, 1, 5, 10, 30, 60, current})
    options = {value: reminder_text(value) for value in values}
    _ask_amount(screen, options, current, _REMINDER_UNITS, on_choose)


def ask_weekdays(screen: Activity[App], rule: int, on_choose: NumberHandler) -> None:
    chosen = {day for day in _WEEKDAYS if rule >> day & 1}

    def rows() -> list[Widget]:
        boxes = [
            look.check_row(
                calendar.day_name[day],
                day in chosen,
                functools.partial(chosen.symmetric_difference_update, {day}),
            )
            for day in _WEEKDAYS
        ]
        return [Column(boxes, padding=(16, 12))]

    ok = Action("OK", lambda: on_choose(sum(1 << day for day in chosen)))
    screen.show(look.SimpleDialog(rows, [Action("Cancel"), ok]))


def ask_limit(
    screen: Activity[App], start: datetime.datetime, limit: int, on_choose: NumberHandler
) -> None:
    """The limit is the last moment; or, when negative, how many times; or 0."""
    last = screen.system.clock.local(limit) if limit > 0 else start
    count = TextValue(str(-limit) if limit < 0 else "")
    kind = [(limit > 0) - (limit < 0)]

    def end_of(day: datetime.date) -> int:
        end = datetime.datetime.combine(day, datetime.time.max, start.tzinfo)
        return int(end.timestamp()) if day >= start.date() else 0

    def choose(value: int) -> None:
        dialog.dismiss()
        on_choose(value)

    def rows() -> list[Widget]:
        picker = DatePicker(last.date(), lambda day: choose(end_of(day)))
        date = Text(f"{last:%B} {last.day} {last.year}", padding=16, border="muted", radius=4)
        date.id, date.on_click = "repeat_type_date", lambda: screen.show(picker)
        times = TextField(count, "Value", kind="number", id="repeat_type_count")
        times.on_focus = lambda: kind.append(-1)
        parts = [
            radio("Repeat till a date", 1, "repeat_type_till_date"),
            date,
            radio("Stop repeating after x occurrences", -1, "repeat_type_x_times"),
            times,
            look.radio_row(
                "Repeat forever", not kind[-1], lambda: choose(0), "repeat_type_forever"
            ),
        ]
        return [Column(parts, gap=8, padding=(16, 16, 16, 0))]

    def radio(label: str, value: int, id: str) -> Widget:
        return look.radio_row(label, kind[-1] == value, lambda: kind.append(value), id)

    def confirm() -> None:
        on_choose({1: end_of(last.date()), -1: -_number(count), 0: 0}[kind[-1]])

    dialog = look.SimpleDialog(rows, [Action("Cancel"), Action("OK", confirm)])
    screen.show(dialog)


def _ask_amount(
    screen: Activity[App],
    options: Mapping[int, str],
    current: int,
    units: Mapping[int, str],
    on_choose: NumberHandler,
) -> None:
    """The options, and "Custom", which asks for a number and a unit."""
    values, number, unit = list(options), TextValue(), [min(units)]

    def custom_rows() -> list[Widget]:
        buttons = [
            look.radio_row(
                f"{name.title()}s",
                size == unit[-1],
                functools.partial(unit.append, size),
                f"dialog_radio_{name}s",
            )
            for size, name in units.items()
        ]
        return [Column([TextField(number, "Value", kind="number"), *buttons], padding=(16, 20))]

    def choose(index: int) -> None:
        if index < len(values):
            on_choose(values[index])
            return
        ok = Action("OK", lambda: on_choose(_number(number) * unit[-1]))
        custom = look.SimpleDialog(custom_rows, [Action("Cancel"), ok])
        custom.focus(number)
        screen.show(custom)

    screen.show(look.radio_dialog([*options.values(), "Custom"], values.index(current), choose))


def _number(value: TextValue) -> int:
    return int(value.text[:3] or 0)


def _amount(value: int, units: Mapping[int, str]) -> str:
    size = max((size for size in units if value % size == 0), default=min(units))
    return f"{value // size} {units[size]}{'' if value == size else 's'}"
