"""A result says which of the user's code produced it."""

import importlib
import subprocess
import sys

import pytest

from aw_pipeline.results import store
from aw_pipeline.runner.config.settings import Settings
from aw_pipeline.runner.config.source_files import imported_files
from aw_pipeline.runner.errors import UsageError
from aw_pipeline.runner.evaluation.session import Session
from aw_pipeline.runner.evaluation.spec import resolve
from tests.runner.samples import sample_settings, statuses_of

AGENT = """
import json, os, pathlib
import numpy
from aw_pipeline.agents import Agent
from aw_pipeline.env import JSONAction

class Mine(Agent):
    def act(self, observation):
        from my_kit.planner import PLAN
        if observation.goal.startswith("B"):
            with open(__file__, "a") as file:
                file.write("# edited\\n")
            os._exit(1)
        return JSONAction("status", goal_status="complete")
"""
TASKS = """
from aw_pipeline.tasks.task_eval import TaskEval

class Easy(TaskEval):
    template = "Do nothing."

    def is_successful(self, env):
        return 1.0
"""


@pytest.fixture
def code(tmp_path, monkeypatch):
    monkeypatch.setattr(sys, "path", list(sys.path))
    files = {
        "agent.py": AGENT,
        "my_tasks.py": TASKS,
        "unused.py": "",
        "my_kit/planner.py": "from . import prompts\nPLAN = 1\n",
        "my_kit/prompts.py": "TEXT = 'a'\n",
    }
    (tmp_path / "code/my_kit").mkdir(parents=True)
    for name, text in files.items():
        (tmp_path / "code" / name).write_text(text)
    return tmp_path / "code"


def settings_of(code):
    mine = {"agent_name": f"{code}/agent.py:Mine", "task_module": f"{code}/my_tasks.py"}
    return Settings.parse(mine | {"tasks": "Easy", "device": "sim"})


def test_only_the_users_files_that_are_imported_count(code):
    names = imported_files([str(code / "agent.py")]).values()
    assert sorted(names) == ["agent.py", "my_kit/planner.py", "my_kit/prompts.py"]


@pytest.mark.parametrize("edited", ["agent.py", "my_kit/prompts.py", "my_tasks.py"])
def test_an_edit_changes_the_hash_and_a_resume_names_the_file(code, edited):
    before = resolve(settings_of(code)).manifest()
    (code / "unused.py").write_text("x = 1")
    (code / edited).write_bytes((code / edited).read_bytes().replace(b"\n", b"\r\n"))
    assert resolve(settings_of(code)).manifest().spec_hash == before.spec_hash

    (code / edited).write_text((code / edited).read_text() + "x = 1\n")
    assert resolve(settings_of(code)).manifest().spec_hash != before.spec_hash
    with pytest.raises(UsageError, match=f"your code has changed, in {edited}"):
        resolve(settings_of(code), before.spec["identity"])


def test_an_evaluation_that_hashed_no_files_still_resumes(code):
    stored = resolve(settings_of(code)).manifest().spec["identity"]
    del stored["source_files"]
    assert resolve(settings_of(code), stored).source_files


def test_the_commit_is_recorded_and_whether_it_was_dirty(code):
    def git(*arguments):
        who = ["-c", "user.name=test", "-c", "user.email=test@example.com"]
        return subprocess.check_output(["git", *who, *arguments], cwd=code, text=True).strip()

    def recorded():
        versions = resolve(settings_of(code)).manifest().versions
        return versions.get("git_commit"), versions.get("git_dirty")

    assert recorded() == (None, None)
    git("init", "-q"), git("add", "."), git("commit", "-qm", "first")
    assert recorded() == (git("rev-parse", "HEAD"), "false")
    (code / "unused.py").write_text("x = 1")
    assert recorded() == (git("rev-parse", "HEAD"), "true")


def test_a_worker_that_restarts_after_an_edit_refuses_to_play(code, tmp_path):
    settings = sample_settings(tmp_path / "home", "ABC", agent_name=f"{code}/agent.py:Mine")
    with Session.open(settings) as session:
        session.play()
    assert "agent.py was edited during the run" in session.halt.reason
    assert statuses_of(session.evaluation) == {"A": "failed", "B": "infra_error", "C": "pending"}
    assert len(store.completed_keys(session.evaluation)) == 1


def test_a_task_file_hashes_alike_though_its_package_has_imported_it(tmp_path):
    importlib.import_module("tests.runner.sample_tasks")
    hashed = resolve(sample_settings(tmp_path, "A")).identity["source_files"]
    assert "sample_tasks.py" in [entry.split()[0] for entry in hashed]
