"""These checks read the last screen, as the app keeps its state to itself."""

import abc
import random

from aw_pipeline.env.interface import AsyncEnv
from aw_pipeline.tasks.screen import Screen, Solution, Steps
from aw_pipeline.tasks.task_eval import Params, TaskEval
from aw_pipeline.tasks.verdict import Verdict, failed, passed_if


class _Clock(TaskEval):
    app_names = ("clock",)
    difficulty = "easy"

    def is_successful(self, env: AsyncEnv) -> float:
        super().is_successful(env)
        if "DeskClock" not in env.foreground_activity_name:
            return failed("the Clock app is not in front")
        return self.judge(Screen(env.get_ui_elements()))

    @abc.abstractmethod
    def judge(self, screen: Screen) -> Verdict: ...


def _has_button(screen: Screen, description: str) -> bool:
    return screen.has(lambda element: element.content_description == description)


def _work_stopwatch(screen: Screen, *buttons: str) -> Steps:
    yield screen.open_app("clock")
    for button in ("Stopwatch", *buttons):
        yield screen.tap(button)


class ClockStopWatchRunning(_Clock):
    needs_forwarder = True
    template = "Get the stopwatch going, and leave it on the screen."

    def judge(self, screen: Screen) -> Verdict:
        running = _has_button(screen, "Pause") and _has_button(screen, "Lap")
        return passed_if(running, "no running stopwatch is on the screen")

    def solution(self, screen: Screen) -> Steps:
        yield from _work_stopwatch(screen, "Start")

    def near_misses(self) -> dict[str, Solution]:
        return {"paused again": lambda screen: _work_stopwatch(screen, "Start", "Pause")}


class ClockStopWatchPausedVerify(_Clock):
    tags = ("verification",)
    template = "The stopwatch should not be running. See to it, and leave it on the screen."

    def judge(self, screen: Screen) -> Verdict:
        # On any tab, the bar below may name the stopwatch twice; its own tab has a title too.
        on_its_tab = len(screen.find_all("Stopwatch")) > 2 or screen.has(
            lambda element: (
                element.is_selected and "Stopwatch" in (element.text, element.content_description)
            )
        )
        halted = on_its_tab and _has_button(screen, "Start")
        return passed_if(halted, "no halted stopwatch is on the screen")

    def solution(self, screen: Screen) -> Steps:
        yield from _work_stopwatch(screen)

    def near_misses(self) -> dict[str, Solution]:
        return {
            "started": lambda screen: _work_stopwatch(screen, "Start"),
            "the timer's Start button": lambda screen: _work_stopwatch(screen, "Timer", "5"),
        }


class ClockTimerEntry(_Clock):
    tags = ("data_entry", "parameterized")
    template = (
        "Key {hours} h {minutes} min {seconds} s into the Clock app's timer,"
        " and stop there: it must not be started."
    )

    @classmethod
    def generate_random_params(cls) -> Params:
        minutes, seconds = divmod(random.randrange(1, 24 * 3600), 60)
        return {"hours": minutes // 60, "minutes": minutes % 60, "seconds": seconds}

    def judge(self, screen: Screen) -> Verdict:
        text = "{hours:02}h {minutes:02}m {seconds:02}s".format(**self.params)
        spoken = "{hours} hours, {minutes} minutes, {seconds} seconds".format(**self.params)
        return passed_if(screen.has(text) or screen.has(spoken), f"the timer's entry is not {text}")

    def solution(self, screen: Screen) -> Steps:
        yield screen.open_app("clock")
        yield screen.tap("Timer")
        for digit in "{hours}{minutes:02}{seconds:02}".format(**self.params).lstrip("0"):
            yield screen.tap(digit)

    def near_misses(self) -> dict[str, Solution]:
        return {"a second off": self.solution_with(seconds=self.params["seconds"] + 1)}
