"""Settling on a lagging phone. A phone without faults, given the same actions, tells the truth."""

import dataclasses
import time

import pytest

from aw_pipeline.env import JSONAction, open_device
from aw_pipeline.env.app_catalog import get_app
from aw_pipeline.env.waits import PATIENT, poll

STATUS_BAR_ROWS = 135
# Its second and fifth changes pass through a loading screen.
SEED = 123
NEVER_S = 120


def labelled(state, label):
    labels = [(e.text, e.content_description, e.hint_text) for e in state.ui_elements]
    return next(index for index, its in enumerate(labels) if label in its)


def draft_a_contact(env):
    """Yields each settled screen."""
    env.execute_action(JSONAction("open_app", app_name="contacts"))
    yield (state := env.get_state(wait_to_stabilize=True))
    env.execute_action(JSONAction("click", index=labelled(state, "Create contact")))
    yield (state := env.get_state(wait_to_stabilize=True))
    for field, text in (("First name", "Ada"), ("Phone", "5550100")):
        env.execute_action(JSONAction("input_text", index=labelled(state, field), text=text))
        yield (state := env.get_state(wait_to_stabilize=True))
    for key in ("navigate_back", "navigate_home"):
        env.execute_action(JSONAction(key))
        yield env.get_state(wait_to_stabilize=True)


def without_status_bar(state):
    elements = [e for e in state.ui_elements if e.package_name != "com.android.systemui"]
    return elements, hash(state.pixels[STATUS_BAR_ROWS:].tobytes())


def screens_of(env):
    return map(without_status_bar, draft_a_contact(env))


@pytest.fixture(scope="module")
def true_screens():
    with open_device("sim") as env:
        env.clock.set()
        return list(screens_of(env))


def lagging(**waits):
    waits = dataclasses.replace(PATIENT, **waits)
    return open_device("sim", sim_faults=["lag"], sim_seed=SEED, waits=waits)


def test_no_observation_is_stale_or_loading_and_no_typing_is_lost(true_screens):
    with lagging() as env:
        env.clock.set()
        assert list(screens_of(env)) == true_screens


def test_a_long_text_arrives_in_order_though_one_command_would_shuffle_it():
    text = "the quick brown fox jumps over a lazy dog, and then it runs far away"

    def field():
        return next(e.text for e in env.get_ui_elements(wait_to_stabilize=True) if e.is_editable)

    with lagging(quiet_s=0.3) as env:
        env.apps.launch("settings")
        assert env.click_label("Search settings")
        field()
        env._observer.send_input(f"input text {text.replace(' ', '%s')}")
        assert field() != text
        env.execute_action(JSONAction("input_text", text=text, clear_text=True, press_enter=False))
        assert field() == text


def test_without_the_waits_that_comparison_fails(true_screens):
    with lagging(react_s=0, quiet_s=0) as env:
        env.clock.set()
        assert any(seen != true for seen, true in zip(screens_of(env), true_screens, strict=True))


def test_neither_a_seen_change_nor_a_stopwatch_is_waited_out():
    with lagging(react_s=NEVER_S, settle_limit_s=NEVER_S) as env:
        # From the start of a minute: if the status bar's clock turns, the next wait is a full one.
        env.shell("date 101515342023.00")
        env.shell(f"am start -n {get_app('clock').component}")
        assert poll(lambda: "'Stopwatch'" in str(env.get_ui_elements()), 60)
        started = time.monotonic()
        state = env.get_state(wait_to_stabilize=True)
        for label in ("Stopwatch", "Start"):
            env.execute_action(JSONAction("click", index=labelled(state, label)))
            state = env.get_state(wait_to_stabilize=True)
        assert any(e.content_description == "Pause" for e in state.ui_elements)
        assert time.monotonic() - started < NEVER_S
