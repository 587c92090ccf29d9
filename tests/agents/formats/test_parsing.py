import contextlib
import functools
import json

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from aw_pipeline.agents.formats import Grid
from aw_pipeline.agents.loader import built_in_classes
from aw_pipeline.agents.replies import without_thinking
from aw_pipeline.agents.resemblance import agents_that_read
from aw_pipeline.env.errors import ActionError
from tests.agents.formats.writers import WRITERS, tool_call

SCREEN = 1080, 2400
AGENTS = sorted({writer.agent for writer in WRITERS.values()})
seeded = settings(derandomize=True, database=None, deadline=None, max_examples=150)
agent_classes = functools.cache(built_in_classes)


def read(agent, reply, space="0-1000"):
    action = agent_classes()[agent]().parse(
        without_thinking(reply).strip(), Grid(SCREEN, SCREEN, space)
    )
    return action.as_dict()


def action(kind, **fields):
    return {"action_type": kind, **fields}


def drag(x, y, to_x, to_y, **more):
    return action("drag", x=x, y=y, to_x=to_x, to_y=to_y, **more)


def typed(text, **more):
    return action("input_text", text=text, **{"press_enter": False} | more)


def done(**more):
    return action("status", goal_status="complete", **more)


CLICK, BACK = action("click", x=540, y=600), action("navigate_back")
HOME, ENTER = action("navigate_home"), action("keyboard_enter")
GAVE_UP = action("status", goal_status="infeasible")
DOUBLE, CLOCK = action("double_tap", x=540, y=600), action("open_app", app_name="Clock")
HOLD = action("long_press", x=540, y=600)
POINT, SEED = [500, 250], "_never_used_51bce0c785ca2f68081bfa7d91973934"
REPLIES = {
    "qwen3_vl": [
        (tool_call(action="long_press", coordinate=POINT, time=2), HOLD | {"duration_s": 2}),
        (tool_call(action="system_button", button="Menu"), action("navigate_recents")),
        (tool_call(action="system_button", button="Enter"), ENTER),
        (tool_call(action="key", text="del"), action("press_key", keycode="KEYCODE_DEL")),
        (tool_call(action="open", text="Clock"), CLOCK),
        (tool_call(action="wait", time=600), action("wait", duration_s=20)),
        (tool_call(action="answer", text=7), action("answer", text="7")),
        (tool_call(action="terminate", status="failure"), GAVE_UP),
        ('<tool_call>{"name": "m", "arguments": {"action": "tap", "coordinate": [500,250]}', CLICK),
        ("<function=m>\n<parameter=action>\nclick\n<parameter=coordinate>\n[500, 250]\n", CLICK),
    ],
    "gui_owl": [
        (tool_call(action="answer", text="7"), done(text="7")),
        (f"{tool_call(action='wait')}\n{tool_call(action='click', coordinate=POINT)}", CLICK),
        (json.dumps({"arguments": json.dumps({"action": "open_app", "text": "Clock"})}), CLOCK),
    ],
    "mai_ui": [
        (tool_call(action="click", coordinate=[400, 200, 600, 300]), CLICK),
        (tool_call(action="double_click", coordinate=POINT), DOUBLE),
        (
            tool_call(action="swipe", direction="down", coordinate=POINT),
            drag(540, 600, 540, 1560, duration_s=0.5),
        ),
        (tool_call(action="swipe", direction="left"), drag(540, 1200, 108, 1200, duration_s=0.5)),
        (
            tool_call(action="drag", start_coordinate=POINT, end_coordinate=[0, 1000]),
            drag(540, 600, 0, 2399),
        ),
        (tool_call(action="terminate", status="fail"), GAVE_UP),
    ],
    "ui_tars": [
        ("Action: click(start_box='<|box_start|>(500,250)<|box_end|>')", CLICK),
        ("Action：click(start_box='<bbox>400 200 600 300</bbox>')", CLICK),
        ("Thought: not Action: press_home()\nAction: press_back()", BACK),
        ("Action: long_press(start_box='(500,250)', time='')", HOLD),
        (r"Action: type(content='it's\n')", typed("it's", press_enter=True)),
        (
            "Action: scroll(point='<point>500 500</point>', direction='down')",
            drag(540, 1200, 540, 240, duration_s=0.5),
        ),
        ("Action: drag(start_point='(500,250)', end_point='(0,0)')", drag(540, 600, 0, 0)),
        ("Action: open_app(app_name='Clock')", CLOCK),
        ("Action: finished()", done()),
        (f"<function{SEED}=click><parameter{SEED}=point>500 250</parameter{SEED}>", CLICK),
    ],
    "autoglm": [
        ('I will pay. do(action="Tap", element=[500,250], message="Sure?")', CLICK),
        ('do(action="Double Tap", element=[500,250])', DOUBLE),
        ('do(action="Long Press", element=[500,250])', HOLD | {"duration_s": 3}),
        ('do(action="Type", text="say "hi", ok")', typed('say "hi", ok', clear_text=True)),
        (
            'do(action="Swipe", start=[500,1000], end=[500,0])',
            drag(540, 2399, 540, 0, duration_s=2),
        ),
        ('do(action="Launch", app="pro-expense")', action("open_app", app_name="pro expense")),
        ('do(action="Home")', HOME),
        ('do(action="Wait", duration="2 seconds")', action("wait", duration_s=2)),
        ('do(action="Note", message="True")', action("wait", duration_s=0)),
    ],
    "gelab": [
        ("<TINK>action:HOME</TINK>explain:a\taction:CLICK\tpoint:500 250", CLICK),
        ("action:LONGPRESS\tpoint:500,250", HOLD | {"duration_s": 1.5}),
        ("action:TYPE\tvalue:at 9:30\tpoint:500,250", typed("at 9:30", x=540, y=600)),
        ("action:AWAKE\tvalue:Clock", CLOCK),
        ("action:WAIT\tvalue:3", action("wait", duration_s=3)),
        ("action:ABORT\tvalue:no", GAVE_UP),
    ],
    "ui_venus": [
        ("<action>LongPress(box=(500, 250))</action>", HOLD),
        ("<action>DoubleClick(point=(500, 250))</action>", DOUBLE),
        ("<action>Drag(start=(500,250), end=(0,250))", drag(540, 600, 0, 600, duration_s=1)),
        ("<action>Type(content='a (b)')</action>", typed("a (b)", clear_text=True)),
        ("<action>Launch(app='Clock')</action>", CLOCK),
        ("<action>PressRecent()</action>", action("navigate_recents")),
        ("<action>PressEnter()</action>", ENTER),
        ("<action>Wait()</action>", action("wait")),
    ],
}


