"""The sheets that show an expense, confirm a deletion, and filter by date."""

import dataclasses
import datetime
import functools
from collections.abc import Callable

from aw_pipeline.simulator.apps.pro_expense.entry import Entry
from aw_pipeline.simulator.apps.pro_expense.parts import (
    ExpenseScreen,
    category_disc,
    sheet,
    sheet_title,
    wide_button,
)
from aw_pipeline.simulator.apps.pro_expense.store import Expense
from aw_pipeline.simulator.apps.pro_expense.wording import format_amount
from aw_pipeline.simulator.ui import (
    BottomSheet,
    Button,
    Callback,
    Column,
    DatePicker,
    Icon,
    Placed,
    Row,
    Text,
    Widget,
    card,
    px,
)


def show_detail(screen: ExpenseScreen, expense: Expense, symbol: str) -> None:
    def fact(name: str, *values: Widget) -> Widget:
        label = Text(name, size=14, color="muted", width=71, height=21, id=f"tv_{name.lower()}")
        return Row([label, *values], align="start", margin=(16, 0, 8, 17))

    def body() -> list[Widget]:
        delete = detail.closing(lambda: confirm_deletion(screen, [expense.id]))
        name = Text(expense.name, size=20, weight="Medium", id="tv_name_value")
        name.at = (270, 1625, 904, 1696)
        top = [
            category_disc(expense, (84, 1588, 228, 1732)),
            Icon("delete", id="btn_delete", on_click=delete, at=(925, 1614, 1017, 1706)),
            name,
        ]
        amount = Text(format_amount(expense.cents), weight="Medium", id="tv_amount_value")
        currency = Text(symbol, size=12, height=21, id="tv_currency_symbol")
        note = fact("Note", Text(expense.note, flex=1, id="tv_note_value"))
        facts = [
            Placed((42, 1546, 1038, 1780), top),
            fact("Amount", amount, currency),
            fact("Date", Text(screen.date_text(expense), id="tv_date_value")),
            note if expense.note else Widget(height=38),
            Widget(height=17),
        ]
        edit = detail.closing(lambda: screen.open(Entry(screen.app, expense)))
        return [
            sheet_title("Expense Detail", "tv_expense_detail", "btn_close", detail.dismiss),
            card(Column(facts), margin=(16, 0)),
            wide_button("Edit", "btn_edit", edit, margin=(16, 8, 16, 16)),
        ]

    detail = sheet(body)
    screen.show(detail)


def confirm_deletion(
    screen: ExpenseScreen, expense_ids: list[int | None], then: Callback = lambda: None
) -> None:
    def delete() -> None:
        screen.ledger.delete(*expense_ids)
        then()

    def body() -> list[Widget]:
        items = "item " if len(expense_ids) == 1 else f"{len(expense_ids)} items "
        words = [
            Text(items, weight="Medium", id="tv_items"),
            Text("will be deleted!", id="tv_delete_description"),
        ]
        confirm = question.closing(delete)
        return [
            sheet_title("Delete Items", "tv_delete_item", "imv_drop_close", question.dismiss),
            card(Row(words, height=px(226), gap=4, justify="center"), margin=(16, 0)),
            wide_button(
                "Confirm", "btn_confirm", confirm, background="error", margin=(16, 8, 16, 16)
            ),
        ]

    question = sheet(body)
    screen.show(question)


@dataclasses.dataclass(frozen=True)
class Filter:
    start: datetime.date
    end: datetime.date
    oldest_first: bool = False


class FilterSheet(BottomSheet):
    def __init__(
        self,
        screen: ExpenseScreen,
        chosen: Filter,
        on_apply: Callable[[Filter], object],
        *,
        sorts: bool,
    ) -> None:
        super().__init__(self._rows, padding=0, radius=0)
        self._screen, self._chosen, self._on_apply, self._sorts = screen, chosen, on_apply, sorts

    def _rows(self) -> list[Widget | None]:
        title = Text("Filter", size=20, weight="Medium", id="tv_filter", at=(42, 1430, 170, 1501))
        dates = [
            title,
            Text("From", id="tv_from", at=(220, 1543, 430, 1611)),
            Text("To", id="tv_to", at=(650, 1543, 860, 1611)),
            self._day_card("start", self._chosen.start, 220),
            self._day_card("end", self._chosen.end, 650),
        ]
        order = [
            Text("Order by Date in", align="center", id="tv_sorted_by", margin=(0, 16, 0, 8)),
            Row([self._order(False), self._order(True)], justify="center", id="tg_date_order"),
        ]
        apply = self.closing(lambda: self._on_apply(self._chosen))
        return [
            Placed((0, 1388, 1080, 1840), dates),
            Column(order, align="center") if self._sorts else None,
            wide_button("Apply Filter", "btn_apply_filter", apply, margin=16),
        ]

    def _day_card(self, edge: str, day: datetime.date, left: int) -> Widget:
        line = functools.partial(Text, align="center")
        month = line(f"{day:%b}", size=20, color="on_primary", background="primary", height=30)
        month.id = f"tv_{edge}_month"
        picker = functools.partial(DatePicker, day, functools.partial(self._set_day, edge))
        return Column(
            [
                month,
                line(str(day.day), size=24, weight="Medium", height=36, id=f"tv_{edge}_day"),
                line(str(day.year), size=12, id=f"tv_{edge}_year"),
            ],
            background="surface",
            elevation=1,
            id=f"cv_{edge}_date",
            at=(left, 1611, left + 210, 1840),
            on_click=lambda: self._screen.show(picker()),
        )

    def _order(self, oldest_first: bool) -> Widget:
        name, chosen = "asc" if oldest_first else "desc", oldest_first == self._chosen.oldest_first
        changed = dataclasses.replace(self._chosen, oldest_first=oldest_first)
        return Button(
            name,
            style="outlined",
            color="primary" if chosen else "muted",
            border="primary" if chosen else None,
            min_width=88,
            height=56,
            id=f"btn_date_order_{name}",
            node_checked=chosen,
            on_click=lambda: setattr(self, "_chosen", changed),
        )

    def _set_day(self, edge: str, day: datetime.date) -> None:
        """A day beyond the other edge takes that edge along."""
        start, end = self._chosen.start, self._chosen.end
        start, end = (day, max(end, day)) if edge == "start" else (min(start, day), day)
        self._chosen = dataclasses.replace(self._chosen, start=start, end=end)
