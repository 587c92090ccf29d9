"""A device in the caller's own process, whose episodes the caller steps."""

import contextlib
import dataclasses
from collections.abc import Callable, Iterator, Sequence

from aw_pipeline.agents.baselines import NoopAgent
from aw_pipeline.env import choose_devices
from aw_pipeline.env.errors import DeviceError
from aw_pipeline.env.interface import AsyncEnv
from aw_pipeline.results.records import PlannedInstance
from aw_pipeline.runner.config.settings import SETUP_SETTINGS, Settings
from aw_pipeline.runner.episode.live import LiveEpisode
from aw_pipeline.runner.episode.protocols import Task
from aw_pipeline.runner.errors import UsageError
from aw_pipeline.runner.suites.devices import open_loader, open_ready_device
from aw_pipeline.runner.suites.protocol import TaskLoader
from aw_pipeline.tasks.registry import Registry

DEVICE_AND_SUITE_SETTINGS = frozenset(
    {
        *("suite_family", "tasks", "task_module", "step_budget"),
        *("upstream_python", "upstream_short_sleeps"),
        *("device", "console_port", "sim_faults", "waits", "adb_path", "allow_wipe"),
        *("perform_emulator_setup", *SETUP_SETTINGS),
    }
)


@dataclasses.dataclass(frozen=True)
class OpenDevice:
    env: AsyncEnv
    loader: TaskLoader

    def load_task(self, planned: PlannedInstance) -> Task:
        return self.loader.load_task(planned)[0]


class SteppedDevice:
    """Starts when it is first used, and again after it has failed. For one thread at a time."""

    def __init__(
        self, settings: Settings, app_names: Sequence[str], notify: Callable[[str], None]
    ) -> None:
        self._settings = settings
        self._app_names = app_names
        self._notify = notify
        self._choice, *others = choose_devices(
            settings.device, console_port=settings.console_port, parallel=settings.parallel
        )
        if others:
            raise UsageError("This drives one device. Start it once for each device.")
        self._opened = contextlib.ExitStack()
        self._device: OpenDevice | None = None
        self._starts = 0
        self.episode: LiveEpisode | None = None

    @contextlib.contextmanager
    def use(self) -> Iterator[OpenDevice]:
        """A DeviceError in the block ends the episode, and stops the device."""
        try:
            self._device = self._device or self._open()
            yield self._device
        except DeviceError:
            self.episode = None
            self.close()
            raise

    def close_episode(self) -> None:
        episode, self.episode = self.episode, None
        if episode:
            with self.use():
                episode.close()

    def close(self) -> None:
        try:
            with contextlib.suppress(DeviceError):
                self.close_episode()
        finally:
            self._device = None
            self._opened.close()

    def _open(self) -> OpenDevice:
        settings = self._settings
        with contextlib.ExitStack() as stack:
            device = open_ready_device(
                settings,
                self._choice,
                self._app_names,
                on_wait=self._notify,
                on_progress=self._notify,
                is_restart=self._starts > 0,
                earlier_starts=self._starts,
            )
            env = stack.enter_context(device)
            # With no agent at all, a task that has no reference solution would be refused.
            loader = open_loader(settings, Registry(settings.task_module), env, NoopAgent())
            opened = OpenDevice(env, stack.enter_context(loader))
            self._opened = stack.pop_all()
        self._starts += 1
        return opened
