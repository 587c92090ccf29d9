"""Imports a user's agent class from `package.module:Class` or `path/file.py:Class`."""

import hashlib
import importlib
import inspect
import sys
import sysconfig
import traceback
from pathlib import Path
from types import ModuleType

from aw_pipeline.agents.base import Agent
from aw_pipeline.agents.builtin import suggest
from aw_pipeline.agents.errors import AgentConfigError
from aw_pipeline.agents.notebook import NOTEBOOK, notebook_module
from aw_pipeline.agents.redaction import redact
from aw_pipeline.agents.user_files import import_file
from aw_pipeline.streams import printing_to_stderr

_NOT_USER_CODE = (
    "<",
    str(Path(__file__).parents[1]) + "/",
    sysconfig.get_path("stdlib") + "/importlib/",
)


def import_agent_class(name: str) -> type[Agent]:
    """Raises AgentConfigError unless the name leads to an Agent that takes no arguments."""
    source, _, class_name = name.rpartition(":")
    is_file = source.endswith(".py")
    if is_file and not Path(source).is_file():
        raise AgentConfigError(f"The agent's file {source} does not exist.")
    try:
        with printing_to_stderr():
            if source == NOTEBOOK:
                module = notebook_module(class_name)
            else:
                module = _import_file(Path(source)) if is_file else _import_module(source)
    except AgentConfigError:
        raise
    except (Exception, SystemExit) as error:
        is_upstream = isinstance(error, ModuleNotFoundError) and error.name == "android_world"
        hint = "\nAn agent that is written for AndroidWorld needs --upstream_python." * is_upstream
        raise AgentConfigError(f"Cannot import {source}: {describe_failure(error)}{hint}") from None

    agent_class = getattr(module, class_name, None)
    if not (inspect.isclass(agent_class) and issubclass(agent_class, Agent)):
        if agent_class is not None:
            raise AgentConfigError(f"{name} must be a subclass of aw_pipeline.agents.Agent.")
        defined = [key for key, value in vars(module).items() if _is_concrete_agent(value)]
        hint = suggest(class_name, defined) if defined else "It defines no Agent with an `act`."
        raise AgentConfigError(f"{source} has no class {class_name!r}. {hint}")
    if inspect.isabstract(agent_class):
        raise AgentConfigError(f"{name} must define act(self, observation).")
    try:
        inspect.signature(agent_class).bind()
    except TypeError:
        raise AgentConfigError(
            f"{name} must be built with no arguments; take settings in configure(self, settings)."
        ) from None
    return agent_class


def source_digest(agent_class: type[Agent]) -> str:
    """A hash of the files that define the class and its bases, whatever their line endings."""
    digest = hashlib.sha256()
    for base in agent_class.__mro__:
        file = getattr(sys.modules.get(base.__module__), "__file__", None)
        if issubclass(base, Agent) and file and not file.startswith(_NOT_USER_CODE):
            digest.update(Path(file).read_bytes().replace(b"\r\n", b"\n"))
    return digest.hexdigest()[:16]


def describe_failure(error: BaseException) -> str:
    """One line, free of secrets: the exception, and where the user's code met it."""
    if isinstance(error, SyntaxError) and error.filename:
        return redact(
            f"{type(error).__name__}: {error.msg} ({error.filename}, line {error.lineno})"
        )
    frames = traceback.extract_tb(error.__traceback__)
    frames_outside = [frame for frame in frames if not frame.filename.startswith(_NOT_USER_CODE)]
    text = f"{type(error).__name__}: {error}"
    if frames_outside:
        text += f" ({frames_outside[0].filename}, line {frames_outside[0].lineno})"
    return redact(text)


def _is_concrete_agent(value: object) -> bool:
    return inspect.isclass(value) and issubclass(value, Agent) and not inspect.isabstract(value)


def _import_module(name: str) -> ModuleType:
    _make_importable(Path.cwd())  # as under `python -m`; a console script does not get it
    return importlib.import_module(name)


def _import_file(path: Path) -> ModuleType:
    path = path.resolve()
    _make_importable(path.parent)
    return import_file(path)


def _make_importable(folder: Path) -> None:
    if str(folder) not in sys.path:
        sys.path.append(str(folder))
