"""The one way to call a model. Timeouts, retries and the meaning of each failure are here.

The openai package's own retries are off: it takes an empty account for a rate limit, and it
cannot ask the budget between attempts.
"""

import dataclasses
import datetime
import email.utils
import json
import logging
import random
import re
from collections.abc import Callable, Iterable, Sequence
from time import monotonic, sleep
from typing import Any

import openai

from aw_pipeline.agents.errors import ModelFatalError, ModelUnavailableError
from aw_pipeline.agents.model.prices import Usage, cost_usd
from aw_pipeline.agents.model.settings import MAX_RETRY_WAIT_S, ModelSettings, find_endpoint
from aw_pipeline.agents.redaction import MIN_SECRET_LENGTH, REDACTED, redact

MAX_RESPONSE_BYTES = 10_000_000

_log = logging.getLogger(__name__)

_BAD_KEY = re.compile(r"API_KEY_INVALID|API key (not valid|expired)|valid API key", re.I)
# Gemini words its per-minute limits as "quota" too; only the daily ones are worth no retry.
_NO_QUOTA = re.compile(r"insufficient_quota|billing_not_active|billing_hard_limit|PerDay")
_TOO_LONG = re.compile(r"context[ _](length|size|window)|maximum number of tokens", re.I)
_FILTERED = re.compile(r"content_policy_violation|content_filter|invalid_prompt")
_GEMINI_RETRY_DELAY = re.compile(r'"retryDelay":\s*"(\d+(?:\.\d+)?)s"')


@dataclasses.dataclass(frozen=True)
class Reply:
    """What a call returned. `flaw` says why the text may be useless: refused, cut off, empty."""

    text: str
    flaw: str | None = None
    usage: Usage | None = None
    cost_usd: float | None = None


class _TransientError(Exception):
    def __init__(self, message: str, retry_after_s: float = 0.0) -> None:
        super().__init__(message)
        self.retry_after_s = retry_after_s


class ModelClient:
    """Calls one model. `before_attempt` may raise to stop a request from being sent."""

    def __init__(self, settings: ModelSettings, before_attempt: Callable[[], None]) -> None:
        self._settings = settings
        self._before_attempt = before_attempt
        self._endpoint = endpoint = find_endpoint(settings)
        self._openai = openai.OpenAI(
            api_key=endpoint.api_key or "none",
            base_url=endpoint.url,
            timeout=settings.timeout_s,
            max_retries=0,
            # A proxy from the environment cannot reach this machine's loopback.
            http_client=openai.DefaultHttpxClient(trust_env=not endpoint.is_loopback),
        )
        # OpenAI's reasoning models need the newer name; some local servers ignore it.
        is_openai = endpoint.provider == "openai" and endpoint.is_providers_own
        parameters = {
            "max_completion_tokens" if is_openai else "max_tokens": settings.max_output_tokens,
            "temperature": settings.temperature,
            "reasoning_effort": settings.reasoning_effort,
        }
        self._parameters: dict[str, Any] = {
            name: value for name, value in parameters.items() if value is not None
        }

    def complete(self, messages: Sequence[dict[str, Any]]) -> Reply:
        """Raises ModelUnavailableError after the last retry, or ModelFatalError at once."""
        attempts = 0
        while True:
            attempts += 1
            try:
                return self._attempt(messages)
            except _TransientError as error:
                if attempts > self._settings.max_retries:
                    raise ModelUnavailableError(
                        f"The model service at {self._endpoint.host} failed on attempt "
                        f"{attempts}, the last: {error}"
                    ) from None
                backoff_s = self._settings.retry_wait_s * 2 ** (attempts - 1)
                # Jitter, so that workers which were refused together do not return together.
                backoff_s *= random.SystemRandom().uniform(0.75, 1.0)
                sleep(min(max(backoff_s, error.retry_after_s), MAX_RETRY_WAIT_S))

    def _attempt(self, messages: Sequence[Any]) -> Reply:
        self._before_attempt()
        deadline = monotonic() + self._settings.timeout_s
        # Every error is raised `from None`: the package's own may quote the key.
        try:
            with self._openai.chat.completions.with_streaming_response.create(
                model=self._settings.model,
                messages=messages,
                extra_body=self._settings.extra_body or None,
                **self._parameters,
            ) as response:
                body = _read_body(response.iter_bytes(), deadline)
        except (openai.APITimeoutError, TimeoutError):
            raise _TransientError(f"no answer within {self._settings.timeout_s:g} s") from None
        except openai.APIConnectionError as error:
            raise _TransientError(f"no connection ({_brief(error.__cause__ or error)})") from None
        except openai.APIStatusError as error:
            status, body = error.status_code, error.response.text
            retry_after = error.response.headers.get("retry-after", "")
        else:
            return self._read_reply(body)

        if status in (400, 422) and self._drop_rejected_parameter(body):
            return self._attempt(messages)
        if status == 400 and _FILTERED.search(body):
            return Reply("", f"The service refused the prompt: {_error_message(body)}")
        raise self._failure(status, body, retry_after)

    def _drop_rejected_parameter(self, body: str) -> bool:
        """Reasoning models reject two of our defaults. The server knows which models; we ask."""
        if "max_tokens" in self._parameters and re.search("Use .?max_completion_tokens", body):
            self._parameters["max_completion_tokens"] = self._parameters.pop("max_tokens")
            return True
        is_default = "temperature" not in self._settings.model_fields_set
        if is_default and "temperature" in self._parameters and "temperature" in body:
            del self._parameters["temperature"]
            _log.warning("%s rejects temperature 0; its own default is used.", self._settings.model)
            return True
        return False

    def _failure(self, status: int, body: str, retry_after: str) -> Exception:
        host, variable = self._endpoint.host, self._endpoint.key_variable
        said = f"HTTP {status}: {_error_message(body)}"
        if status in (401, 403) or (status == 400 and _BAD_KEY.search(body)):
            return ModelFatalError(f"{host} refused access; check {variable}. {said}")
        if status == 402 or _NO_QUOTA.search(body):
            return ModelFatalError(f"The account of {variable} is out of quota. {said}")
        if status == 404:
            return ModelFatalError(
                f"{self._endpoint.url} does not serve the model {self._settings.model!r}; check "
                f"--model, and that --base_url ends in /v1 if the server needs it. {said}"
            )
        if status in (408, 409, 429) or status >= 500:
            return _TransientError(said, _retry_after_s(retry_after, body))
        if status == 413 or _TOO_LONG.search(body):  # Other episodes may still fit.
            return ModelUnavailableError(
                f"The prompt is too long; lower history_length or max_output_tokens. {said}"
            )
        return ModelFatalError(f"{host} rejects the request; check the agent's settings. {said}")

    def _read_reply(self, body: str) -> Reply:
        try:
            completion = json.loads(body)
            choice = completion["choices"][0]
            message = choice.get("message") or {}
            content, refusal = message.get("content") or "", message.get("refusal")
            if isinstance(content, list):
                content = "".join(part.get("text") or "" for part in content)
            finish_reason = str(choice.get("finish_reason"))
        except (ValueError, LookupError, TypeError, AttributeError, RecursionError):
            # Gateways answer 200 with an error, or with a web page.
            raise _TransientError(f"not a chat completion: {_error_message(body)}") from None

        text = _storable(str(content or refusal or ""))
        if len(self._endpoint.api_key) >= MIN_SECRET_LENGTH:
            text = text.replace(self._endpoint.api_key, REDACTED)
        flaw = None
        if refusal or finish_reason.startswith("content_filter"):
            flaw = "The model refused to reply."
        elif finish_reason == "length":
            flaw = f"The reply was cut off at {self._settings.max_output_tokens} tokens."
        elif not text.strip():
            flaw = "The reply was empty."
        usage = _read_usage(completion.get("usage"))
        cost = None if usage is None else cost_usd(usage, self._settings, self._endpoint)
        return Reply(text, flaw, usage, cost)


