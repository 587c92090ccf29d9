"""The process that owns one device and one agent, and plays the episodes that it is sent."""

import contextlib
import dataclasses
import gc
import io
import os
import pkgutil
import signal
import sys
from multiprocessing.connection import Connection

from aw_pipeline.agents import outside
from aw_pipeline.agents.base import Agent
from aw_pipeline.agents.baselines import NoopAgent
from aw_pipeline.agents.loader import load_agent
from aw_pipeline.agents.redaction import redact
from aw_pipeline.env.doctor.device import check_device
from aw_pipeline.env.errors import DeviceError
from aw_pipeline.env.interface import AsyncEnv
from aw_pipeline.results.live import LiveFeed
from aw_pipeline.results.records import PlannedInstance
from aw_pipeline.runner.config.settings import agent_spec
from aw_pipeline.runner.config.source_files import digest_of
from aw_pipeline.runner.episode.loop import play_episode
from aw_pipeline.runner.episode.outcome import Outcome, Stop
from aw_pipeline.runner.episode.recorder import Recorder
from aw_pipeline.runner.episode.supervised_agent import Dismissed, SupervisedAgent
from aw_pipeline.runner.errors import REFUSALS, UsageError
from aw_pipeline.runner.outside.remote import RemoteAgent
from aw_pipeline.runner.pool import messages
from aw_pipeline.runner.pool.ledger import Ledger
from aw_pipeline.runner.suites.devices import open_loader, open_ready_device
from aw_pipeline.runner.suites.protocol import TaskLoader
from aw_pipeline.runner.suites.reference import REFERENCE
from aw_pipeline.tasks.errors import CannotRunHere, TaskError
from aw_pipeline.tasks.registry import Registry

# Imported only when they are needed, so that a worker starts fast.
_WRAPPING_LOADERS = {
    outside.ADB_COMMAND: "aw_pipeline.runner.outside.command:CommandLoader",
    outside.REPLAY: "aw_pipeline.runner.outside.replay:ReplayLoader",
}


def main(channel_fd: int) -> None:
    """Serves the pool until it lets go."""
    with contextlib.suppress(Dismissed, EOFError, ConnectionError):
        signal.signal(signal.SIGTERM, _dismiss)
        os.set_inheritable(channel_fd, False)
        if isinstance(sys.stdout, io.TextIOWrapper):
            sys.stdout.reconfigure(line_buffering=True, errors="backslashreplace")
        channel = Connection(channel_fd)
        _Worker(channel, channel.recv()).serve()
    signal.signal(signal.SIGTERM, _ignore)
    gc.freeze()  # or Python searches every object for garbage, several times, as it exits


def _dismiss(*_: object) -> None:
    signal.signal(signal.SIGTERM, _ignore)
    raise Dismissed


def _ignore(*_: object) -> None:
    """With `SIG_IGN`, Python prints a traceback if a signal is already on its way."""


class _Worker:
    def __init__(self, channel: Connection, config: messages.WorkerConfig) -> None:
        self._channel = channel
        self._config = config
        self._settings = config.settings
        self._ledger = Ledger(config.ledger_path, config.settings.max_cost)

    def serve(self) -> None:
        with contextlib.ExitStack() as stack:
            try:
                registry = Registry(self._settings.task_module)
                agent = self._load_agent()
                env, loader = self._open_loader(stack, registry, agent)
                self._refuse_edited_code()
            except (*REFUSALS, DeviceError) as error:
                stack.close()
                is_refusal = isinstance(error, REFUSALS)
                self._channel.send(messages.WorkerFailure(redact(str(error)), is_refusal))
                return
            # Runs first on the way out, so that stopping the device is not cut short.
            stack.callback(signal.signal, signal.SIGTERM, _ignore)
            serial = self._config.serial_prefix + env.info.serial
            self._channel.send(messages.Ready(dataclasses.replace(env.info, serial=serial)))
            while True:
                self._channel.send(self._play(self._channel.recv(), loader))

    def _refuse_edited_code(self) -> None:
        """A worker that starts in mid-run must play the code that the spec has hashed."""
        for path, digest in self._config.source_files.items():
            if digest_of(path) != digest:
                raise UsageError(
                    f"{path} was edited during the run. Undo that and resume, or start another "
                    "evaluation."
                )

    def _load_agent(self) -> Agent | None:
        name = self._settings.agent_name
        if name == REFERENCE or self._config.agent_runs_upstream:
            return None
        if name == outside.HTTP_CLIENT:
            raise UsageError("An HTTP client plays this evaluation. Resume it with `aw serve`.")
        if name == outside.MCP_CLIENT:
            return RemoteAgent()
        if name in _WRAPPING_LOADERS:
            return NoopAgent()  # Their loaders put another in its place for each episode.
        return load_agent(agent_spec(self._settings), self._ledger)

    def _open_loader(
        self, stack: contextlib.ExitStack, registry: Registry, agent: Agent | None
    ) -> tuple[AsyncEnv, TaskLoader]:
        settings, env = self._settings, self._open_device(stack)
        player = agent_spec(settings) if self._config.agent_runs_upstream else agent
        loader = stack.enter_context(open_loader(settings, registry, env, player))
        if wrapper := _WRAPPING_LOADERS.get(settings.agent_name):
            loader = pkgutil.resolve_name(wrapper)(loader, env, settings)
        return env, loader

    def _open_device(self, stack: contextlib.ExitStack) -> AsyncEnv:
        config = self._config
        env = stack.enter_context(
            open_ready_device(
                self._settings,
                config.device,
                config.app_names,
                on_wait=lambda text: self._channel.send(messages.Waiting(text)),
                on_progress=lambda text: self._channel.send(messages.Notice(text)),
                is_restart=config.is_restart,
                slot=config.slot,
                earlier_starts=config.earlier_starts,
            )
        )
        if not config.is_restart:
            missing = env.apps.missing(config.app_names)
            installed = [name for name in config.app_names if name not in missing]
            # The probes ask whether a device acts as the simulator does.
            findings = check_device(env, installed, probe=not env.info.came_set_up)
            self._channel.send(messages.Examined(env.info.serial, tuple(findings)))
        return env

    def _play(self, planned: PlannedInstance, loader: TaskLoader) -> messages.Finished:
        try:
            task, agent = loader.load_task(planned)
        except CannotRunHere as error:
            return messages.Finished(Outcome.of_error(error))
        except TaskError as error:
            return messages.Finished(Outcome(Stop.TASK_ERROR, str(error)))
        self._ledger.episode = planned.key
        evaluation = self._config.evaluation
        live = LiveFeed(evaluation.home, f"{evaluation.name}: {planned.task} #{planned.instance}")
        recorder = Recorder(self._channel.send, keep_frames=self._settings.keep_frames, live=live)
        supervised = SupervisedAgent(agent, self._config.agent_timeout_s, self._channel.send)
        with contextlib.closing(live):
            outcome = play_episode(task, loader.controls, supervised, recorder)
        with contextlib.suppress(OSError, ValueError):  # The agent may have closed it.
            sys.stdout.flush()
        fault = _health_fault(loader) or recorder.tear_down_error
        return messages.Finished(outcome, recorder.frames, fault)


def _health_fault(loader: TaskLoader) -> str | None:
    try:
        loader.check_health()
    except DeviceError as error:
        return str(error)
    return None
