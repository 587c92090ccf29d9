"""The disk that a step takes when its prompt repeats a long history."""

import itertools
import json
import random
import string
import threading
from collections.abc import Iterator
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

from aw_pipeline.results import store
from benchmarks.figure import Figure
from benchmarks.runs import Bench, RunFailed

_STEPS = 120  # the largest budget in the suite
_THOUGHT_CHARS = 1000
_APPS = ("settings", "clock", "contacts", "markor", "files")
_ACTIONS = {
    "ui_tars": "open_app(app_name='{}')",
    "m3a": '{{"action_type": "open_app", "app_name": "{}"}}',
}


class _Model(BaseHTTPRequestHandler):
    """Thinks in random letters, which compress worse than prose, and opens another app."""

    apps = itertools.cycle(_APPS)
    draw = random.Random(0)

    def do_POST(self) -> None:
        agent = json.loads(self.rfile.read(int(self.headers["Content-Length"])))["model"]
        thought = "".join(self.draw.choices(string.ascii_lowercase + " ", k=_THOUGHT_CHARS))
        reply = f"Thought: {thought}\nAction: {_ACTIONS[agent].format(next(self.apps))}"
        self.send_response(200)
        self.end_headers()
        self.wfile.write(json.dumps({"choices": [{"message": {"content": reply}}]}).encode())

    def log_message(self, *arguments: object) -> None:
        pass


def long_episodes(bench: Bench) -> Iterator[Figure]:
    with ThreadingHTTPServer(("127.0.0.1", 0), _Model) as server:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        try:
            for agent in _ACTIONS:
                yield _disk_a_step(bench, agent, f"http://127.0.0.1:{server.server_port}/v1")
        finally:
            server.shutdown()


def _disk_a_step(bench: Bench, agent: str, url: str) -> Figure:
    task = ["ContactsAddContact"]
    run = bench.run(task, agent_name=agent, model=agent, base_url=url, step_budget=_STEPS)
    steps = store.read_steps(run.evaluation, run.episodes[0].key)
    if len(steps) < _STEPS or any(step.error for step in steps):
        raise RunFailed(f"{agent} did not take {_STEPS} valid steps.")
    files = (path for path in run.evaluation.home.root.rglob("*") if path.is_file())
    disk_kb = sum(path.stat().st_size for path in files) / 1000 / _STEPS
    prompt_kb = sum(len(step.prompt or "") for step in steps) / 1000 / _STEPS
    basis = f"one episode of {_STEPS} steps, whose prompts average {prompt_kb:.0f} kB a step"
    return Figure(f"Disk a step with the prompts of `{agent}`", disk_kb, " kB", basis, at_most=50)
