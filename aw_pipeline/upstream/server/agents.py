"""Finds, builds and steps an agent that is written against AndroidWorld's base class."""

import contextlib
import hashlib
import importlib
import importlib.util
import inspect
import os
import signal
import sys
import warnings
from collections.abc import Callable, Iterator, Mapping, Sequence
from pathlib import Path
from types import ModuleType
from typing import Any

from android_world.agents import base_agent
from android_world.env import actuation

from .channel import Blame, Failure
from .model_calls import ModelCalls

# The keys under which AndroidWorld's agents return what they thought and what the model said.
_REASONING_KEYS = ("action_reason", "reasoning", "action_gen_response", "summary")
_REPLY_KEYS = ("action_output", "model_reply", "action_ground_response")
MINIWOB_PAUSE_S = 0.2


def find_class(name: str) -> Any:
    """The class of `package.module:Class` or `file.py:Class`, or None if it is another kind."""
    source, _, class_name = name.rpartition(":")
    with warnings.catch_warnings(action="ignore"):
        module = _import_file(source) if source.endswith(".py") else importlib.import_module(source)
    found = getattr(module, class_name)
    is_agent = inspect.isclass(found) and issubclass(found, base_agent.EnvironmentInteractingAgent)
    return found if is_agent else None


def source_digest(agent_class: Any) -> str:
    """A hash of the files that define the class and its bases."""
    digest = hashlib.sha256()
    for base in agent_class.__mro__:
        if issubclass(base, base_agent.EnvironmentInteractingAgent):
            file = Path(sys.modules[base.__module__].__file__ or "")
            digest.update(file.read_bytes().replace(b"\r\n", b"\n"))
    return digest.hexdigest()[:16]


def arguments_for(agent_class: Any, settings: Mapping[str, Any]) -> dict[str, Any]:
    """What the class is built with, beside the environment. Raises if it would not fit."""
    if inspect.isabstract(agent_class):
        raise TypeError(f"it must define {', '.join(sorted(agent_class.__abstractmethods__))}")
    signature, arguments = inspect.signature(agent_class), dict(settings)
    if "base_url" not in signature.parameters:
        arguments.pop("base_url", None)
    if "llm" in signature.parameters and "model" not in signature.parameters:
        if model := arguments.pop("model", None):
            arguments["llm"] = _model_wrapper(model)
        elif signature.parameters["llm"].default is inspect.Parameter.empty:
            raise TypeError("it needs a model: give --model")
    signature.bind(None, **arguments)
    return arguments


class RunningAgent:
    """Treats an agent as AndroidWorld's `run.py` does, and notes the actions that it takes."""

    def __init__(self, name: str, settings: Mapping[str, Any], env: Any) -> None:
        agent_class = find_class(name)
        self._agent = agent_class(env, **arguments_for(agent_class, settings))
        self._calls = ModelCalls(settings.get("base_url") or os.environ.get("OPENAI_BASE_URL"))
        self._calls.watch()
        self._actions: list[dict[str, Any]] = []
        self._action_error: Exception | None = None
        self._is_executing = False
        env.execute_action = self._noting(env.execute_action)
        # Some agents go round the environment, and may have imported the function by its name.
        direct = actuation.execute_adb_action
        noting = self._noting(direct)
        for module in list(sys.modules.values()):
            if getattr(module, "__dict__", {}).get("execute_adb_action") is direct:
                vars(module)["execute_adb_action"] = noting

    def _noting(self, execute: Callable[..., None]) -> Callable[..., None]:
        def note_and_execute(action: Any, *arguments: Any, **options: Any) -> None:
            if self._is_executing:  # One action may call for others, as typing does for a tap.
                return execute(action, *arguments, **options)
            self._actions.append(action.as_dict())
            self._is_executing = True
            try:
                return execute(action, *arguments, **options)
            except Exception as error:
                self._action_error = error
                raise
            finally:
                self._is_executing = False

        return note_and_execute

    def reset(
        self, go_home: bool, max_steps: int, is_miniwob: bool, guidelines: Sequence[str]
    ) -> None:
        self._agent.transition_pause = MINIWOB_PAUSE_S if is_miniwob else None
        if guidelines and hasattr(self._agent, "set_task_guidelines"):
            self._agent.set_task_guidelines(list(guidelines))
        with _interruptible():
            self._agent.reset(go_home)
            self._agent.set_max_steps(max_steps)

    def step(self, goal: str) -> dict[str, Any]:
        self._actions, self._action_error = [], None
        self._calls.forget_failures()
        try:
            with _interruptible():
                result = self._agent.step(goal)
        except Exception as error:
            # T3A and M3A say that they gave up. SeeAct trips over the answer that it did not get.
            if self._calls.failure or str(error).startswith("Error calling LLM"):
                raise Failure(Blame.MODEL_UNAVAILABLE, self._calls.failure or str(error)) from error
            raise
        return {
            "done": bool(result.done),
            "actions": self._actions,
            "error": self._action_error and str(self._action_error),
            "report": {
                "reasoning": _first_text(result.data, _REASONING_KEYS),
                "model_reply": _first_text(result.data, _REPLY_KEYS),
                **self._calls.take_usage(),
            },
        }


@contextlib.contextmanager
def _interruptible() -> Iterator[None]:
    def interrupt(*_: object) -> None:
        raise Failure(Blame.AGENT, "the agent was interrupted")

    signal.signal(signal.SIGUSR1, interrupt)
    try:
        yield
    finally:
        signal.signal(signal.SIGUSR1, signal.SIG_IGN)


def _model_wrapper(model: str) -> Any:
    with warnings.catch_warnings(action="ignore"):
        from android_world.agents import infer

    return infer.GeminiGcpWrapper(model) if model.startswith("gemini") else infer.Gpt4Wrapper(model)


def _first_text(data: Mapping[str, Any] | None, keys: Sequence[str]) -> str | None:
    return next((text for key in keys if isinstance(text := (data or {}).get(key), str)), None)


def _import_file(path: str) -> ModuleType:
    sys.path.append(str(Path(path).parent))
    # Its own name if that leads to it, so that a child that multiprocessing spawns can import it.
    name = Path(path).stem
    spec = None if name in sys.modules or "." in name else importlib.util.find_spec(name)
    if getattr(sys.modules.get(name), "__file__", spec and spec.origin) != path:
        name = "aw_user_agent"
    module = sys.modules[name] = ModuleType(name)
    module.__file__ = path
    exec(compile(Path(path).read_bytes(), path, "exec"), vars(module))
    return module
