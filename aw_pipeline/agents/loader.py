"""From an agent's name and settings to a checked description, and to the agent itself.

spec = AgentSpec("t3a", model="gpt-6.1-sol", settings={"history_length": 10})
info = preflight(spec, has_cost_cap=True)   # once, before any work
agent = load_agent(spec, budget)            # once per device
start_episode(agent, seed)                  # before each episode
agent.act(observation); take_report(agent)  # each step; take the report also if `act` raised
"""

import dataclasses
import json
import os
import pkgutil
import re
from collections.abc import Mapping
from pathlib import Path
from typing import Any

from aw_pipeline.agents.base import Agent, Budget, attach_budget
from aw_pipeline.agents.builtin import AgentInfo, BuiltInAgent, suggest
from aw_pipeline.agents.errors import AgentConfigError
from aw_pipeline.agents.notebook import NOTEBOOK, notebook_digest
from aw_pipeline.agents.outside import OUTSIDE_AGENTS
from aw_pipeline.agents.redaction import is_secret_name, redact
from aw_pipeline.agents.user_class import describe_failure, import_agent_class, source_digest

# AndroidWorld's own models, gpt-4-turbo and gemini-1.5-pro, are retired, and GPT-4.1 is to be.
_OPENAI = {"provider": "openai", "model": "gpt-6.1-sol"}
_GEMINI = {"provider": "gemini", "model": "gemini-3.8-flash"}

# Each name's class, imported on demand, and the settings that the name stands for.
_BUILT_IN: dict[str, tuple[str, dict[str, str]]] = {
    "noop": ("baselines:NoopAgent", {}),
    "random_agent": ("baselines:RandomAgent", {}),
    "human_agent": ("human:HumanAgent", {}),
    "t3a": ("t3a:T3A", {}),
    "t3a_gpt4": ("t3a:T3A", _OPENAI),
    "t3a_gemini_gcp": ("t3a:T3A", _GEMINI),
    "m3a": ("t3a:M3A", {}),
    "m3a_gpt4v": ("t3a:M3A", _OPENAI),
    "m3a_gemini_gcp": ("t3a:M3A", _GEMINI),
    "seeact": ("seeact:SeeAct", {"model": _OPENAI["model"]}),
    "vision": ("vision:VisionAgent", {}),
    "qwen25_vl": ("formats.qwen:Qwen25VL", {}),
    "qwen3_vl": ("formats.qwen:Qwen3VL", {}),
    "gui_owl": ("formats.gui_owl:GuiOwl", {}),
    "mai_ui": ("formats.mai_ui:MaiUi", {}),
    "ui_tars": ("formats.ui_tars:UiTars", {}),
    "ui_tars_15": ("formats.ui_tars:UiTars15", {}),
    "autoglm": ("formats.autoglm:AutoGlm", {}),
    "gelab": ("formats.gelab:Gelab", {}),
    "ui_venus": ("formats.ui_venus:UiVenus", {}),
}
# `reference` needs the tasks, so the runner builds it.
AGENT_NAMES = ("reference", *_BUILT_IN)

# Any other `…_token` setting is more often a tokenizer's than a credential.
_CREDENTIAL_TOKEN = re.compile(r"(^|_)(access|api|auth|bearer|hf|refresh|session)_token$", re.I)
_URL_WITH_SECRET = re.compile(
    r"://[^/\s@:]*:[^/\s@]+@|://\S*[?&](\w*[_-])?((api)?key|token|secret|password)=", re.I
)


@dataclasses.dataclass(frozen=True)
class AgentSpec:
    """An agent as the user asked for it."""

    name: str
    model: str | None = None
    base_url: str | None = None
    settings: Mapping[str, Any] = dataclasses.field(default_factory=dict)


def canonical_name(name: str) -> str:
    """The name to store: a built-in's own spelling, or a user's class with an absolute path."""
    name = name.strip()
    source, colon, class_name = name.rpartition(":")
    if source.endswith(".py"):
        return f"{Path(os.path.expanduser(source)).resolve()}:{class_name}"
    if colon:
        return name
    if (built_in := name.lower().replace("-", "_")) in (*AGENT_NAMES, *OUTSIDE_AGENTS):
        return built_in
    if "." in name:
        raise AgentConfigError(f"Name the agent's class too, as in {name}:MyAgent.")
    raise AgentConfigError(f"Unknown agent {name!r}. {suggest(name, AGENT_NAMES)}")


