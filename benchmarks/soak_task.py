"""The soak's task: as short as an episode can be, so that ten thousand take an hour."""

import random

from aw_pipeline.env.controls.apps import package_of
from aw_pipeline.env.interface import AsyncEnv
from aw_pipeline.tasks.task_eval import Params, TaskEval


class Errand(TaskEval):
    template = "Errand {number}: bring up {app}."

    @classmethod
    def generate_random_params(cls) -> Params:
        return {"number": random.randrange(10**6), "app": random.choice(["clock", "contacts"])}

    def is_successful(self, env: AsyncEnv) -> float:
        super().is_successful(env)
        return float(env.foreground_package == package_of(self.params["app"]))
