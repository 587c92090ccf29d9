import json
import traceback

import pytest

from aw_pipeline.agents.base import take_report
from aw_pipeline.agents.errors import ModelFatalError, ModelUnavailableError
from aw_pipeline.agents.loader import AgentSpec, load_agent
from aw_pipeline.env.errors import ActionError
from tests.agents.screens import observe
from tests.agents.scripted_server import (
    HANG,
    TRICKLE,
    Broken,
    Completion,
    Failure,
    ScriptedServer,
    action_reply,
)

WAIT = action_reply(action_type="wait")
KEY = "key-0123456789abcdef"
VLLM_TOO_LONG = "The prompt (length 9000) is longer than the maximum model length of 8192."


def gemini_error(status, message, **detail):
    return Failure(status, body=json.dumps([{"error": {"message": message, "details": [detail]}}]))


@pytest.fixture
def waits(monkeypatch):
    asked = []
    monkeypatch.setattr("aw_pipeline.agents.model.client.sleep", asked.append)
    return asked


@pytest.mark.parametrize(
    ("name", "variable"), [("t3a_gpt4", "OPENAI_API_KEY"), ("t3a_gemini_gcp", "GCP_API_KEY")]
)
def test_a_wrong_key_stops_at_once_naming_the_variable_not_the_key(
    served, monkeypatch, name, variable
):
    monkeypatch.setenv(variable, KEY + "\r\n")
    agent, server = served(name, WAIT, server_key="another")
    with pytest.raises(ModelFatalError, match=variable) as raised:
        agent.act(observe())
    assert [request.api_key for request in server.requests] == [KEY]
    assert KEY not in "".join(traceback.format_exception(raised.value))


@pytest.mark.parametrize(
    ("failure", "error", "complaint"),
    [
        (Failure(429, code="insufficient_quota"), ModelFatalError, "out of quota"),
        (gemini_error(429, "x", quotaId="RequestsPerDay"), ModelFatalError, "out of quota"),
        (gemini_error(400, "API key not valid."), ModelFatalError, "refused access"),
        (Failure(404, code="model_not_found"), ModelFatalError, "'gpt-4.1'; check --model"),
        (Failure(400, "No images here"), ModelFatalError, "No images here"),
        (Failure(400, code="context_length_exceeded"), ModelUnavailableError, "history_length"),
        (Failure(400, VLLM_TOO_LONG), ModelUnavailableError, "history_length"),
    ],
)
def test_what_no_retry_can_mend_is_not_retried(served, failure, error, complaint):
    agent, server = served("t3a", failure)
    with pytest.raises(error, match=complaint):
        agent.act(observe())
    assert len(server.requests) == 1


@pytest.mark.parametrize(
    "failure",
    [
        Failure(429, KEY),
        Failure(500, KEY),
        Failure(200, body=f"<html>{KEY}"),
        Failure(200, body=f'["{KEY}",' + "[" * 100_000),
    ],
)
def test_an_outage_is_retried_with_growing_waits_then_reported(served, monkeypatch, waits, failure):
    monkeypatch.setenv("OPENAI_API_KEY", KEY)
    agent, server = served("t3a", failure, max_retries=2, retry_wait_s=4)
    with pytest.raises(ModelUnavailableError, match="redacted") as raised:
        agent.act(observe())
    assert len(server.requests) == 3
    first, second = waits
    assert 3 <= first <= 4 and 6 <= second <= 8
    assert KEY not in "".join(traceback.format_exception(raised.value))


@pytest.mark.parametrize(
    ("failure", "wait"),
    [
        (Failure(429, headers={"Retry-After": "7"}), 7),
        (Failure(503, headers={"Retry-After": "Fri, 01 Jan 2100 00:00:00 GMT"}), 60),
        (Failure(429, headers={"Retry-After": "soon"}), 0),
        (gemini_error(429, "You exceeded your current quota", retryDelay="12s"), 12),
    ],
)
def test_the_servers_delay_is_honoured_up_to_a_minute(served, waits, failure, wait):
    agent, _ = served("t3a", lambda request: WAIT if waits else failure)
    assert agent.act(observe()).action_type == "wait"
    assert waits == [wait]


@pytest.mark.parametrize("answer", [HANG, TRICKLE], ids=["silent", "blank lines"])
def test_a_hung_server_times_out(served, answer):
    agent, _ = served("t3a", answer, timeout_s=0.1, max_retries=1)
    with pytest.raises(
        ModelUnavailableError, match=r"attempt 2.*(no answer within 0\.1|timed out)"
    ):
        agent.act(observe())


