"""Flags, and the errors that come before any work."""

import json
import subprocess
import sys

import pytest

from aw_pipeline.cli.app import invoke
from aw_pipeline.runner.config.settings import Settings
from tests.runner.samples import API_KEY, TASK_MODULE


@pytest.fixture(autouse=True)
def _in_an_empty_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("AW_DEVICE", "sim")
    for variable in ("AW_HOME", "OPENAI_API_KEY", "OPENAI_BASE_URL"):
        monkeypatch.delenv(variable, raising=False)


LOCAL_MODEL = "--agent_name=t3a --model=homemade --base_url=http://127.0.0.1:9/v1"


@pytest.mark.parametrize(
    ("arguments", "said"),
    [
        ("run --tasks=ContactAddContact", "Did you mean ContactsAddContact"),
        ("run --tasks=,", "list of tasks is empty"),
        ("run --agent_name=t3a_gtp4", "Did you mean 't3a_gpt4'"),
        ("run --suite_family=androidworld", "Did you mean android_world"),
        ("run --name=a|b", "such as 'a-b'"),
        ("run --agent_name=t3a_gpt4", "OPENAI_API_KEY"),
        (f"run {LOCAL_MODEL} --max_cost=1", "price"),
        (f"run {LOCAL_MODEL} --agent_settings=api_key={API_KEY}", "environment variable"),
        ("run --agent_settings=history_length", "KEY=VALUE"),
        ("run --agent_name=human_agent --parallel=2", "one device"),
        ("run --n_task_combinations=two", "n_task_combinations"),
        ("run --max_cost=-1", "max_cost"),
        ("run --agent_nam=noop", "--agent_name"),
        ("run --config=absent.yaml", "Cannot read absent.yaml"),
        ("run --config=~no-such-user/run.yaml", "Cannot read ~no-such-user"),
        ("run --task_module=~no-such-user/mine.py", "mine.py"),
        ("run --perform_emulator_setup --apk_source=~no-such-user", "neither a folder"),
        ("tasks --task_module=~no-such-user/mine.py", "mine.py"),
        ("run --checkpoint_dir=evaluations/absent", "No evaluations in"),
        ("run --tasks=SystemWifiTurnOn --output_path=/dev/null/x", "Choose another --output_path"),
        ("tasks --suite_family=andriod", "Did you mean android"),
        ("sql SELECT", "No evaluations in"),
        ("ui --nightly=absent.yaml", "Cannot read absent.yaml"),
        ("rnu", "No such command"),
    ],
)
def test_a_mistake_is_a_short_error_that_leaves_nothing_behind(arguments, said, capsys, tmp_path):
    assert invoke(arguments.split()) == 2
    printed = capsys.readouterr()
    assert said in printed.err and API_KEY not in printed.err
    assert len(printed.err.splitlines()) <= 2 and printed.out == ""
    assert not list(tmp_path.iterdir())


@pytest.fixture
def parsed(monkeypatch):
    """The settings with which `aw run` would have begun."""

    def parse(*arguments):
        got = []
        monkeypatch.setattr("aw_pipeline.cli.evaluation.run_evaluation", lambda s, _: got.append(s))
        assert invoke(["run", *arguments]) == 0
        return got[0].given()

    return parse


@pytest.mark.parametrize(
    ("arguments", "settings"),
    [
        (["--task_random_seed=-1"], {"task_random_seed": -1}),
        (["--task-random-seed", "7"], {"task_random_seed": 7}),
        (["--fixed_task_seed"], {"fixed_task_seed": True}),
        (["--fixed-task-seed=True"], {"fixed_task_seed": True}),
        (["--fixed_task_seed=false"], {"fixed_task_seed": False}),
        (["--nofixed_task_seed"], {"fixed_task_seed": False}),
        (["--model", "--max-cost"], {"model": "--max-cost"}),
        (["--tasks", "a, B,", "--tasks=c"], {"tasks": ["a", "B", "c"]}),
        (
            ["--agent_settings", "a=1", "--agent_settings=b=x=y"],
            {"agent_settings": {"a": 1, "b": "x=y"}},
        ),
        ([], {}),
    ],
)
def test_spellings(parsed, arguments, settings):
    assert parsed(*arguments) == settings


def test_flags_win_over_the_config_file(parsed, tmp_path):
    (tmp_path / "run.yaml").write_text("model: a\nmax_cost: 3\nkeep_frames: true\n")
    given = parsed("--config=run.yaml", "--model=b", "--nokeep_frames")
    assert given == {"model": "b", "max_cost": 3, "keep_frames": False}


def test_every_setting_is_in_the_manual(pytestconfig):
    manual = (pytestconfig.rootpath / "docs/running.md").read_text()
    assert [name for name in Settings.model_fields if f"`--{name}" not in manual] == []


def test_tasks_lists_a_users_own(capsys):
    assert invoke(["tasks", "--task-module", TASK_MODULE, "--tasks=saya", "--format=JSON"]) == 0
    assert json.loads(capsys.readouterr().out) == [
        {"task": "SayA", "apps": [], "max_steps": 4, "difficulty": None, "tags": []}
    ]


@pytest.mark.parametrize("command", ["--help", "tasks"])
def test_quick_commands_import_nothing_heavy(command, pytestconfig):
    code = (
        f"import sys; from aw_pipeline.cli.app import invoke; assert invoke([{command!r}]) == 0; "
        "heavy = {'dagster', 'pandas', 'pyarrow', 'grpc', 'openai', 'scipy'} & set(sys.modules); "
        "assert not heavy, heavy"
    )
    subprocess.run([sys.executable, "-c", code], cwd=pytestconfig.rootpath, check=True)