@pytest.mark.parametrize(
    ("agent", "reply", "expected"),
    [(agent, *pair) for agent, pairs in REPLIES.items() for pair in pairs],
)
def test_each_action_is_read(agent, reply, expected):
    assert read(agent, reply) == expected


@pytest.mark.parametrize(
    ("agent", "reply", "complaint"),
    [
        *((agent, "I would tap Save.", "no action") for agent in AGENTS),
        ("qwen3_vl", tool_call(action="click"), "needs coordinate"),
        ("qwen3_vl", tool_call(action="click", coordinate=[500, 1800]), "off the screen"),
        ("qwen3_vl", tool_call(action="fly"), "no action 'fly'"),
        ("mai_ui", tool_call(action="ask_user", text="?"), "Nobody"),
        ("autoglm", 'do(action="Take_over", message="Log in")', "Nobody"),
        ("gelab", "action:INFO\tvalue:?", "Nobody"),
    ],
)
def test_a_useless_reply_says_what_is_wrong(agent, reply, complaint):
    with pytest.raises(ActionError, match=complaint):
        read(agent, reply)


@pytest.mark.parametrize("model", WRITERS)
def test_a_draft_in_the_thinking_is_not_carried_out(model):
    writer = WRITERS[model]
    draft = without_thinking(writer.reply(("tap", (0.1, 0.1)), SCREEN))
    final = without_thinking(writer.reply(("end",), SCREEN))
    assert read(writer.agent, f"<think>{draft}</think>\n{final}")["action_type"] == "status"


@pytest.mark.parametrize("model", WRITERS)
def test_a_formats_replies_are_recognised(model):
    writer = WRITERS[model]
    replies = [writer.reply(move, SCREEN) for move in [("tap", (0.3, 0.9)), ("scroll_down",)]]
    resembled = agents_that_read(replies)
    # The first GUI-Owl writes just as Qwen2.5-VL does.
    expected = "qwen25_vl" if model == "GUI-Owl-7B" else writer.agent
    assert expected in resembled and len(resembled) <= 3


@seeded
@given(
    st.sampled_from(list(WRITERS.values())),
    st.text(st.sampled_from("\"'(){}[],:=<> aé🙂"), min_size=1, max_size=12).map("a{}z".format),
)
def test_any_text_survives_every_format(writer, text):
    assert read(writer.agent, writer.reply(("type", text), SCREEN))["text"] == text


pieces = [reply for pairs in REPLIES.values() for reply, _ in pairs]
mangled = st.builds(
    lambda reply, start, length, junk: reply[:start] + junk + reply[start + length :],
    st.sampled_from(pieces),
    st.integers(0, 120),
    st.integers(0, 8),
    st.sampled_from(["null", "1e999", "-", "[]", "{}", "\\ud800", "9" * 400]) | st.text(max_size=4),
)


@settings(seeded, max_examples=400)
@given(mangled)
def test_a_mangled_reply_gives_an_action_or_an_action_error(reply):
    for agent in AGENTS:
        with contextlib.suppress(ActionError):
            assert json.dumps(read(agent, reply), ensure_ascii=False, allow_nan=False).encode()


@pytest.mark.parametrize("agent", AGENTS)
def test_a_reply_is_never_executed(agent, tmp_path):
    code = f"open({str(tmp_path / 'ran')!r}, 'w')"
    for reply in (
        f"Action: click(start_box={code})",
        f'Action: click(start_box="({code},1)")',
        f'do(action="Tap", element={code})',
        f"<action>Click(box={code})</action>",
        f"<tool_call>{{'arguments': {{'action': 'click', 'coordinate': {code}}}}}",
        f"action:CLICK\tpoint:{code}",
    ):
        with contextlib.suppress(ActionError):
            read(agent, reply)
    assert not (tmp_path / "ran").exists()
