"""GUI-Owl: Qwen's `mobile_use`, with an answer that also ends the episode."""

from aw_pipeline.agents.formats import actions
from aw_pipeline.agents.formats.base import FormatSettings
from aw_pipeline.agents.formats.calls import Call
from aw_pipeline.agents.formats.grid import Grid
from aw_pipeline.agents.formats.qwen import MobileUseAgent
from aw_pipeline.env.json_action import JSONAction


class GuiOwlSettings(FormatSettings):
    # Version 1 is named by its size alone, as in GUI-Owl-7B.
    defaults_by_model = {r"gui-owl-\d+b": {"coordinate_space": "pixels", "max_images": 1}}


class GuiOwl(MobileUseAgent):
    settings_type = GuiOwlSettings
    system_prompt = '{% include "gui_owl.jinja" %}'
    coordinate_space = "0-999"
    max_images = 5
    max_patches = 12_800

    def parse(self, reply: str, grid: Grid) -> JSONAction:
        """Of several calls, the maker takes the last."""
        return super().parse(reply[max(0, reply.rfind("\n<tool_call>")) :], grid)

    def to_action(self, call: Call, grid: Grid) -> JSONAction:
        if call.name.lower() == "answer":
            return actions.finish(call.text("text"))
        return super().to_action(call, grid)