def test_loopback_skips_the_proxy_and_a_stopped_server_is_an_outage(monkeypatch):
    with ScriptedServer(lambda request: Failure(502)) as proxy:
        for name in ("no_proxy", "NO_PROXY"):
            monkeypatch.delenv(name, raising=False)
        monkeypatch.setenv("http_proxy", proxy.base_url.removesuffix("/v1"))
        with ScriptedServer(lambda request: WAIT) as server:
            monkeypatch.setenv("OPENAI_BASE_URL", server.base_url + "/")
            agent = load_agent(AgentSpec("t3a_gpt4", settings={"max_retries": 0}))
            assert agent.act(observe()).action_type == "wait"
    with pytest.raises(ModelUnavailableError, match="no connection"):
        agent.act(observe(1))


def reasoning_model(request):
    if "max_tokens" in request.body:
        return Failure(400, "'max_tokens' is not supported. Use 'max_completion_tokens' instead.")
    if "temperature" in request.body:
        return Failure(400, "Only the default value is supported.", param="temperature")
    return WAIT


def test_defaults_that_a_reasoning_model_rejects_are_dropped_once(served):
    agent, server = served(
        "t3a", reasoning_model, summarize=False, reasoning_effort="low", extra_body={"seed": 1}
    )
    agent.act(observe())
    agent.act(observe(1))
    assert len(server.requests) == 4
    assert json.loads(take_report(agent).extra) == {"temperature": None}
    sent = server.requests[-1].body
    assert (sent["max_completion_tokens"], sent["reasoning_effort"], sent["seed"]) == (
        4096,
        "low",
        1,
    )


def test_a_temperature_that_the_user_chose_is_never_dropped(served):
    agent, _ = served("t3a", reasoning_model, temperature=0.5)
    with pytest.raises(ModelFatalError, match="Only the default"):
        agent.act(observe())


@pytest.mark.parametrize(
    ("answer", "complaint", "kept"),
    [
        (Completion(None, refusal="I cannot."), "refused", "I cannot."),
        (Completion(None, "content_filter"), "refused", ""),
        (Failure(400, code="content_policy_violation"), "refused", ""),
        (Failure(400, code="data_inspection_failed"), "refused", ""),
        (Failure(400, "内容不安全", code="1301"), "refused", ""),
        (Failure(400, "max_tokens or model output limit was reached"), "cut off", ""),
        (Completion(""), "empty", ""),
        (Completion(None, more={"reasoning": WAIT}), "only reasoning", ""),
        (Completion("Reason: we", "length"), "cut off at 4096", "Reason: we"),
        (Completion(f"half \ud83d {KEY}"), "no action", "half ? [redacted]"),
    ],
)
def test_a_flawed_reply_costs_a_step_and_is_kept(served, monkeypatch, answer, complaint, kept):
    monkeypatch.setenv("OPENAI_API_KEY", KEY)
    agent, server = served("t3a", answer)
    with pytest.raises(ActionError, match=complaint):
        agent.act(observe())
    assert take_report(agent).model_reply == kept
    assert len(server.requests) == 1


@pytest.mark.parametrize(
    "fault",
    [
        *(Broken(502, how) for how in ("breaks off", "stalls", "trickles", "bad gzip")),
        *(Broken(200, how) for how in ("breaks off", "bad gzip")),
        Broken(400, "breaks off"),
        Completion(WAIT, "error"),
    ],
    ids=lambda fault: getattr(fault, "how", "finish_reason"),
)
def test_a_broken_answer_is_retried_and_then_an_outage(served, fault):
    agent, server = served("t3a", fault, timeout_s=0.2, max_retries=1)
    with pytest.raises(ModelUnavailableError, match="attempt 2"):
        agent.act(observe())
    assert len(server.requests) == 2


@pytest.mark.parametrize("status", [400, 403, 404, 418, 422, 451])
def test_any_rejection_after_a_success_costs_only_the_episode(served, status):
    rejection = Failure(status, "temperature blorp")
    agent, _ = served("t3a", lambda r: rejection if r.history else WAIT, summarize=False)
    agent.act(observe())
    with pytest.raises(ModelUnavailableError, match="blorp"):
        agent.act(observe(1))
