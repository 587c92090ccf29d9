"""The drills as tasks of ours."""

from aw_pipeline.tasks.task_eval import TaskEval
from tests.agents.formats.upstream_site import drills


class _Ours(TaskEval):
    def launch(self, app, env):
        env.apps.force_stop(app)
        env.apps.launch(app)


class Typing(drills.Typing, _Ours):
    pass


class Scrolling(drills.Scrolling, _Ours):
    pass


class Question(drills.Question, _Ours):
    pass
