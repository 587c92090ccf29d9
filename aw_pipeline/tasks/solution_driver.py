"""Turns a scripted solution into what an agent is: an observation in, an action out."""

import functools
from collections.abc import Sequence

from aw_pipeline.env.json_action import JSONAction
from aw_pipeline.env.ui_element import UIElement
from aw_pipeline.tasks.screen import Screen, Screenshot, Solution, Steps

_CALENDAR_DIALOG_TITLE = "com.simplemobiletools.calendar.pro:id/dialog_title_textview"


class SolutionDriver:
    """Plays one solution once: `SolutionDriver(task.solution).act(ui_elements)` for each step."""

    def __init__(self, solution: Solution) -> None:
        self._solution = solution
        self._screen = Screen()
        self._steps: Steps | None = None

    def act(
        self, ui_elements: Sequence[UIElement], screenshot: Screenshot | None = None
    ) -> JSONAction:
        """The next action. After the solution's last one, it declares the task complete.

        `screenshot` is called only if the solution looks at the pixels.
        """
        self._screen.ui_elements = list(ui_elements)
        self._screen.screenshot = functools.cache(screenshot) if screenshot else None
        if self._steps is None:
            self._steps = self._play()
        return next(self._steps, JSONAction("status", goal_status="complete"))

    def _play(self) -> Steps:
        """Calendar holds its first event back behind a notice, so a last "Save" needs an "OK"."""
        screen = self._screen
        yield from self._solution(screen)
        if screen.has("Disclaimer") and screen.has(_CALENDAR_DIALOG_TITLE):
            yield screen.tap("OK")
