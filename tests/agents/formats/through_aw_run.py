"""Plays four tasks in every format through `aw run`, which takes too long for the test suite.

python -m tests.agents.formats.through_aw_run OUTPUT_PATH [--upstream_python PYTHON] [MODEL ...]
"""

import argparse
import json
import shlex
import subprocess
import sys
from pathlib import Path

from aw_pipeline.env import open_device
from tests.agents.formats.seeing_model import SeeingModel
from tests.agents.formats.writers import WRITERS
from tests.agents.scripted_server import ScriptedServer
from tests.upstream.stand_ins import write_program

_HERE = Path(__file__).resolve().parent


def suite_flags(output_path, upstream_python):
    if not upstream_python:
        return [f"--task_module={_HERE / 'drill_tasks.py'}"]
    site, python = shlex.quote(str(_HERE / "upstream_site")), shlex.quote(upstream_python)
    wrapper = write_program(output_path / "python", f'PYTHONPATH={site} exec {python} "$@"')
    return [f"--upstream_python={wrapper}", "--upstream_short_sleeps"]


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("output_path", type=Path)
    parser.add_argument("--upstream_python")
    parser.add_argument("models", nargs="*")
    given = parser.parse_intermixed_args()
    given.output_path.mkdir(parents=True)
    with open_device("sim") as env:
        model = SeeingModel(env)
    command = [sys.executable, "-m", "aw_pipeline", "run", "--device=sim", "--format=json"]
    command += ["--tasks=ClockStopWatchRunning,Typing,Scrolling,Question"]
    command += [f"--output_path={given.output_path}"]
    command += suite_flags(given.output_path, given.upstream_python)
    all_passed = True
    for name in given.models or WRITERS:
        with ScriptedServer(model) as server:
            agent = f"--agent_name={WRITERS[name].agent}", f"--base_url={server.base_url}"
            flags = *agent, f"--model={name}", f"--name={name.replace('.', '_')}"
            run = subprocess.run([*command, *flags], capture_output=True, text=True, timeout=900)
        statuses = {row["task"]: row["status"] for row in json.loads(run.stdout or "[]")}
        print(name, statuses or run.stderr, flush=True)
        all_passed &= list(statuses.values()) == ["passed"] * 4
    sys.exit(not all_passed)


if __name__ == "__main__":
    main()
