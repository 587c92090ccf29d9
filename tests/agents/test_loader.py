import json
import subprocess
import sys

import pytest

from aw_pipeline.agents.base import take_report
from aw_pipeline.agents.errors import AgentConfigError
from aw_pipeline.agents.loader import AgentSpec, canonical_name, load_agent, preflight
from tests.agents.screens import observe

LOCAL = "http://127.0.0.1:1/v1"  # never called
KEY = "key-0123456789abcdef"
USER_AGENT = """\
from aw_pipeline.agents import Agent
from aw_pipeline.env import JSONAction

class Mine(Agent):
    def configure(self, settings):
        self.text = f"{settings['word']} from {settings.get('model')}"

    def act(self, observation):
        self.report(reasoning="why not", input_tokens=7, cost_usd=0.5)
        return JSONAction("answer", text=self.text)
"""


@pytest.fixture(autouse=True)
def in_empty_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(sys, "path", list(sys.path))


def t3a(model="gpt-4.1", base_url=LOCAL, **settings):
    return AgentSpec("t3a", model, base_url, settings)


@pytest.mark.parametrize(
    ("spec", "complaint"),
    [
        (AgentSpec("t3a_gtp4"), "Did you mean 't3a_gpt4'"),
        (AgentSpec("xyzzy"), "Choose from: reference, noop"),
        (AgentSpec("mine.py"), "mine.py:MyAgent"),
        (AgentSpec("gone.py:Mine"), "gone.py does not exist"),
        (AgentSpec("no_such_package.agent:Mine"), "No module named 'no_such_package'"),
        (AgentSpec("t3a_gpt4"), "OPENAI_API_KEY is not set"),
        (AgentSpec("m3a_gemini_gcp"), "GCP_API_KEY is not set"),
        (AgentSpec("vision", "gemini-3.8-flash"), "GCP_API_KEY is not set"),
        (AgentSpec("t3a"), "give --model"),
        (AgentSpec("reference", "gpt-4.1"), "calls no model"),
        (AgentSpec("noop", settings={"speed": 1}), "takes no settings"),
        (AgentSpec("t3a", settings={"modle": "x"}), "Did you mean 'model'"),
        (t3a(histroy_length=3), "Did you mean 'history_length'"),
        (t3a(history_length=-1), "'history_length'.*greater than or equal to 0"),
        (t3a(input_price=1), "both input_price and output_price"),
        (t3a(base_url="localhost:8000"), "must look like http://"),
        (t3a(base_url=f"http://me:{KEY}@localhost/v1"), "secret"),
        (t3a(base_url=f"{LOCAL}?sig={KEY}"), "no login or query"),
        (t3a(extra_body={"api_key": KEY}), "environment variable"),
        (t3a(prompt_dir="nowhere"), "holds none of"),
        (t3a(prompt_dir="~no-such-user"), "holds none of"),
        (AgentSpec("~no-such-user/mine.py:Mine"), "mine.py does not exist"),
    ],
)
def test_a_mistake_is_named_before_any_work(spec, complaint):
    with pytest.raises(AgentConfigError, match=complaint) as raised:
        preflight(spec)
    assert KEY not in str(raised.value)


@pytest.mark.parametrize(
    "settings",
    [
        {"hf_token": KEY},
        {"aws_secret_access_key": KEY},
        {"proxy": f"http://me:{KEY}@localhost"},
        {"base_url": f"{LOCAL}?key={KEY}"},
    ],
)
def test_a_secret_among_the_settings_of_a_users_class_is_refused(tmp_path, settings):
    (tmp_path / "mine.py").write_text(USER_AGENT)
    harmless = {"eos_token": "</s>", "sort_key": "name", "server": f"{LOCAL}?monkey=1"}
    assert preflight(AgentSpec("mine.py:Mine", settings=harmless)).fingerprint["eos_token"]
    with pytest.raises(AgentConfigError, match="seems to hold a secret"):
        preflight(AgentSpec("mine.py:Mine", settings=settings))


def test_names_take_any_case_and_hyphens():
    assert canonical_name(" Random-Agent ") == "random_agent"


