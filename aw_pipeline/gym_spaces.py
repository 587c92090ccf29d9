"""Gymnasium spaces for free text, UI elements and actions, which its own cannot hold."""

import ctypes
import json
import multiprocessing
import pickle
from collections.abc import Mapping, Sequence
from typing import Any

import gymnasium
from gymnasium.vector import utils

from aw_pipeline.env import device_constants
from aw_pipeline.env.errors import ActionError
from aw_pipeline.env.json_action import JSONAction
from aw_pipeline.env.ui_element import UIElement

_SHARED_BYTES = 4 << 20  # for one value, between a vector environment's processes


def parse_action(given: object) -> JSONAction:
    """From a JSONAction, its dict or its JSON text. Raises ActionError."""
    if isinstance(given, str):
        try:
            given = json.loads(given)
        except (ValueError, RecursionError) as error:
            raise ActionError(f"The action is not JSON: {error}") from None
    if isinstance(given, JSONAction):
        given = given.as_dict()
    if not isinstance(given, Mapping):
        raise ActionError(f"An action is a JSON object, not {type(given).__name__}.")
    return JSONAction.from_dict(dict(given))


class _ObjectSpace(gymnasium.Space[Any]):
    @property
    def is_np_flattenable(self) -> bool:
        return False

    def __eq__(self, other: object) -> bool:
        return type(other) is type(self)

    def __repr__(self) -> str:
        return f"{type(self).__name__}()"


class GoalSpace(_ObjectSpace):
    """Any text."""

    def contains(self, x: Any) -> bool:
        return isinstance(x, str)

    def sample(self, mask: Any = None, probability: Any = None) -> str:
        return str(self.np_random.integers(2**32))


class ElementsSpace(_ObjectSpace):
    """A tuple of `UIElement`."""

    def contains(self, x: Any) -> bool:
        return isinstance(x, tuple) and all(isinstance(one, UIElement) for one in x)

    def sample(self, mask: Any = None, probability: Any = None) -> tuple[UIElement, ...]:
        return (UIElement(text=str(self.np_random.integers(2**32))),)


class ActionSpace(_ObjectSpace):
    """Whatever `parse_action` takes. A sample is a tap."""

    def contains(self, x: Any) -> bool:
        try:
            parse_action(x)
        except ActionError:
            return False
        return True

    def sample(self, mask: Any = None, probability: Any = None) -> dict[str, Any]:
        size = device_constants.SCREEN_WIDTH, device_constants.SCREEN_HEIGHT
        x, y = map(int, self.np_random.integers(size))
        return {"action_type": "click", "x": x, "y": y}


class _SharedValues(Sequence[Any]):
    """Gymnasium reads shared memory once, and expects a view whose deep copy is the batch."""

    def __init__(self, buffers: Sequence[Any]) -> None:
        self._buffers = buffers

    def __len__(self) -> int:
        return len(self._buffers)

    def __getitem__(self, index: Any) -> Any:
        return pickle.loads(memoryview(self._buffers[index]))

    def __deepcopy__(self, memo: object) -> tuple[Any, ...]:
        return tuple(self)


@utils.create_shared_memory.register
def _create(space: _ObjectSpace, n: int = 1, ctx: Any = multiprocessing) -> Any:
    return [ctx.RawArray(ctypes.c_char, _SHARED_BYTES) for _ in range(n)]


@utils.read_from_shared_memory.register
def _read(space: _ObjectSpace, shared_memory: list[Any], n: int = 1) -> Any:
    return _SharedValues(shared_memory)


@utils.write_to_shared_memory.register
def _write(space: _ObjectSpace, index: int, value: Any, shared_memory: list[Any]) -> None:
    content = pickle.dumps(value)
    if len(content) > _SHARED_BYTES:
        raise ValueError(f"An observation takes over {_SHARED_BYTES} bytes: shared_memory=False.")
    shared_memory[index][: len(content)] = content
