"""Opens a device as the settings say, and puts the tasks on it."""

import contextlib
from collections.abc import Callable, Iterator, Sequence

from aw_pipeline.agents.base import Agent
from aw_pipeline.agents.loader import AgentSpec
from aw_pipeline.env import DeviceChoice, app_catalog, open_device
from aw_pipeline.env.interface import AsyncEnv
from aw_pipeline.runner.config.settings import Settings
from aw_pipeline.runner.config.sim_faults import phone_faults
from aw_pipeline.runner.errors import UsageError
from aw_pipeline.runner.suites.native import NativeTaskLoader
from aw_pipeline.runner.suites.protocol import TaskLoader
from aw_pipeline.tasks.registry import Registry

_SET_UP = "Run once with --perform_emulator_setup."


@contextlib.contextmanager
def open_ready_device(
    settings: Settings,
    choice: DeviceChoice,
    app_names: Sequence[str],
    *,
    on_wait: Callable[[str], None],
    on_progress: Callable[[str], None],
    is_restart: bool = False,
    slot: int = 0,
    earlier_starts: int = 0,
) -> Iterator[AsyncEnv]:
    """Raises a UsageError unless the apps are installed and set up."""
    faults, seed = phone_faults(
        settings.sim_faults, settings.task_random_seed, slot, earlier_starts
    )
    with open_device(
        choice,
        allow_wipe=settings.allow_wipe,
        adb_path=settings.adb_path,
        setup=None if is_restart else settings.setup_options(),
        sim_faults=faults,
        sim_seed=seed,
        waits=settings.device_waits(),
        needed_apps=app_names,
        on_wait=on_wait,
        on_progress=on_progress,
    ) as env:
        _require_apps(env, app_names)
        yield env


def open_loader(
    settings: Settings, registry: Registry, env: AsyncEnv, player: Agent | AgentSpec | None
) -> contextlib.AbstractContextManager[TaskLoader]:
    """`player` is an agent of ours, one to load beside AndroidWorld, or None for `reference`."""
    if python := settings.upstream_python:
        from aw_pipeline.runner.suites.upstream import open_upstream_loader

        return open_upstream_loader(python, settings, registry, env, player)
    assert not isinstance(player, AgentSpec)
    return contextlib.nullcontext(NativeTaskLoader(registry, env, player))


def _require_apps(env: AsyncEnv, app_names: Sequence[str]) -> None:
    try:
        missing = env.apps.missing(app_names)
    except ValueError as error:
        raise UsageError(f"A task's app_names cannot be used. {error}") from error
    # Without Chrome the rest of a suite can still run; its own tasks skip themselves.
    if needed := [name for name in missing if name != "chrome"]:
        remedy = app_catalog.WEB_APP_REMEDY if "miniwob" in needed else _SET_UP
        raise UsageError(f"Not installed on {env.info.serial}: {', '.join(needed)}. {remedy}")
    if unready := env.apps.not_set_up(name for name in app_names if name not in missing):
        raise UsageError(f"Not set up on {env.info.serial}: {', '.join(unready)}. {_SET_UP}")
