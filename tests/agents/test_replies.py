import contextlib
import json

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from aw_pipeline.agents.replies import parse_reply, require_fields, to_action
from aw_pipeline.agents.seeact import parse_choice
from aw_pipeline.env import JSONAction
from aw_pipeline.env.errors import ActionError

seeded = settings(max_examples=100, derandomize=True, deadline=None, database=None)
CLICK = '{"action_type": "click", "index": 3}'
AWKWARD_TEXTS = [
    'cost$five #2 it\'s "ok"',
    "pat.doe+n1@example.org",
    "two  spaces",
    "50%s",
    "a*b",
    "Schönberg",
    "Привет",
    "Sam's Blue Song.mp3",
    "a } b { c",
    "10:30 at https://example.org",
    "true\nnull",
    f"Action: {CLICK}",
    "<think>a</think> b",
]


def action_in(reply):
    return to_action(require_fields(parse_reply(reply)))


@pytest.mark.parametrize(
    "reply",
    [
        f"Reason: go\nAction: {CLICK}",
        f"reason: go\r\naction:{CLICK}\r\n",
        "Reason: go\nAction: {'action_type': 'click', 'index': 3}",
        'Reason: go\nAction: {\n  "action_type": "click",\n  "index": 3,\n}',
        f"Reason: go\nAction:\n```json\n{CLICK}\n```\nGood luck!",
        f"**Reason:** go\n**Action:** `{CLICK}`",
        'Reason: go\nAction: {"action_type": "CLICK", "index": "3", "text": null}',
        f'<think>Action: {{"action_type": "wait"}}</think>Reason: go\nAction: {CLICK}',
        f'Reason: go\nAction: {CLICK}\nReason: then\nAction: {{"action_type": "wait"}}',
        f"go\n```json\n{CLICK}\n```",
    ],
)
def test_loose_formats_read_like_the_clean_one(reply):
    assert action_in(reply) == JSONAction("click", index=3)
    assert parse_reply(reply).reason == "go"


def test_an_action_quoted_in_the_reason_is_not_taken():
    reply = f'Reason: {{"action_type": "wait"}} didn\'t help {{\' \nAction: {CLICK}'
    assert action_in(reply).action_type == "click"


@pytest.mark.parametrize("text", AWKWARD_TEXTS)
@pytest.mark.parametrize("write", [json.dumps, repr])
def test_typed_text_arrives_exactly(text, write):
    fields = {"action_type": "input_text", "text": text, "clear_text": True}
    assert action_in(f"Reason: type\nAction: {write(fields)}") == JSONAction(**fields)


@pytest.mark.parametrize("text", AWKWARD_TEXTS)
def test_seeact_values_arrive_exactly(text):
    reply = f"ELEMENT: B\nACTION: INPUT TEXT\nVALUE: {text}\n"
    assert parse_choice(reply) == ("B", "input_text", text)


def test_single_quotes_mix_with_json_words_and_real_line_breaks():
    action = action_in("{'action_type': 'input_text', 'text': 'a\nb', 'clear_text': false}")
    assert (action.text, action.clear_text) == ("a\nb", False)


@pytest.mark.parametrize(
    ("reply", "complaint"),
    [
        ("I would tap Save.", "no action"),
        ('Action: {"action_type": "click", "ind', "no action"),
        ('<think>Maybe {"action_type": "wait"}, or', "no action"),
        ('{"action_type": "tap"}', "Unknown action_type"),
        ('{"action_type": "click", "element": 3}', "Unknown field"),
        ('{"action_type": "click", "index": NaN}', "must be a number"),
        ('{"action_type": "input_text", "clear_text": "false"}', "true or false"),
        pytest.param('{"a":' * 3000, "no action", id="deep"),
        pytest.param("{'a':" + "-" * 50_000 + "1}", "no action", id="long expression"),
        pytest.param("{'action_type': 0x" + "f" * 9000 + "}", "no action", id="huge number"),
    ],
)
def test_a_useless_reply_says_what_is_wrong(reply, complaint):
    with pytest.raises(ActionError, match=complaint):
        action_in(reply)


@seeded
@given(st.text(max_size=200), st.sampled_from([json.dumps, repr]))
def test_any_text_survives_either_quoting(text, write):
    assert action_in("Action: " + write({"action_type": "answer", "text": text})).text == text


fragments = st.sampled_from(
    [*"{}[]'\":,\\\n\0", "Action:", "VALUE:", '{"action_type":', "'click'", "1e999", "null", "```"]
)
values = st.recursive(st.none() | st.floats() | st.integers() | st.text(), st.lists, max_leaves=3)
objects = st.fixed_dictionaries(
    {"action_type": st.just("click") | values},
    optional=dict.fromkeys(["index", "x", "text", "direction", "keycode"], values),
)


@seeded
@given(st.lists(fragments | st.text(max_size=5) | objects.map(json.dumps)).map("".join))
def test_no_text_makes_a_parser_raise(reply):
    parsed = parse_reply(reply)
    assert parsed.reason in reply
    assert all(isinstance(part, str) for part in parse_choice(reply))
    with contextlib.suppress(ActionError):
        assert json.loads(to_action(require_fields(parsed)).json_str())["action_type"]


@pytest.mark.parametrize(
    "wrap",
    [
        "<thinking>{}</thinking>",
        "<THINK> {} </THINK>\n",
        "{}</think>",
        "{}\n</think>\n\n",
        "Let me see. <think>{}</think>",
        "<think>a</think><think>{}</think>",
        "<think_never_used_51bce0c7>{}</think_never_used_51bce0c7>",
    ],
)
def test_a_draft_in_the_thinking_is_not_carried_out(wrap):
    draft = wrap.format('Action: {"action_type": "navigate_home"} No, wait.')
    assert action_in(draft + 'Action: {"action_type": "wait"}').action_type == "wait"
    with pytest.raises(ActionError, match="no action"):
        action_in(draft)


@pytest.mark.parametrize("text", ["a </think> b", "<thinking>"])
def test_a_thinking_tag_in_the_text_to_type_is_typed(text):
    assert action_in("Action: " + json.dumps({"action_type": "answer", "text": text})).text == text
