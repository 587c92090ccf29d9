"""`aw run` from the outside: through Dagster, workers and phones, down to the files."""

import gzip
import json
import os
import shlex
import signal
import subprocess
import sys

import dagster as dg
import duckdb
import pandas as pd
import pytest

from aw_pipeline.env.launch.adb_server import private_adb_server
from aw_pipeline.results.home import TABLE_NAMES, Home
from tests.agents.scripted_server import ScriptedServer, action_reply
from tests.runner.samples import (
    API_KEY,
    PUPPET,
    TASK_MODULE,
    episodes_of,
    say_tasks,
    statuses_of,
    wait_for,
)


def say(letters):
    return f"--task_module={TASK_MODULE}", f"--tasks={say_tasks(letters)}", "--device=sim"


def scores(tmp_path):
    return pd.read_parquet(tmp_path / "aw_results/tables/scores").set_index("task")


def run_the_stopwatch(request):
    if request.wants_summary:
        return "It worked."
    if "stopwatch" not in request.goal.lower() or len(request.history) == 3:
        return action_reply(action_type="status", goal_status="complete")
    if not request.history:
        return action_reply(action_type="open_app", app_name="Clock")
    label = "Stopwatch" if len(request.history) == 1 else "Start"
    return action_reply(action_type="click", index=request.index_of(label))


def test_androidworlds_own_command_line(aw, tmp_path):
    with ScriptedServer(run_the_stopwatch, api_key=API_KEY) as server:
        run = aw(
            "run",
            "--suite_family=android_world",
            "--agent_name=t3a_gpt4",
            "--perform_emulator_setup",
            "--tasks=ContactsAddContact,ClockStopWatchRunning",
            OPENAI_API_KEY=API_KEY,
            OPENAI_BASE_URL=server.base_url,
            AW_DEVICE="sim",
        ).expect(0)
    first_line = run.out.splitlines()[0]
    assert "t3a_gpt4 agent" in first_line and "on the simulator" in first_line
    assert "50.0% (95% CI" in run.out and "2/2" in run.err

    home = tmp_path / "aw_results"
    table = scores(tmp_path)
    assert dict(table.status) == {"ClockStopWatchRunning": "passed", "ContactsAddContact": "failed"}
    assert all((home / video).stat().st_size for video in table.video)
    assert (tmp_path / run.out.partition("Report  ")[2].splitlines()[0]).exists()
    for name in TABLE_NAMES:
        [(count,)] = duckdb.sql(f"SELECT count(*) FROM '{home}/tables/{name}/*.parquet'").fetchall()
        assert count == len(pd.read_parquet(home / "tables" / name)) > 0

    files = [path for path in home.rglob("*") if path.is_file()]
    assert any("dagster" in path.parts and path.suffix == ".db" for path in files)
    for path in files:
        content = gzip.decompress(path.read_bytes()) if path.suffix == ".gz" else path.read_bytes()
        assert API_KEY.encode() not in content, path


def test_sigkill_leaves_no_process_and_a_resume_plays_exactly_the_rest(aw, tmp_path):
    home = Home(tmp_path / "aw_results")
    evaluation = home.evaluation("killed")
    agent = f"--agent_name={PUPPET}", "--agent_settings", "C=stall_once"
    run = aw("run", "--name", "killed", *agent, *say("ABCD"))
    wait_for(lambda: (tmp_path / "stalled").exists() and "2/4" in run.err)
    assert len(run.survivors()) >= 5  # aw, its worker, the agent's child, the phone, adb
    run.process.kill()
    run.expect(-signal.SIGKILL)
    wait_for(lambda: not run.survivors())
    before = episodes_of(evaluation)

    for change in ("--agent_name=noop", "--task_random_seed=1"):
        refused = aw("run", "--checkpoint_dir", evaluation.path, change).expect(2)
        assert f"Cannot resume: {change[2:].partition('=')[0]} was" in refused.err

    resumed = aw("run", f"--checkpoint-dir={evaluation.path}", "--format=json").expect(0)
    after = episodes_of(evaluation)
    assert [after[letter] == before[letter] for letter in "ABCD"] == [True, True, False, False]
    assert [row["status"] for row in json.loads(resumed.out)] == ["passed"] * 4
    assert list(scores(tmp_path).attempts) == [1] * 4
    assert scores(tmp_path).video.notna().all()
    with dg.DagsterInstance.from_config(str(home.dagster_dir)) as instance:
        assert [run.status.value for run in instance.get_runs()] == ["SUCCESS", "FAILURE"]
        assert len(instance.get_materialized_partitions(dg.AssetKey("task_result"))) == 4


