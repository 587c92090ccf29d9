"""Settings and readers that the runner's, the pipeline's and the command's tests share."""

import re
import time
from pathlib import Path

from aw_pipeline.results import store
from aw_pipeline.runner.config.settings import Settings
from tests.agents.scripted_server import action_reply

TASK_MODULE = str(Path(__file__).with_name("sample_tasks.py"))
PUPPET = f"{Path(__file__).with_name('sample_agent.py')}:Puppet"
API_KEY = "sk-test-0123456789abcdefghij"
# At these prices a scripted call, of 1000 tokens in and 100 out, costs one cent.
ONE_CENT_A_CALL = {"input_price": 10, "output_price": 0, "summarize": False}


def say_tasks(letters):
    return ",".join(f"Say{letter}" for letter in letters)


def sample_settings(home, letters="A", **more):
    fields = {"output_path": str(home), "name": "trial", "device": "sim"}
    return Settings.parse(fields | {"task_module": TASK_MODULE, "tasks": say_tasks(letters)} | more)


def episodes_of(evaluation):
    """By the task's letter; None where nothing was played."""
    return {planned.task[-1]: episode for planned, episode in store.read_outcomes(evaluation)}


def statuses_of(evaluation):
    return {key: e.status if e else "pending" for key, e in episodes_of(evaluation).items()}


def solve_say_task(request):
    """A scripted model's policy."""
    if request.history:
        return action_reply(action_type="status", goal_status="complete")
    return action_reply(action_type="answer", text=re.search(r"\d+", request.goal)[0])


def wait_for(condition, timeout_s=120):
    deadline = time.monotonic() + timeout_s
    while not (value := condition()):
        assert time.monotonic() < deadline, "gave up waiting"
        time.sleep(0.1)
    return value
