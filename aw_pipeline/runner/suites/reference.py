"""The `reference` agent: each task's own scripted solution."""

from collections.abc import Callable

from aw_pipeline.agents.base import Agent, Observation
from aw_pipeline.env.json_action import JSONAction
from aw_pipeline.tasks.errors import CannotRunHere
from aw_pipeline.tasks.solution_driver import SolutionDriver
from aw_pipeline.tasks.task_eval import TaskEval

REFERENCE = "reference"


class ReferenceAgent(Agent):
    """Knows one task's params, and otherwise has only the screen and the actions of any agent."""

    def __init__(self, task_type: type[TaskEval], prepared_task: Callable[[], TaskEval]) -> None:
        """`prepared_task` is called after set-up, which may have completed the params."""
        if not task_type.has_solution():
            raise CannotRunHere(
                f"{task_type.name} has no reference solution. Define its `solution` method, "
                "or choose another --agent_name."
            )
        self._driver = SolutionDriver(lambda screen: prepared_task().solution(screen))

    def act(self, observation: Observation) -> JSONAction:
        return self._driver.act(observation.ui_elements, lambda: observation.pixels)
