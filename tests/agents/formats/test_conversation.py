"""What each model is sent, and what is stored of it."""

import json
import re
from pathlib import Path

import pytest

from aw_pipeline.agents.base import take_report
from aw_pipeline.agents.errors import AgentConfigError
from aw_pipeline.env.errors import ActionError
from tests.agents.formats.writers import WRITERS
from tests.agents.screens import observe

SMALL = {"image_max_side": 240}


def typing_its_step(model):
    count = iter(range(100))
    return lambda request: WRITERS[model].reply(("type", f"word{next(count)}"), (0, 0))


@pytest.mark.parametrize(
    ("model", "n_images", "n_replies", "first_remembered"),
    [
        ("Qwen2.5-VL-7B-Instruct", 1, 0, 0),
        ("Qwen3-VL-8B-Instruct", 1, 0, 0),
        ("GUI-Owl-7B", 1, 0, 0),
        ("GUI-Owl-1.5-8B-Instruct", 5, 4, 0),
        ("MAI-UI-8B", 3, 6, 0),
        ("UI-TARS-7B-DPO", 5, 6, 0),
        ("UI-TARS-1.5-7B", 5, 6, 0),
        ("AutoGLM-Phone-9B", 1, 6, 0),
        ("GELab-Zero-4B-preview", 1, 0, 5),
        ("UI-Venus-1.5-8B", 1, 0, 0),
    ],
)
def test_the_seventh_call_has_the_makers_history_and_is_stored_exactly(
    served, model, n_images, n_replies, first_remembered
):
    agent, server = served(WRITERS[model].agent, typing_its_step(model), model=model, **SMALL)
    for step in range(7):
        agent.act(observe(step, shade=30 * step))
        report = take_report(agent)
    request = server.requests[-1]
    shown = [round(image.getpixel((0, 0))[0] / 30) for image in request.images]
    assert shown == list(range(7 - n_images, 7))
    assert [m["role"] for m in request.body["messages"]].count("assistant") == n_replies
    remembered = dict.fromkeys(map(int, re.findall(r"word(\d)", request.text)))
    assert list(remembered) == list(range(first_remembered, 6))

    steps, size = iter(shown), list(request.images[0].size)

    def as_stored(part):
        if part["type"] == "text":
            return part
        return {"type": "image", "step": next(steps), "size": size, "marked": False}

    sent = [
        {
            "role": message["role"],
            "content": [{"type": "text", "text": content}]
            if isinstance(content := message["content"], str)
            else list(map(as_stored, content)),
        }
        for message in request.body["messages"]
    ]
    assert json.loads(report.prompt) == [sent]


@pytest.mark.parametrize("model", WRITERS)
def test_a_point_lands_on_the_same_pixel_from_every_grid(served, model):
    writer = WRITERS[model]

    def tap(request):
        return writer.reply(("tap", (0.75, 0.999)), request.images[-1].size)

    agent, _ = served(writer.agent, tap, model=model, max_pixels=1280 * 28 * 28)
    action = agent.act(observe())
    assert (action.x, action.y) == pytest.approx((810, 2398), abs=1)


@pytest.mark.parametrize("name", sorted({writer.agent for writer in WRITERS.values()}))
def test_an_unreadable_reply_is_kept_whole_and_the_model_is_told(served, name):
    reply = "<think>Hm.</think>" + "I would tap Save. " * 500
    agent, server = served(name, reply, **SMALL)
    with pytest.raises(ActionError) as raised:
        agent.act(observe())
    assert take_report(agent).model_reply == reply
    with pytest.raises(ActionError):
        agent.act(observe(1, last_error=str(raised.value)))
    assert "Found no action" in server.requests[-1].text


def test_a_closing_remark_does_not_replace_the_answer(served):
    replies = iter(["CallUser(content='7')", "Finished(content='All done.')"])
    agent, _ = served("ui_venus", lambda request: f"<action>{next(replies)}</action>", **SMALL)
    assert [agent.act(observe(step)).text for step in range(2)] == ["7", None]


def test_a_makers_prompt_replaces_ours(served, tmp_path):
    (tmp_path / "system.jinja").write_text('Call {"name": "x"} within {{ width }}.')
    (tmp_path / "user.jinja").write_text("Query: {{ goal }}{{ screenshot }}Go.")
    agent, server = served("qwen3_vl", typing_its_step("Qwen3.5-9B"), prompt_dir=str(tmp_path))
    agent.act(observe())
    assert server.requests[0].text == 'Call {"name": "x"} within 999.\nQuery: Save the form.\nGo.'

    (tmp_path / "user.jinja").write_text("Query: {instruction}")
    with pytest.raises(AgentConfigError, match="goal"):
        served("qwen3_vl", "", prompt_dir=str(tmp_path))


def test_the_documented_format_of_ones_own_works(served, tmp_path):
    page = (Path(__file__).parents[3] / "docs/model-formats.md").read_text()
    (tmp_path / "my_format.py").write_text(re.search(r"```python\n(.*?)```", page, re.S)[1])
    name = f"{tmp_path}/my_format.py:MyFormat"
    agent, server = served(name, "<think>tap(at=(1, 1))?</think> tap(at=(500, 250))", **SMALL)
    assert agent.act(observe()).as_dict() == {"action_type": "click", "x": 540, "y": 600}
    assert "Save the form." in server.requests[0].text
