"""The form for a new or an existing expense."""

import datetime
import functools

from aw_pipeline.simulator.apps.pro_expense.parts import ExpenseScreen, wide_button
from aw_pipeline.simulator.apps.pro_expense.store import CATEGORIES, FOOD, Expense
from aw_pipeline.simulator.apps.pro_expense.wording import (
    AMOUNT_PATTERN,
    format_amount,
    format_time,
    parse_amount,
)
from aw_pipeline.simulator.system.display import Bounds
from aw_pipeline.simulator.ui import (
    Action,
    App,
    DatePicker,
    Icon,
    Placed,
    Row,
    SideScrollView,
    Stack,
    Text,
    TextField,
    TextValue,
    TimePicker,
    Widget,
    app_bar,
    px,
    scaffold,
)

_NAME, _AMOUNT, _NOTE = (63, 352, 1017, 509), (63, 565, 1017, 720), (63, 938, 1017, 1187)
# In pixels, as the real font sets the labels; Entertainment and the last two are estimates.
_LABEL_WIDTHS = {
    "Income": 135,
    "Food": 92,
    "Housing": 148,
    "Social": 110,
    "Entertainment": 265,
    "Transportation": 274,
    "Clothes": 137,
    "Education": 183,
    "Others": 122,
    "Health Care": 212,
    "Donation": 168,
}


class Entry(ExpenseScreen):
    def __init__(self, app: App, expense: Expense | None = None) -> None:
        super().__init__(app)
        self._old = expense
        self._name, self._amount, self._note = TextValue(), TextValue(), TextValue()
        self._category_id, self._moment = FOOD, self.system.clock.now()
        self._repeats = self._lacks_amount = False
        if expense:
            self._name.text, self._note.text = expense.name, expense.note
            self._amount.text = format_amount(expense.cents).replace(",", "")
            self._category_id, self._moment = expense.category_id, self.moment_of(expense)
        else:
            self.view.focus = self._name  # with no keyboard until a tap
        self._category_ids = sorted(CATEGORIES, key=lambda number: number != self._category_id)

    def build(self) -> Widget:
        bar = app_bar(
            self,
            "Update Data" if self._old else "Expense Entry",
            Action("Time", self._pick_time, "clock-outline", id="time"),
            Action("Calendar", self._pick_day, "calendar-blank", id="calendar"),
            navigation=Action("", self.finish, "arrow-left"),
            subtitle=f"{self._moment.day} {self._moment:%b %Y} {format_time(self._moment)}",
        )
        paper = Widget(background="surface", at=(21, 296, 1059, 1460))
        chips = SideScrollView(
            Row([self._chip(number) for number in self._category_ids], padding=(16, 0)),
            id="rv_category",
            cls="androidx.recyclerview.widget.RecyclerView",
            at=(21, 762, 1059, 882),
        )
        name, amount, note = self._fields()
        form = [paper, *name, *amount, chips, *note, *self._buttons()]
        return scaffold(bar, Stack(form, id="sv_entry"))

    def _fields(self) -> tuple[list[Widget | None], ...]:
        name = TextField(self._name, "Name", pattern=".{0,20}", id="edt_name", at=_NAME)
        amount = TextField(
            self._amount,
            "Amount",
            kind="decimal",
            pattern=AMOUNT_PATTERN,
            on_change=lambda: setattr(self, "_lacks_amount", False),
            id="edt_amount",
            at=_AMOUNT,
        )
        note = TextField(
            self._note, "Note", multiline=True, pattern=".{0,100}", id="edt_note", at=_NOTE
        )
        code = Text(self.currency.code, color="muted", id="textinput_suffix_text")
        code.at = (901, 565, 1017, 715)
        shows_code = self._amount.text or self.view.focus is self._amount
        error = Text("Cost is Empty", size=14, color="#ffffff", align="center", in_tree=False)
        error.at, error.background = (720, 690, 1017, 760), "#212121"
        return (
            [self._placeholder(self._name, _NAME), name],
            [self._placeholder(self._amount, _AMOUNT), amount, code if shows_code else None],
            [self._placeholder(self._note, _NOTE), note, error if self._lacks_amount else None],
        )

    def _placeholder(self, value: TextValue, at: Bounds) -> Widget | None:
        shown = self.view.focus is value and not value.text
        return Text("", id="textinput_placeholder", at=at) if shown else None

    def _chip(self, number: int) -> Widget:
        label, chosen = CATEGORIES[number].label, number == self._category_id
        text = Text(label, size=15, lines=1, align="center", id="tv_name")
        text.at = (21, 21, 21 + _LABEL_WIDTHS[label], 89)
        return Placed(
            (0, 0, _LABEL_WIDTHS[label] + 42, 110),
            [text],
            margin=(px(10), 0, px(10), px(10)),
            radius=2,
            elevation=1,
            background="highlight" if chosen else "surface",
            cls="androidx.cardview.widget.CardView",
            id="cd_category",
            node_checked=chosen,
            on_click=functools.partial(setattr, self, "_category_id", number),
        )

    def _buttons(self) -> list[Widget]:
        if self._old:
            return [wide_button("Update", "btn_save", self._save, at=(63, 1229, 1017, 1376))]
        repeat = Icon(
            "infinity",
            color="on_primary" if self._repeats else "text",
            background="primary" if self._repeats else "surface",
            radius=8,
            elevation=2,
            cls="androidx.cardview.widget.CardView",
            id="cv_lock",
            at=(886, 1245, 1017, 1360),
            on_click=lambda: setattr(self, "_repeats", not self._repeats),
        )
        label = "Next" if self._repeats else "Save"
        return [wide_button(label, "btn_save", self._save, at=(63, 1229, 844, 1376)), repeat]

    def _pick_day(self) -> None:
        def move_to(day: datetime.date) -> None:
            self._moment = datetime.datetime.combine(day, self._moment.timetz())

        self.show(DatePicker(self._moment.date(), move_to))

    def _pick_time(self) -> None:
        def move_to(time: datetime.time) -> None:
            self._moment = self._moment.replace(hour=time.hour, minute=time.minute)

        self.show(TimePicker(self._moment.time(), move_to, twelve_hour=True))

    def _save(self) -> None:
        cents = parse_amount(self._amount.text)
        if cents is None:
            self._lacks_amount = True
            return
        self.ledger.save(
            Expense(
                self._name.text,
                cents,
                self._category_id,
                self._note.text,
                self._old.created_ms if self._old else self.system.clock.millis(),
                round(self._moment.timestamp() * 1000),
                self._old.id if self._old else None,
            )
        )
        if not self._repeats:
            self.finish()
            return
        self._name.text = self._amount.text = self._note.text = ""
        self._moment, self.view.focus = self.system.clock.now(), self._name
