"""Adds the drills to AndroidWorld's registry, in an interpreter with this folder on its path."""

from android_world import registry
from android_world.env import adb_utils
from android_world.task_evals.task_eval import TaskEval
from drills import DRILLS


def _launch(self, app, env):
    adb_utils.close_app(app, env.controller)
    adb_utils.launch_app(app, env.controller)


for _drill in DRILLS:
    _task = type(_drill.__name__, (_drill, TaskEval), {"launch": _launch})
    registry.TaskRegistry.ANDROID_TASK_REGISTRY[_task.__name__] = _task
