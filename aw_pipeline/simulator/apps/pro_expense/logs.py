"""The pages that cover a range of dates: the logs and the statistics."""

import collections
import functools
from typing import ClassVar

from aw_pipeline.simulator.apps.pro_expense.parts import Page, category_disc, heading
from aw_pipeline.simulator.apps.pro_expense.sheets import (
    Filter,
    FilterSheet,
    confirm_deletion,
    show_detail,
)
from aw_pipeline.simulator.apps.pro_expense.store import Expense
from aw_pipeline.simulator.apps.pro_expense.wording import format_amount, format_range
from aw_pipeline.simulator.ui import (
    ROUND,
    Action,
    Canvas,
    Column,
    Icon,
    ListView,
    Placed,
    Rect,
    Row,
    Scene,
    ScrollView,
    Text,
    TouchTarget,
    Widget,
    app_bar,
    card,
    dp,
    scaffold,
)

# How far a row rests to the side, once it is selected or has its delete button uncovered.
_SELECTED, _UNCOVERED = dp(46), -dp(80)
# How far the finger must go for each.
_SELECTING_DRAG, _UNCOVERING_DRAG = dp(75), -dp(100)


class _FilteredPage(Page):
    sorts: ClassVar[bool]
    _filter: Filter | None = None

    def filtered(self) -> tuple[list[Expense], Filter, Action]:
        """The expenses to show, the filter that chose them, and the button that changes it."""
        expenses = self.ledger.all(oldest_first=bool(self._filter and self._filter.oldest_first))
        days = [self.moment_of(expense).date() for expense in expenses] or [self.today]
        chosen = self._filter or Filter(min(days), max(days))

        def edit() -> None:
            apply = functools.partial(setattr, self, "_filter")
            self.show(FilterSheet(self, chosen, apply, sorts=self.sorts))

        dated = zip(expenses, days, strict=False)
        shown = [expense for expense, day in dated if chosen.start <= day <= chosen.end]
        button = Action("Filter", edit, "filter-variant", id="filter", enabled=bool(expenses))
        return shown, chosen, button


class Logs(_FilteredPage):
    """A drag to the right selects a row. One to the left, or a long press, uncovers Delete."""

    title, icon, entry_id, sorts = "Expense Logs", "receipt-text", "dest_expense_logs", True

    @functools.cached_property
    def _shifts(self) -> dict[int | None, int]:
        return {}

    def build(self) -> Widget:
        expenses, chosen, button = self.filtered()
        order = "ASC" if chosen.oldest_first else "DESC"
        subtitle = f"{format_range(chosen.start, chosen.end)} . {order}" if expenses else ""
        bar = self._selection_bar() or self.bar(button, subtitle=subtitle)
        if not expenses:
            sign = Icon("information", size=50, color="primary", margin=(0, 48, 0, 16))
            words = Text("NO EXPENSE LOGS", id="tv_no_expense_logs")
            return scaffold(bar, Column([sign, words], align="center"))
        rows = [self._row(expense) for expense in expenses]
        return scaffold(bar, ListView(rows, end_space=80, id="rv_expense"))

    def _selection_bar(self) -> Widget | None:
        selected = [number for number, shift in self._shifts.items() if shift == _SELECTED]
        if not selected:
            return None
        delete = functools.partial(confirm_deletion, self, selected, self._shifts.clear)
        return app_bar(
            self,
            "1 item" if len(selected) == 1 else f"{len(selected)} items",
            Action("Delete", delete, "delete", id="delete"),
            navigation=Action("", self._shifts.clear, "arrow-left"),
        )

    def _row(self, expense: Expense) -> Widget:
        """As on Android, the delete button is in the UI tree even while the row covers it."""
        shift = self._shifts.get(expense.id, 0)
        delete = functools.partial(confirm_deletion, self, [expense.id])
        color = "#4caf50" if shift > 0 else "error"
        label = Text("Delete", size=14, color="#ffffff", align="center", id="tv_undo")
        label.at = (916, 389, 1026, 440)
        bin_at = (925, 297, 1017, 389)
        parts = [
            Canvas(functools.partial(self._take_drags, expense)),
            Widget(background=color, at=(0, 276, 1080, 460)) if shift else None,
            Icon("check", color="#ffffff", at=(21, 322, 113, 414)) if shift else None,
            Icon("delete", color="#ffffff", id="imv_delete_icon", on_click=delete, at=bin_at),
            label,
            self._front(expense, shift),
        ]
        return Placed((0, 275, 1080, 460), parts)

    def _front(self, expense: Expense, shift: int) -> Widget:
        symbol = self.currency.symbol
        amount = [
            Text(format_amount(expense.cents), weight="Medium", id="tv_amount"),
            Text(symbol, size=12, color="muted", id="tv_currency_symbol"),
        ]
        date = Text(self.date_text(expense), size=12, color="muted", id="tv_date")
        parts = [
            category_disc(expense, (53, 302, 184, 433)),
            Text(expense.name[:20], lines=1, id="tv_name", at=(226, 302, 830, 359)),
            Row([date], at=(226, 359, 830, 402)),
            Row(amount, gap=4, justify="end", at=(600, 335, 1038, 401)),
            Widget(
                id="view_bg",
                on_click=functools.partial(show_detail, self, expense, symbol),
                on_long_click=functools.partial(self._on_long_press, expense),
            ),
        ]
        bounds = Rect(0, 276, 1080, 460)
        return Placed(bounds, parts, background="surface", at=bounds.moved(shift, 0))

    def _take_drags(self, expense: Expense, scene: Scene, area: Rect) -> None:
        def drag(x1: int, y1: int, x2: int, y2: int) -> None:
            self._on_drag(expense, x2 - x1)

        scene.touch(TouchTarget(area, drag_sideways=drag))

    def _on_drag(self, expense: Expense, distance: int) -> None:
        if self._shifts.pop(expense.id, None):
            return
        if distance >= _SELECTING_DRAG:
            self._shifts[expense.id] = _SELECTED
        elif distance <= _UNCOVERING_DRAG:
            self._shifts.clear()
            self._shifts[expense.id] = _UNCOVERED

    def _on_long_press(self, expense: Expense) -> None:
        if self._shifts.get(expense.id) != _SELECTED:
            self._on_drag(expense, _UNCOVERING_DRAG)


class Statistics(_FilteredPage):
    title, icon, entry_id, sorts = "Statistics", "chart-box", "dest_statistics", False

    def build(self) -> Widget:
        expenses, chosen, button = self.filtered()
        totals = collections.Counter[str]()
        for expense in expenses:
            totals[expense.category.label] += expense.cents
        shares = [
            _share(name, cents / (totals.total() or 1)) for name, cents in totals.most_common()
        ]
        title = heading("Category Statistics", "tv_category_statistics")
        nothing = Text("No Data", align="center", margin=(0, 24), id="tv_no_data")
        content = Column([title, *(shares or [nothing])], gap=12, padding=16)
        subtitle = format_range(chosen.start, chosen.end) if expenses else ""
        return scaffold(
            self.bar(button, subtitle=subtitle), ScrollView([card(content)], id="nsv_statistic")
        )


def _share(name: str, share: float) -> Widget:
    filled = [Widget(flex=share, background="primary", radius=ROUND), Widget(flex=1 - share)]
    bar = Row(filled, flex=1, height=20, align="stretch", background="background", radius=ROUND)
    percent = Text(f"{share:.1%}", size=14, color="muted", id="tv_progress")
    return Column([Text(name, id="tv_category_name"), Row([bar, percent], gap=4)], gap=4)
