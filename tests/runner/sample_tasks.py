"""Quick tasks for testing the runner: SayA to SayJ each want one number as the answer."""

import os
import random
from pathlib import Path

from aw_pipeline.env.errors import DeviceError
from aw_pipeline.tasks.errors import CannotRunHere
from aw_pipeline.tasks.task_eval import TaskEval
from aw_pipeline.tasks.verdict import passed_if

LETTERS = "ABCDEFGHIJ"


class _Say(TaskEval):
    complexity = 0.4
    start_on_home_screen = False

    @classmethod
    def generate_random_params(cls):
        return {"number": random.randrange(1000)}

    def initialize_task(self, env):
        # Nothing on the phone is used, so the clearing of it is left to other tests.
        env.reset()
        self.initialized = True
        if self.name[-1] in os.environ.get("SAMPLE_BROKEN_SET_UP", ""):
            raise DeviceError("the snapshot could not be restored")
        if self.name[-1] in os.environ.get("SAMPLE_CANNOT_RUN", ""):
            raise CannotRunHere("no browser")

    def is_successful(self, env):
        super().is_successful(env)
        return passed_if(env.interaction_cache == str(self.params["number"]), "wrong answer")

    def tear_down(self, env):
        if folder := os.environ.get("SAMPLE_FOLDER"):
            (Path(folder) / f"torn-down-{self.name[-1]}").touch()

    def solution(self, screen):
        yield screen.answer(self.params["number"])


for _letter in LETTERS:
    _fields = {"template": f"{_letter}: answer {{number}}", "__module__": __name__}
    globals()[f"Say{_letter}"] = type(f"Say{_letter}", (_Say,), _fields)


class Unsolved(_Say):
    template = "Nobody has written how to do this."
    solution = TaskEval.solution
