"""Qwen2.5-VL, Qwen3-VL and their successors, which call one function, `mobile_use`."""

import re
from typing import Literal

from aw_pipeline.agents.formats import actions
from aw_pipeline.agents.formats.base import FormatAgent, FormatSettings
from aw_pipeline.agents.formats.calls import Call, tagged, tool_call
from aw_pipeline.agents.formats.grid import SWIPE_S, Grid
from aw_pipeline.env.json_action import JSONAction

# It is prose that describes the step, not the action itself.
_ACTION_LINE = re.compile(r"^Action: *(.+)", re.M)


class MobileUseAgent(FormatAgent):
    """Reads the actions of every version, though each prompt offers only its own."""

    def parse(self, reply: str, grid: Grid) -> JSONAction:
        return self.to_action(tool_call(reply), grid)

    def to_action(self, call: Call, grid: Grid) -> JSONAction:
        match call.name.lower():
            case "click" | "tap":
                return grid.click(call.need("coordinate"))
            case "long_press":
                return grid.long_press(call.need("coordinate"), call.seconds("time"))
            case "swipe":
                return grid.drag(call.need("coordinate"), call.need("coordinate2"), SWIPE_S)
            case "type":
                return actions.type_text(call.text("text"))
            case "system_button":
                return actions.button(call.text("button"))
            case "key":
                return actions.key(call.text("text"))
            case "open" | "open_app":
                return actions.open_app(call.text("text"))
            case "wait":
                return JSONAction("wait", duration_s=call.seconds("time"))
            case "answer":
                return JSONAction("answer", text=call.text("text"))
            case "terminate":
                return actions.finish(succeeded="fail" not in str(call.get("status")).lower())
        raise call.unknown()

    def reason(self, reply: str) -> str:
        return reply.partition("<tool_call>")[0].strip()

    def history_line(self, reply: str, thinking: str) -> str:
        described = _ACTION_LINE.search(self.reason(reply))
        return tagged("conclusion", reply) or (described[1] if described else reply)


class Qwen25VL(MobileUseAgent):
    system_prompt = '{% include "qwen25_vl.jinja" %}'
    coordinate_space = "pixels"

    def history_line(self, reply: str, thinking: str) -> str:
        return tagged("tool_call", reply) or reply


class Qwen3Settings(FormatSettings):
    tool_call_format: Literal["json", "xml"] = "json"

    defaults_by_model = {r"qwen3\.[5-9]": {"tool_call_format": "xml"}}


class Qwen3VL(MobileUseAgent):
    settings_type = Qwen3Settings
    system_prompt = '{% include "qwen3_vl.jinja" %}'
    coordinate_space = "0-999"
    patch_side = 32
