import math

import pytest

from aw_pipeline.agents.base import take_report
from aw_pipeline.agents.errors import BudgetExhaustedError, ModelFatalError
from aw_pipeline.agents.loader import AgentSpec, load_agent
from aw_pipeline.runner.pool.ledger import Ledger
from tests.agents.screens import observe
from tests.agents.scripted_server import Completion, action_reply

WAIT = action_reply(action_type="wait")
USAGE = {"prompt_tokens": 1000, "completion_tokens": 100}
WROTE_CACHE = {**USAGE, "prompt_tokens_details": {"cache_write_tokens": 1000}}


class Wallet:
    def __init__(self, cap):
        self.cap, self.charges = cap, []

    def check(self):
        if sum(self.charges) >= self.cap:
            raise BudgetExhaustedError

    def charge(self, cost_usd):
        self.charges.append(cost_usd)


# gpt-4.1 is listed at $2 for input, $0.50 for cached input and $8 for output, per million.
@pytest.mark.parametrize(
    ("usage", "settings", "output_tokens", "cost"),
    [
        (USAGE, {}, 100, 0.0028),
        ({**USAGE, "prompt_tokens_details": {"cached_tokens": 500}}, {}, 100, 0.00205),
        (WROTE_CACHE, {"model": "gpt-6.1-sol"}, 100, 0.0035),  # $2.50 to write, $10 for output
        (WROTE_CACHE, {}, 100, 0.0028),
        ({**USAGE, "total_tokens": 1500}, {}, 500, 0.006),
        (USAGE, {"input_price": 10, "output_price": 100}, 100, 0.02),
        (USAGE, {"model": "my-model"}, 100, None),
        (USAGE, {"model": "gpt-oss-20b"}, 100, None),
        (None, {}, None, None),
        ({"prompt_tokens": 0, "completion_tokens": 0}, {}, None, None),
    ],
)
def test_a_call_is_priced_and_the_unknown_is_null(served, usage, settings, output_tokens, cost):
    agent, _ = served("t3a", Completion(WAIT, usage=usage), **settings)
    agent.act(observe())
    report = take_report(agent)
    assert (report.output_tokens, report.cost_usd) == (output_tokens, pytest.approx(cost))


def test_the_budget_can_stop_a_step_between_its_two_calls(served):
    wallet = Wallet(cap=1.5)
    agent, server = served("t3a", WAIT, budget=wallet, input_price=1000, output_price=0)
    agent.act(observe())
    take_report(agent)
    with pytest.raises(BudgetExhaustedError):
        agent.act(observe(1))
    assert len(server.requests) == 2
    assert wallet.charges == [1, 1]
    assert take_report(agent).cost_usd == 1


def test_a_server_that_reports_no_usage_stops_only_a_run_with_a_cap(served, tmp_path):
    uncounted = Completion(WAIT, usage=None)
    agent, _ = served("t3a", uncounted, budget=Ledger(tmp_path / "costs"))
    assert agent.act(observe()).action_type == "wait"
    agent, _ = served("t3a", uncounted, budget=Ledger(tmp_path / "costs", max_cost=1))
    with pytest.raises(ModelFatalError, match="no token usage"):
        agent.act(observe())


@pytest.mark.parametrize("cost", [math.nan, -1])
def test_a_reported_cost_cannot_undo_the_cap(cost):
    wallet = Wallet(cap=1)
    with pytest.raises(ValueError, match="cost_usd"):
        load_agent(AgentSpec("noop"), wallet).report(cost_usd=cost)
    assert wallet.charges == []
