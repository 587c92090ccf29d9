"""A typing, a scrolling and a question task, as mix-ins for ours or AndroidWorld's TaskEval."""

import random

ABOUT, ON_THE_ABOUT_PAGE, SEARCH = "About emulated device", "Device name", "Search settings"


class _Drill:
    app_names = ("settings",)
    complexity = 0.8
    schema = {}
    start_on_home_screen = False

    @classmethod
    def generate_random_params(cls):
        return {"number": random.randrange(100, 1000)}

    def initialize_task(self, env):
        super().initialize_task(env)
        self.launch("settings", env)

    def texts(self, env):
        return [element.text for element in env.get_state(wait_to_stabilize=True).ui_elements]


class Typing(_Drill):
    template = "Put «it's {number} o'clock» in the search field."

    def is_successful(self, env):
        return float(f"it's {self.params['number']} o'clock" in self.texts(env))


class Scrolling(_Drill):
    template = "Show the page about this device."

    def is_successful(self, env):
        return float(ON_THE_ABOUT_PAGE in self.texts(env))


class Question(_Drill):
    template = "Does the screen offer a search of the settings? Say Yea or Nay."

    def initialize_task(self, env):
        super().initialize_task(env)
        if self.params["number"] % 2:
            self.launch("clock", env)

    def is_successful(self, env):
        return float(env.interaction_cache == ("Nay" if self.params["number"] % 2 else "Yea"))


DRILLS = (Typing, Scrolling, Question)
