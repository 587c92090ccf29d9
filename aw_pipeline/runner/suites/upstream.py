"""AndroidWorld's own tasks, as the plan and the episode loop need them."""

import contextlib
import dataclasses
from collections.abc import Callable, Iterator, Sequence

from aw_pipeline.agents.base import Agent
from aw_pipeline.agents.builtin import AgentInfo
from aw_pipeline.agents.loader import AgentSpec
from aw_pipeline.env import app_catalog
from aw_pipeline.env.errors import ActionError
from aw_pipeline.env.interface import AsyncEnv, State
from aw_pipeline.env.json_action import JSONAction
from aw_pipeline.env.ui_element import UIElement
from aw_pipeline.results.records import PlannedInstance, SuiteSource
from aw_pipeline.runner.config.settings import Settings
from aw_pipeline.runner.episode.protocols import Controls, Task
from aw_pipeline.runner.errors import UsageError
from aw_pipeline.runner.suites.protocol import SelectedTask, TaskOutline, draw_plan
from aw_pipeline.runner.suites.reference import ReferenceAgent
from aw_pipeline.tasks import instances
from aw_pipeline.tasks.errors import CannotRunHere, TaskError
from aw_pipeline.tasks.registry import Registry
from aw_pipeline.tasks.task_eval import TaskEval
from aw_pipeline.upstream.agent import UpstreamAgent
from aw_pipeline.upstream.bridge import Bridge
from aw_pipeline.upstream.device import UpstreamDevice, hand_over
from aw_pipeline.upstream.installation import Installation, open_installation
from aw_pipeline.upstream.task import UpstreamTask


@contextlib.contextmanager
def open_upstream_suite(settings: Settings, python: str) -> Iterator["UpstreamSuite"]:
    if settings.task_module:
        raise UsageError(
            "--task_module adds to this project's tasks. With --upstream_python, add a task to "
            "AndroidWorld's own registry."
        )
    with open_installation(python) as installation:
        yield UpstreamSuite(installation, settings)


class UpstreamSuite:
    """A `Suite`."""

    source: SuiteSource = "upstream"

    def __init__(self, installation: Installation, settings: Settings) -> None:
        self.version: str | None = installation.version
        self._installation = installation
        self._settings = settings
        self._ours = Registry()

    def family_name(self, family: str) -> str:
        return self._installation.family_name(family)

    def select(self, family: str, names: Sequence[str] | None) -> list[SelectedTask]:
        selected = self._installation.select(family, names)
        return [SelectedTask(name, self._apps_of(family, name)) for name in selected]

    def preflight_agent(self, spec: AgentSpec, *, has_cost_cap: bool) -> AgentInfo:
        return self._installation.preflight_agent(spec, has_cost_cap=has_cost_cap)

    def identity(self, task_names: Sequence[str]) -> dict[str, object]:
        """The version stands for the tasks: it changes with any edit to their code."""
        return {"upstream_short_sleeps": self._settings.upstream_short_sleeps}

    def draw(self, family: str, instance: instances.Instance) -> PlannedInstance:
        namesake = _namesake(self._ours, instance.task)
        return PlannedInstance(
            **vars(instance),
            **self._installation.describe_instance(family, instance.task, instance.seed),
            solved_at_start=namesake is not None and namesake.solved_at_start,
        )

    def outline(self, family: str, instance: instances.Instance) -> TaskOutline:
        return TaskOutline(**self._installation.outline(family, instance.task, instance.seed))

    def _apps_of(self, family: str, name: str) -> tuple[str, ...]:
        """Only an instance knows its apps. Those outside our catalogue cannot be looked for."""
        first = next(draw_plan(self, self._settings, family, name))
        return tuple(filter(app_catalog.find_app, first.apps))


@contextlib.contextmanager
def open_upstream_loader(
    python: str, settings: Settings, ours: Registry, env: AsyncEnv, player: Agent | AgentSpec | None
) -> Iterator["UpstreamTaskLoader"]:
    """`player` is an agent of ours, one to load beside AndroidWorld, or None for `reference`."""
    with contextlib.closing(Bridge(python)) as bridge:
        short_sleeps = settings.upstream_short_sleeps
        device = hand_over(bridge, env, adb_path=settings.adb_path, short_sleeps=short_sleeps)
        agent = UpstreamAgent(bridge, player) if isinstance(player, AgentSpec) else player
        yield UpstreamTaskLoader(
            bridge, device, settings.suite_family, ours, agent, env.apps.put_back_files
        )


class UpstreamTaskLoader:
    """A `TaskLoader`. Without an agent, the reference solution of each task's namesake plays."""

    def __init__(
        self,
        bridge: Bridge,
        device: UpstreamDevice,
        family: str,
        ours: Registry,
        agent: Agent | None,
        put_back_files: Callable[[], None],
    ) -> None:
        self.controls: Controls = device
        if isinstance(agent, UpstreamAgent):
            self.controls = _DrivenByAgent(device, agent)
        self._bridge = bridge
        self._family = family
        self._ours = ours
        self._agent = agent
        self._put_back_files = put_back_files

    def load_task(self, planned: PlannedInstance) -> tuple[Task, Agent]:
        namesake = _namesake(self._ours, planned.task)
        task = _TaskWithAppFiles(
            self._bridge,
            self._family,
            planned.task,
            planned.seed,
            planned.params,
            planned.max_steps,
            guidelines=tuple(namesake.guidelines) if namesake else (),
            put_back_files=self._put_back_files,
        )
        if isinstance(self._agent, UpstreamAgent):
            self._agent.guidelines = task.guidelines
        if self._agent:
            return task, self._agent
        if namesake is None:
            raise CannotRunHere(
                f"{planned.task} has no reference solution. Choose another --agent_name."
            )
        return task, ReferenceAgent(namesake, lambda: namesake(task.params))

    def reset(self, go_home: bool) -> None:
        self._bridge.call("reset", go_home=go_home)

    def check_health(self) -> None:
        self._bridge.call("check_health")


@dataclasses.dataclass(kw_only=True)
class _TaskWithAppFiles(UpstreamTask):
    """An earlier task of AndroidWorld's may have wiped a file that this one's app needs."""

    put_back_files: Callable[[], None]

    def set_up(self) -> str:
        self.put_back_files()
        return super().set_up()


@dataclasses.dataclass(frozen=True)
class _DrivenByAgent:
    """The device of an agent that carries out its own actions."""

    device: UpstreamDevice
    agent: UpstreamAgent

    def get_state(self, wait_to_stabilize: bool) -> State:
        return self.device.get_state(wait_to_stabilize)

    def execute_action(self, action: JSONAction, ui_elements: Sequence[UIElement]) -> None:
        if self.agent.action_error:
            raise ActionError(self.agent.action_error)


def _namesake(ours: Registry, name: str) -> type[TaskEval] | None:
    try:
        return ours.get(name)
    except TaskError:
        return None
