"""Dagster's folder: any path, a signal as it is made, a damaged database, a killed run."""

import resource
import signal
import subprocess
import sys
import time

import dagster as dg
import pytest
import time_machine
import yaml

from aw_pipeline.pipeline import killed_runs
from aw_pipeline.pipeline.dagster_home import INSTANCE_SETTINGS, HistoryError
from aw_pipeline.pipeline.launch import open_instance
from aw_pipeline.results.home import Home
from tests.cli.aw_process import running_aw
from tests.runner.samples import TASK_MODULE, statuses_of

SAY_A = ("run", "--name=a", f"--task_module={TASK_MODULE}", "--tasks=SayA")


@dg.job
def nothing():
    pass


def test_the_checkout_and_the_package_give_dagster_the_same_settings(pytestconfig):
    assert yaml.safe_load((pytestconfig.rootpath / "dagster.yaml").read_text()) == INSTANCE_SETTINGS


@pytest.mark.parametrize("name", ["run[1]", "My%20Results", "what?", "a#b é $HOME *"])
def test_any_ordinary_path_keeps_its_settings_and_its_history(tmp_path, monkeypatch, name):
    monkeypatch.setenv("XDG_CACHE_HOME", str(tmp_path / "cache"))
    home = Home(tmp_path / name)
    with open_instance(home) as instance:
        assert not instance.telemetry_enabled
        run = instance.create_run_for_job(nothing)
    with open_instance(home) as instance:
        assert instance.get_run_by_id(run.run_id)
    assert (home.dagster_dir / "history" / "runs.db").exists()
    assert {path.name for path in tmp_path.iterdir()} == {name, "cache"}


def test_a_kill_while_the_databases_are_made_breaks_no_later_run(tmp_path):
    home = Home(tmp_path / "aw_results")
    with running_aw(tmp_path) as aw:
        first = aw(module="aw_pipeline.pipeline.dagster_home")
        while not list(home.dagster_dir.rglob("index.db")):
            assert first.process.poll() is None
            time.sleep(0.001)
        first.process.send_signal(signal.SIGKILL)
        first.process.wait()
    with open_instance(home) as instance:
        instance.add_dynamic_partitions("evaluation", ["a"])
        assert instance.get_dynamic_partitions("evaluation") == ["a"]


def test_a_damaged_history_is_one_line_and_its_remedy_loses_no_result(tmp_path):
    home = Home(tmp_path / "aw_results")
    with running_aw(tmp_path) as aw:
        aw(*SAY_A).expect(0)
        for database in (home.dagster_dir / "history").glob("runs.db*"):
            database.write_bytes(database.read_bytes()[:5000])
        (line,) = aw(*SAY_A).expect(1).err.strip().splitlines()
        assert "Dagster's history" in line and "Move that folder away" in line
    with pytest.raises(HistoryError), open_instance(home):
        pass
    home.dagster_dir.rename(tmp_path / "old")
    with open_instance(home):
        assert statuses_of(home.evaluation("a")) == {"A": "passed"}


def test_a_history_that_cannot_grow_is_one_line(tmp_path):
    def limit_files():
        resource.setrlimit(resource.RLIMIT_FSIZE, (20_000, 20_000))

    command = [sys.executable, "-m", "aw_pipeline", "ui", f"--output_path={tmp_path}"]
    ui = subprocess.run(
        command, capture_output=True, text=True, preexec_fn=limit_files, timeout=200
    )
    (line,) = ui.stderr.strip().splitlines()
    assert ui.returncode and "its disk has room" in line


def test_only_runs_whose_process_is_gone_are_ended(tmp_path, monkeypatch):
    started, canceling = dg.DagsterRunStatus.STARTED, dg.DagsterRunStatus.CANCELING
    with open_instance(Home(tmp_path)) as instance:
        ours = killed_runs.process_tags()
        runs = {
            "alive": instance.create_run_for_job(nothing, status=started, tags=ours),
            "left by 0.1": instance.create_run_for_job(nothing, status=started, tags=ours),
            "terminated": instance.create_run_for_job(nothing, status=canceling, tags=ours),
            "another project's": instance.create_run_for_job(nothing, status=started),
        }

        def statuses():
            killed_runs.fail_killed_runs(instance)
            return [instance.get_run_by_id(run.run_id).status.name for run in runs.values()]

        with killed_runs.showing_alive(instance, runs["alive"].run_id):
            assert statuses() == ["STARTED", "STARTED", "CANCELING", "STARTED"]
            with time_machine.travel(time.time() + 45):
                monkeypatch.setattr(killed_runs, "_IMPORTED_AT", time.time())  # a restart
                assert statuses() == ["STARTED", "FAILURE", "CANCELED", "STARTED"]
