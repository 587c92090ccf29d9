"""Each model agent, through the episode loop, on the phone, against a scripted server."""

import itertools
import json
import re

import pytest

from aw_pipeline.agents.loader import AgentSpec, load_agent
from aw_pipeline.agents.screenshots import MARK_COLOR
from aw_pipeline.results.records import Step
from aw_pipeline.runner.episode.loop import play_episode
from aw_pipeline.runner.episode.recorder import Recorder
from aw_pipeline.runner.episode.supervised_agent import SupervisedAgent
from aw_pipeline.runner.suites.native import NativeTask
from aw_pipeline.tasks.instances import create_task
from aw_pipeline.tasks.registry import Registry
from tests.agents.scripted_server import ScriptedServer, action_reply

# The default method wants the alarm signal, which the loop uses.
pytestmark = pytest.mark.timeout(300, method="thread")

IMAGES_A_CALL = {
    "t3a_gpt4": 0,
    "t3a_gemini_gcp": 0,
    "m3a_gpt4v": 2,
    "m3a_gemini_gcp": 2,
    "seeact": 1,
    "vision": 1,
}
# Where a model that only sees would aim, on a grid of 1000 by 1000.
POINTS = {
    "Stopwatch": (700, 930),
    "Start": (500, 810),
    "Search": (815, 87),
    "Search notes": (500, 145),
}


def shows_a_checkbox(request):
    if request.elements or request.choices:
        return "CheckBox" in request.section("Elements on the screen") + request.section("Choices")
    # A checkbox pushes the first result's title to the right, which leaves a gap after it.
    screen = request.images[0].convert("L").resize((1080, 2400))
    return screen.crop((94, 405, 114, 455)).getextrema()[0] > 200


def next_move(request):
    """The action type, the label of its target, and its text."""
    if "stopwatch" in request.goal:
        moves = [
            ("open_app", None, "clock"),
            ("click", "Stopwatch", None),
            ("click", "Start", None),
        ]
    else:
        moves = [
            ("open_app", None, "joplin"),
            ("click", "Search", None),
            ("input_text", "Search notes", re.search('"(.*)"', request.goal)[1]),
            ("answer", None, str(shows_a_checkbox(request))),
        ]
    return [*moves, ("status", None, None)][len(request.history)]


def policy(request):
    if request.wants_summary:
        return "It went as planned."
    if "Think in plain prose" in request.text and not request.choices:
        return "Carry on."
    verb, label, text = next_move(request)
    if request.choices:
        letters = [
            key for key, fields in request.choices.items() if label and json.dumps(label) in fields
        ]
        verb = "terminate" if verb == "status" else verb.replace("_", " ")
        return f"ELEMENT: {[*letters, 'None'][0]}\nACTION: {verb.upper()}\nVALUE: {text}"
    fields = {"open_app": {"app_name": text}, "status": {"goal_status": "complete"}}.get(
        verb, {"text": text} if text else {}
    )
    if label and request.elements:
        fields["index"] = request.index_of(label)
    elif label:
        fields["x"], fields["y"] = POINTS[label]
    return action_reply(action_type=verb, **fields)


def play(env, name, task):
    sent = []
    with ScriptedServer(policy) as server:
        agent = SupervisedAgent(
            load_agent(AgentSpec(name, "a-model", server.base_url)), None, sent.append
        )
        outcome = play_episode(NativeTask(task, 1, env), env, agent, Recorder(sent.append))
    assert (outcome.status, outcome.reason) == ("passed", "")
    return [message for message in sent if isinstance(message, Step)], server.requests


@pytest.mark.parametrize("name", IMAGES_A_CALL)
def test_it_starts_the_stopwatch(env, name):
    steps, requests = play(env, name, create_task(Registry().get("ClockStopWatchRunning"), 1))

    decisions = [request for request in requests if not request.wants_summary]
    assert sorted({len(request.history) for request in decisions}) == [0, 1, 2, 3]
    assert {len(request.images) for request in requests} == {IMAGES_A_CALL[name]}
    assert sum(step.input_tokens for step in steps) == 1000 * len(requests)
    if name.startswith("m3a"):
        plain, marked = decisions[2].images
        box = steps[2].ui_elements[steps[2].action["index"]]["bbox_pixels"]
        on_its_edge = ((box["x_min"] + box["x_max"]) // 2, box["y_max"] - 1)
        assert marked.getpixel(on_its_edge) == pytest.approx(MARK_COLOR, abs=40)
        assert plain.getpixel(on_its_edge) != pytest.approx(MARK_COLOR, abs=40)


@pytest.mark.parametrize(
    ("name", "is_todo"), [*zip(IMAGES_A_CALL, itertools.cycle([False, True])), ("vision", False)]
)
def test_it_answers_a_question_from_the_screen(env, name, is_todo):
    drawn = (create_task(Registry().get("NotesIsTodo"), seed) for seed in itertools.count())
    steps, _ = play(env, name, next(task for task in drawn if task.expected_answer == is_todo))

    assert steps[-2].action == {"action_type": "answer", "text": str(is_todo)}
