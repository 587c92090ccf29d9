"""The checks of `aw doctor --thorough`. Like any run, they wipe the device."""

import contextlib
import time
from collections.abc import Callable, Iterator, Sequence
from typing import TypeVar

from aw_pipeline.env import app_catalog
from aw_pipeline.env.app_catalog import App
from aw_pipeline.env.controls.apps import package_of
from aw_pipeline.env.doctor import app_probes
from aw_pipeline.env.doctor.findings import Finding, examine, expect
from aw_pipeline.env.errors import DeviceError
from aw_pipeline.env.interface import AsyncEnv, State
from aw_pipeline.env.launch import boot
from aw_pipeline.runner.episode.live import LiveEpisode
from aw_pipeline.runner.suites.native import NativeTask
from aw_pipeline.tasks import instances
from aw_pipeline.tasks.errors import CannotRunHere
from aw_pipeline.tasks.registry import Registry
from aw_pipeline.tasks.task_eval import TaskEval

T = TypeVar("T")
_SEED = 1
_REMEDY = "Scores of this app's tasks may be wrong. Report it as a bug, and attach the report."


def check_thoroughly(
    env: AsyncEnv, on_screen: Callable[[str, State], None], *, reboot: bool
) -> Iterator[Finding]:
    """`on_screen` gets the name and the first screen of each app that is set up."""
    apps = _ready_apps(env)
    if reboot:
        remedy = "Report it as a bug, and attach the report."
        yield examine("reboot", lambda: _reboot(env, apps), remedy)
    registry = Registry()
    tasks = [*registry.select(), *registry.select("miniwob", ["click-button"])]
    for app in apps:
        finding = _AppTrial(env, app, on_screen).run(_shortest_task(app, tasks))
        yield finding
        if finding.status == "failed":
            env.reconnect()  # With the device gone, every other app would time out too.
    yield from app_probes.run_all(env)


def _ready_apps(env: AsyncEnv) -> list[App]:
    names = [app.name for app in app_catalog.APPS]
    unready = {*env.apps.missing(names), *env.apps.not_set_up(names)}
    return [app for app in app_catalog.APPS if app.name not in unready]


def _reboot(env: AsyncEnv, apps: list[App]) -> str:
    boot.reboot(env)
    ready = _ready_apps(env)
    expect("apps that the reboot lost", [app.name for app in apps if app not in ready], [])
    return f"the UI tree is back, and {len(apps)} apps are still set up"


def _shortest_task(app: App, tasks: Sequence[type[TaskEval]]) -> type[TaskEval] | None:
    using = (task for task in tasks if app.package in map(package_of, task.app_names))
    return min(
        using,
        key=lambda task: (len(task.app_names), task.solved_at_start, task.max_steps, task.name),
        default=None,
    )


class _AppTrial:
    """Plays a task with no action, and looks at its app."""

    def __init__(self, env: AsyncEnv, app: App, on_screen: Callable[[str, State], None]) -> None:
        self._env = env
        self._app = app
        self._on_screen = on_screen
        self._timings: list[str] = []
        self._doubts: list[str] = []

    def run(self, task_type: type[TaskEval] | None) -> Finding:
        name = self._app.name
        subject = task_type.name if task_type else "no task uses it"
        try:
            if task_type:
                self._play(instances.create_task(task_type, _SEED))
            else:
                self._look()
                self._env.reset(go_home=True)
        except CannotRunHere as error:
            return Finding(name, "warning", f"{subject} is skipped: {error}")
        except Exception as error:  # A real app's data can break a task's code in any way.
            return Finding(name, "failed", f"{subject}: {type(error).__name__}: {error}", _REMEDY)
        detail = "; ".join([f"{subject}: {', '.join(self._timings)}", *self._doubts])
        return (
            Finding(name, "warning", detail, _REMEDY)
            if self._doubts
            else Finding(name, "ok", detail)
        )

    def _play(self, task: TaskEval) -> None:
        episode = LiveEpisode(NativeTask(task, _SEED, self._env), self._env)
        try:
            self._timed("set-up", episode.reset)
            outcome = self._timed("check", episode.score)
            self._look(launch=task.start_on_home_screen)
            expect("passed with no action", outcome.check_score == 1, task.solved_at_start)
        except Exception:
            with contextlib.suppress(DeviceError):
                episode.close()
            raise
        self._timed("tear-down", episode.close)
        self._doubts += [f"side effect of no action: {line}" for line in outcome.side_effects]

    def _look(self, *, launch: bool = True) -> None:
        env, app = self._env, self._app

        def first_screen() -> State:
            if launch:
                env.apps.launch(app.name)
            return env.get_state(wait_to_stabilize=True)

        state = self._timed("first screen", first_screen)
        self._on_screen(app.name, state)
        # A helper app, which has no snapshot, may close at once.
        if app.has_snapshot and not state.activity.startswith(f"{app.package}/"):
            self._doubts.append(f"{state.activity or 'nothing'} came to the front instead")

    def _timed(self, stage: str, run: Callable[[], T]) -> T:
        started = time.monotonic()
        result = run()
        self._timings.append(f"{stage} {time.monotonic() - started:.1f} s")
        return result
