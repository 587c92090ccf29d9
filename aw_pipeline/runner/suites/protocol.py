"""What the runner needs of a source of tasks: ours, or AndroidWorld's own."""

import contextlib
import dataclasses
from collections.abc import Iterator, Sequence
from typing import Protocol

from aw_pipeline.agents.base import Agent
from aw_pipeline.agents.builtin import AgentInfo
from aw_pipeline.agents.loader import AgentSpec
from aw_pipeline.results.records import PlannedInstance, SuiteSource
from aw_pipeline.runner.config.settings import Settings
from aw_pipeline.runner.episode.protocols import Controls, Task
from aw_pipeline.tasks.instances import Instance, plan_instances


@dataclasses.dataclass(frozen=True)
class SelectedTask:
    name: str
    app_names: tuple[str, ...]
    sources: tuple[str, ...] = ()  # the modules or .py files that define it, if they are a user's


@dataclasses.dataclass(frozen=True)
class TaskOutline:
    """What AndroidWorld's HTTP server tells of an instance. Some goals are known only later."""

    template: str
    complexity: float
    start_on_home_screen: bool
    goal: str | None


class Suite(Protocol):
    """The tasks before any device starts. A method refuses with one of `REFUSALS`."""

    source: SuiteSource
    version: str | None

    def family_name(self, family: str) -> str: ...

    def select(self, family: str, names: Sequence[str] | None) -> list[SelectedTask]: ...

    def preflight_agent(self, spec: AgentSpec, *, has_cost_cap: bool) -> AgentInfo: ...

    def identity(self, task_names: Sequence[str]) -> dict[str, object]:
        """All about these tasks that affects a score."""

    def draw(self, family: str, instance: Instance) -> PlannedInstance:
        """The instance, whole: goal, params and noise."""

    def outline(self, family: str, instance: Instance) -> TaskOutline: ...


class TaskLoader(Protocol):
    """The tasks on one device, in a worker."""

    controls: Controls

    def load_task(self, planned: PlannedInstance) -> tuple[Task, Agent]:
        """The instance, and who plays it. May raise CannotRunHere or TaskError."""

    def reset(self, go_home: bool) -> None:
        """Forgets the last answer and, if asked, presses Home."""

    def check_health(self) -> None:
        """Raises DeviceError unless the device can play on."""


def draw_plan(
    suite: Suite, settings: Settings, family: str, task_name: str
) -> Iterator[PlannedInstance]:
    """Every instance of one task."""
    for instance in plan_instances(
        [task_name],
        settings.n_task_combinations,
        settings.task_random_seed,
        settings.fixed_task_seed,
    ):
        yield suite.draw(family, instance)


def open_suite(settings: Settings) -> contextlib.AbstractContextManager[Suite]:
    if settings.upstream_python:
        from aw_pipeline.runner.suites.upstream import open_upstream_suite

        return open_upstream_suite(settings, settings.upstream_python)
    from aw_pipeline.runner.suites.native import NativeSuite

    return contextlib.nullcontext(NativeSuite(settings))
