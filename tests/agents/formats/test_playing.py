"""Each format, through the episode loop, on the phone. `through_aw_run` plays every pairing."""

import itertools

import pytest

from aw_pipeline.agents.loader import AgentSpec, load_agent
from aw_pipeline.results.records import Step
from aw_pipeline.runner.episode.loop import play_episode
from aw_pipeline.runner.episode.recorder import Recorder
from aw_pipeline.runner.episode.supervised_agent import SupervisedAgent
from aw_pipeline.runner.suites.native import NativeTask
from aw_pipeline.tasks.instances import create_task
from tests.agents.formats.drill_tasks import Question, Scrolling, Typing
from tests.agents.formats.seeing_model import SeeingModel
from tests.agents.formats.writers import WRITERS
from tests.agents.scripted_server import ScriptedServer

NEEDED = {Typing: "input_text", Scrolling: "drag", Question: None}
# Scrolling also taps, so it proves each format's points and its direction.
PAIRS = [(model, Scrolling) for model in WRITERS]
PAIRS += zip(WRITERS, itertools.cycle([Typing, Question]))


@pytest.fixture(scope="module")
def server(env):
    with ScriptedServer(SeeingModel(env)) as running:
        yield running


@pytest.mark.parametrize(("model", "task"), PAIRS)
def test_a_model_that_sees_only_the_request_solves_the_task(env, server, model, task):
    spec = AgentSpec(WRITERS[model].agent, model, server.base_url, {"max_pixels": 500_000})
    sent, agent = [], SupervisedAgent(load_agent(spec))
    instance = NativeTask(create_task(task, len(model)), 1, env)
    outcome = play_episode(instance, env, agent, Recorder(sent.append))
    steps = [step for step in sent if isinstance(step, Step)]
    assert (outcome.status, [step.error for step in steps if step.error]) == ("passed", [])
    assert NEEDED[task] in [None, *(step.action["action_type"] for step in steps)]
