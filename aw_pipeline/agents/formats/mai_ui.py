"""MAI-UI: a `mobile_use` call like Qwen's, whose swipe names the way that the finger goes."""

from typing import Any

from pydantic import Field

from aw_pipeline.agents.formats import actions
from aw_pipeline.agents.formats.base import FormatSettings
from aw_pipeline.agents.formats.calls import Call
from aw_pipeline.agents.formats.grid import Grid
from aw_pipeline.agents.formats.qwen import MobileUseAgent
from aw_pipeline.env.json_action import JSONAction


class MaiUiSettings(FormatSettings):
    max_output_tokens: int = Field(2048, gt=0)
    extra_body: dict[str, Any] = {"seed": 42}


class MaiUi(MobileUseAgent):
    settings_type = MaiUiSettings
    system_prompt = '{% include "mai_ui.jinja" %}'
    user_prompt = '{% include "goal.jinja" %}'
    coordinate_space = "0-999"
    max_images = 3
    keeps_all_replies = True
    patch_side = 32

    def to_action(self, call: Call, grid: Grid) -> JSONAction:
        match call.name.lower():
            case "swipe":
                return grid.swipe(call.text("direction"), call.get("coordinate") or None)
            case "drag":
                return grid.drag(call.need("start_coordinate"), call.need("end_coordinate"))
            case "double_click":
                return grid.double_tap(call.need("coordinate"))
            case "ask_user":
                raise actions.nobody_to_ask()
        return super().to_action(call, grid)

    def assistant_text(self, reply: str, thinking: str) -> str:
        return f"<thinking>\n{thinking}\n</thinking>\n{reply}"
