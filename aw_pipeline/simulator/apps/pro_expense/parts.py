"""What Pro Expense's screens share: the themes, the drawer and a few widgets."""

import datetime
from typing import Any, NamedTuple

from aw_pipeline.simulator.apps.pro_expense.store import Expense, Ledger
from aw_pipeline.simulator.apps.pro_expense.wording import format_date
from aw_pipeline.simulator.system.display import Bounds
from aw_pipeline.simulator.ui import (
    ROUND,
    Action,
    Activity,
    App,
    BottomSheet,
    Button,
    Callback,
    Drawer,
    DrawerPage,
    Icon,
    IconButton,
    Placed,
    Text,
    Theme,
    Widget,
    app_bar,
    dark_theme,
)
from aw_pipeline.simulator.ui.overlays import Body

LIGHT = Theme(
    style="material2",
    primary="#039be5",
    background="#eeeeee",
    surface="#ffffff",
    highlight="#9ad7f5",
    text="#212121",
    muted="#666666",
    outline="#e0e0e0",
    bar="#ffffff",
    on_bar="#212121",
    error="#ef5350",
    navigation_bar="#000000",
)
DARK = dark_theme(
    style="material2",
    primary="#81d4fa",
    on_primary="#212121",
    background="#212121",
    surface="#2b2b2b",
    highlight="#44606d",
    bar="#212121",
    error="#e57373",
    status_bar="#000000",
    navigation_bar="#000000",
)


class Currency(NamedTuple):
    code: str
    symbol: str
    name: str


CURRENCIES = (
    Currency("USD", "$", "United State Dollar"),
    Currency("EUR", "€", "Euro"),
    Currency("GBP", "£", "United Kingdom Pound"),
)


class ExpenseScreen(Activity[App]):
    @property
    def ledger(self) -> Ledger:
        return Ledger(self.system)

    @property
    def theme(self) -> Theme:
        return DARK if self.app.preferences.get("theme_mode", "") == "dark" else LIGHT

    @property
    def currency(self) -> Currency:
        code = self.app.preferences.get("currency", "")
        return next((one for one in CURRENCIES if one.code == code), CURRENCIES[0])

    @property
    def today(self) -> datetime.date:
        return self.system.clock.now().date()

    def moment_of(self, expense: Expense) -> datetime.datetime:
        return self.system.clock.local(expense.modified_ms / 1000)

    def date_text(self, expense: Expense) -> str:
        return format_date(self.moment_of(expense), self.today)


class Page(ExpenseScreen, DrawerPage):
    keeps_history = True

    def bar(self, *actions: Action, subtitle: str = "") -> Widget:
        menu = Action("", self._open_drawer, "menu")
        return app_bar(self, self.title, *actions, navigation=menu, subtitle=subtitle)

    def _open_drawer(self) -> None:
        close = IconButton("arrow-left", id="btn_close", at=(601, 170, 693, 262))
        name = Text("Pro Expense", size=20, weight="Medium", at=(284, 357, 600, 420))
        name.id = "tv_app_name"
        beta = Text("BETA", size=14, color="#212121", align="center", at=(284, 422, 396, 494))
        beta.background, beta.radius = "#ffeb3b", 4
        logo = Icon(self.app.icon, size=64, color="primary", at=(84, 346, 242, 504))
        header = Placed((0, 128, 735, 546), [close, logo, name, beta])
        current = self.pages.index(type(self))
        drawer = Drawer(header, self.entries(), current=current, shades_current=True)
        close.on_click = drawer.dismiss
        self.show(drawer)


def heading(text: str, id: str, at: Bounds | None = None, **args: Any) -> Widget:
    return Text(text, size=18, weight="Medium", id=id, at=at, **args)


def category_disc(expense: Expense, at: Bounds) -> Widget:
    icon = expense.category.icon
    return Icon(icon, size=28, color="#212121", background="#b3e5fc", radius=ROUND, at=at)


def wide_button(label: str, id: str, on_click: Callback, **args: Any) -> Widget:
    return Button(label, id=id, on_click=on_click, height=56, **args)


def sheet(body: Body) -> BottomSheet:
    return BottomSheet(body, padding=0, radius=0)


def sheet_title(title: str, id: str, close_id: str, on_close: Callback) -> Widget:
    parts = [
        Text(title, size=20, weight="Medium", id=id, at=(42, 42, 62 + 26 * len(title), 113)),
        IconButton("chevron-down", id=close_id, on_click=on_close, at=(946, 32, 1038, 124)),
    ]
    return Placed((0, 0, 1080, 155), parts)
