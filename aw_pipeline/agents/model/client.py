"""The one way to call a model, with its timeouts and retries.

The openai package's own retries are off: it takes an empty account for a rate limit, and it
cannot ask the budget between attempts.
"""

import dataclasses
import json
import logging
import random
import re
from collections.abc import Callable, Iterable, Sequence
from time import monotonic, sleep
from typing import Any

import openai

from aw_pipeline.agents.errors import ModelUnavailableError
from aw_pipeline.agents.model import protocols
from aw_pipeline.agents.model.failures import (
    StatusError,
    TransientError,
    brief,
    error_message,
    storable,
)
from aw_pipeline.agents.model.prices import Usage, cost_usd
from aw_pipeline.agents.model.protocols import Completion, Message
from aw_pipeline.agents.model.settings import MAX_RETRY_WAIT_S, ModelSettings, find_endpoint
from aw_pipeline.agents.redaction import MIN_SECRET_LENGTH, REDACTED

MAX_RESPONSE_BYTES = 10_000_000

_log = logging.getLogger(__name__)

_NEEDS_RESPONSES = re.compile(r"v1/responses|Responses API", re.I)


@dataclasses.dataclass(frozen=True)
class Reply:
    """What a call returned. `flaw` says why the text may be useless: refused, cut off, empty.

    A server may take reasoning and tool calls out of what the model wrote. The tool calls are also
    put back at the end of `text`, so that a parser reads the same with any server.
    """

    text: str
    flaw: str | None = None
    usage: Usage | None = None
    cost_usd: float | None = None
    reasoning: str = ""
    tool_calls: Sequence[dict[str, Any]] = ()


