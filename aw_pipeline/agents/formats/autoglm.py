"""AutoGLM-Phone: `do(action="Tap", element=[310, 422])`, or `finish(message="...")`."""

import collections
import json
import re
from typing import Any

from pydantic import Field

from aw_pipeline.agents.base import Observation
from aw_pipeline.agents.formats import actions
from aw_pipeline.agents.formats.base import FormatAgent, FormatSettings, Message, turn_messages
from aw_pipeline.agents.formats.calls import Call, function_calls
from aw_pipeline.agents.formats.grid import Grid
from aw_pipeline.env import app_catalog
from aw_pipeline.env.errors import ActionError
from aw_pipeline.env.json_action import JSONAction

_LONG_PRESS_S = 3
_CALL_START = r"\b(?=do\(|finish\()"
_TEXT_START = re.compile(r'\b(?:do\(action="(Type|Type_Name)", ?text|finish\(message)="')
_WELL_FORMED_TEXT = re.compile(r'(?:[^"\\]|\\.)*+"\)[^"]*', re.S)


class AutoGlmSettings(FormatSettings):
    max_output_tokens: int = Field(3000, gt=0)
    extra_body: dict[str, Any] = {"top_p": 0.85, "frequency_penalty": 0.2}


class AutoGlm(FormatAgent):
    settings_type = AutoGlmSettings
    system_prompt = '{% include "autoglm.jinja" %}'
    user_prompt = '{% include "goal.jinja" %}'
    keeps_all_replies = True

    def parse(self, reply: str, grid: Grid) -> JSONAction:
        call = _last_call(reply)
        match call.name.lower():
            case "tap":
                return grid.click(call.need("element"))
            case "double tap":
                return grid.double_tap(call.need("element"))
            case "long press":
                return grid.long_press(call.need("element"), _LONG_PRESS_S)
            case "swipe":
                return grid.paced_drag(call.need("start"), call.need("end"))
            case "type" | "type_name":
                return actions.type_text(call.text("text"), clear=True)
            case "launch":
                return actions.open_app(call.text("app"))
            case "back" | "home":
                return actions.button(call.name)
            case "wait":
                return JSONAction("wait", duration_s=call.seconds("duration"))
            case "note" | "call_api":  # Notes to itself, which stay in the conversation.
                return JSONAction("wait", duration_s=0)
            case "take_over" | "interact":
                raise actions.nobody_to_ask()
            case "finish":
                return actions.finish(call.get("message"))
        raise call.unknown()

    def reason(self, reply: str) -> str:
        """The model often thinks aloud without the tags."""
        return re.split(f"<answer>|{_CALL_START}", reply, maxsplit=1)[0].strip()

    def assistant_text(self, reply: str, thinking: str) -> str:
        reason = self.reason(reply)
        call = reply.removeprefix(reason).strip().removeprefix("<answer>").removesuffix("</answer>")
        return f"<think>{thinking or reason}</think><answer>{call}</answer>"

    def caption(self, observation: Observation) -> str:
        screen = json.dumps({"current_app": _app_in_front(observation)})
        return f"{super().caption(observation)}\n\n{screen}".strip()

    def messages(self, observation: Observation, grid: Grid) -> list[Message]:
        """Every turn has a text, after its screenshot. The first one starts with the task."""
        system, task = self.render(observation, grid, history=[])
        first, *later = *self.latest(self._turns[:-1]), self._turns[-1]
        messages: list[Message] = [{"role": "system", "content": system}]
        messages += turn_messages(first, after=f"{task}\n\n{first.caption}")
        for turn in later:
            messages += turn_messages(turn, after=f"** Screen Info **\n\n{turn.caption}")
        return messages


def _last_call(reply: str) -> Call:
    reply = reply.partition("<answer>")[2] or reply
    # The maker cuts a text out by position, so the model need not escape the quotes in it.
    if starts := list(_TEXT_START.finditer(reply)):
        rest = reply[starts[-1].end() :]
        text, closed, _ = rest.rpartition('")')
        is_last = not re.search(r"\bdo\(action=", rest)
        if closed and is_last and not _WELL_FORMED_TEXT.fullmatch(rest):
            return Call(starts[-1][1] or "finish", {"text": text, "message": text})
    if not (calls := list(function_calls(reply, after=_CALL_START))):
        raise ActionError("Found no action: it must be do(action=...) or finish(message=...).")
    call = calls[-1]
    return Call(call.text("action"), call.arguments) if call.name == "do" else call


def _app_in_front(observation: Observation) -> str:
    packages = collections.Counter(element.package_name for element in observation.ui_elements)
    names = {app.package: app.name for app in app_catalog.APPS}
    known = (names[package] for package, _ in packages.most_common() if package in names)
    return next(known, "System Home")
