import contextlib
import time

import pytest

from aw_pipeline.agents import Agent
from aw_pipeline.agents.errors import ModelUnavailableError
from aw_pipeline.env import JSONAction
from aw_pipeline.env.errors import DeviceError
from aw_pipeline.results.records import Step
from aw_pipeline.runner.episode.loop import play_episode
from aw_pipeline.runner.episode.recorder import Recorder
from aw_pipeline.runner.episode.supervised_agent import SupervisedAgent
from aw_pipeline.runner.suites.native import NativeTask
from aw_pipeline.tasks.errors import CannotRunHere
from aw_pipeline.tasks.instances import create_task
from aw_pipeline.tasks.registry import Registry
from aw_pipeline.tasks.verdict import Verdict
from tests.runner.sample_tasks import SayA

# The default method wants the alarm signal, which times the agent here.
pytestmark = pytest.mark.timeout(300, method="thread")

DONE = JSONAction("status", goal_status="complete")
HOME = JSONAction("navigate_home")


def right_answer(observation):
    return JSONAction("answer", text=observation.goal.split()[-1])


class Scripted(Agent):
    """Each move is an action, an exception to raise, or a function of the observation."""

    def __init__(self, *moves):
        self.moves = moves
        self.seen = []

    def act(self, observation):
        self.seen.append(observation)
        self.report(reasoning=f"move {observation.step}", cost_usd=0.5)
        move = self.moves[observation.step]
        if isinstance(move, BaseException):
            raise move
        return move(observation) if callable(move) else move


@pytest.fixture
def play(env):
    def play(agent, task_type=SayA, timeout_s=None):
        sent = []
        task = NativeTask(create_task(task_type, 1), 1, env)
        supervised = SupervisedAgent(agent, timeout_s, sent.append)
        outcome = play_episode(task, env, supervised, Recorder(sent.append))
        return outcome, [message for message in sent if isinstance(message, Step)]

    return play


def test_a_step_records_what_was_seen_said_and_done(play):
    agent = Scripted(right_answer, DONE)
    outcome, (first, last) = play(agent)
    assert (outcome.status, outcome.score, outcome.stop) == ("passed", 1, "agent_done")
    assert (first.action_type, first.reasoning, first.cost_usd) == ("answer", "move 0", 0.5)
    assert [e.get("text") for e in first.ui_elements] == [e.text for e in agent.seen[0].ui_elements]
    assert first.ui_elements and "/" in first.activity
    assert (last.step, last.action) == (1, DONE.as_dict())


def test_the_right_state_scores_nothing_once_the_budget_has_run_out(play):
    outcome, steps = play(Scripted(right_answer, HOME, HOME, HOME, DONE))
    assert (outcome.status, outcome.score, outcome.check_score) == ("failed", 0, 1)
    assert (outcome.stop, len(steps)) == ("max_steps", 4)


def test_declaring_done_in_the_last_step_is_within_budget(play):
    assert play(Scripted(right_answer, HOME, HOME, DONE))[0].status == "passed"


def test_the_agents_claim_is_not_believed(play):
    outcome, _ = play(Scripted(DONE), Registry().get("ContactsAddContact"))
    assert (outcome.status, outcome.score) == ("failed", 0)
    assert "contact" in outcome.reason


def test_half_a_task_gives_half_a_point_and_names_the_other_half(play, env):
    def switch_wifi_on(observation):
        env.shell("svc wifi enable")
        return DONE

    outcome, _ = play(Scripted(switch_wifi_on), Registry().get("TurnOnWifiAndOpenApp"))
    assert (outcome.status, outcome.score) == ("failed", 0.5)
    assert "Wi-Fi" not in outcome.reason and outcome.reason


def test_a_fraction_without_partial_credit_scores_nothing_and_is_kept(play):
    class AllOrNothing(SayA):
        def is_successful(self, env):
            return Verdict(0.4, "close", partial_credit=False)

    outcome, _ = play(Scripted(DONE), AllOrNothing)
    assert (outcome.status, outcome.score, outcome.check_score) == ("failed", 0, 0.4)


def test_a_change_that_the_task_did_not_ask_for_is_listed(play, env):
    def litter(observation):
        env.shell("echo x > /sdcard/Download/litter.txt")
        return DONE

    outcome, _ = play(Scripted(litter), Registry().get("SystemWifiTurnOnVerify"))
    assert outcome.status == "passed"
    assert any("litter.txt" in effect for effect in outcome.side_effects)


@pytest.mark.parametrize(
    ("move", "told"),
    [
        (JSONAction("click", index=999), "999"),
        (lambda _: JSONAction("fly"), "Unknown action_type"),
        ({"action_type": "wait"}, "must return a JSONAction"),
    ],
)
def test_an_invalid_action_costs_a_step_and_is_told_to_the_agent(play, move, told):
    agent = Scripted(move, right_answer, DONE)
    outcome, steps = play(agent)
    assert outcome.status == "passed"
    assert told in steps[0].error
    assert [seen.last_error for seen in agent.seen] == [None, steps[0].error, None]


@pytest.mark.parametrize("error", [KeyError("x"), SystemExit(3), DeviceError("the agent's own")])
def test_an_exception_in_the_agent_is_a_zero_that_keeps_its_steps(play, error):
    outcome, steps = play(Scripted(right_answer, error))
    assert (outcome.status, outcome.score, outcome.check_score) == ("agent_error", 0, 1)
    assert type(error).__name__ in outcome.reason and "test_episode.py" in outcome.reason
    assert [step.cost_usd for step in steps] == [0.5, 0.5]


@pytest.mark.parametrize("swallowed", [Exception, BaseException])
def test_a_slow_agent_times_out_whatever_it_catches(play, swallowed):
    def dawdle(observation):
        with contextlib.suppress(swallowed):
            time.sleep(60)
        return DONE

    outcome, steps = play(Scripted(right_answer, dawdle), timeout_s=0.5)
    assert (outcome.status, outcome.stop, len(steps)) == ("agent_error", "agent_timeout", 2)


def test_an_outage_is_no_score(play):
    outcome, steps = play(Scripted(right_answer, ModelUnavailableError("503")))
    assert (outcome.status, outcome.score, steps[-1].error) == ("infra_error", None, "503")


@pytest.mark.parametrize(
    ("method", "error", "status"),
    [
        ("initialize_task", CannotRunHere("install Chromium"), "skipped"),
        ("initialize_task", DeviceError("push failed"), "infra_error"),
        ("is_successful", ZeroDivisionError("a bug in the check"), "infra_error"),
        ("tear_down", DeviceError("gone"), "passed"),
    ],
)
def test_a_fault_of_the_task_is_never_the_agents(play, method, error, status):
    def fail(self, env):
        raise error

    outcome, _ = play(Scripted(right_answer, DONE), type("Faulty", (SayA,), {method: fail}))
    assert outcome.status == status
    assert status == "passed" or (outcome.score is None and str(error) in outcome.reason)


def test_a_task_can_end_the_episode_itself(play):
    ending = type("Ending", (SayA,), {"has_ended": lambda self, env: bool(env.interaction_cache)})
    outcome, steps = play(Scripted(HOME, right_answer), ending)
    assert (outcome.status, outcome.stop, len(steps)) == ("passed", "task_ended", 2)
