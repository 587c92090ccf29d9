"""`failure_kind` and `variant`."""

import pytest

from aw_pipeline.results import store
from aw_pipeline.results.played import read_played
from aw_pipeline.results.records import Step
from aw_pipeline.results.variants import variant
from tests.results.sample_results import episode, manifest, write_evaluation

TAP, BACK = {"action_type": "click", "index": 0}, {"action_type": "navigate_back"}
SCROLL, TYPE = {"action_type": "scroll"}, {"action_type": "input_text", "text": "a"}
DONE = {"action_type": "status", "goal_status": "complete"}
ANSWER = {"action_type": "answer", "text": "7"}
RAN_OUT = {"stop_reason": "max_steps"}


@pytest.mark.parametrize(
    ("kind", "outcome", "actions", "screens"),
    [
        (None, {"outcome": 1}, [DONE], "a"),
        (None, {"outcome": "infra_error"}, [None] * 3, "aaa"),
        ("crashed", {"outcome": "agent_error"}, [TAP] * 3, "aaa"),
        ("never_declared", RAN_OUT | {"check_score": 1}, [TAP] * 3, "aaa"),
        ("gave_up", {"stop_reason": "agent_gave_up"}, [TAP], "a"),
        ("wrong_answer", {}, [ANSWER, DONE], "aa"),
        ("wrong_answer", {"reason": "the answer was 7"}, [DONE | {"text": "7"}], "a"),
        ("claimed_done", {"reason": "no note"}, [DONE | {"text": "I saved it."}], "a"),
        ("claimed_done", {"outcome": 0.5}, [TAP, TAP, TAP, DONE], "aaaa"),
        ("task_ended", {"stop_reason": "task_ended"}, [TAP], "a"),
        ("unreadable_replies", RAN_OUT, [None, None, TAP], "aaa"),
        ("unreadable_replies", RAN_OUT, [TAP] * 5 + [None] * 3, "abcdefff"),
        ("repeated_action", RAN_OUT, [TAP, BACK] * 3, "ababab"),
        ("repeated_action", RAN_OUT, [TAP, TYPE, TYPE, TYPE], "abcd"),
        ("repeated_action", RAN_OUT, [SCROLL] * 4, "abbb"),
        ("out_of_steps", RAN_OUT, [SCROLL] * 4, "abcd"),
        ("out_of_steps", RAN_OUT, [TAP, BACK, None, TAP], "abcc"),
        ("out_of_steps", RAN_OUT, [], ""),
    ],
)
def test_the_kind_of_failure_comes_from_the_record(home, kind, outcome, actions, screens):
    evaluation = write_evaluation(home, "run", {"A": [None]}, tables=False)
    steps = [
        Step(step=n, action=action, error=None if action else "?", ui_elements=[{"text": screen}])
        for n, (action, screen) in enumerate(zip(actions, screens, strict=True))
    ]
    store.write_episode(evaluation, episode("A", **{"outcome": 0} | outcome), steps)
    assert [played.failure_kind for played in read_played(evaluation)] == [kind]


def label(agent_settings, **changes):
    identity = {f"agent.{name}": 1 for name in agent_settings if name != "timeout_s"}
    settings = {"agent_settings": agent_settings, "agent_timeout_s": 300.0, "parallel": 4}
    return variant(
        manifest(spec={"settings": settings, "identity": identity | {"x": 1}}, **changes)
    )


def test_a_variant_names_what_can_change_a_score():
    assert label({}) == label({"timeout_s": 5}) == "t3a"
    assert label({"b": True, "a": "x", "model": "m"}, model="m") == "t3a · m · a=x, b=true"
    assert label({"prompt_dir": "/home/sam/terse"}) == "t3a · prompt_dir=terse"
    assert label({}, step_budget="1.5x") == "t3a · step_budget=1.5x"
    first, second = (label({"hint": "Think. " * 50 + end}) for end in "ab")
    assert first != second and len(first) < 40
