"""Our own tasks, as the plan and the episode loop need them."""

import hashlib
import json
import os
import sys
from collections.abc import Sequence
from pathlib import Path

from aw_pipeline.agents.base import Agent
from aw_pipeline.agents.builtin import AgentInfo
from aw_pipeline.agents.loader import AgentSpec, preflight
from aw_pipeline.env.errors import DeviceError
from aw_pipeline.env.interface import AsyncEnv
from aw_pipeline.results.records import PlannedInstance, SuiteSource
from aw_pipeline.runner.config.settings import Settings
from aw_pipeline.runner.episode.protocols import Controls, Task
from aw_pipeline.runner.errors import UsageError
from aw_pipeline.runner.suites.protocol import SelectedTask, TaskOutline, draw_plan
from aw_pipeline.runner.suites.reference import ReferenceAgent
from aw_pipeline.tasks import instances
from aw_pipeline.tasks.isolation import side_effects
from aw_pipeline.tasks.registry import Registry
from aw_pipeline.tasks.task_eval import TaskEval
from aw_pipeline.tasks.verdict import Verdict


class NativeSuite:
    """A `Suite`."""

    source: SuiteSource = "native"
    version: str | None = None  # each task has its own

    def __init__(self, settings: Settings) -> None:
        if settings.upstream_short_sleeps:
            raise UsageError("--upstream_short_sleeps needs --upstream_python.")
        self._settings = settings
        self._registry = Registry(settings.task_module)
        self._task_files = {Path(os.path.expanduser(m)).resolve() for m in settings.task_module}

    def family_name(self, family: str) -> str:
        return self._registry.family_name(family)

    def select(self, family: str, names: Sequence[str] | None) -> list[SelectedTask]:
        tasks = self._registry.select(family, names)
        return [
            SelectedTask(task.name, tuple(task.app_names), _sources(task, self._task_files))
            for task in tasks
        ]

    def preflight_agent(self, spec: AgentSpec, *, has_cost_cap: bool) -> AgentInfo:
        return preflight(spec, has_cost_cap=has_cost_cap)

    def identity(self, task_names: Sequence[str]) -> dict[str, object]:
        return {f"task.{name}": self._task_identity(name) for name in task_names}

    def draw(self, family: str, instance: instances.Instance) -> PlannedInstance:
        task = instances.create_task(self._registry.get(instance.task), instance.seed)
        return PlannedInstance(
            **vars(instance),
            goal=None if task.goal_needs_device else task.goal,
            params=json.loads(instances.params_json(task.params)),
            max_steps=task.max_steps,
            apps=tuple(task.app_names),
            difficulty=task.difficulty,
            tags=tuple(task.tags),
            solved_at_start=task.solved_at_start,
        )

    def outline(self, family: str, instance: instances.Instance) -> TaskOutline:
        task = instances.create_task(self._registry.get(instance.task), instance.seed)
        goal = None if task.goal_needs_device else task.goal
        return TaskOutline(task.template, task.complexity, task.start_on_home_screen, goal)

    def _task_identity(self, name: str) -> str:
        """Changes with the task's version, its budget, and any goal or param that it draws."""
        task = self._registry.get(name)
        digest = hashlib.sha256(json.dumps(list(task.guidelines)).encode())
        for planned in draw_plan(self, self._settings, self._settings.suite_family, name):
            digest.update(json.dumps([planned.goal, planned.params], sort_keys=True).encode())
        drawn = digest.hexdigest()[:8]
        return f"version {task.version} ({task.max_steps} steps, instances {drawn})"


class NativeTaskLoader:
    """A `TaskLoader`. Without an agent, each task's reference solution plays."""

    def __init__(self, registry: Registry, env: AsyncEnv, agent: Agent | None) -> None:
        self.controls: Controls = env
        self._registry = registry
        self._env = env
        self._agent = agent

    def load_task(self, planned: PlannedInstance) -> tuple[Task, Agent]:
        task = instances.create_task(self._registry.get(planned.task), planned.seed)
        agent = self._agent or ReferenceAgent(type(task), lambda: task)
        return NativeTask(task, planned.seed, self._env, planned.max_steps), agent

    def reset(self, go_home: bool) -> None:
        self._env.reset(go_home)

    def check_health(self) -> None:
        self._env.reconnect()


def _sources(task_type: type[TaskEval], given_files: set[Path]) -> tuple[str, ...]:
    module = sys.modules.get(task_type.__module__)
    file = getattr(module, "__file__", None)
    if module is None or not file or module.__name__.startswith("aw_pipeline."):
        return ()
    # A file that was named by its path hashes the same whether or not a package has imported it.
    is_by_name = module.__package__ and Path(file).resolve() not in given_files
    return (module.__name__ if is_by_name else file,)


class NativeTask:
    """A TaskEval on one device; an episode's `Task`."""

    def __init__(
        self, task: TaskEval, seed: int, env: AsyncEnv, max_steps: int | None = None
    ) -> None:
        self._task = task
        self._env = env
        self.seed = seed
        self.max_steps = max_steps or task.max_steps
        self.guidelines = tuple(task.guidelines)
        self._scan_error: DeviceError | None = None

    def set_up(self) -> str:
        instances.set_up(self._task, self._env)
        try:
            self._before, self._scan_error = side_effects.capture(self._env, self._task), None
        except DeviceError as error:  # A scan must not cost the episode.
            self._scan_error = error
        return self._task.goal

    def has_ended(self) -> bool:
        return self._task.has_ended(self._env)

    def side_effects(self) -> Sequence[str]:
        if self._scan_error:
            raise self._scan_error
        return side_effects.since(self._before, self._env, self._task)

    def check(self) -> Verdict:
        return instances.check(self._task, self._env)

    def tear_down(self) -> None:
        self._task.tear_down(self._env)
