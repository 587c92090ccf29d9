"""Which model to call, where, and with which key."""

import dataclasses
import ipaddress
import os
from typing import Any, Literal, Self
from urllib.parse import parse_qsl, urlsplit

import pydantic
from pydantic import Field

from aw_pipeline.agents.builtin import AgentSettings
from aw_pipeline.agents.errors import AgentConfigError

Provider = Literal["openai", "gemini"]
Api = Literal["chat", "responses"]

MAX_RETRY_WAIT_S = 60.0
_KEY_VARIABLES = {"openai": "OPENAI_API_KEY", "gemini": "GCP_API_KEY"}
_AZURE_KEY_VARIABLE = "AZURE_OPENAI_API_KEY"
_PROVIDER_URLS = {
    "openai": "https://api.openai.com/v1",
    "gemini": "https://generativelanguage.googleapis.com/v1beta/openai",
}


class ModelSettings(AgentSettings):
    """The settings that every model agent has."""

    model: str = Field(min_length=1)
    provider: Provider | None = None
    base_url: str | None = None
    api: Api | None = None
    temperature: float | None = Field(0.0, ge=0, le=2)
    max_output_tokens: int = Field(4096, gt=0)
    reasoning_effort: str | None = None
    extra_body: dict[str, Any] = Field(default_factory=dict)
    timeout_s: float = Field(120.0, gt=0, le=3600)
    max_retries: int = Field(5, ge=0, le=20)
    retry_wait_s: float = Field(1.0, ge=0, le=MAX_RETRY_WAIT_S)
    input_price: float | None = Field(None, ge=0)
    output_price: float | None = Field(None, ge=0)

    @pydantic.model_validator(mode="after")
    def _prices_come_together(self) -> Self:
        if (self.input_price is None) != (self.output_price is None):
            raise ValueError("give both input_price and output_price, or neither")
        return self

    @property
    def longest_call_s(self) -> float:
        """The most that one call can take, with all its retries."""
        return (self.max_retries + 1) * self.timeout_s + self.max_retries * MAX_RETRY_WAIT_S


# These change how a call is made or billed, not what it returns, so a resume may change them.
UNSCORED_SETTINGS = frozenset(
    {
        "provider",
        "base_url",
        "api",
        "timeout_s",
        "max_retries",
        "retry_wait_s",
        "input_price",
        "output_price",
    }
)


@dataclasses.dataclass(frozen=True)
class Endpoint:
    """A server that speaks one of OpenAI's protocols."""

    provider: Provider
    url: str
    api_key: str = dataclasses.field(repr=False)
    api: Api = "chat"
    api_version: str | None = None

    @property
    def key_variable(self) -> str:
        # Azure's address with OPENAI_API_KEY alone works too.
        if self.is_azure and (_AZURE_KEY_VARIABLE in os.environ or not self.api_key):
            return _AZURE_KEY_VARIABLE
        return _KEY_VARIABLES[self.provider]

    @property
    def is_azure(self) -> bool:
        return self.api_version is not None or self.host.endswith(".azure.com")

    @property
    def deployment(self) -> str:
        """On Azure this chooses the model, whatever `model` says. Empty elsewhere."""
        return self.url.partition("/deployments/")[2] if self.api_version else ""

    @property
    def host(self) -> str:
        return urlsplit(self.url).hostname or ""

    @property
    def is_providers_own(self) -> bool:
        return self.host == urlsplit(_PROVIDER_URLS[self.provider]).hostname

    @property
    def is_loopback(self) -> bool:
        try:
            return ipaddress.ip_address(self.host).is_loopback
        except ValueError:
            return self.host == "localhost"


def find_endpoint(settings: ModelSettings) -> Endpoint:
    """Combines the settings with the environment, or raises AgentConfigError."""
    url, url_source = settings.base_url, "base_url"
    if not url and settings.provider != "gemini":
        url, url_source = os.environ.get("OPENAI_BASE_URL"), "OPENAI_BASE_URL"
    url, _, query = (url or "").strip().partition("?")
    parameters = dict(parse_qsl(query, keep_blank_values=True))
    api_version = parameters.pop("api-version", None)
    url = url.rstrip("/")
    api = settings.api or ("responses" if url.endswith("/responses") else "chat")
    url = url.removesuffix("/chat/completions").removesuffix("/responses")
    if parameters or (url and not _is_plain_http_url(url)):
        raise AgentConfigError(
            f"{url_source} must look like http://localhost:8000/v1, with no login or query in it "
            "but Azure's api-version."
        )

    is_gemini = url == _PROVIDER_URLS["gemini"] if url else settings.model.startswith("gemini")
    provider = settings.provider or ("gemini" if is_gemini else "openai")
    key = os.environ.get(_KEY_VARIABLES[provider], "").strip()
    endpoint = Endpoint(provider, url or _PROVIDER_URLS[provider], key, api, api_version)
    variable = endpoint.key_variable
    key = os.environ.get(variable, "").strip()
    if not (key.isascii() and key.isprintable()):
        raise AgentConfigError(f"{variable} holds characters that no API key has. Set it again.")
    if endpoint.is_providers_own and not key:
        raise AgentConfigError(
            f"{variable} is not set. Export it, or give --base_url for a server that needs no key."
        )
    return dataclasses.replace(endpoint, api_key=key)


def _is_plain_http_url(url: str) -> bool:
    try:
        parts = urlsplit(url)
        has_address = bool(parts.hostname) and parts.port != 0
    except ValueError:
        return False
    return parts.scheme in ("http", "https") and has_address and "@" not in parts.netloc
