"""The expenses and their database."""

import dataclasses
import sqlite3
from typing import NamedTuple

from aw_pipeline.simulator.system.core import System

PACKAGE = "com.arduia.expense"

_SCHEMA = """
CREATE TABLE expense (
    expense_id INTEGER PRIMARY KEY AUTOINCREMENT NOT NULL, name TEXT, amount INTEGER NOT NULL,
    category INTEGER NOT NULL, note TEXT, created_date INTEGER NOT NULL,
    modified_date INTEGER NOT NULL
)
"""
_SELECT = """
SELECT coalesce(name, ''), amount, category, coalesce(note, ''), created_date, modified_date,
    expense_id
FROM expense ORDER BY modified_date {order}, expense_id
"""
_SAVE = """
INSERT OR REPLACE INTO expense
    (name, amount, category, note, created_date, modified_date, expense_id)
VALUES (?, ?, ?, ?, ?, ?, ?)
"""


class Category(NamedTuple):
    label: str
    icon: str


OTHERS, INCOME, FOOD = 1, 2, 3
# In the order in which the form offers them.
CATEGORIES = {
    INCOME: Category("Income", "cash-plus"),
    FOOD: Category("Food", "food"),
    4: Category("Housing", "home"),
    5: Category("Social", "account-group"),
    6: Category("Entertainment", "youtube"),
    7: Category("Transportation", "bus"),
    8: Category("Clothes", "tshirt-crew"),
    9: Category("Health Care", "stethoscope"),
    10: Category("Education", "book-open-variant"),
    11: Category("Donation", "hand-heart"),
    OTHERS: Category("Others", "cash-minus"),
}


@dataclasses.dataclass(frozen=True)
class Expense:
    name: str
    cents: int
    category_id: int
    note: str
    created_ms: int
    modified_ms: int  # the date that the user chose, and the only one shown
    id: int | None = None

    @property
    def category(self) -> Category:
        return CATEGORIES.get(self.category_id, CATEGORIES[OTHERS])


class Ledger:
    def __init__(self, system: System) -> None:
        self._system = system

    def connect(self) -> sqlite3.Connection:
        return self._system.databases.open(PACKAGE, "accounting.db", _SCHEMA, 6)

    def all(self, *, oldest_first: bool = False) -> list[Expense]:
        query = _SELECT.format(order="ASC" if oldest_first else "DESC")
        return [Expense(*row) for row in self.connect().execute(query)]

    def save(self, expense: Expense) -> None:
        self.connect().execute(_SAVE, dataclasses.astuple(expense))

    def delete(self, *expense_ids: int | None) -> None:
        self.connect().executemany("DELETE FROM expense WHERE expense_id = ?", zip(expense_ids))
