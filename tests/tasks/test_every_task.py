"""Holds every registered task to the same standard. Select one with `-k TaskName`."""

import hashlib
import json
import os
import subprocess
import sys

import pytest
import time_machine

from aw_pipeline.env import app_catalog
from aw_pipeline.runner import audit
from aw_pipeline.tasks import instances
from aw_pipeline.tasks.media import TextPicture
from aw_pipeline.tasks.questions import QuestionTask, check_answer, format_answer
from aw_pipeline.tasks.registry import Registry
from aw_pipeline.tasks.sqlite_validators import NOISE_ROW_OBJECTS, ROW_OBJECTS

SEEDS = range(200)
TASKS = Registry().select("android_world")
every_task = pytest.mark.parametrize("task_type", TASKS, ids=lambda task_type: task_type.name)


def digest(task):
    content = f"{task.goal}{instances.params_json(task.params)}".encode()
    if task.params["seed"] == SEEDS[0]:
        pictures = [value for value in task.params.values() if isinstance(value, TextPicture)]
        content += b"".join(picture.render() for picture in pictures)
    return hashlib.sha1(content).hexdigest()


@pytest.fixture(scope="module")
def digests_elsewhere():
    """Asks a process with another clock, time zone and hash seed, which draws in reverse."""
    environment = os.environ | {"TZ": "Pacific/Kiritimati", "PYTHONHASHSEED": "4242"}
    with subprocess.Popen(
        [sys.executable, "-P", __file__],
        env=environment,
        stdin=subprocess.PIPE,
        stdout=subprocess.PIPE,
        text=True,
    ) as process:

        def ask(task_type):
            print(task_type.name, file=process.stdin, flush=True)
            return json.loads(process.stdout.readline())

        yield ask


@every_task
def test_instances_are_complete_and_depend_on_their_seed_alone(task_type, digests_elsewhere):
    tasks = [instances.create_task(task_type, seed) for seed in SEEDS]

    assert task_type.difficulty in ("easy", "medium", "hard")
    assert all(app_catalog.find_app(name) for name in task_type.app_names)
    for task in tasks:
        assert task.goal.strip()
        if ROW_OBJECTS in task.params:
            noise = task.params.get(NOISE_ROW_OBJECTS, ())
            assert task.params[ROW_OBJECTS]
            assert not [row for row in task.params[ROW_OBJECTS] if row in noise]
        if isinstance(task, QuestionTask):
            # Fails for an empty answer, and for a list whose items hold commas.
            assert check_answer(format_answer(task.expected_answer), task.expected_answer), (
                task.goal
            )
    if issubclass(task_type, QuestionTask):
        answers = [format_answer(task.expected_answer) for task in tasks]
        most_allowed = 0.65 if isinstance(tasks[0].expected_answer, bool) else 0.5
        assert max(map(answers.count, set(answers))) < most_allowed * len(answers)
    assert [digest(task) for task in tasks] == digests_elsewhere(task_type)


@every_task
def test_the_reference_passes_and_wrong_solutions_fail(task_type, env):
    [instance] = instances.plan_instances([task_type.name])

    findings = list(audit.audit_task(task_type, instance.seed, env))

    assert [f"{one.control}: {one.reason}" for one in findings if one.result != audit.OK] == []


if __name__ == "__main__":
    time_machine.travel(2_000_000_000).start()
    registry = Registry()
    for name in sys.stdin:
        drawn = [instances.create_task(registry.get(name), seed) for seed in reversed(SEEDS)]
        print(json.dumps([digest(task) for task in reversed(drawn)]), flush=True)
