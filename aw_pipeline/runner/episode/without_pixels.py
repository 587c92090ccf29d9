"""A device for a caller that reads only the elements, which saves drawing each screen."""

import dataclasses
from collections.abc import Sequence

import numpy as np

from aw_pipeline.env.interface import AsyncEnv, State
from aw_pipeline.env.json_action import JSONAction
from aw_pipeline.env.ui_element import UIElement


@dataclasses.dataclass(frozen=True)
class WithoutPixels:
    """A `Controls` whose pictures are empty. Its episode can have no recorder."""

    env: AsyncEnv

    def get_state(self, wait_to_stabilize: bool) -> State:
        elements = self.env.get_ui_elements(wait_to_stabilize)
        return State(np.empty((0, 0, 3), np.uint8), None, elements)

    def execute_action(self, action: JSONAction, ui_elements: Sequence[UIElement]) -> None:
        self.env.execute_action(action, ui_elements)
