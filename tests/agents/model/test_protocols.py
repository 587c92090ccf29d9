import json

import pytest

from aw_pipeline.agents.base import take_report
from aw_pipeline.agents.errors import ModelUnavailableError
from aw_pipeline.agents.loader import AgentSpec, load_agent, preflight
from tests.agents.screens import observe
from tests.agents.scripted_server import Completion, Failure, ScriptedServer, action_reply

BACK = {"action": "system_button", "button": "Back"}
KEY = "azure-0123456789abcdef"


@pytest.mark.parametrize("field", ["reasoning_content", "reasoning"])
@pytest.mark.parametrize(
    ("name", "arguments"), [("qwen3_vl", BACK), ("vision", {"action_type": "navigate_back"})]
)
def test_tool_calls_and_reasoning_are_read_and_stored(served, field, name, arguments):
    call = {"function": {"name": "mobile_use", "arguments": json.dumps(arguments)}}
    agent, _ = served(name, Completion(None, more={field: "Wrong page.", "tool_calls": [call]}))
    assert agent.act(observe()).action_type == "navigate_back"
    report = take_report(agent)
    assert report.reasoning.startswith("Wrong page.")
    assert json.loads(report.extra) == {
        "temperature": 0,
        "tool_calls": [{"name": "mobile_use", "arguments": arguments}],
    }


def test_an_azure_deployment_gets_its_version_and_key_and_is_part_of_the_spec(monkeypatch):
    monkeypatch.setenv("AZURE_OPENAI_API_KEY", KEY)
    with ScriptedServer(lambda request: action_reply(action_type="wait")) as server:
        path = "/openai/deployments/blue/chat/completions?api-version=2024-10-21"
        spec = AgentSpec("t3a", "gpt-4.1", server.base_url.removesuffix("/v1") + path)
        assert load_agent(spec).act(observe()).action_type == "wait"
    assert [(r.path, r.headers["api-key"]) for r in server.requests] == [(path, KEY)]
    assert preflight(spec).fingerprint["deployment"] == "blue"


def responses_only(request, status="completed"):
    if request.path != "/v1/responses":
        return Failure(404, "This model is only supported in v1/responses.")
    output = [
        {"type": "reasoning", "summary": [{"type": "summary_text", "text": "Wrong page."}]},
        {"type": "message", "content": [{"type": "output_text", "text": "Action: go back"}]},
        {"type": "function_call", "name": "mobile_use", "arguments": json.dumps(BACK)},
    ]
    usage = {"input_tokens": 70, "output_tokens": 9}
    return Failure(200, body=json.dumps({"status": status, "output": output, "usage": usage}))


@pytest.mark.parametrize(("settings", "calls"), [({"api": "responses"}, 1), ({}, 2)])
def test_the_responses_api_is_used_when_chosen_or_when_the_server_asks(served, settings, calls):
    agent, server = served("qwen3_vl", responses_only, **settings)
    assert agent.act(observe()).action_type == "navigate_back"
    report, sent = take_report(agent), server.requests[-1].body
    assert (report.input_tokens, report.output_tokens, len(server.requests)) == (70, 9, calls)
    assert report.reasoning.startswith("Wrong page.")
    assert [part["type"] for part in sent["input"][-1]["content"]] == ["input_text", "input_image"]
    assert sent["store"] is False


def test_a_failed_response_is_an_outage(served):
    agent, _ = served("t3a", lambda r: responses_only(r, "failed"), api="responses", max_retries=0)
    with pytest.raises(ModelUnavailableError):
        agent.act(observe())
