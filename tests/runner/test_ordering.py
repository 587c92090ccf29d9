import itertools
import types

from hypothesis import given, settings
from hypothesis import strategies as st

from aw_pipeline.runner.pool import ordering
from aw_pipeline.runner.pool.ordering import longest_first


def plan_of(budgets):
    return (types.SimpleNamespace(max_steps=steps, place=n) for n, steps in enumerate(budgets))


@settings(derandomize=True, max_examples=30, deadline=None)
@given(st.lists(st.integers(1, 5), max_size=20))
def test_the_largest_budgets_come_first_and_equal_ones_keep_their_order(budgets):
    assert list(longest_first(plan_of(budgets))) == sorted(
        plan_of(budgets), key=lambda planned: -planned.max_steps
    )


def test_a_long_plan_is_read_in_parts_and_loses_no_episode():
    assert next(longest_first(plan_of(itertools.cycle([10, 30, 20])))).max_steps == 30

    ordered = list(longest_first(plan_of([10, 30, 20] * ordering.LOOK_AHEAD)))
    assert sorted(planned.place for planned in ordered) == list(range(3 * ordering.LOOK_AHEAD))
    assert {planned.max_steps for planned in ordered[-ordering.LOOK_AHEAD :]} == {10}
