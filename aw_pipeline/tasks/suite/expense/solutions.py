"""Ways through Pro Expense."""

import collections
from collections.abc import Iterable

from aw_pipeline.env.ui_element import UIElement
from aw_pipeline.tasks.errors import SolutionError
from aw_pipeline.tasks.screen import Screen, Steps, Target, label
from aw_pipeline.tasks.suite.expense.rows import CATEGORIES, Expense, dollars

APP = "pro expense"
_ROW_PARTS = ("tv_name", "tv_date", "tv_amount")


def add_expenses(screen: Screen, expenses: Iterable[Expense]) -> Steps:
    yield screen.open_app(APP)
    for expense in expenses:
        yield screen.tap("fb_main_add")
        yield screen.type("edt_name", expense.name)
        yield screen.type("edt_amount", dollars(expense))
        chip = _chip(CATEGORIES[expense.category])
        yield screen.tap((yield from screen.scroll_to(chip, "right", within="rv_category")))
        yield screen.type("edt_note", expense.note)
        yield screen.tap("btn_save")


def delete_named(screen: Screen, names: Iterable[str]) -> Steps:
    """In one pass down the logs."""
    left = set(names)
    yield from _open_logs(screen)
    while left:
        row = yield from screen.scroll_to(lambda element: element.text in left)
        left.remove(label(row))
        yield from _delete(screen, row)


def delete_duplicate(screen: Screen) -> Steps:
    """The logs are in order of time, so copies show on one page."""
    yield from _open_logs(screen)
    yield from screen.read_list(_repeated_rows, until=bool)
    copies = _repeated_rows(screen)
    if not copies:
        raise SolutionError("No two expenses in the logs are the same.")
    yield from _delete(screen, copies[0])


def _chip(category: str) -> Target:
    """Not a field, which may hold the same word."""
    return lambda element: element.text == category and not element.is_editable


def _repeated_rows(screen: Screen) -> list[UIElement]:
    alike = collections.defaultdict(list)
    for row in screen.rows_by_id("tv_name"):
        if all(part in row for part in _ROW_PARTS):  # the list's edge may cut a row
            alike[tuple(label(row[part]) for part in _ROW_PARTS)].append(row["tv_name"])
    return [names[0] for names in alike.values() if len(names) > 1]


def _open_logs(screen: Screen) -> Steps:
    yield screen.open_app(APP)
    yield screen.tap(_is_menu_button)
    yield screen.tap("Expense Logs")


def _is_menu_button(element: UIElement) -> bool:
    """It has neither a label nor an id."""
    return element.class_name == "android.widget.ImageButton" and not element.resource_name


def _delete(screen: Screen, row: UIElement) -> Steps:
    yield screen.tap(row)
    yield screen.tap("btn_delete")
    yield screen.tap("btn_confirm")