def _read_body(chunks: Iterable[bytes], deadline: float) -> str:
    """Busy gateways send blank lines to hold the connection, so no socket timeout ends the wait."""
    body = bytearray()
    try:
        for chunk in chunks:
            body += chunk
            if monotonic() > deadline or len(body) > MAX_RESPONSE_BYTES:
                break
        else:
            return body.decode(errors="replace")
    except Exception as error:  # openai leaves its HTTP library's errors unwrapped here
        raise _TransientError(f"the answer broke off ({_brief(error)})") from None
    if len(body) > MAX_RESPONSE_BYTES:
        raise _TransientError(f"the answer exceeds {MAX_RESPONSE_BYTES} bytes")
    raise TimeoutError


def _read_usage(usage: Any) -> Usage | None:
    try:
        input_tokens = int(usage["prompt_tokens"])
        # Gemini bills its thinking as output, but counts it in the total alone.
        output_tokens = max(
            int(usage.get("completion_tokens") or 0),
            int(usage.get("total_tokens") or 0) - input_tokens,
        )
        details = usage.get("prompt_tokens_details") or {}
        read = int(details.get("cached_tokens") or 0)
        written = int(details.get("cache_write_tokens") or 0)
    except (ValueError, LookupError, TypeError, AttributeError, OverflowError):
        return None
    if input_tokens <= 0 or output_tokens < 0:  # a server that does not count fills in 0 or -1
        return None
    if min(read, written) < 0 or read + written > input_tokens:
        read = written = 0
    return Usage(input_tokens, output_tokens, read, written)


def _retry_after_s(header: str, body: str) -> float:
    if re.fullmatch(r"\d+(\.\d+)?", header):
        return float(header)
    if delay := _GEMINI_RETRY_DELAY.search(body):
        return float(delay[1])
    try:
        moment = email.utils.parsedate_to_datetime(header)
        return (moment - datetime.datetime.now(datetime.UTC)).total_seconds()
    except (ValueError, TypeError):
        return 0.0


def _error_message(body: str) -> str:
    try:
        parsed = json.loads(body)
        # Gemini wraps its error in a list.
        return _brief((parsed[0] if isinstance(parsed, list) else parsed)["error"]["message"])
    except (ValueError, LookupError, TypeError, RecursionError):
        return _brief(body)


def _brief(text: object) -> str:
    return " ".join(redact(_storable(str(text))).split())[:300]


def _storable(text: str) -> str:
    """JSON can carry half a surrogate pair, which neither Parquet nor the next request can."""
    return text.encode(errors="replace").decode()
