import contextlib

import pytest

from aw_pipeline.agents.loader import AgentSpec, load_agent
from tests.agents.scripted_server import ScriptedServer


@pytest.fixture(autouse=True)
def no_model_environment(monkeypatch):
    for name in ("OPENAI_API_KEY", "OPENAI_BASE_URL", "GCP_API_KEY", "AZURE_OPENAI_API_KEY"):
        monkeypatch.delenv(name, raising=False)


@pytest.fixture
def served():
    """Builds an agent and its scripted server. A policy that is no function is the one answer."""
    with contextlib.ExitStack() as stack:

        def build(name, policy, *, model="gpt-4.1", budget=None, server_key=None, **settings):
            decide = policy if callable(policy) else lambda request: policy
            server = stack.enter_context(ScriptedServer(decide, server_key))
            spec = AgentSpec(name, model, server.base_url, {"retry_wait_s": 0, **settings})
            return load_agent(spec, budget), server

        yield build