class ModelClient:
    """Calls one model. `before_attempt` may raise to stop a request from being sent."""

    def __init__(self, settings: ModelSettings, before_attempt: Callable[[], None]) -> None:
        self._settings = settings
        self._before_attempt = before_attempt
        self._endpoint = endpoint = find_endpoint(settings)
        self._openai = openai.OpenAI(
            api_key=endpoint.api_key or "none",
            base_url=endpoint.url,
            default_headers={"api-key": endpoint.api_key} if endpoint.is_azure else None,
            default_query={"api-version": endpoint.api_version} if endpoint.api_version else None,
            timeout=settings.timeout_s,
            max_retries=0,
            http_client=openai.DefaultHttpxClient(
                # A proxy from the environment cannot reach this machine's loopback.
                trust_env=not endpoint.is_loopback,
                event_hooks={"response": [self._raise_for_status]},
            ),
        )
        self._api = endpoint.api
        # OpenAI's reasoning models need the newer name; some local servers ignore it.
        is_openai = endpoint.provider == "openai" and endpoint.is_providers_own
        self._limit_name = "max_completion_tokens" if is_openai else "max_tokens"
        self._has_succeeded = False
        self._deadline = 0.0
        self._temperature = settings.temperature

    @property
    def temperature(self) -> float | None:
        """What the latest request carried; None if it left the choice to the model."""
        sent: float | None = self._settings.extra_body.get("temperature", self._temperature)
        return sent

    def complete(self, messages: Sequence[Message]) -> Reply:
        """Raises ModelUnavailableError after the last retry, or ModelFatalError at once."""
        attempts = 0
        while True:
            attempts += 1
            try:
                return self._attempt(messages)
            except TransientError as error:
                if attempts > self._settings.max_retries:
                    raise ModelUnavailableError(
                        f"The model service at {self._endpoint.host} failed on attempt "
                        f"{attempts}, the last: {error}"
                    ) from None
                backoff_s = self._settings.retry_wait_s * 2 ** (attempts - 1)
                # Jitter, so that workers which were refused together do not return together.
                backoff_s *= random.SystemRandom().uniform(0.75, 1.0)
                sleep(min(max(backoff_s, error.retry_after_s), MAX_RETRY_WAIT_S))

    def _attempt(self, messages: Sequence[Message]) -> Reply:
        self._before_attempt()
        try:
            return self._read_reply(self._post(messages))
        except StatusError as error:
            refusal = error
        # Outside the handler, so that no traceback quotes the body, which may quote the key.
        if flaw := refusal.flaw():
            return Reply("", flaw)
        if not self._has_succeeded and self._adapt_to(refusal):
            return self._attempt(messages)
        raise refusal.consequence(
            self._endpoint, self._settings.model, has_succeeded=self._has_succeeded
        )

    def _post(self, messages: Sequence[Message]) -> str:
        self._deadline = monotonic() + self._settings.timeout_s
        try:
            with self._request(messages) as response:
                return _read_body(response.iter_bytes(), self._deadline)
        except (openai.APIConnectionError, TimeoutError) as error:
            cause = error.__cause__ or error  # The package wraps what our hook raises.
            if isinstance(cause, StatusError | TransientError):
                raise cause from None
            if isinstance(error, openai.APITimeoutError) or isinstance(cause, TimeoutError):
                raise TransientError(f"no answer within {self._settings.timeout_s:g} s") from None
            raise TransientError(f"no connection ({brief(cause)})") from None
        except openai.APIStatusError as error:  # a redirect that leads nowhere
            raise StatusError(error.status_code, "", "") from None

    def _request(self, messages: Sequence[Message]) -> Any:
        settings, effort = self._settings, self._settings.reasoning_effort
        fields: dict[str, Any] = {
            "model": settings.model,
            "temperature": self._temperature,
            "extra_body": settings.extra_body or None,
        }
        create: Callable[..., Any]
        if self._api == "responses":
            create = self._openai.responses.with_streaming_response.create
            fields |= {
                "input": protocols.responses_input(messages),
                "max_output_tokens": settings.max_output_tokens,
                "reasoning": {"effort": effort} if effort else None,
                "store": False,
            }
        else:
            create = self._openai.chat.completions.with_streaming_response.create
            fields |= {
                "messages": protocols.chat_messages(messages),
                self._limit_name: settings.max_output_tokens,
                "reasoning_effort": effort,
            }
        return create(**{name: value for name, value in fields.items() if value is not None})

    def _raise_for_status(self, response: Any) -> None:
        """The openai package would read an error's body with no deadline and no size limit."""
        if response.is_error:
            body = _read_body(response.iter_bytes(), self._deadline)
            raise StatusError(response.status_code, body, response.headers.get("retry-after", ""))

    def _adapt_to(self, refusal: StatusError) -> bool:
        """Some models reject one of our defaults. The server knows which models; we ask."""
        if refusal.status not in (400, 404, 422):
            return False
        body, chosen = refusal.body, self._settings.model_fields_set
        if self._limit_name == "max_tokens" and re.search("Use .?max_completion_tokens", body):
            self._limit_name = "max_completion_tokens"
        elif self._api == "chat" and "api" not in chosen and _NEEDS_RESPONSES.search(body):
            self._api = "responses"
        elif (
            self._temperature is not None and "temperature" not in chosen and "temperature" in body
        ):
            self._temperature = None
            _log.warning("%s rejects a temperature; its own default is used.", self._settings.model)
        else:
            return False
        return True

    def _read_reply(self, body: str) -> Reply:
        read = protocols.read_response if self._api == "responses" else protocols.read_chat
        try:
            completion = read(json.loads(body))
            calls = [json.dumps(call, ensure_ascii=False) for call in completion.tool_calls]
        except protocols.MISSHAPEN:
            # Gateways answer 200 with an error, or with a web page.
            raise TransientError(f"not a completion: {error_message(body)}") from None
        if completion.has_failed:
            raise TransientError(f"the reply ended in an error: {error_message(body)}")
        self._has_succeeded = True

        pieces = [completion.text, *(f"<tool_call>\n{call}\n</tool_call>" for call in calls)]
        text = self._without_key("\n".join(filter(None, pieces)))
        usage = completion.usage
        return Reply(
            text,
            self._flaw(completion, text),
            usage,
            None if usage is None else cost_usd(usage, self._settings, self._endpoint),
            self._without_key(completion.reasoning),
            completion.tool_calls,
        )

    def _flaw(self, completion: Completion, text: str) -> str | None:
        if completion.is_refused:
            return "The model refused to reply."
        if completion.is_cut_off:
            return f"The reply was cut off at {self._settings.max_output_tokens} tokens."
        if text.strip():
            return None
        return "The reply held only reasoning." if completion.reasoning else "The reply was empty."

    def _without_key(self, text: str) -> str:
        key = self._endpoint.api_key
        return storable(text.replace(key, REDACTED) if len(key) >= MIN_SECRET_LENGTH else text)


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
        raise TransientError(f"the answer broke off ({brief(error)})") from None
    if len(body) > MAX_RESPONSE_BYTES:
        raise TransientError(f"the answer exceeds {MAX_RESPONSE_BYTES} bytes")
    raise TimeoutError
