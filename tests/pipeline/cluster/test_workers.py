"""Two workers, a Redis and a Postgres, as `aw worker` and `aw run` meet them."""

import collections

import pandas as pd
import pytest

from aw_pipeline.results.home import Home
from aw_pipeline.runner.evaluation.session import Session
from tests.cli.aw_process import running_aw
from tests.pipeline.cluster.services import PASSWORD, running_services
from tests.runner.samples import (
    PUPPET,
    TASK_MODULE,
    episodes_of,
    sample_settings,
    say_tasks,
    wait_for,
)

# Batches of two: AB, CD, EF. The agent stalls in its first try at B, with A on disk.
LETTERS = "ABCDEF"
AGENT_SETTINGS = {"B": "stall_once", "E": "raise"}
WRONG_ANSWERS = "D"
COMPARED = ["task", "instance", "status", "score", "stop_reason", "n_steps", "device_kind"]


def scores_of(evaluation):
    return pd.read_parquet(evaluation.table_path("scores"))


@pytest.mark.timeout(600)
def test_workers_score_like_a_local_run_though_one_is_killed(tmp_path, monkeypatch):
    home = Home.locate(tmp_path / "shared")
    spread = home.evaluation("spread")
    with running_services() as services, running_aw(tmp_path) as aw:
        variables = services | {"AW_HOME": str(home.root), "SAMPLE_WRONG": WRONG_ANSWERS}
        workers = {
            name: aw("worker", "--name", name, "--lease_s", 5, **variables)
            for name in ("left", "right")
        }
        run = aw(
            *("run", "--name", spread.name, "--agent_name", PUPPET),
            *("--task_module", TASK_MODULE, "--tasks", say_tasks(LETTERS)),
            *(f"--agent_settings={key}={value}" for key, value in AGENT_SETTINGS.items()),
            AW_EXECUTOR="celery",
            **variables,
        )

        def has_stalled():
            for process in (run, *workers.values()):
                assert process.process.poll() is None, process.out + process.err
            return (tmp_path / "stalled").exists()

        wait_for(has_stalled, timeout_s=300)
        first = wait_for(lambda: episodes_of(spread)["A"])
        doomed = first.serial.partition("/")[0]
        (survivor,) = workers.keys() - {doomed}
        workers[doomed].process.kill()

        assert "6/6" in run.expect(0).err  # The dead worker's episode is counted too.
        wait_for(lambda: not workers[doomed].survivors())
        # The run is over, so the other lets go of its phone, and then stops when asked.
        wait_for(lambda: len(workers[survivor].survivors()) == 1)
        workers[survivor].process.terminate()
        workers[survivor].expect(0)

    episodes = episodes_of(spread)
    assert episodes["A"] == first
    assert [episode.attempts for episode in episodes.values()] == [1] * len(LETTERS)
    # One serial for five episodes of three batches: the phone stayed up between them.
    by_device = collections.Counter(episode.serial for episode in episodes.values())
    assert {serial.partition("/")[0]: n for serial, n in by_device.items()} == {
        doomed: 1,
        survivor: 5,
    }
    assert all(spread.video_path(episode.key).exists() for episode in episodes.values())
    assert spread.report_path.exists()
    files = [path for path in home.root.rglob("*") if path.is_file()]
    assert not [path for path in files if PASSWORD.encode() in path.read_bytes()]
    assert PASSWORD not in "".join(p.out + p.err for p in (run, *workers.values()))

    monkeypatch.setenv("SAMPLE_FOLDER", str(tmp_path))
    monkeypatch.setenv("SAMPLE_WRONG", WRONG_ANSWERS)
    settings = sample_settings(home.root, LETTERS, agent_name=PUPPET, agent_settings=AGENT_SETTINGS)
    with Session.open(settings) as local:
        local.play()
    scores = scores_of(spread)
    assert list(scores["status"]) == ["passed"] * 3 + ["failed", "agent_error", "passed"]
    pd.testing.assert_frame_equal(scores[COMPARED], scores_of(local.evaluation)[COMPARED])
    assert pd.read_parquet(home.table_dir("evaluations"))["spec_hash"].nunique() == 1
