"""Finds tasks, ours and the user's, and selects them by family and name."""

import difflib
import hashlib
import importlib
import importlib.metadata
import importlib.util
import inspect
import math
import os
import pathlib
import pkgutil
import sys
from collections.abc import Iterable, Iterator
from types import ModuleType
from typing import Any

from aw_pipeline.env.controls.apps import package_of
from aw_pipeline.streams import printing_to_stderr
from aw_pipeline.tasks.errors import TaskError
from aw_pipeline.tasks.source_location import describe_failure, location_of
from aw_pipeline.tasks.task_eval import TaskEval

DEFAULT_FAMILY = "android_world"
ENTRY_POINT_GROUP = "aw_pipeline.tasks"

_SUITE = "aw_pipeline.tasks.suite"
_STANDARD_FAMILIES = ("android_world", "android", "information_retrieval")


class Registry:
    """The built-in tasks, those of installed plug-ins, and those of `task_modules`.

    A task module is a module's name or the path of a .py file. Every fault is a TaskError.
    """

    def __init__(self, task_modules: Iterable[str] = ()) -> None:
        self._tasks: dict[str, type[TaskEval]] = {}
        for module in _load(_SUITE):
            self._add_tasks_of(module)
        plug_ins = importlib.metadata.entry_points(group=ENTRY_POINT_GROUP)
        for source in [*sorted(plug_in.module for plug_in in plug_ins), *task_modules]:
            modules = _load(source)
            if not sum(self._add_tasks_of(module) for module in modules):
                raise TaskError(f"{source} defines no task{_why_no_task(modules)}.")

    @property
    def tasks(self) -> list[type[TaskEval]]:
        """Every task of every family, by name."""
        return sorted(self._tasks.values(), key=lambda task: task.name)

    @property
    def families(self) -> list[str]:
        named = {family for task in self._tasks.values() for family in task.families}
        return [*_STANDARD_FAMILIES, *sorted(named - set(_STANDARD_FAMILIES))]

    def get(self, name: str) -> type[TaskEval]:
        """The task of this name, in any letter case."""
        if task := self._tasks.get(name.strip().lower()):
            return task
        hint = _suggestion(name, [task.name for task in self.tasks]) or "`aw tasks` lists them."
        raise TaskError(f"Unknown task {name!r}. {hint}")

    def family_name(self, family: str) -> str:
        """The family's name as it is recorded."""
        if (name := family.strip().lower().replace("-", "_")) in self.families:
            return name
        hint = _suggestion(family, self.families) or f"Use one of {', '.join(self.families)}."
        raise TaskError(f"Unknown suite family {family!r}. {hint}")

    def select(
        self, family: str = DEFAULT_FAMILY, names: str | Iterable[str] | None = None
    ) -> list[type[TaskEval]]:
        """A family's tasks in alphabetical order: all, or those in a list or a comma list."""
        family = self.family_name(family)
        if names is None:
            return [task for task in self.tasks if family in task.families]
        listed = names if isinstance(names, str) else ",".join(names)
        chosen = {self.get(name.strip()) for name in listed.split(",") if name.strip()}
        if not chosen:
            raise TaskError("The list of tasks is empty; leave it out to run the whole family.")
        tasks = sorted(chosen, key=lambda task: task.name)
        for task in tasks:
            if family not in task.families:
                raise TaskError(
                    f"{task.name} is not in the family {family};"
                    f" use --suite_family={task.families[0]}."
                )
        return tasks

    def _add_tasks_of(self, module: ModuleType) -> int:
        tasks = [task for task in _public_task_classes(module) if not inspect.isabstract(task)]
        for task in tasks:
            _check_attributes(task)
            _check_app_names(task)
            known = self._tasks.setdefault(task.name.lower(), task)
            if known is not task:
                raise TaskError(
                    f"{location_of(task)}: the task name {task.name} is already used at"
                    f" {location_of(known)}; rename the class."
                )
        return len(tasks)


def is_file(task_module: str) -> bool:
    """Whether a task module is given as a path rather than as a module's name."""
    return task_module.endswith(".py") or "/" in task_module or "\\" in task_module


def _load(source: str) -> list[ModuleType]:
    """Imports a file, a module, or a package with every module in it."""
    try:
        with printing_to_stderr():
            if is_file(source):
                return [_import_file(pathlib.Path(os.path.expanduser(source)).resolve())]
            return list(_with_submodules(_import_module(source)))
    except TaskError:
        raise
    except (Exception, SystemExit) as error:
        raise TaskError(f"Cannot import {source}: {describe_failure(error)}") from error


