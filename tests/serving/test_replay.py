import shlex

from tests.serving.clients import example

TASKS = """
from aw_pipeline.tasks.task_eval import TaskEval

class Idle(TaskEval):
    app_names, complexity, template = ("settings",), 1, "Do nothing."

    def is_successful(self, env):
        return 1.0

class Mended(Idle):
    def is_successful(self, env):
        return 1.0  # the check

class Moved(Idle):
    start_on_home_screen = False

    def initialize_task(self, env):
        super().initialize_task(env)  # the set-up
"""


def test_the_manuals_example(aw):
    runs = [aw(*shlex.split(line)[1:]).expect(0) for line in example("Replay").splitlines()]
    assert "1 of 1 verdicts are the same as in stopwatch" in runs[-1].out


def test_a_mended_check_changes_its_own_verdict_and_another_screen_gets_none(aw, tmp_path):
    module = tmp_path / "my_tasks.py"
    module.write_text(TASKS)
    flags = ["--task_module=my_tasks.py"]
    aw("run", "--name=first", "--agent_name=noop", "--tasks=Idle,Mended,Moved", *flags).expect(0)
    assert "--task_module again" in aw("replay", "first").expect(2).err

    mended = module.read_text().replace("1.0  # the check", "0.0")
    module.write_text(mended.replace("  # the set-up", '; env.apps.launch("settings")'))
    said = aw("replay", "first", *flags).expect(1).out
    assert "Mended #0: was passed (1), is failed (0)" in said
    assert "Moved #0: the screen of step 1 diverges" in said
    assert "1 of 3 verdicts are the same" in said
