"""Agents that are written against AndroidWorld's base class."""

import contextlib
import os
import tempfile
import time
from pathlib import Path

from android_world.agents.base_agent import AgentInteractionResult, EnvironmentInteractingAgent
from android_world.env.actuation import execute_adb_action
from android_world.env.json_action import JSONAction


class Cued(EnvironmentInteractingAgent):
    """Answers the goal's word, after whatever the goal's cue asks for."""

    def __init__(self, env, folder):
        super().__init__(env)
        self._folder = Path(folder)
        (self._folder / f"temp-{os.getpid()}").write_text(tempfile.gettempdir())

    def step(self, goal):
        cue, word = goal.split(maxsplit=1)
        if cue == "Raise":
            raise KeyError("oops")
        if cue == "Hang":
            while True:
                with contextlib.suppress(Exception):
                    time.sleep(60)
        if cue == "DieOnce" and not (died := self._folder / "died").exists():
            died.touch()
            os._exit(7)
        if cue == "TapNothing":
            with contextlib.suppress(IndexError):
                self.env.execute_action(JSONAction(action_type="click", index=999))
            return AgentInteractionResult(True, {})
        self.env.execute_action(JSONAction(action_type="answer", text=word))
        self.env.execute_action(JSONAction(action_type="status", goal_status="complete"))
        done = cue not in ("Dawdle", "MiniWobOneLook")
        return AgentInteractionResult(done, {"action_reason": f"pause {self.transition_pause}"})


class RoundTheEnvironment(EnvironmentInteractingAgent):
    def step(self, goal):
        tap = JSONAction(action_type="click", x=5, y=900)
        execute_adb_action(tap, [], (1080, 2400), self.env.controller)
        return AgentInteractionResult(True, {})


class Asking(EnvironmentInteractingAgent):
    def __init__(self, env, llm):
        super().__init__(env)
        self._llm = llm

    def step(self, goal):
        return AgentInteractionResult(True, {"action_output": self._llm.predict(goal)})


class AskingOnce(Asking):
    def step(self, goal):
        return AgentInteractionResult(bool(self._llm.ask_once(goal)["choices"]), {})


class Unfinished(EnvironmentInteractingAgent):
    pass