def test_preflight_does_not_import_openai():
    script = (
        "import sys; from aw_pipeline.agents.loader import AgentSpec, preflight;"
        f"info = preflight(AgentSpec('m3a_gpt4v', base_url='{LOCAL}'));"
        "print(info.model, 'openai' in sys.modules)"
    )
    root = __file__.rsplit("/tests/", 1)[0]
    output = subprocess.check_output([sys.executable, "-c", script], cwd=root, timeout=120)
    assert output.split() == [b"gpt-6.1-sol", b"False"]


@pytest.mark.parametrize("name", ["t3a_gpt4", "t3a_gemini_gcp", "seeact"])
def test_default_models_have_a_price_and_no_key_in_their_fingerprint(monkeypatch, name):
    monkeypatch.setenv("OPENAI_API_KEY", KEY)
    monkeypatch.setenv("GCP_API_KEY", KEY)
    info = preflight(AgentSpec(name), has_cost_cap=True)
    assert info.fingerprint["model"] == info.model
    assert KEY not in json.dumps(info.fingerprint)


def test_a_cost_cap_needs_a_price():
    with pytest.raises(AgentConfigError, match="input_price and output_price"):
        preflight(t3a("my-model"), has_cost_cap=True)
    assert preflight(t3a("my-model", input_price=1, output_price=2), has_cost_cap=True).model


def test_the_fingerprint_follows_what_affects_a_score(tmp_path):
    (tmp_path / "advice.jinja").write_text("Hurry.")
    usual = preflight(t3a()).fingerprint

    def changed_by(spec):
        return {key for key, value in preflight(spec).fingerprint.items() if usual[key] != value}

    assert changed_by(t3a(history_length=3)) == {"history_length"}
    assert changed_by(t3a(temperature=1)) == {"temperature"}
    assert changed_by(t3a("other")) == {"model"}
    assert changed_by(t3a(prompt_dir=str(tmp_path))) == {"prompts"}
    assert changed_by(t3a(base_url="http://localhost:2/v1", timeout_s=5, max_retries=0)) == set()


@pytest.mark.parametrize(
    ("template", "complaint"),
    [("{{ gaol }}", "unknown variable 'gaol'. Did you mean 'goal'"), ("\n{% if %}", "line 2")],
)
def test_a_broken_prompt_is_refused(tmp_path, template, complaint):
    (tmp_path / "choose_action.jinja").write_text(template)
    with pytest.raises(AgentConfigError, match=complaint):
        preflight(t3a(prompt_dir=str(tmp_path)))


@pytest.mark.parametrize("source", ["users_own_agent.py", "users_own_agent"])
def test_a_users_class_is_configured_and_can_report(tmp_path, source):
    (tmp_path / "users_own_agent.py").write_text(USER_AGENT)
    spec = AgentSpec(f"{source}:Mine", model="tiny", settings={"word": "hello"})
    assert preflight(spec).model == "tiny"

    agent = load_agent(spec)
    assert agent.act(observe()).text == "hello from tiny"
    report = take_report(agent)
    assert (report.reasoning, report.input_tokens, report.cost_usd) == ("why not", 7, 0.5)
    assert report.output_tokens is None


def test_a_users_fingerprint_follows_the_source_but_not_its_line_endings(tmp_path):
    def fingerprint(source):
        (tmp_path / "mine.py").write_bytes(source.encode())
        return preflight(AgentSpec("mine.py:Mine")).fingerprint

    assert fingerprint(USER_AGENT) == fingerprint(USER_AGENT.replace("\n", "\r\n"))
    assert fingerprint(USER_AGENT) != fingerprint(USER_AGENT.replace("why not", "why yes"))


@pytest.mark.parametrize(
    ("source", "complaint"),
    [
        ("\nimport no_such_library", r"no_such_library.*mine\.py, line 2"),
        ("\n\ndef broken(:", r"SyntaxError.*mine\.py, line 3"),
        ("raise SystemExit(3)", r"SystemExit.*line 1"),
        ("class Mine: pass", "must be a subclass"),
        (USER_AGENT.replace("Mine", "Mina"), "Did you mean 'Mina'"),
        (USER_AGENT.replace("def act", "def step"), "must define act"),
        (USER_AGENT.replace("configure", "__init__"), "no arguments"),
        (USER_AGENT, r"KeyError: 'word'.*mine\.py, line 6"),
    ],
)
def test_a_broken_class_is_explained(tmp_path, source, complaint):
    (tmp_path / "mine.py").write_text(source)
    with pytest.raises(AgentConfigError, match=complaint):
        load_agent(AgentSpec("mine.py:Mine"))
