"""How each model writes its replies, stated apart from the parsers.

A move is `("tap", point)`, `("type", text)`, `("scroll_down",)`, `("answer", text)` or `("end",)`.
A point is a pair of shares of the screen. Each reply repeats its move as a note, as models do.
"""

import dataclasses
import json
from collections.abc import Callable

_FINGER_DOWN, _FINGER_UP = (0.5, 0.8), (0.5, 0.3)


@dataclasses.dataclass(frozen=True)
class Writer:
    agent: str
    model: str
    side: int | None  # of its grid; None for the pixels of the image
    write: Callable

    def reply(self, move, image_size):
        width, height = (self.side, self.side) if self.side else image_size

        def on_grid(point):
            return round(point[0] * width), round(point[1] * height)

        verb, value = (*move, None)[:2]
        note = " ".join(f"I {verb} {value if isinstance(value, str) else ''}".split())
        if verb == "tap":
            value = on_grid(value)
        elif verb == "scroll_down":
            value = on_grid(_FINGER_DOWN), on_grid(_FINGER_UP)
        return self.write(verb, value, note)


def _mobile_use(verb, value):
    if verb == "scroll_down":
        return {"action": "swipe", "coordinate": value[0], "coordinate2": value[1]}
    if verb == "tap":
        return {"action": "click", "coordinate": value}
    if verb == "end":
        return {"action": "terminate", "status": "success"}
    return {"action": verb, "text": value}


def tool_call(**arguments):
    call = json.dumps({"name": "mobile_use", "arguments": arguments}, ensure_ascii=False)
    return f"<tool_call>\n{call}\n</tool_call>"


def _qwen25(verb, value, note):
    return f"<thinking>{note}</thinking>\n{tool_call(**_mobile_use(verb, value))}"


def _qwen3(verb, value, note):
    return f"Thought: Next.\nAction: {note}\n{tool_call(**_mobile_use(verb, value))}"


def _qwen35(verb, value, note):
    parameters = "".join(
        f"<parameter={name}>\n{given if isinstance(given, str) else list(given)}\n</parameter>\n"
        for name, given in _mobile_use(verb, value).items()
    )
    call = f"<tool_call>\n<function=mobile_use>\n{parameters}</function>\n</tool_call>"
    return f"Action: {note}\n{call}"


def _gui_owl_1(verb, value, note):
    return f"{_qwen25(verb, value, 'Next.')}\n<conclusion>{note}</conclusion>"


def _mai_ui(verb, value, note):
    if verb == "scroll_down":
        return f"<thinking>{note}</thinking>\n{tool_call(action='swipe', direction='up')}"
    return _qwen25(verb, value, note)


def _ui_tars(verb, value, note):
    match verb, value:
        case "tap", (x, y):
            call = f"click(start_box='({x},{y})')"
        case "scroll_down", ((x, y), (to_x, to_y)):
            call = f"scroll(start_box='({x},{y})', end_box='({to_x},{to_y})')"
        case _:
            call = f"{'type' if verb == 'type' else 'finished'}(content={value or ''!r})"
    return f"Thought: {note}\nAction: {call}"


def _ui_tars_15(verb, value, note):
    match verb, value:
        case "tap", (x, y):
            call = f"click(point='<point>{x} {y}</point>')"
        case "scroll_down", ((x, y), _):
            call = f"scroll(point='<point>{x} {y}</point>', direction='down')"
        case _:
            return _ui_tars(verb, value, note)
    return f"Thought: {note}\nAction: {call}"


def _autoglm(verb, value, note):
    if verb == "tap":
        call = f'do(action="Tap", element={list(value)})'
    elif verb == "scroll_down":
        call = f'do(action="Swipe", start={list(value[0])}, end={list(value[1])})'
    elif verb == "type":
        call = f'do(action="Type", text="{value}")'
    else:
        call = f'finish(message="{value or "Done."}")'
    return f"<think>{note}</think><answer>{call}</answer>"


def _gelab(verb, value, note):
    match verb, value:
        case "tap", (x, y):
            fields = f"CLICK\tpoint:{x},{y}"
        case "scroll_down", ((x, y), (to_x, to_y)):
            fields = f"SLIDE\tpoint1:{x},{y}\tpoint2:{to_x},{to_y}"
        case "type", text:
            fields = f"TYPE\tvalue:{text}"
        case _:
            fields = f"COMPLETE\treturn:{value or 'Done.'}"
    return f"<THINK> Next. </THINK>\nexplain:go on\taction:{fields}\tsummary:{note}"


def _ui_venus(verb, value, note):
    if verb == "tap":
        call = f"Click(box={value})"
    elif verb == "scroll_down":
        call = f"Scroll(start={value[0]}, end={value[1]})"
    else:
        name = {"type": "Type", "answer": "CallUser", "end": "Finished"}[verb]
        call = f"{name}(content={value or ''!r})"
    return f"<think>{note}</think>\n<action>{call}</action>\n<conclusion>On.</conclusion>"


WRITERS = {
    writer.model: writer
    for writer in [
        Writer("qwen25_vl", "Qwen2.5-VL-7B-Instruct", None, _qwen25),
        Writer("qwen3_vl", "Qwen3-VL-8B-Instruct", 999, _qwen3),
        Writer("qwen3_vl", "Qwen3.5-9B", 999, _qwen35),
        Writer("gui_owl", "GUI-Owl-7B", None, _gui_owl_1),
        Writer("gui_owl", "GUI-Owl-1.5-8B-Instruct", 999, _qwen3),
        Writer("mai_ui", "MAI-UI-8B", 999, _mai_ui),
        Writer("ui_tars", "UI-TARS-7B-DPO", 1000, _ui_tars),
        Writer("ui_tars_15", "UI-TARS-1.5-7B", None, _ui_tars_15),
        Writer("autoglm", "AutoGLM-Phone-9B", 1000, _autoglm),
        Writer("gelab", "GELab-Zero-4B-preview", 1000, _gelab),
        Writer("ui_venus", "UI-Venus-1.5-8B", 1000, _ui_venus),
    ]
}
