import pytest

from aw_pipeline.agents.errors import BudgetExhaustedError
from aw_pipeline.runner.pool.ledger import Ledger


def test_each_worker_sees_what_the_others_spend(tmp_path):
    one, other = (Ledger(tmp_path / "spending.txt", max_cost=1) for _ in range(2))
    for _ in range(10):
        other.check()
        one.charge(0.1)
    with pytest.raises(BudgetExhaustedError, match="higher cap"):
        other.check()
    Ledger(tmp_path / "spending.txt", max_cost=2).check()


def test_spending_from_before_the_cap_counts_once(tmp_path):
    ledger = Ledger(tmp_path / "spending.txt", max_cost=9)
    ledger.charge(1)
    ledger.catch_up(3)
    ledger.catch_up(3)
    assert ledger.spent() == 3


def test_a_line_cut_short_does_not_spoil_the_next(tmp_path):
    (tmp_path / "spending.txt").write_text("0.5\n0.")
    ledger = Ledger(tmp_path / "spending.txt", max_cost=9)
    ledger.charge(2)
    assert ledger.spent() == 2.5


def test_spending_that_cannot_be_recorded_stops_the_spending(tmp_path):
    ledger = Ledger(tmp_path / "gone" / "spending.txt", max_cost=9)
    ledger.charge(0.1)
    with pytest.raises(BudgetExhaustedError, match="Cannot record"):
        ledger.check()