def test_ctrl_c_leaves_tables_with_pending_rows(aw, tmp_path):
    run = aw("run", f"--agent_name={PUPPET}", "--agent_settings=B=stall_once", *say("ABC"))
    wait_for(lambda: (tmp_path / "stalled").exists() and "1/3" in run.err)
    run.process.send_signal(signal.SIGINT)
    assert "To resume: aw run --checkpoint_dir aw_results/evaluations/" in run.expect(130).err
    assert list(scores(tmp_path).status) == ["passed", "pending", "pending"]
    wait_for(lambda: not run.survivors())


def test_missing_coverage_is_said_loudly_and_exits_1(aw, tmp_path):
    broken = "BCDEFGHI"
    (damaged := tmp_path / "aw_results/tables/evaluations/other.parquet").parent.mkdir(parents=True)
    damaged.write_text("another evaluation's damaged table, which must not stop this one")
    run = aw("run", *say("A" + broken), "--tasks=Unsolved", SAMPLE_BROKEN_SET_UP=broken).expect(1)
    assert "reference agent on the simulator" in run.out.splitlines()[0]
    assert "Only 1 of 10 episodes were scored (8 infra_error, 1 skipped)" in run.err
    assert "other.parquet is damaged" in run.err
    table = scores(tmp_path)
    assert (table.score.count(), table.attempts["SayB"]) == (1, 3)
    assert "no reference solution" in table.reason["Unsolved"]


def test_two_runs_take_turns_on_one_phone_and_a_person_can_play(aw, tmp_path):
    with private_adb_server() as server:
        adb = {"ANDROID_ADB_SERVER_PORT": str(server.port)}
        aw("phone", "--console_port=0", "--grpc_port=0", **adb)
        (serial,) = wait_for(server.device_states)
        shared = "run", *say("A")[:2], f"--console_port={serial.removeprefix('emulator-')}"
        person = aw(*shared, "--agent_name=human_agent", stdin=subprocess.PIPE, **adb)
        number = wait_for(lambda: person.out.partition("Goal: A: answer ")[2].split())[0]

        second = aw(*shared, **adb)
        wait_for(lambda: f"Waiting for {serial}" in second.err)
        actions = {"action_type": "answer", "text": number}, {"action_type": "status"}
        actions[1]["goal_status"] = "complete"
        person.process.communicate("".join(f"{json.dumps(action)}\n" for action in actions))
        person.expect(0)
        second.expect(0)
    first, then = scores(tmp_path).sort_values("started_at").itertuples()
    assert (first.agent, first.status, then.status) == ("human_agent", "passed", "passed")
    assert then.started_at > first.started_at + pd.Timedelta(seconds=first.duration_s)


def test_a_closed_terminal_scores_nothing_and_the_output_is_logged_without_secrets(tmp_path):
    command = [sys.executable, "-m", "aw_pipeline", "run", "--name=piped", *say("AB")]
    command += [f"--agent_name={PUPPET}", "--agent_settings=A=print", "--agent_settings=B=print"]
    script = f"{shlex.join(command)} 2>&1 | head -2"
    variables = {"OPENAI_API_KEY": API_KEY, "AW_HOME": str(tmp_path)}
    subprocess.run(script, shell=True, env=os.environ | variables, timeout=200, check=True)
    evaluation = Home(tmp_path).evaluation("piped")
    assert statuses_of(evaluation) == {"A": "passed", "B": "passed"}
    assert evaluation.log_path(("SayB", 0)).read_text().count("thinking with [redacted]") == 3000


@pytest.mark.parametrize("stop", [signal.SIGTERM, signal.SIGKILL])
def test_a_cost_that_was_reported_before_a_signal_is_in_the_tables(aw, tmp_path, stop):
    agent = f"--agent_name={PUPPET}", "--agent_settings=A=stall_once", "--agent_settings=cost=1"
    run = aw("run", "--name=paid", *agent, *say("A"))
    wait_for((tmp_path / "stalled").exists)
    run.process.send_signal(stop)
    wait_for(lambda: not run.survivors() or run.process.poll() is not None)
    if stop is signal.SIGTERM:
        assert list(scores(tmp_path).cost_usd) == [2]
    aw("run", "--name=paid").expect(0)
    assert list(scores(tmp_path).cost_usd) == [4]
