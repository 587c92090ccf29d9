"""Plays one evaluation calmly, and again through faults and kills: `python -m benchmarks.soak`.

In the stormy one, phones drop off adb, stall and crash, the model's server fails, and `aw run`
is stopped at random and resumed. Exits with 1 unless each episode is recorded once, with the
verdict that it has in the calm one.
"""

import argparse
import collections
import contextlib
import json
import random
import re
import signal
import subprocess
import sys
import threading
from collections.abc import Iterator
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import psutil

from aw_pipeline.cli.errors import EXIT_USAGE
from aw_pipeline.results import sql
from aw_pipeline.results.home import Home
from benchmarks.runs import AW_RUN, FOLDER

_SERVER_FAULTS = ("429", "502", "cut off", "hang up", "finish_reason")
_SERVER_FAULT_SHARE = 0.05
_STOPS = ("SIGKILL", "SIGKILL", "SIGINT", "SIGTERM", "a worker's SIGKILL")
_MAX_RUNS = 500
_EXIT_TIMEOUT_S = 120
_VERDICTS = """
    SELECT count(*) AS rows, count(DISTINCT instance) AS episodes, count(stormy.score) AS scored,
           count(*) FILTER (stormy.status = calm.status AND stormy.n_steps = calm.n_steps) AS alike,
           count(stormy.video) AS videos, count(*) FILTER (stormy.status = 'passed') AS passed,
           count(*) FILTER (stormy.attempts > 1) AS repeated
    FROM scores AS stormy JOIN scores AS calm USING (task, instance)
    WHERE stormy.evaluation = 'stormy' AND calm.evaluation = 'calm'
"""


class _Model(BaseHTTPRequestHandler):
    """Answers from the prompt alone. It opens the wrong app for every third errand."""

    fault_share = 0.0
    faults: collections.Counter[str] = collections.Counter()
    draw = random.Random(0)

    def do_POST(self) -> None:
        prompt = self.rfile.read(int(self.headers["Content-Length"])).decode()
        fault = self.draw.choice(_SERVER_FAULTS) if self.draw.random() < self.fault_share else ""
        self.faults.update(filter(None, [fault]))
        if fault == "hang up":
            return
        choice = {"message": {"content": _reply(prompt)}}
        if fault == "finish_reason":
            choice = {"message": {"content": "Reason: I will"}, "finish_reason": "error"}
        body = json.dumps({"choices": [choice]}).encode()
        with contextlib.suppress(ConnectionError):  # Its caller may have been killed.
            self.send_response(int(fault) if fault.isdecimal() else 200)
            self.send_header("Content-Length", str(len(body)))
            self.end_headers()
            self.wfile.write(body[:20] if fault == "cut off" else body)

    def log_message(self, *arguments: object) -> None:
        pass


def _reply(prompt: str) -> str:
    if "On my way" in prompt or not (errand := re.search(r"Errand (\d+): bring up (\w+)", prompt)):
        return 'Reason: Done.\nAction: {"action_type": "status", "goal_status": "complete"}'
    app = errand[2] if int(errand[1]) % 3 else "settings"
    return f'Reason: On my way.\nAction: {{"action_type": "open_app", "app_name": "{app}"}}'


@contextlib.contextmanager
def _model_server() -> Iterator[str]:
    with ThreadingHTTPServer(("127.0.0.1", 0), _Model) as server:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        yield f"http://127.0.0.1:{server.server_port}/v1"
        server.shutdown()


def _stop(run: subprocess.Popen[bytes], how: str) -> None:
    if how.startswith("SIG"):
        run.send_signal(signal.Signals[how])
        run.wait(_EXIT_TIMEOUT_S)
        return
    with contextlib.suppress(psutil.Error, StopIteration):
        children = psutil.Process(run.pid).children(recursive=True)
        next(child for child in children if child.name() == "aw-worker").kill()


def _play_through_stops(command: list[str], longest_s: float) -> collections.Counter[str]:
    draw, stops = random.Random(0), collections.Counter[str]()
    for _ in range(_MAX_RUNS):
        with subprocess.Popen(command, stdin=subprocess.DEVNULL, stdout=subprocess.DEVNULL) as run:
            while run.returncode is None:
                try:
                    run.wait(draw.uniform(1, longest_s))
                except subprocess.TimeoutExpired:
                    stops[how := draw.choice(_STOPS)] += 1
                    _stop(run, how)
        if run.returncode == 0:
            return stops
        if run.returncode == EXIT_USAGE:
            raise SystemExit("`aw run` refused to play.")
    raise SystemExit(f"The evaluation was not complete after {_MAX_RUNS} runs.")


def main() -> int:
    parser = argparse.ArgumentParser(prog="python -m benchmarks.soak", description=__doc__)
    parser.add_argument("--episodes", type=int, default=10_000)
    parser.add_argument("--parallel", type=int, default=4)
    parser.add_argument("--longest_s", type=float, default=240, help="between two stops")
    parser.add_argument("--output_path", default="aw_results/soak", help="running again resumes")
    flags = parser.parse_args()
    with _model_server() as url:
        command = [*AW_RUN, f"--task_module={FOLDER / 'soak_task.py'}", "--tasks=Errand"]
        command += [f"--n_task_combinations={flags.episodes}", f"--parallel={flags.parallel}"]
        command += ["--device=sim", f"--output_path={flags.output_path}", "--agent_name=t3a"]
        command += ["--model=scripted", f"--base_url={url}", "--agent_settings=summarize=false"]
        command += ["--agent_settings=retry_wait_s=0.05", "--agent_settings=max_retries=1"]
        # These phones do not lag, so no second of stillness is needed.
        command += ["--waits=react_s=0,quiet_s=0,tree_timeout_s=2"]
        _Model.fault_share = _SERVER_FAULT_SHARE
        stormy = [*command, "--name=stormy", "--sim_faults=adb_drop,a11y_stall,crash"]
        stops = _play_through_stops(stormy, flags.longest_s)
        _Model.fault_share = 0
        subprocess.run([*command, "--name=calm"], stdout=subprocess.DEVNULL, check=True)
    (counts,) = sql.query(Home.locate(flags.output_path), _VERDICTS).to_pylist()
    print(f"Stops: {dict(stops)}\nThe server's faults: {dict(_Model.faults)}\nEpisodes: {counts}")
    whole = ("rows", "episodes", "scored", "alike")
    return int(any(counts[name] != flags.episodes for name in whole))


if __name__ == "__main__":
    sys.exit(main())
