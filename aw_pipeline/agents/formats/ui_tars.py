"""UI-TARS: a thought, then `Action:` and a call such as `click(start_box='(310,422)')`."""

import re

from aw_pipeline.agents.formats import actions
from aw_pipeline.agents.formats.base import FormatAgent
from aw_pipeline.agents.formats.calls import Call, function_calls, tool_call
from aw_pipeline.agents.formats.grid import SWIPE_S, Grid
from aw_pipeline.env.errors import ActionError
from aw_pipeline.env.json_action import JSONAction

_LABEL = r"Action\**[:：][\s*`]{0,20}"
_START = ("start_box", "point", "start_point")
_END = ("end_box", "end_point")
_BARE_BOX = re.compile(r"(_box=')(\(\d+, ?\d+\))'")


class UiTars(FormatAgent):
    """Reads the spellings of every version, and the XML blocks of the Seed models."""

    user_prompt = '{% include "ui_tars.jinja" %}'
    max_images = 5
    keeps_all_replies = True
    min_patches = 100

    def parse(self, reply: str, grid: Grid) -> JSONAction:
        call = _last_call(reply)
        match call.name.lower():
            case "click":
                return grid.click(call.need(*_START))
            case "left_double":
                return grid.double_tap(call.need(*_START))
            case "long_press":
                return grid.long_press(call.need(*_START), call.seconds("time"))
            case "type":
                text = call.text("content")
                submits = text.endswith("\n")
                return JSONAction("input_text", text=text.removesuffix("\n"), press_enter=submits)
            case "scroll" if call.get(*_END) is None:
                return grid.scroll(call.text("direction"), call.get(*_START))
            case "scroll":
                return grid.drag(call.need(*_START), call.need(*_END), SWIPE_S)
            case "drag":
                return grid.drag(call.need(*_START), call.need(*_END))
            case "open_app":
                return actions.open_app(call.text("app_name"))
            case "press_home" | "press_back" | "press_enter" as name:
                return actions.button(name.removeprefix("press_"))
            case "wait":
                return JSONAction("wait")
            case "finished":
                return actions.finish(call.get("content") and call.text("content"))
            case "call_user":
                raise actions.nobody_to_ask()
        raise call.unknown()

    def reason(self, reply: str) -> str:
        return re.split(_LABEL, reply, maxsplit=1)[0].removeprefix("Thought:").strip()

    def assistant_text(self, reply: str, thinking: str) -> str:
        """Servers drop the special tokens around a point, which the model expects to see again."""
        return _BARE_BOX.sub(r"\1<|box_start|>\2<|box_end|>'", reply)


class UiTars15(UiTars):
    user_prompt = '{% include "ui_tars_15.jinja" %}'
    coordinate_space = "pixels"


def _last_call(reply: str) -> Call:
    """The thought may quote an action, so the last one with a label counts."""
    if calls := list(function_calls(reply, after=_LABEL)):
        return calls[-1]
    try:
        return tool_call(reply)
    except ActionError:
        raise ActionError("Found no action: it must be a call after `Action:`.") from None
