import random
import re

import pytest

from aw_pipeline.simulator.apps.pro_expense import wording
from aw_pipeline.simulator.apps.pro_expense.store import PACKAGE, Expense, Ledger
from aw_pipeline.simulator.ui import Rect

DAY_MS = 86_400_000


@pytest.fixture
def ledger(handset):
    ledger = Ledger(handset.system)
    now = handset.system.clock.millis()
    rows = (("Tea", 250, 3, 0), ("Wages", 120000, 2, 0), ("Rent", 79750, 4, 3))
    for name, cents, category, days_ago in rows:
        moment = now - days_ago * DAY_MS
        ledger.save(Expense(name, cents, category, "", moment, moment))
    handset.open(PACKAGE)
    return ledger


def go_to(handset, page):
    handset.display.tap(74, 202)
    handset.tap(page)


def drag(handset, name, distance):
    y = Rect(*handset.find(name).bounds).center[1]
    handset.display.swipe(540, y, 540 + distance, y, 300)


def names(handset):
    return [node.text for node in handset.nodes() if node.resource_id.endswith("/tv_name")]


def test_editing_changes_the_entry_in_place(handset, ledger):
    created = ledger.all()[0].created_ms
    handset.tap("Tea", "EDIT")
    handset.type("Amount", "3.1")
    handset.tap("Calendar", "05 October 2023", "OK", "UPDATE")

    *others, tea = ledger.all()
    assert (tea.id, tea.name, tea.cents, tea.created_ms, len(others)) == (1, "Tea", 310, created, 2)
    assert "2023 Oct 5" in handset.labels()


def test_the_form_needs_an_amount_and_drops_what_does_not_fit(handset, ledger):
    handset.tap("fb_main_add")
    handset.type("Name", "A jar of quince jam from the fair")
    handset.tap("SAVE")
    assert len(ledger.all()) == 3

    handset.type("Amount", "-$1.2.34")
    handset.tap("Social", "SAVE")
    jam = max(ledger.all(), key=lambda expense: expense.id)
    assert (jam.name, jam.cents, jam.category_id) == ("A jar of quince jam ", 123, 5)


def test_the_repeat_button_keeps_the_form_open(handset, ledger):
    handset.tap("fb_main_add", "cv_lock")
    for amount in "12":
        handset.type("Amount", amount)
        handset.tap("NEXT")

    assert handset.find("edt_amount").text == "Amount"
    assert len(ledger.all()) == 5


def test_amounts_are_read_as_they_are_written():
    for cents in [0, 100, 1000, *random.Random(1).sample(range(10**9), 300)]:
        text = wording.format_amount(cents).replace(",", "")
        assert re.fullmatch(wording.AMOUNT_PATTERN, text)
        assert wording.parse_amount(text) == cents


def test_a_row_covers_its_delete_button_until_it_is_dragged_aside(handset, ledger):
    go_to(handset, "Expense Logs")
    handset.tap("imv_delete_icon")
    assert "Expense Detail" in handset.labels()
    handset.back()

    drag(handset, "Tea", -400)
    handset.tap("imv_delete_icon", "CONFIRM")
    assert names(handset) == ["Wages", "Rent"]


def test_rows_dragged_to_the_right_are_deleted_together(handset, ledger):
    go_to(handset, "Expense Logs")
    drag(handset, "Tea", 400)
    drag(handset, "Rent", 400)
    assert "2 items" in handset.labels()
    handset.tap("delete", "CONFIRM")

    assert [expense.name for expense in ledger.all()] == ["Wages"]


def test_the_logs_are_sorted_and_filtered_by_date(handset, ledger):
    go_to(handset, "Expense Logs")
    handset.tap("Filter", "ASC", "APPLY FILTER")
    assert names(handset) == ["Rent", "Tea", "Wages"]

    handset.tap("Filter", "cv_end_date", "13 October 2023", "OK", "APPLY FILTER")
    assert names(handset) == ["Rent"]
    assert "2023 Oct 12 - 13 . ASC" in handset.labels()


def test_totals_cover_this_week_and_statistics_everything(handset, ledger):
    totals = [handset.find(f"tv_{name}_value").text for name in ("income", "outcome")]
    assert totals == ["1,200", "2.5"]

    go_to(handset, "Statistics")
    assert {"60.0%", "39.9%", "0.1%"} <= set(handset.labels())


def test_one_scroll_flings_the_categories_as_far_as_on_an_emulator(handset, ledger):
    handset.display.tap(965, 2180)
    handset.display.swipe(540, 822, 21, 822, 300)
    assert 402 <= handset.find("Transportation").bounds[0] <= 440
