"""The form for a new or an existing event or task."""

import dataclasses
import datetime
import functools
from collections.abc import Callable
from typing import Any

from aw_pipeline.simulator.apps import simple_tools as look
from aw_pipeline.simulator.apps.simple_calendar import event as events
from aw_pipeline.simulator.apps.simple_calendar import options, series
from aw_pipeline.simulator.apps.simple_calendar.event import NO_REMINDER, Event, day_title
from aw_pipeline.simulator.apps.simple_calendar.store import PACKAGE, EventStore
from aw_pipeline.simulator.system.intent import Intent
from aw_pipeline.simulator.ui import (
    ROUND,
    Action,
    Activity,
    App,
    Button,
    Callback,
    Checkbox,
    DatePicker,
    Icon,
    Overlay,
    Row,
    ScrollView,
    Text,
    TextField,
    TextValue,
    TimePicker,
    Widget,
    px,
    scaffold,
)

_NOTICE_SHOWN = "was_alarm_warning_shown"
_NOTICE = (
    "Check that reminders reach you before you depend on them. The battery and notification"
    " settings of this device can hold them back, and so can anything that stops the app while"
    " it is in the background."
)
_MAX_REMINDERS = 3


class Editor(Activity[App]):
    class_name = f"{PACKAGE}.activities.EventActivity"

    def __init__(self, app: App, occurrence: Event) -> None:
        super().__init__(app)
        self._store = EventStore(self.system)
        self._original = self._draft = occurrence
        self._kind = "task" if occurrence.is_task else "event"
        self._title = TextValue(occurrence.title)
        self._location = TextValue(occurrence.location)
        self._description = TextValue(occurrence.description)
        if occurrence.id is None:
            self.focus(self._title)

    def build(self) -> Widget:
        draft, kind = self._draft, self._kind
        all_day = Checkbox(
            draft.is_all_day, label="All-day", label_size=16, label_first=True, flex=1
        )
        all_day.id = f"{kind}_all_day"
        types = look.radio_dialog(["Regular event"], 0, lambda index: None)
        swatch = Widget(width=34, height=34, radius=ROUND, background="primary", id=f"{kind}_color")
        color = [Text(f"{kind.title()} color", flex=1, id=f"{kind}_color_text"), swatch]
        form = [
            *self._fields(),
            look.rule(16, 13),
            _row("clock-outline", [all_day], lambda: self._flip(events.ALL_DAY_FLAG), height=64),
            self._moment_row("" if draft.is_task else "_start", draft.start, self._move_start),
            None if draft.is_task else self._moment_row("_end", draft.end, self._move_end),
            look.rule(6, 6),
            *self._reminder_rows(),
            look.rule(6, 5),
            *self._repetition_rows(),
            look.rule(),
            _row("shape", [self._value("Regular event", "type")], lambda: self.show(types), 64),
            look.rule(),
            _row("palette", color, None, height=64),
            look.rule(),
            self._completion_button(),
        ]
        return scaffold(self._bar(), ScrollView(form, id=f"{kind}_nested_scrollview"))

    def show(self, overlay: Overlay) -> None:
        self.focus(None)
        super().show(overlay)

    def on_back(self) -> None:
        if self._edited() == self._original:
            self.finish()
            return
        question = "Your changes are not saved. Save them before you leave?"
        buttons = [Action("Discard", self.finish), Action("Save", self._ask_and_save)]
        self.show(look.SimpleDialog(question, buttons))

    def _bar(self) -> Widget:
        def duplicate() -> None:
            self.open(Editor(self.app, dataclasses.replace(self._original, id=None)))
            self.finish()

        def ask_to_delete() -> None:
            self.show(series.delete_dialog(self._store, [self._original], self.finish))

        save = Action("Save", self._ask_and_save, "check", id="save")
        if self._draft.id is None:
            return look.toolbar(self, f"New {self._kind.title()}", save)
        return look.toolbar(
            self,
            f"Edit {self._kind.title()}",
            save,
            Action("Delete", ask_to_delete, "delete", id="delete"),
            Action(f"Duplicate {self._kind}", duplicate, "content-copy", id="duplicate"),
            menu=[Action("Share", lambda: series.share_events(self, [self._original]))],
        )

    def _fields(self) -> list[Widget | None]:
        def field(value: TextValue, name: str) -> Widget:
            return TextField(
                value,
                name.title(),
                style="underlined",
                multiline=value is self._description,
                hint_color=look.FADED,
                line_color="primary",
                margin=(16, 17, 16, 0),
                flex=1,
                id=f"{self._kind}_{name}",
            )

        def show_on_map() -> None:
            self.toast("No valid app found" if self._location.text else "Please fill in a location")

        pin = Icon("map-marker", size=36, color="primary", margin=(0, 16, 20, 0))
        pin.id, pin.on_click = "event_show_on_map", show_on_map
        return [
            Row([field(self._title, "title")]),
            None if self._draft.is_task else Row([field(self._location, "location"), pin]),
            Row([field(self._description, "description")]),
        ]

    def _value(self, text: str, name: str, **style: Any) -> Widget:
        return Text(text, id=f"{self._kind}_{name}", **style)

    def _moment_row(
        self, name: str, moment: datetime.datetime, move: Callable[[datetime.datetime], None]
    ) -> Widget:
        def ask_day() -> None:
            def pick(day: datetime.date) -> None:
                move(datetime.datetime.combine(day, moment.timetz()))

            self.show(DatePicker(moment.date(), pick))

        def ask_time() -> None:
            def pick(time: datetime.time) -> None:
                move(datetime.datetime.combine(moment.date(), time, moment.tzinfo))

            picker = TimePicker(moment.time(), pick)
            picker.own_theme = dataclasses.replace(self.theme, dialog="#cbe8f8", dim=0.6)
            self.show(picker)

        color = "error" if moment < self._draft.start else "text"
        text = functools.partial(Text, height=px(145), padding=(16, 0), color=color)
        title = day_title(moment.date(), self.system.clock.now().date())
        day = text(title, id=f"{self._kind}{name}_date", on_click=ask_day)
        time = text(f"{moment:%H:%M}", id=f"{self._kind}{name}_time", on_click=ask_time)
        parts = [day, Widget(flex=1), None if self._draft.is_all_day else time]
        return Row(parts, padding=(44, 0, 8, 0))

    def _reminder_rows(self) -> list[Widget]:
        reminders = self._draft.reminders

        def row(position: int, minutes: int) -> Widget:
            def choose(chosen: int) -> None:
                changed = {*reminders[:position], chosen, *reminders[position + 1 :]}
                self._change(reminders=tuple(sorted(changed - {NO_REMINDER})))

            is_offer = position and minutes == NO_REMINDER
            text = self._value(
                "Add another reminder" if is_offer else options.reminder_text(minutes),
                f"reminder_{position + 1}",
                color=look.FADED if is_offer else "text",
                flex=1,
                height=px(145),
                on_click=lambda: options.ask_reminder(self, minutes, choose),
            )
            return _row(None if position else "bell", [text], None, height=px(145))

        return [row(*one) for one in enumerate((*reminders, NO_REMINDER)[:_MAX_REMINDERS])]

    def _repetition_rows(self) -> list[Widget]:
        draft, limit = self._draft, self._draft.repeat_limit

        def repeat(interval: int) -> None:
            self._draft = self._draft.repeating(interval)

        def set_weekdays(rule: int) -> None:
            self._change(repeat_rule=rule)
            if not rule:
                repeat(0)

        def ask_limit() -> None:
            options.ask_limit(self, draft.start, limit, lambda new: self._change(repeat_limit=new))

        def setting(name: str, label: str, value: str, on_click: Callback | None) -> Widget:
            parts = [self._value(label, f"{name}_label", flex=1), self._value(value, name)]
            return _row(None, parts, on_click, height=px(145))

        text = self._value(options.repetition_text(draft.repeat_interval), "repetition", flex=1)
        text.height = 64
        text.on_click = lambda: options.ask_repetition(self, draft.repeat_interval, repeat)
        rows = [_row("refresh", [text], None, height=64)]
        if draft.repeats_weekly:
            days = options.weekdays_text(draft.repeat_rule)
            ask = functools.partial(options.ask_weekdays, self, draft.repeat_rule, set_weekdays)
            rows.append(setting("repetition_rule", "Repeat on", days, ask))
        elif draft.repeat_rule:
            rows.append(setting("repetition_rule", "Repeat", "The same day", None))
        if limit > 0:
            last = self.system.clock.local(limit)
            until = f"{last:%B} {last.day} {last.year}"
            rows.append(setting("repetition_limit", "Repeat till", until, ask_limit))
        elif draft.repeat_interval:
            times = f"{-limit} times" if limit else "Forever"
            rows.append(setting("repetition_limit", "Repeat", times, ask_limit))
        return rows

    def _completion_button(self) -> Widget | None:
        def toggle() -> None:
            if task := self._store.get(self._draft.id):
                self._store.save(
                    dataclasses.replace(task, flags=task.flags ^ events.COMPLETED_FLAG)
                )
            self.finish()

        if not self._draft.is_task or self._draft.id is None:
            return None
        label = "Mark incomplete" if self._draft.is_completed else "Mark completed"
        return Button(label, margin=16, id="toggle_mark_complete", on_click=toggle)

    def _move_start(self, start: datetime.datetime) -> None:
        """The end keeps its distance, and a weekly event on a single day follows the start."""
        if self._draft.repeats_weekly and self._draft.repeat_rule.bit_count() == 1:
            self._change(repeat_rule=1 << start.weekday())
        self._change(start=start, end=start + self._draft.length)

    def _move_end(self, end: datetime.datetime) -> None:
        self._change(end=end)

    def _flip(self, flag: int) -> None:
        self.focus(None)
        self._change(flags=self._draft.flags ^ flag)

    def _change(self, **fields: Any) -> None:
        self._draft = dataclasses.replace(self._draft, **fields)

    def _edited(self) -> Event:
        return dataclasses.replace(
            self._draft,
            title=self._title.text.strip(),
            location=self._location.text.strip(),
            description=self._description.text.strip(),
        )

    def _ask_and_save(self) -> None:
        """The first event with a reminder is saved only after a notice."""

        def accept() -> None:
            self.app.preferences.put(_NOTICE_SHOWN, True)
            self._save()

        if not self._draft.reminders or self.app.preferences.get(_NOTICE_SHOWN, False):
            self._save()
            return
        settings = Intent(package="com.android.settings")
        neutral = Action(
            "Settings", lambda: self.start(settings), id="android:id/button3", keeps_open=True
        )
        self.show(look.SimpleDialog(_NOTICE, [neutral, Action("OK", accept)], "Disclaimer"))

    def _save(self) -> None:
        event = self._edited()
        if event.is_all_day:
            start, end = event.start.replace(hour=0, minute=0), event.end.replace(hour=12, minute=0)
            event = dataclasses.replace(event, start=start, end=end)
        if not event.title:
            self.toast("Title cannot be empty")
            self.focus(self._title)
        elif event.end < event.start:
            self.toast("The event cannot end earlier than it starts")
        elif event.id is not None and self._original.repeat_interval:
            self.show(series.update_dialog(self._store, self._original, event, self.finish))
        else:
            self._store.save(event)
            self.app.preferences.put(events.LAST_REMINDER, (*event.reminders, NO_REMINDER)[0])
            self.finish()


def _row(icon: str | None, parts: list[Widget], on_click: Callback | None, height: float) -> Widget:
    symbol = Icon(icon, size=28, color="text", width=44) if icon else Widget(width=44)
    return Row([symbol, *parts], gap=4, height=height, padding=(12, 0, 16, 0), on_click=on_click)
