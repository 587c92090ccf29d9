import shlex

import pytest

import aw_pipeline
from tests.serving.clients import example


def test_the_manuals_example(aw, tmp_path):
    aw(*shlex.split(example("An agent that uses adb"))[1:]).expect(0)
    [folder] = (tmp_path / "aw_results/evaluations").glob("adb_command-*")
    steps = aw_pipeline.load(folder.name, tmp_path / "aw_results").steps
    assert steps.action_type.tolist() == ["click", "status"]


@pytest.mark.parametrize(
    ("command", "exit_code", "stop_reason", "n_steps"),
    [
        ("while :; do adb shell input keyevent 4; done", 0, "max_steps", 10),
        ("adb shell input keyevent 4; exit 3", 0, "agent_raised", 2),
        ("no-such-program", 1, "model_fatal", None),
    ],
)
def test_how_a_command_ends(aw, tmp_path, command, exit_code, stop_reason, n_steps):
    run = aw("run", "--name=x", "--tasks=ClockStopWatchRunning", "--agent_command", command)
    assert not run.expect(exit_code).survivors()
    [row] = aw_pipeline.load("x", tmp_path / "aw_results").scores.itertuples()
    assert row.stop_reason == stop_reason
    assert n_steps in (None, row.n_steps)
