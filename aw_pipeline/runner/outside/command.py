"""A command that drives the device by adb, seen as an agent.

Its adb goes through a relay, which holds each input back until the episode takes it as a step.
"""

import contextlib
import dataclasses
import os
import queue
import subprocess
import sys
import threading
from collections.abc import Iterator, Sequence
from pathlib import Path

from aw_pipeline.agents.base import Agent, Observation
from aw_pipeline.agents.errors import ModelFatalError
from aw_pipeline.env.controls.input_methods import using_adb_keyboard
from aw_pipeline.env.errors import DeviceError
from aw_pipeline.env.interface import AsyncEnv, State
from aw_pipeline.env.json_action import MAX_TEXT_LENGTH, JSONAction
from aw_pipeline.env.launch.adb_server import find_adb
from aw_pipeline.env.launch.guarded_process import GuardedProcess
from aw_pipeline.env.transport.adb_relay import relaying
from aw_pipeline.env.transport.discovery import LOOPBACK
from aw_pipeline.env.ui_element import UIElement
from aw_pipeline.results.records import PlannedInstance
from aw_pipeline.runner.config.settings import Settings
from aw_pipeline.runner.episode.protocols import Controls, Task
from aw_pipeline.runner.errors import UsageError
from aw_pipeline.runner.outside.adb_inputs import CLEAR_TEXT, action_of
from aw_pipeline.runner.outside.wrappers import PlayedTask, WrappedLoader
from aw_pipeline.runner.suites.protocol import TaskLoader

_INPUT_TIMEOUT_S = 120.0
_OUTPUT_TIMEOUT_S = 2.0
_MAX_COMMANDS_A_STEP, _MAX_COMMAND_CHARS = 100, 300
_SHELL_CANNOT_RUN = (126, 127)
_OTHER_SERVER_VARIABLES = ("ADB_SERVER_SOCKET", "ANDROID_ADB_SERVER_ADDRESS")


@dataclasses.dataclass
class _Input:
    command: str
    action: JSONAction
    may_go: threading.Event = dataclasses.field(default_factory=threading.Event)
    has_ended: threading.Event = dataclasses.field(default_factory=threading.Event)


class CommandLoader(WrappedLoader):
    def __init__(self, loader: TaskLoader, env: AsyncEnv, settings: Settings) -> None:
        super().__init__(loader)
        if not settings.agent_command:
            raise UsageError("Name the command with --agent_command.")
        self._command, self._adb_path = settings.agent_command, settings.adb_path
        self._env = env
        self.controls = self._controls = _RelayedControls(loader.controls, env)

    def load_task(self, planned: PlannedInstance) -> tuple[Task, Agent]:
        agent = self._controls.agent = _CommandAgent(self._command, self._env, self._adb_path)
        return PlayedTask(self.wrapped.load_task(planned)[0], agent.playing), agent


class _CommandAgent(Agent):
    """Plays one episode."""

    def __init__(self, command: str, env: AsyncEnv, adb_path: str | None) -> None:
        self._command = command
        self._adb = env.adb
        self._adb_folder = str(Path(find_adb(adb_path)).parent)
        self._events: queue.SimpleQueue[_Input | int] = queue.SimpleQueue()  # or the exit status
        self._running = contextlib.ExitStack()
        self._is_over = threading.Event()
        self._other_commands: list[str] = []
        self._has_cleared = False
        self._last_line = ""
        self.held: _Input | None = None

    @contextlib.contextmanager
    def playing(self) -> Iterator[None]:
        """Once this is left, nothing of the command can reach the device."""
        with using_adb_keyboard(self._adb), self._running:
            yield

    def act(self, observation: Observation) -> JSONAction:
        if observation.step == 0:
            self._start(observation)
        try:
            event = self._events.get()
        finally:
            others, self._other_commands = self._other_commands, []
            if others:
                self.report(extra={"other_commands": others})
        if isinstance(event, _Input):
            self.held = event
            self.report(model_reply=event.command)
            return event.action
        if event in _SHELL_CANNOT_RUN:
            raise ModelFatalError(f"The shell cannot run --agent_command (status {event}).")
        if event:
            raise RuntimeError(f"the command exited with status {event}")
        return JSONAction("status", goal_status="complete", text=self._last_line or None)

    def _start(self, observation: Observation) -> None:
        port = self._running.enter_context(relaying(self._adb, self._watch))
        inherited = {k: v for k, v in os.environ.items() if k not in _OTHER_SERVER_VARIABLES}
        variables = {
            "AW_GOAL": observation.goal,
            "AW_MAX_STEPS": str(observation.max_steps),
            "ANDROID_SERIAL": self._adb.serial,
            "ANDROID_ADB_SERVER_HOST": LOOPBACK,
            "ANDROID_ADB_SERVER_PORT": str(port),
            "PATH": os.pathsep.join([os.environ.get("PATH", os.defpath), self._adb_folder]),
        }
        child = GuardedProcess(
            ["/bin/sh", "-c", self._command],
            grace_s=0,
            env=inherited | variables,
            stdin=subprocess.DEVNULL,
            stdout=subprocess.PIPE,
        )
        self._running.callback(child.kill)
        self._running.callback(self._is_over.set)
        threading.Thread(target=self._wait_for_exit, args=(child.process,), daemon=True).start()

    def _wait_for_exit(self, process: subprocess.Popen[bytes]) -> None:
        reader = threading.Thread(target=self._read_output, args=(process,), daemon=True)
        reader.start()
        status = process.wait()
        reader.join(_OUTPUT_TIMEOUT_S)  # A child that it left behind may keep the pipe open.
        self._events.put(status)

    def _read_output(self, process: subprocess.Popen[bytes]) -> None:
        assert process.stdout is not None
        with process.stdout as output:
            while line := output.readline(MAX_TEXT_LENGTH).decode(errors="replace"):
                sys.stdout.write(line)
                self._last_line = line.strip() or self._last_line

    @contextlib.contextmanager
    def _watch(self, command: str) -> Iterator[None]:
        """Runs on the relay's threads."""
        action = action_of(command)
        if action is None or action is CLEAR_TEXT:
            self._has_cleared |= action is CLEAR_TEXT
            if len(self._other_commands) < _MAX_COMMANDS_A_STEP:
                self._other_commands.append(command[:_MAX_COMMAND_CHARS])
            yield
            return
        if self._has_cleared and action.action_type == "input_text":
            action.clear_text = True
        self._has_cleared = False
        self._events.put(held := _Input(command, action))
        while not held.may_go.wait(0.1):
            if self._is_over.is_set():
                raise ConnectionAbortedError
        try:
            yield
        finally:
            held.has_ended.set()


@dataclasses.dataclass
class _RelayedControls:
    """Carries out an input by letting the command's own request through."""

    device: Controls
    env: AsyncEnv
    agent: _CommandAgent | None = None

    def get_state(self, wait_to_stabilize: bool) -> State:
        return self.device.get_state(wait_to_stabilize)

    def execute_action(self, action: JSONAction, ui_elements: Sequence[UIElement]) -> None:
        if self.agent is None or (held := self.agent.held) is None:
            self.device.execute_action(action, ui_elements)
            return
        self.agent.held = None
        held.may_go.set()
        if not held.has_ended.wait(_INPUT_TIMEOUT_S):
            raise DeviceError(f"`{held.command[:80]}` timed out.")
        self.env.expect_reaction()
