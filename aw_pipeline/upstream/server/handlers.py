"""One method for each request. A method returns JSON, or a pair of JSON and bytes."""

import contextlib
import dataclasses
import time
from collections.abc import Iterator
from typing import Any

import numpy as np
from android_world.env import adb_utils, json_action
from android_world.task_evals.miniwob import miniwob_base

from . import agents, catalogue, connection, sleeps, version
from .channel import Blame, Failure
from .failures import describe, lost_the_device
from .values import encode

_WAIT_ACTION_S = 1.0
# The pause and the keys of AndroidWorld's `input_text`.
_TYPING_PAUSE_S = 1.0
_SELECT_ALL_AND_DELETE = "shell input keycombination 113 29 && input keyevent 67"


class Handlers:
    def __init__(self) -> None:
        self._env: Any = None
        self._task: Any = None
        self._agent: Any = None
        self._short_sleeps = False

    # Without a device

    def installation(self) -> dict[str, Any]:
        with self._blaming(Blame.INSTALLATION):
            return {
                "commit": version.commit(),
                "source_digest": version.source_digest(),
                "families": catalogue.families(),
            }

    def describe_instance(self, family: str, name: str, seed: int) -> dict[str, Any]:
        with self._blaming(Blame.TASK):
            return catalogue.describe(catalogue.draw(family, name, seed))

    def outline(self, family: str, name: str, seed: int) -> dict[str, Any]:
        with self._blaming(Blame.TASK):
            task = catalogue.draw(family, name, seed)
            return {
                "template": task.template,
                "complexity": task.complexity,
                "start_on_home_screen": task.start_on_home_screen,
                "goal": None if catalogue.is_miniwob(task) else task.goal,
            }

    def agent_digest(self, name: str) -> str | None:
        """None if the class is not one of AndroidWorld's agents."""
        with self._blaming(Blame.AGENT):
            agent_class = agents.find_class(name)
            return None if agent_class is None else agents.source_digest(agent_class)

    def check_agent_settings(self, name: str, settings: dict[str, Any]) -> None:
        with self._blaming(Blame.AGENT):
            agents.arguments_for(agents.find_class(name), settings)

    # The device

    def connect(self, address: dict[str, Any], short_sleeps: bool) -> None:
        self._short_sleeps = short_sleeps
        if short_sleeps:
            sleeps.shorten()
        with self._blaming(Blame.DEVICE):
            self._env = connection.connect(connection.Address(**address))

    def check_health(self) -> None:
        try:
            self._env.get_state(wait_to_stabilize=False)
        except Exception as error:
            raise Failure(Blame.DEVICE, describe(error, located=False)) from error

    def reset(self, go_home: bool) -> None:
        with self._blaming(Blame.DEVICE):
            self._env.reset(go_home=go_home)

    def observe(self) -> tuple[dict[str, Any], memoryview]:
        """The screen, after the wait that AndroidWorld gives its agents."""
        with self._blaming(Blame.DEVICE):
            if not self._short_sleeps and catalogue.is_miniwob(self._task):
                time.sleep(agents.MINIWOB_PAUSE_S)
            settle = not (self._short_sleeps or catalogue.is_miniwob(self._task))
            state = self._env.get_state(wait_to_stabilize=settle)
        # It is a view of RGBA, which numpy copies several times faster by the channel.
        pixels = np.empty(state.pixels.shape, np.uint8)
        for color in range(3):
            pixels[..., color] = state.pixels[..., color]
        elements = [encode(dataclasses.asdict(element)) for element in state.ui_elements]
        return {"shape": pixels.shape, "elements": elements}, pixels.data.cast("B")

    def execute(self, action: dict[str, Any]) -> None:
        with self._blaming(Blame.ACTION):
            self._env.execute_action(json_action.JSONAction(**action))
        if self._short_sleeps and action["action_type"] == "wait":
            time.sleep(_WAIT_ACTION_S)  # The agent asked for time to pass.

    def type_text(self, text: str, after_tap: bool, clear: bool | None) -> None:
        """Types as AndroidWorld's `input_text` does, without the Enter that follows."""
        pause_s = 0 if self._short_sleeps else _TYPING_PAUSE_S
        with self._blaming(Blame.ACTION):
            if after_tap:
                time.sleep(pause_s)
            if clear:
                adb_utils.issue_generic_request(_SELECT_ALL_AND_DELETE, self._env.controller)
                time.sleep(pause_s)
            adb_utils.type_text(text, self._env.controller)

    def close(self) -> None:
        if self._env is not None:
            self._env.close()

    # The task

    def set_up(self, family: str, name: str, seed: int, params: dict[str, Any]) -> dict[str, Any]:
        self._task = None
        with self._blaming(Blame.TASK):
            self._task = task = catalogue.draw(family, name, seed, params)
            task.initialize_task(self._env)
            if self._agent is None:  # What AndroidWorld's own agents do on a reset.
                self._env.reset(go_home=task.start_on_home_screen)
                self._env.hide_automation_ui()
            return {"goal": task.goal, "params": encode(task.params, typed=True)}

    def has_ended(self) -> bool:
        with self._blaming(Blame.TASK):
            is_miniwob = catalogue.is_miniwob(self._task)
            return is_miniwob and bool(miniwob_base.is_episode_terminated(self._env))

    def check(self) -> float:
        with self._blaming(Blame.TASK):
            score = float(self._task.is_successful(self._env))
            if not 0 <= score <= 1:
                raise ValueError(f"is_successful gave {score}, not a number from 0 to 1")
            return score

    def tear_down(self) -> None:
        with self._blaming(Blame.TASK):
            if self._task is not None:
                self._task.tear_down(self._env)

    # An agent of AndroidWorld's kind

    def load_agent(self, name: str, settings: dict[str, Any]) -> None:
        with self._blaming(Blame.AGENT):
            self._agent = agents.RunningAgent(name, settings, self._env)

    def reset_agent(self, guidelines: list[str]) -> None:
        task = self._task
        with self._blaming(Blame.AGENT):
            self._agent.reset(
                task.start_on_home_screen,
                catalogue.max_steps(task),
                catalogue.is_miniwob(task),
                guidelines,
            )

    def step_agent(self, goal: str) -> Any:
        with self._blaming(Blame.AGENT):
            return encode(self._agent.step(goal))

    @contextlib.contextmanager
    def _blaming(self, blame: Blame) -> Iterator[None]:
        """Whatever is raised is that party's fault, unless the device has failed."""
        try:
            yield
        except (Exception, SystemExit) as error:
            if self._env is not None and blame is not Blame.DEVICE:
                if lost_the_device(error):
                    blame = Blame.DEVICE
                else:
                    self.check_health()
            located = blame is Blame.TASK or (blame is Blame.AGENT and self._env is not None)
            raise Failure(blame, describe(error, located=located)) from error
