import dataclasses
import random
import time


@dataclasses.dataclass
class Coin:
    cents: int

    @property
    def dollars(self):
        return self.cents / 100


class Say:
    """Passes if the agent answers the word."""

    app_names = ("settings",)
    complexity = 0.3
    template = "Say {word}"
    start_on_home_screen = True

    def __init__(self, params):
        self.params = params
        self.name = type(self).__name__

    @classmethod
    def draw(cls):
        return {"word": f"word{random.randrange(1000)}", "coins": [Coin(250)]}

    @property
    def goal(self):
        return f"{self.name} {self.params['word']}"

    def initialize_task(self, env):
        time.sleep(0.2)

    def is_successful(self, env):
        return env.interaction_cache == self.params["word"]

    def tear_down(self, env):
        env.shell("input keyevent KEYCODE_HOME")


class NamedByTheClock(Say):
    @classmethod
    def draw(cls):
        return {"word": f"word{time.time_ns()}"}


class SleepsForAnHour(Say):
    def initialize_task(self, env):
        time.sleep(3600)


class BrokenCheck(Say):
    def is_successful(self, env):
        return env.shell("cat /sdcard/no-such-file")


class OpenAppTaskEval(Say):
    """Has a namesake, and so a reference solution. Its params are final only after set-up."""

    @classmethod
    def draw(cls):
        return {"word": "an app", "app_name": "undecided"}

    def initialize_task(self, env):
        self.params["app_name"] = "clock"

    def is_successful(self, env):
        return "deskclock" in env.shell("am stack list | grep visible=true")


class MiniWobOneLook(Say):
    start_on_home_screen = False


# The same task, under names that tell the sample agent how to misbehave.
_CUES = ("Raise", "Hang", "DieOnce", "TapNothing", "Dawdle")
TASKS = [Say, NamedByTheClock, SleepsForAnHour, BrokenCheck, OpenAppTaskEval]
TASKS += [type(cue, (Say,), {}) for cue in _CUES]
