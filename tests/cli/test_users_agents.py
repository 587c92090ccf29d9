"""What `aw run` makes of agents and models that do not behave as expected."""

import json
from pathlib import Path

import pandas as pd

from tests.agents.scripted_server import Failure, ScriptedServer
from tests.runner.samples import TASK_MODULE

SPAWNER = """
import ctypes, multiprocessing, os
from aw_pipeline.agents import Agent
from aw_pipeline.env import JSONAction

print("from Python")
os.system("echo from a child")
ctypes.CDLL(None).puts(b"from C")

def last_word(goal):
    return goal.split()[-1]

class Spawner(Agent):
    def act(self, observation):
        with multiprocessing.get_context("spawn").Pool(1) as pool:
            answer = pool.apply_async(last_word, [observation.goal]).get(60)
        return JSONAction("status", goal_status="complete", text=answer)
"""


def test_an_agents_file_may_print_as_it_is_imported_and_spawn_processes(aw, tmp_path):
    (tmp_path / "random.py").mkdir()  # A dot in the path, and a name that the library has.
    (tmp_path / "random.py/test.py").write_text(SPAWNER)
    (tmp_path / "noisy.py").write_text(f"{Path(TASK_MODULE).read_text()}\nprint('from a task')")
    flags = "--agent_name=random.py/test.py:Spawner", "--tasks=SayA", "--device=sim"
    run = aw("run", *flags, "--task_module=noisy.py", "--format=json").expect(0)
    assert [row["status"] for row in json.loads(run.out)] == ["passed"]
    assert all(f"from {who}" in run.err for who in ("Python", "a child", "C", "a task"))


def test_unreadable_replies_are_kept_whole_and_named_early_and_in_the_summary(aw, tmp_path):
    reply = "Thought: " + "hm " * 35_000 + "\nAction: click(start_box='(310,422)')"

    def picky(request):
        return Failure(400, param="temperature") if "temperature" in request.body else reply

    with ScriptedServer(picky) as server:
        model = "--agent_name=t3a", "--model=m", f"--base_url={server.base_url}"
        tasks = f"--task_module={TASK_MODULE}", "--tasks=SayA,SayB,SayC", "--step_budget=1"
        run = aw("run", *model, *tasks, "--device=sim").expect(0)

    for shown in (run.err.partition("3/3")[0], run.out.partition("0.0%")[2]):
        assert "No reply of the model could be read" in shown
        assert "(310,422)" in shown and "format of: ui_tars, ui_tars_15." in shown
    steps = pd.read_parquet(tmp_path / "aw_results/tables/steps")
    assert list(steps.model_reply) == [reply] * 3 and steps.error.notna().all()
    # The model rejected the default temperature, so none was sent.
    assert set(steps.extra) == {'{"temperature":null}'}
    evaluations = pd.read_parquet(tmp_path / "aw_results/tables/evaluations")
    assert list(evaluations.agent_settings) == ['{"temperature":null}']
