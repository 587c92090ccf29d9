"""Takes an agent class that has no file, such as a notebook's, to the workers."""

import contextlib
import hashlib
import inspect
import os
import pickle
import sys
import tempfile
import types
from collections.abc import Iterator
from pathlib import Path

from aw_pipeline.agents.base import Agent
from aw_pipeline.agents.errors import AgentConfigError

NOTEBOOK = "__notebook__"
# Names a file that lasts for one run. Results never hold it, so no stored pickle is ever loaded.
_FILE_VARIABLE = "AW_NOTEBOOK_AGENT"
_PLAIN = (str, bytes, int, float, type(None))


@contextlib.contextmanager
def agent_name_of(agent_class: type[Agent]) -> Iterator[str]:
    """An `agent_name` under which this process and its workers find the class."""
    module = sys.modules.get(agent_class.__module__)
    name, file = agent_class.__name__, getattr(module, "__file__", None)
    if module and file and module.__name__ != "__main__" and vars(module).get(name) is agent_class:
        yield f"{module.__name__ if module.__package__ else file}:{name}"
        return

    import cloudpickle

    try:
        content = pickle.dumps((_code_digest(agent_class), cloudpickle.dumps(agent_class)))
    except (TypeError, pickle.PicklingError) as error:
        raise AgentConfigError(
            f"{name} cannot be sent to a worker: {error}. Make that object in `configure`."
        ) from None
    with tempfile.NamedTemporaryFile(prefix="aw-agent-") as handed_over:
        handed_over.write(content)
        handed_over.flush()
        os.environ[_FILE_VARIABLE] = handed_over.name
        try:
            yield f"{NOTEBOOK}:{name}"
        finally:
            del os.environ[_FILE_VARIABLE]


def notebook_module(class_name: str) -> types.ModuleType:
    """A module that holds the class."""
    module = types.ModuleType(NOTEBOOK)
    setattr(module, class_name, pickle.loads(_handed_over(class_name)[1]))
    return module


def notebook_digest(class_name: str) -> str:
    return _handed_over(class_name)[0]


def _handed_over(class_name: str) -> tuple[str, bytes]:
    if _FILE_VARIABLE not in os.environ:
        raise AgentConfigError(
            f"{class_name} has no file of its own. Pass the class to aw_pipeline.evaluate again."
        )
    digest, content = pickle.loads(Path(os.environ[_FILE_VARIABLE]).read_bytes())
    return digest, content


def _code_digest(agent_class: type) -> str:
    """Of its code, and of the notebook's functions and constants that the code names.

    Unlike a pickle's hash, it is the same in another kernel.
    """
    seen: set[int] = set()

    def describe(value: object) -> object:
        if isinstance(value, _PLAIN):
            return value
        if isinstance(value, list | tuple):
            return list(map(describe, value))
        if isinstance(value, set | frozenset):
            return sorted(map(repr, map(describe, value)))
        if isinstance(value, dict):
            return [(describe(key), describe(item)) for key, item in value.items()]
        if isinstance(value, types.CodeType):
            return value.co_code, value.co_names, describe(value.co_consts)
        value = getattr(value, "fget", None) or getattr(value, "__func__", value)
        if getattr(value, "__module__", None) != agent_class.__module__ or id(value) in seen:
            return None
        seen.add(id(value))
        if isinstance(value, types.FunctionType):
            named = {name: value.__globals__.get(name) for name in _names_in(value.__code__)}
            closed = inspect.getclosurevars(value).nonlocals
            return describe([value.__code__, value.__defaults__, named, dict(closed)])
        if isinstance(value, type):
            members = {k: v for k, v in vars(value).items() if callable(v) or k[:2] != "__"}
            return describe([members, value.__bases__])
        return describe(type(value))

    return hashlib.sha256(repr(describe(agent_class)).encode()).hexdigest()[:16]


def _names_in(code: types.CodeType) -> Iterator[str]:
    yield from code.co_names
    for constant in code.co_consts:
        if isinstance(constant, types.CodeType):
            yield from _names_in(constant)
