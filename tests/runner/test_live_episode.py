"""The episode that its caller steps."""

import contextlib

import pytest

from aw_pipeline.env import JSONAction
from aw_pipeline.runner.episode.live import LiveEpisode
from aw_pipeline.runner.suites.native import NativeTask
from aw_pipeline.tasks import instances
from tests.runner.sample_tasks import SayA


@pytest.fixture
def episode(env):
    task = NativeTask(instances.create_task(SayA, 7), 7, env)
    with contextlib.closing(LiveEpisode(task, env)) as episode:
        yield episode


def test_a_status_with_text_answers_and_ends_in_one_step(episode):
    number = episode.reset().goal.split()[-1]
    result = episode.step(JSONAction("status", goal_status="complete", text=number))
    assert (result.terminated, result.truncated, result.error) == (True, False, None)
    assert (episode.score().score, episode.n_steps) == (1, 1)
    with pytest.raises(RuntimeError, match="is over"):
        episode.step(JSONAction("navigate_home"))


def test_a_bad_action_costs_a_step_and_the_budget_truncates(episode):
    number = episode.reset().goal.split()[-1]
    results = [episode.step(JSONAction("click", index=9999))]
    while not episode.is_over:
        results.append(episode.step(JSONAction("answer", text=number)))
    assert "9999" in results[0].error and results[0].observation.last_error == results[0].error
    assert [result.truncated for result in results] == [False, False, False, True]
    outcome = episode.score()
    assert (outcome.stop, outcome.check_score, outcome.score) == ("max_steps", 1, 0)
