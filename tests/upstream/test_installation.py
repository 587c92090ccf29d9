"""What is refused before any device starts."""

import shutil
import subprocess
import sys

import pytest

from aw_pipeline.cli.app import invoke
from aw_pipeline.runner.config.settings import Settings
from aw_pipeline.runner.errors import REFUSALS
from aw_pipeline.runner.evaluation.spec import resolve
from aw_pipeline.upstream.installation import find_interpreter, open_installation
from tests.upstream.stand_ins import STAND_IN, agent_name, write_interpreter, write_program


def spec_of(python, stored=None, **settings):
    return resolve(Settings.parse({"upstream_python": python, "device": "sim", **settings}), stored)


@pytest.mark.parametrize(
    ("script", "message"),
    [
        (None, "is not a program"),
        (f'exec {sys.executable} "$@"', "No module named 'android_world'"),
        ("echo 'libpython is missing' >&2; exit 1", "libpython is missing"),
        ("exit 3", "exited with 3"),
    ],
)
def test_a_broken_installation_is_a_short_error_before_any_work(script, message, tmp_path, capfd):
    python = write_program(tmp_path / "python", script) if script else tmp_path / "python"
    home = tmp_path / "home"
    assert invoke(["run", f"--upstream_python={python}", f"--output_path={home}"]) == 2
    error = capfd.readouterr().err
    assert message in error
    assert len(error.splitlines()) <= 2
    assert not home.exists()


@pytest.mark.parametrize(
    ("settings", "message"),
    [
        ({"upstream_python": "~no-such-user/env"}, "is not a program"),
        ({"tasks": "Dawdel"}, "Did you mean 'Dawdle'"),
        ({"suite_family": "miniwop"}, "Did you mean 'miniwob'"),
        ({"task_module": "mine.py"}, "AndroidWorld's own registry"),
        ({"agent_name": agent_name("Missing")}, "has no attribute 'Missing'"),
        ({"agent_name": agent_name("Unfinished")}, "must define step"),
        ({"agent_name": agent_name("Cued")}, "argument: 'folder'"),
        ({"agent_name": agent_name("Asking")}, "give --model"),
        ({"agent_name": agent_name("Asking"), "model": "m", "max_cost": 1}, "--max_cost cannot"),
        ({"agent_name": agent_name("Cued"), "agent_settings": {"api_key": "k"}}, "a secret"),
        ({"agent_name": agent_name("Cued"), "upstream_python": None}, "needs --upstream_python"),
        ({"upstream_short_sleeps": True, "upstream_python": None}, "needs --upstream_python"),
    ],
)
def test_settings_that_cannot_work_are_refused(python, settings, message):
    with pytest.raises(REFUSALS, match=message):
        spec_of(python, **settings)


def test_an_agent_of_ours_stays_on_our_side(python, tmp_path):
    source = (
        "from aw_pipeline.agents import Agent\nclass Mine(Agent):\n    def act(self, seen): ..."
    )
    (tmp_path / "mine.py").write_text(source)
    assert not spec_of(python, agent_name=f"{tmp_path}/mine.py:Mine").agent.runs_upstream


def test_an_environment_is_found_by_its_folder_and_its_link_is_kept(tmp_path):
    (tmp_path / "bin").mkdir()
    (tmp_path / "bin/python").symlink_to(sys.executable)
    assert find_interpreter(str(tmp_path)) == str(tmp_path / "bin/python")


def test_the_version_names_the_commit_and_an_edit_prevents_a_resume(tmp_path):
    checkout = shutil.copytree(STAND_IN, tmp_path / "checkout")
    git = ["git", "-C", checkout, "-c", "user.name=test", "-c", "user.email=test@example.com"]
    subprocess.run([*git, "init", "-q"], check=True)
    subprocess.run([*git, "commit", "-q", "--allow-empty", "-m", "Begin"], check=True)
    head = subprocess.check_output([*git, "rev-parse", "HEAD"], text=True)
    python = write_interpreter(tmp_path, checkout)
    before = spec_of(python).identity
    assert before["suite_version"].startswith(f"{head[:7]}+")

    with (checkout / "android_world/task_evals/samples.py").open("a") as file:
        file.write("Say.complexity = 9\n")
    with pytest.raises(REFUSALS, match="Cannot resume: suite_version was"):
        spec_of(python, before)


def test_a_seed_draws_the_same_instance_every_time(python):
    with open_installation(python) as installation:
        drawn = [installation.describe_instance("android_world", "Say", s) for s in (1, 2, 1)]
    assert drawn[0] == drawn[2] != drawn[1]