def preflight(spec: AgentSpec, *, has_cost_cap: bool = False) -> AgentInfo:
    """Describes the agent, or raises AgentConfigError. It builds nothing and calls no service."""
    name = canonical_name(spec.name)
    settings = checked_settings(spec)
    if name == "reference":
        BuiltInAgent.settings_type.parse(settings)
        return AgentInfo(fingerprint={"agent": name})

    agent_class = None if name in OUTSIDE_AGENTS else _agent_class(name)
    if agent_class and issubclass(agent_class, BuiltInAgent):
        parsed = agent_class.settings_type.parse(settings)
        info: AgentInfo = agent_class.describe(parsed, has_cost_cap=has_cost_cap)
    else:
        model = settings.get("model")
        info = AgentInfo(
            model=None if model is None else str(model),
            fingerprint=json.loads(json.dumps(settings, default=str)),
        )
    if agent_class is None or name in _BUILT_IN:
        identity = {"agent": name}
    elif name.startswith(f"{NOTEBOOK}:"):
        identity = {"agent": name, "agent_source": notebook_digest(agent_class.__name__)}
    else:  # Moving the file elsewhere changes no score.
        identity = {"agent": Path(name).name, "agent_source": source_digest(agent_class)}
    return dataclasses.replace(info, fingerprint={**info.fingerprint, **identity})


def load_agent(spec: AgentSpec, budget: Budget | None = None) -> Agent:
    """Builds and configures any agent but `reference`, or raises AgentConfigError."""
    name = canonical_name(spec.name)
    if name in ("reference", *OUTSIDE_AGENTS):
        raise AgentConfigError(f"The {name} agent is built by the runner.")
    agent_class = _agent_class(name)
    settings = checked_settings(spec)
    try:
        agent = agent_class()
        attach_budget(agent, budget)
        agent.configure(settings)
    except AgentConfigError:
        raise
    except (Exception, SystemExit) as error:
        raise AgentConfigError(f"Cannot start {name}: {describe_failure(error)}") from None
    return agent


def built_in_classes() -> dict[str, type[Agent]]:
    """By name, without `reference`."""
    return {name: _agent_class(name) for name in _BUILT_IN}


def _agent_class(name: str) -> type[Agent]:
    if name not in _BUILT_IN:
        return import_agent_class(name)
    agent_class: type[Agent] = pkgutil.resolve_name(f"{__package__}.{_BUILT_IN[name][0]}")
    return agent_class


def checked_settings(spec: AgentSpec) -> dict[str, Any]:
    """The agent's settings with its flags among them. Refuses a secret."""
    name = canonical_name(spec.name)
    return {**(_BUILT_IN[name][1] if name in _BUILT_IN else {}), **storable_settings(spec)}


def storable_settings(spec: AgentSpec) -> dict[str, Any]:
    """The settings that the user gave. Raises AgentConfigError if one seems to hold a secret."""
    flags = {"model": spec.model, "base_url": spec.base_url}
    given = {**spec.settings, **{key: value for key, value in flags.items() if value}}
    for key, value in given.items():
        if _holds_secret(str(key), value):
            raise AgentConfigError(
                f"Agent setting {key!r} seems to hold a secret, and settings are stored with the "
                "results. Pass it in an environment variable instead."
            )
    return given


def _holds_secret(key: str, value: Any) -> bool:
    if isinstance(value, Mapping):
        return any(_holds_secret(str(name), item) for name, item in value.items())
    if isinstance(value, list | tuple):
        return any(_holds_secret(key, item) for item in value)
    if not isinstance(value, str):
        return False
    has_login = "://" in value and "@" in value.partition("://")[2].partition("/")[0]
    is_tokenizers = key.lower().endswith("_token") and not _CREDENTIAL_TOKEN.search(key)
    return (
        (is_secret_name(key) and not is_tokenizers)
        or (key.endswith("url") and has_login)
        or _URL_WITH_SECRET.search(value) is not None
        or redact(value) != value
    )