def _import_module(name: str) -> ModuleType:
    if name != _SUITE:
        _make_importable(pathlib.Path.cwd())
    return importlib.import_module(name)


def _with_submodules(module: ModuleType) -> Iterator[ModuleType]:
    yield module
    for child in pkgutil.iter_modules(getattr(module, "__path__", []), f"{module.__name__}."):
        if not child.name.endswith(".__main__"):
            yield from _with_submodules(importlib.import_module(child.name))


def _import_file(path: pathlib.Path) -> ModuleType:
    if not path.is_file() or path.suffix != ".py":
        raise TaskError(f"The task module {path} is not a .py file that exists.")
    for loaded in list(sys.modules.values()):
        if getattr(loaded, "__dict__", {}).get("__file__") == str(path):
            return loaded
    _make_importable(path.parent)
    # Its own name if that is free, so that another task file can import it without a second copy.
    name = path.stem
    if not name.isidentifier() or name in sys.modules or _origin(name) != str(path):
        name = f"aw_task_module_{hashlib.sha256(bytes(path)).hexdigest()[:12]}"
    spec = importlib.util.spec_from_file_location(name, path)
    assert spec is not None and spec.loader is not None
    module = sys.modules[name] = importlib.util.module_from_spec(spec)
    try:
        spec.loader.exec_module(module)
    except BaseException:
        del sys.modules[name]
        raise
    return module


def _origin(module_name: str) -> str | None:
    spec = importlib.util.find_spec(module_name)
    return spec.origin if spec else None


def _make_importable(folder: pathlib.Path) -> None:
    # Last, so that a user's calendar.py does not hide the standard library's.
    if str(folder) not in sys.path:
        sys.path.append(str(folder))
    importlib.invalidate_caches()


def _public_task_classes(module: ModuleType) -> list[type[TaskEval]]:
    return [
        value
        for value in vars(module).values()
        if isinstance(value, type)
        and issubclass(value, TaskEval)
        and not value.__name__.startswith("_")
        # A built-in task that is merely imported is found in its own module.
        and (value.__module__ == module.__name__ or not value.__module__.startswith("aw_pipeline."))
    ]


def _why_no_task(modules: list[ModuleType]) -> str:
    for module in modules:
        for task in _public_task_classes(module):
            missing = ", ".join(sorted(task.__abstractmethods__))
            return f": {task.__name__} at {location_of(task)} does not define {missing}"
    return ": a task is a subclass of TaskEval whose name has no leading underscore"


def _check_attributes(task: type[TaskEval]) -> None:
    if fault := next(_attribute_faults(task), None):
        raise TaskError(f"{location_of(task)}: {task.name}: {fault}.")


def _attribute_faults(task: Any) -> Iterator[str]:
    examples = {"app_names": "markor", "tags": "search", "families": "mine", "guidelines": "Hurry"}
    for name, example in examples.items():
        value = getattr(task, name)
        if not (isinstance(value, tuple | list) and all(isinstance(one, str) for one in value)):
            yield f'{name} must be a tuple on the class, such as ("{example}",)'
    if not (isinstance(task.complexity, int | float) and 0.1 <= task.complexity < math.inf):
        yield "complexity must be a number on the class, at least 0.1"
    if not (isinstance(task.max_steps, int) and task.max_steps >= 1):
        yield "max_steps must be a whole number on the class, at least 1"
    if not isinstance(task.difficulty, str | None):
        yield 'difficulty must be text, such as "easy"'
    if not isinstance(task.template, str | property):
        yield "template must be text"
    if not task.template and task.goal is TaskEval.goal:
        yield "it needs a template, or a leading underscore if it is only a base class"


def _check_app_names(task: type[TaskEval]) -> None:
    try:
        for name in (*task.app_names, *task.scope.apps):
            package_of(name)
    except ValueError as error:
        raise TaskError(f"{location_of(task)}: {task.name}: {error}") from None


def _suggestion(typed: str, names: list[str]) -> str:
    by_lower_case = {name.lower(): name for name in names}
    wanted = typed.strip().lower()
    close = difflib.get_close_matches(wanted, by_lower_case, n=3, cutoff=0.7)
    close = close or [name for name in by_lower_case if wanted and wanted in name]
    more = f" or one of {len(close) - 3} more" if len(close) > 3 else ""
    named = " or ".join(by_lower_case[name] for name in close[:3])
    return f"Did you mean {named}{more}?" if close else ""
