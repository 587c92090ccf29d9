"""GELab-Zero: `key:value` fields between tabs. Its only memory is its own last summary."""

import dataclasses
import re

from pydantic import Field

from aw_pipeline.agents.base import Observation
from aw_pipeline.agents.formats import actions
from aw_pipeline.agents.formats.base import FormatAgent, FormatSettings
from aw_pipeline.agents.formats.calls import Call
from aw_pipeline.agents.formats.grid import Grid
from aw_pipeline.env.errors import ActionError
from aw_pipeline.env.json_action import JSONAction

_GESTURE_S = 1.5
_FIELD = re.compile(r"\s*(\w+) ?[:：](.*)", re.S)


class GelabSettings(FormatSettings):
    temperature: float | None = Field(0.1, ge=0, le=2)


class Gelab(FormatAgent):
    settings_type = GelabSettings
    user_prompt = '{% include "gelab.jinja" %}'

    def reset(self) -> None:
        super().reset()
        self._summary = ""

    def parse(self, reply: str, grid: Grid) -> JSONAction:
        fields = _fields(reply)
        if not re.fullmatch(r"[A-Za-z_]+", fields.get("action", "")):
            raise ActionError("Found no action: it must be an `action:` field, between tabs.")
        call = Call(fields["action"], fields)
        match call.name.upper():
            case "CLICK":
                return grid.click(call.need("point"))
            case "LONGPRESS":
                return grid.long_press(call.need("point"), _GESTURE_S)
            case "TYPE":
                x, y = grid.point(call.get("point")) if call.get("point") else (None, None)
                return dataclasses.replace(actions.type_text(call.text("value")), x=x, y=y)
            case "SLIDE":
                return grid.drag(call.need("point1"), call.need("point2"), _GESTURE_S)
            case "AWAKE":
                return actions.open_app(call.text("value"))
            case "BACK" | "HOME":  # Not offered, but the maker's executor takes them.
                return actions.button(call.name)
            case "WAIT":
                return JSONAction("wait", duration_s=call.seconds("value"))
            case "INFO":
                raise actions.nobody_to_ask()
            case "COMPLETE":
                return actions.finish(call.get("return", "value"))
            case "ABORT":
                return actions.finish(succeeded=False)
        raise call.unknown()

    def decide(self, observation: Observation) -> tuple[JSONAction, str]:
        action, self._summary = super().decide(observation)
        if action.action_type == "input_text" and _points_at_the_focus(action, observation):
            action.x = action.y = None  # A tap would move the cursor and drop the selection.
        return action, self._summary

    def reason(self, reply: str) -> str:
        return _fields(reply).get("explain", "")

    def history_line(self, reply: str, thinking: str) -> str:
        return _fields(reply).get("summary") or self._summary

    def render(self, observation: Observation, grid: Grid, history: list[str]) -> tuple[str, str]:
        lines = [self._summary, self.caption(observation)] if history else []
        return super().render(observation, grid, [line for line in lines if line])


def _fields(reply: str) -> dict[str, str]:
    if "\t" not in reply:
        reply = reply.replace("\n", "\t")
    elif not re.search(r"(^|\t) *action ?:", reply, re.I):
        reply = reply.replace("\naction:", "\taction:", 1)
    found = filter(None, map(_FIELD.match, reply.split("\t")))
    return {field[1].lower(): field[2].strip() for field in found}


def _points_at_the_focus(action: JSONAction, observation: Observation) -> bool:
    x, y = action.x, action.y
    boxes = (e.bbox_pixels for e in observation.ui_elements if e.is_editable and e.is_focused)
    if x is None or y is None:
        return False
    return any(box and box.x_min <= x <= box.x_max and box.y_min <= y <= box.y_max for box in boxes)
