import os
import socket
import subprocess
import sys
from pathlib import Path

import pytest

from benchmarks.figure import Figure

ROOT = Path(__file__).parents[1]
CLIENT = """
import sys, time
from aw_pipeline.env import waits
from aw_pipeline.env.transport.adb import AdbServer

AdbServer("127.0.0.1", int(sys.argv[1])).make_connection().close()
waits.poll([True, False].pop, 60)
time.sleep(0.001)
"""


@pytest.mark.parametrize(
    ("target", "verdicts"),
    [({"at_least": 2}, ["MISSED", "met", "met"]), ({"at_most": 2}, ["met", "met", "MISSED"])],
)
def test_a_figure_is_judged_against_its_target(target, verdicts):
    assert [Figure("", value, "", "", **target).cells()[3] for value in (1.99, 2, 2.01)] == verdicts


def test_an_upstream_row_without_an_interpreter_is_refused():
    command = [sys.executable, "-m", "benchmarks", "--rows", "cli,Lag"]
    done = subprocess.run(command, cwd=ROOT, capture_output=True, text=True, timeout=240)
    assert (done.returncode, done.stdout) == (2, "")
    assert "lag needs --upstream_python" in done.stderr


def test_the_probe_logs_adb_calls_and_the_clients_sleeps_alone(tmp_path):
    log = tmp_path / "log"
    variables = {"PYTHONPATH": str(ROOT / "benchmarks/probe"), "AW_BENCH_LOG": str(log)}
    with socket.create_server(("127.0.0.1", 0)) as server:
        command = [sys.executable, "-c", CLIENT, str(server.getsockname()[1])]
        subprocess.run(command, cwd=ROOT, env=os.environ | variables, check=True, timeout=240)
    events = [line.split()[1:] for line in log.read_text().splitlines()]
    assert events == [["adb", "1"], ["sleep", "0.005"]]
