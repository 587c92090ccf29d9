"""What an episode needs of a task and of a device. Our own and AndroidWorld's both fit."""

from collections.abc import Sequence
from typing import Protocol

from aw_pipeline.env.controls.observer import State
from aw_pipeline.env.json_action import JSONAction
from aw_pipeline.env.ui_element import UIElement
from aw_pipeline.tasks.verdict import Verdict


class Controls(Protocol):
    """Looking at a device, and acting on it."""

    def get_state(self, wait_to_stabilize: bool) -> State: ...

    def execute_action(self, action: JSONAction, ui_elements: Sequence[UIElement]) -> None: ...


class Task(Protocol):
    """One task instance on one device."""

    seed: int
    max_steps: int
    guidelines: tuple[str, ...]

    def set_up(self) -> str:
        """Prepares the device and returns the goal. May raise CannotRunHere."""

    def has_ended(self) -> bool:
        """Whether the task itself ends the episode now."""

    def check(self) -> Verdict: ...

    def side_effects(self) -> Sequence[str]:
        """What has changed since set-up that the task did not ask for."""

    def tear_down(self) -> None: ...
