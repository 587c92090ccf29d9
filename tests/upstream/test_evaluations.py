"""Whole evaluations through the bridge: real workers, phones, tables and videos."""

import json
import re
import types
from pathlib import Path

import pandas as pd
import pytest

from aw_pipeline.cli.app import invoke
from aw_pipeline.results import store
from aw_pipeline.runner.config.settings import Settings
from aw_pipeline.runner.evaluation.session import Session
from tests.cli.aw_process import running_aw
from tests.serving.clients import Http
from tests.upstream.stand_ins import agent_name

TASKS = "Say,NamedByTheClock,SleepsForAnHour,BrokenCheck,Raise,Hang,DieOnce,TapNothing,Dawdle"


@pytest.fixture(scope="module")
def run(python, tmp_path_factory):
    """An agent of AndroidWorld's kind, on two phones."""
    home, notes = tmp_path_factory.mktemp("home"), tmp_path_factory.mktemp("notes")
    flags = {
        "upstream_python": python,
        "output_path": home,
        "device": "sim",
        "parallel": 2,
        "tasks": TASKS,
        "agent_name": agent_name("Cued"),
        "agent_settings": f"folder={notes}",
        "agent_timeout_s": 3,
        "max_attempts": 2,
    }
    code = invoke(["run", "--upstream_short_sleeps", *(f"--{k}={v}" for k, v in flags.items())])
    tables = {
        name: pd.read_parquet(home / "tables" / name)
        for name in ("evaluations", "scores", "steps", "task_params")
    }
    by_task = {name: table.set_index("task") for name, table in list(tables.items())[1:]}
    return types.SimpleNamespace(code=code, home=home, notes=notes, **tables | by_task)


def test_each_ending_is_accounted_for(run):
    endings = {task: (row.status, row.stop_reason) for task, row in run.scores.iterrows()}
    assert endings == {
        "Say": ("passed", "agent_done"),
        "NamedByTheClock": ("passed", "agent_done"),
        "SleepsForAnHour": ("passed", "agent_done"),
        "DieOnce": ("passed", "agent_done"),
        "TapNothing": ("failed", "agent_done"),
        "Dawdle": ("failed", "max_steps"),
        "Raise": ("agent_error", "agent_raised"),
        "Hang": ("agent_error", "agent_timeout"),
        "BrokenCheck": ("infra_error", "task_error"),
    }
    assert run.code == 1
    assert (run.scores.check_score["Dawdle"], run.scores.n_steps["Dawdle"]) == (1, 3)
    assert re.search(
        r"KeyError: 'oops' \(.*sample_agents.py, line \d+\)", run.scores.reason["Raise"]
    )
    assert "No such file" in run.scores.reason["BrokenCheck"]


def test_an_episode_whose_process_dies_is_repeated(run):
    (error,) = run.scores.earlier_errors["DieOnce"]
    assert "exited with 7" in error


def test_rows_name_the_source_and_its_version(run):
    for table in (run.evaluations, run.scores):
        assert set(table.suite_source) == {"upstream"}
        assert table.suite_version.str.fullmatch(r"unknown\+[0-9a-f]{8}").all()


def test_the_steps_and_videos_show_what_the_agent_did_by_itself(run):
    params, step = json.loads(run.task_params.params["Say"]), run.steps.loc["Say"]
    assert params["coins"] == [{"cents": 250}]
    assert json.loads(step.action) == {"action_type": "answer", "text": params["word"]}
    assert step.reasoning.startswith("pause None")
    assert "Launcher" in step.activity
    assert "Gmail" in step.ui_elements
    assert "out of range" in run.steps.error["TapNothing"]
    assert (run.home / run.scores.video["Say"]).stat().st_size > 1000


def test_a_param_that_comes_from_the_clock_is_played_as_planned(run):
    planned = json.loads(run.task_params.params["NamedByTheClock"])["word"]
    assert json.loads(run.steps.action["NamedByTheClock"])["text"] == planned


def test_each_process_has_a_temporary_folder_of_its_own_and_leaves_none(run):
    folders = [path.read_text() for path in run.notes.glob("temp-*")]
    assert len(set(folders)) == len(folders) >= 2
    assert not any(Path(folder).exists() for folder in folders)


def play(python, tmp_path, **settings):
    settings |= {"upstream_python": python, "output_path": str(tmp_path), "device": "sim"}
    with Session.open(Settings.parse(settings)) as session:
        session.play()
    return {planned.task: episode for planned, episode in store.read_outcomes(session.evaluation)}


def test_reference_plays_a_namesake_on_the_params_that_set_up_left(python, tmp_path):
    episodes = play(python, tmp_path, tasks="openapptaskeval,Say")
    assert episodes["OpenAppTaskEval"].status == "passed"
    assert episodes["Say"].status == "skipped"
    assert "no reference solution" in episodes["Say"].reason


def test_a_miniwob_page_ends_its_own_episode(python, tmp_path):
    agent = {"agent_name": agent_name("Cued"), "agent_settings": {"folder": str(tmp_path)}}
    episode = play(python, tmp_path, suite_family="miniwob", **agent)["one-look"]
    assert (episode.status, episode.stop_reason, episode.n_steps) == ("passed", "task_ended", 1)


def test_an_agent_that_calls_actuation_itself_has_its_action_recorded(python, tmp_path):
    given = {"upstream_python": python, "output_path": str(tmp_path), "device": "sim"}
    given |= {"tasks": "Say", "agent_name": agent_name("RoundTheEnvironment")}
    with Session.open(Settings.parse(given)) as session:
        session.play()
    [step] = store.read_steps(session.evaluation, ("Say", 0))
    assert step.action == {"action_type": "click", "x": 5, "y": 900}


def test_its_tasks_are_served_over_http(python, tmp_path):
    with running_aw(tmp_path) as aw:
        http = Http(aw("serve", "--port=0", f"--upstream_python={python}", "--tasks=Say"))
        task = {"task_type": "Say", "task_idx": 1}
        http("POST", "/task/initialize", **task)
        word = http("GET", "/task/goal", **task)["goal"].split()[1]
        assert http("GET", "/task/score", **task) == {"score": 0}
        http("POST", "/execute_action", {"action_type": "answer", "text": word})
        assert http("GET", "/task/score", **task) == {"score": 1}
