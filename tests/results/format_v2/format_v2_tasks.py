"""The fixture's own task, so that a change to the suite cannot stop its resume."""

from aw_pipeline.tasks.task_eval import TaskEval


class WifiStaysOn(TaskEval):
    app_names = ("settings",)
    template = "Leave Wi-Fi on."
    solved_at_start = True

    def initialize_task(self, env):
        super().initialize_task(env)
        env.settings.set_wifi(True)

    def is_successful(self, env):
        return float(env.settings.wifi_on())
