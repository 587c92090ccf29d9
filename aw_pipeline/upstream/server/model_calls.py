"""Watches the OpenAI calls of AndroidWorld's own agents, which retry a refusal for ever."""

import sys
from typing import Any
from urllib.parse import urlsplit

from .channel import Blame, Failure

_CALLERS = ("android_world.agents.infer", "android_world.agents.seeact_utils")
_OPENAI_URL = "https://api.openai.com/v1"
_TIMEOUT_S = 300.0
_WRONG_KEY = 401
_FATAL_AT_FIRST = (403, 404)
_MAX_REFUSALS_IN_A_ROW = 3
_LOOPBACK = ("localhost", "127.0.0.1", "::1")


class ModelCalls:
    """Takes the place of `requests` in those agents. Requests are sent as they made them."""

    def __init__(self, base_url: str | None) -> None:
        self._base_url = (base_url or _OPENAI_URL).rstrip("/")
        self.failure: str | None = None  # why the latest call gave no completion
        self._refusals_in_a_row = 0
        self._has_succeeded = False
        self._usage: dict[str, int] = {}

    def watch(self) -> None:
        for name in _CALLERS:
            if hasattr(module := sys.modules.get(name), "requests"):
                vars(module)["requests"] = self

    def forget_failures(self) -> None:
        self.failure, self._refusals_in_a_row = None, 0

    def take_usage(self) -> dict[str, int]:
        usage, self._usage = self._usage, {}
        return usage

    def __getattr__(self, name: str) -> Any:
        return getattr(sys.modules["requests"], name)

    def post(self, url: str, **options: Any) -> Any:
        url = url.replace(_OPENAI_URL, self._base_url)
        options.setdefault("timeout", _TIMEOUT_S)
        if urlsplit(url).hostname in _LOOPBACK:  # which no proxy can reach
            options["proxies"] = dict.fromkeys(("http", "https", "all"))
        try:
            response = sys.modules["requests"].post(url, **options)
        except OSError as error:  # The agents bound their own retries of these.
            self.failure = f"The model server gave no answer: {error}"
            raise
        if completion := _completion(response):
            self.forget_failures()
            self._has_succeeded = True
            self._count(completion.get("usage") or {})
            return response
        self.failure = f"The model server answered {response.status_code}: {response.text[:300]}"
        self._refusals_in_a_row += 1
        status = response.status_code
        if status == _WRONG_KEY or (status in _FATAL_AT_FIRST and not self._has_succeeded):
            raise Failure(Blame.MODEL_FATAL, self.failure)
        if self._refusals_in_a_row >= _MAX_REFUSALS_IN_A_ROW:
            raise Failure(Blame.MODEL_UNAVAILABLE, self.failure)
        if response.ok:  # They would act on a reply that broke off, but they retry an error.
            raise ConnectionError(self.failure)
        return response

    def _count(self, usage: dict[str, Any]) -> None:
        for ours, theirs in (("input", "prompt"), ("output", "completion")):
            if isinstance(tokens := usage.get(f"{theirs}_tokens"), int):
                self._usage[f"{ours}_tokens"] = self._usage.get(f"{ours}_tokens", 0) + tokens


def _completion(response: Any) -> dict[str, Any] | None:
    """None for a refusal, which a gateway may send with status 200."""
    try:
        body = response.json()
    except ValueError:
        return None
    if not (response.ok and isinstance(body, dict) and body.get("choices")):
        return None
    return None if body["choices"][0].get("finish_reason") == "error" else body
