"""An agent of AndroidWorld's kind, which observes and acts by itself, seen as one of ours."""

import contextlib
import json
from typing import Any

from aw_pipeline.agents.base import Agent, Observation
from aw_pipeline.agents.errors import AgentConfigError
from aw_pipeline.agents.loader import AgentSpec, checked_settings
from aw_pipeline.env.errors import ActionError
from aw_pipeline.env.json_action import JSONAction
from aw_pipeline.upstream.bridge import Bridge
from aw_pipeline.upstream.errors import UpstreamError


class UpstreamAgent(Agent):
    """`act` returns an action that has been carried out already."""

    def __init__(self, bridge: Bridge, spec: AgentSpec) -> None:
        self._bridge = bridge
        self.guidelines: tuple[str, ...] = ()
        # Of the last step: whether the agent called itself done, and why its action failed.
        self._is_done = False
        self.action_error: str | None = None
        try:
            bridge.call("load_agent", name=spec.name, settings=checked_settings(spec))
        except UpstreamError as error:
            raise AgentConfigError(f"Cannot start {spec.name}: {error}") from None

    def reset(self) -> None:
        self._bridge.call("reset_agent", None, guidelines=self.guidelines)

    def act(self, observation: Observation) -> JSONAction:
        step = self._bridge.call("step_agent", None, goal=observation.goal)
        self._is_done, self.action_error = step["done"], step["error"]
        self.report(**step["report"])
        actions = step["actions"]
        if len(actions) > 1:
            self.report(reasoning=f"Actions of this step: {json.dumps(actions)}")
        # A closing `status` says less than the answer or the tap that came with it.
        for fields in sorted(actions, key=_is_status):
            with contextlib.suppress(ActionError):
                return JSONAction.from_dict(fields)
        if self._is_done:
            return JSONAction("status", goal_status="complete")
        return JSONAction("unknown")  # It did nothing, or sent adb commands of its own.

    def ends_episode(self, action: JSONAction | None) -> bool:
        return self._is_done


def _is_status(fields: dict[str, Any]) -> bool:
    return fields.get("action_type") == "status"
