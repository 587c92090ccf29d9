"""UI-Venus: a call such as `Click(box=(310, 422))` in `<action>` tags."""

from aw_pipeline.agents.formats import actions
from aw_pipeline.agents.formats.base import FormatAgent, FormatSettings
from aw_pipeline.agents.formats.calls import function_calls, tagged
from aw_pipeline.agents.formats.grid import Grid
from aw_pipeline.env.errors import ActionError
from aw_pipeline.env.json_action import JSONAction

_MAX_THOUGHT_CHARS = 1000


class UiVenusSettings(FormatSettings):
    # Version 1 is named as in UI-Venus-Navi-7B.
    defaults_by_model = {r"ui-venus-navi": {"coordinate_space": "pixels"}}


class UiVenus(FormatAgent):
    """Reads the calls of versions 1, 1.5 and 2."""

    settings_type = UiVenusSettings
    user_prompt = '{% include "ui_venus.jinja" %}'

    def parse(self, reply: str, grid: Grid) -> JSONAction:
        if (call := next(function_calls(reply, after=r"<action>\s*"), None)) is None:
            raise ActionError("Found no action: it must be a call in <action> tags.")
        match call.name.lower():
            case "click":
                return grid.click(call.need("box", "point"))
            case "doubleclick":
                return grid.double_tap(call.need("box", "point"))
            case "longpress":
                return grid.long_press(call.need("box", "point"))
            case "scroll" if call.get("end") is None and call.get("direction"):
                return grid.scroll(call.text("direction"), call.get("start"))
            case "scroll" | "swipe" | "drag":
                return grid.paced_drag(call.need("start"), call.need("end"))
            case "type":
                return actions.type_text(call.text("content"), clear=True)
            case "launch" | "launchapp":
                return actions.open_app(call.text("app"))
            case "pressback" | "presshome" | "pressenter" | "pressrecent" as name:
                return actions.button(name.removeprefix("press"))
            case "wait" | "getscreenshot":
                return JSONAction("wait")
            case "calluser" | "answer":
                return JSONAction("answer", text=call.text("content"))
            case "finished":
                return actions.finish(call.get("content"))
        raise call.unknown()

    def history_line(self, reply: str, thinking: str) -> str:
        thought = thinking[-_MAX_THOUGHT_CHARS:]  # or it would push the action off the line
        return f"<think>{thought}</think><action>{tagged('action', reply)}</action>"
