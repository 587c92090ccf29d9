"""The first page: this week's totals and graph, and the latest expenses."""

import collections
import datetime
import functools

from aw_pipeline.simulator.apps.pro_expense.entry import Entry
from aw_pipeline.simulator.apps.pro_expense.logs import Logs
from aw_pipeline.simulator.apps.pro_expense.parts import Page, category_disc, heading
from aw_pipeline.simulator.apps.pro_expense.sheets import show_detail
from aw_pipeline.simulator.apps.pro_expense.store import INCOME, Expense
from aw_pipeline.simulator.apps.pro_expense.wording import format_amount, format_range
from aw_pipeline.simulator.ui import (
    ROUND,
    Button,
    Canvas,
    Column,
    ListView,
    Placed,
    Rect,
    Row,
    Scene,
    Text,
    Widget,
    card,
    dp,
    fab,
    font,
    px,
    scaffold,
)

_RECENT_COUNT = 4
_DAYS = ("SU", "MO", "TU", "WE", "TH", "FR", "SA")


class Home(Page):
    title, icon, entry_id = "Home", "home", "dest_home"

    def build(self) -> Widget:
        expenses = self.ledger.all()
        sunday = self.today - datetime.timedelta(self.today.isoweekday() % 7)
        week = format_range(sunday, sunday + datetime.timedelta(7), year=False).upper()
        this_week = [one for one in expenses if self.moment_of(one).date() >= sunday]
        parts = [self._totals(this_week, week), self._graph(this_week, week)]
        if expenses:
            parts.append(self._recent(expenses[:_RECENT_COUNT]))
        cards = [card(part, margin=(8, 8, 8, 0)) for part in parts]
        add = fab("", lambda: self.open(Entry(self.app)), id="fb_main_add", margin=(16, 32))
        return scaffold(self.bar(), ListView(cards, end_space=8, id="rv_home"), fab=add)

    def _totals(self, expenses: list[Expense], week: str) -> Widget:
        income = sum(one.cents for one in expenses if one.category_id == INCOME)
        outcome = sum(one.cents for one in expenses) - income

        def total(name: str, cents: int, top: int, symbol_id: str) -> list[Widget]:
            value = [
                Text(format_amount(cents), size=22, weight="Medium", id=f"tv_{name}_value"),
                Text(self.currency.code, size=14, color="muted", id=symbol_id),
            ]
            return [
                Text(name.upper(), size=11, id=f"tv_{name}", at=(105, top, 259, top + 36)),
                Row(value, at=(105, top + 36, 1017, top + 125)),
            ]

        parts = [
            heading("Totals", "tv_expense_in_out_title", (63, 338, 200, 401)),
            Text(week, color="muted", id="tv_date_range", at=_week_bounds(week, 412)),
            *total("income", income, 522, "tv_income_symobol"),
            *total("outcome", outcome, 689, "tv_outcome_symbol"),
        ]
        return Placed((21, 296, 1059, 898), parts)

    def _graph(self, expenses: list[Expense], week: str) -> Widget:
        by_day = collections.Counter[int]()
        for expense in expenses:
            if expense.category_id != INCOME:
                by_day[self.moment_of(expense).isoweekday() % 7] += expense.cents
        parts = [
            heading("Expenses in this Week", "tv_title", (63, 961, 545, 1024)),
            Text(week, color="muted", id="tv_date_range", at=_week_bounds(week, 1035)),
            Canvas(functools.partial(_draw_graph, by_day), at=(63, 1103, 1017, 1523)),
        ]
        return Placed((21, 919, 1059, 1565), parts)

    def _recent(self, expenses: list[Expense]) -> Widget:
        title = heading("Recent", "tv_recent_lists", (63, 1628, 215, 1691))
        more = Button("More", style="text", height=56, margin=(16, 0, 16, 4), id="btn_more_logs")
        more.on_click = lambda: self.go_to(Logs)
        return Column([Placed((21, 1586, 1059, 1712), [title]), *map(self._row, expenses), more])

    def _row(self, expense: Expense) -> Widget:
        code = self.currency.code
        amount = [
            Text(format_amount(expense.cents), weight="Medium", id="tv_amount"),
            Text(code, size=14, color="muted", id="tv_currency_symbol"),
        ]
        date = Text(self.date_text(expense), size=12, color="muted", id="tv_date")
        parts = [
            category_disc(expense, (84, 1733, 228, 1877)),
            Text(expense.name[:20], lines=1, id="tv_name", at=(270, 1754, 750, 1811)),
            Row([date], at=(270, 1813, 750, 1856)),
            Row(amount, gap=px(11), justify="end", at=(600, 1769, 996, 1840)),
        ]
        details = functools.partial(show_detail, self, expense, code)
        return Placed((21, 1712, 1059, 1898), parts, id="cd_expense", on_click=details)


def _week_bounds(week: str, top: int) -> Rect:
    return Rect.sized(63, top, font(dp(16)).width(week), 68)


def _draw_graph(by_day: collections.Counter[int], scene: Scene, area: Rect) -> None:
    most, points = max(by_day.values(), default=0) or 1, []
    for number, name in enumerate(_DAYS):
        x = area.left + area.width * (2 * number + 1) // 14
        scene.centered_text(name, x, area.bottom - 25, font(dp(12)), "primary")
        if number in by_day:
            points.append((x, area.bottom - 90 - (area.height - 140) * by_day[number] // most))
            scene.box(Rect.around(*points[-1], 20, 20), "primary", ROUND)
    if len(points) > 1:
        scene.line(points, "primary", 4)
