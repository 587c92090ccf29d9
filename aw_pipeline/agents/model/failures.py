"""What a model server's error means: retry, lose a step, lose the episode, or stop the run."""

import dataclasses
import datetime
import email.utils
import json
import re

from aw_pipeline.agents.errors import ModelFatalError, ModelRejectedError, ModelUnavailableError
from aw_pipeline.agents.model.settings import Endpoint
from aw_pipeline.agents.redaction import redact

_BAD_KEY = re.compile(r"API_KEY_INVALID|API key (not valid|expired)|valid API key", re.I)
# Gemini words its per-minute limits as "quota" too; only the daily ones are worth no retry.
_NO_QUOTA = re.compile(r"insufficient_quota|billing_not_active|billing_hard_limit|PerDay")
_TOO_LONG = re.compile(
    r"context[ _](length|size|window)|maximum (number of tokens|model length)", re.I
)
# OpenAI's and Azure's codes, then Alibaba's and Zhipu's.
_FILTERED = re.compile(
    r"content_policy_violation|content_filter|invalid_prompt"
    r'|data_?inspection_?failed|"code":\s*"?1301\b',
    re.I,
)
_OUTPUT_LIMIT = re.compile(r"output limit was reached", re.I)
_GEMINI_RETRY_DELAY = re.compile(r'"retryDelay":\s*"(\d+(?:\.\d+)?)s"')


class TransientError(Exception):
    """Another attempt may succeed."""

    def __init__(self, message: str, retry_after_s: float = 0.0) -> None:
        super().__init__(message)
        self.retry_after_s = retry_after_s


@dataclasses.dataclass
class StatusError(Exception):
    """An answer whose HTTP status is 400 or more."""

    status: int
    body: str
    retry_after: str

    def flaw(self) -> str | None:
        """What to tell the model, if this only costs a step."""
        if self.status >= 500 or self.status == 429:
            return None
        if _FILTERED.search(self.body):
            return f"The service refused the prompt: {error_message(self.body)}"
        if _OUTPUT_LIMIT.search(self.body):
            return "The reply was cut off at the output limit."
        return None

    def consequence(self, endpoint: Endpoint, model: str, *, has_succeeded: bool) -> Exception:
        status, body = self.status, self.body
        said = f"HTTP {status}: {error_message(body)}"
        no_access = f"{endpoint.host} refused access; check {endpoint.key_variable}. {said}"
        if status == 401 or (status == 400 and _BAD_KEY.search(body)):
            return ModelFatalError(no_access)
        if status == 402 or _NO_QUOTA.search(body):
            return ModelFatalError(
                f"The account of {endpoint.key_variable} is out of quota. {said}"
            )
        if status in (408, 409, 429) or status >= 500:
            return TransientError(said, self._retry_after_s())
        if status == 413 or _TOO_LONG.search(body):  # Other episodes may still fit.
            return ModelUnavailableError(
                f"The prompt is too long; lower history_length or max_output_tokens. {said}"
            )
        if has_succeeded:  # So the key and the settings are right, whatever the wording.
            return ModelUnavailableError(f"{endpoint.host} rejected this request. {said}")
        if status == 403:
            return ModelRejectedError(no_access)
        if status == 404:
            return ModelRejectedError(
                f"{endpoint.url} does not serve the model {model!r}; check --model, and that "
                f"--base_url ends in /v1 if the server needs it. {said}"
            )
        return ModelRejectedError(
            f"{endpoint.host} rejects the request; check the agent's settings. {said}"
        )

    def _retry_after_s(self) -> float:
        if re.fullmatch(r"\d+(\.\d+)?", self.retry_after):
            return float(self.retry_after)
        if delay := _GEMINI_RETRY_DELAY.search(self.body):
            return float(delay[1])
        try:
            moment = email.utils.parsedate_to_datetime(self.retry_after)
            return (moment - datetime.datetime.now(datetime.UTC)).total_seconds()
        except (ValueError, TypeError):
            return 0.0


def error_message(body: str) -> str:
    try:
        parsed = json.loads(body)
        # Gemini wraps its error in a list.
        return brief((parsed[0] if isinstance(parsed, list) else parsed)["error"]["message"])
    except (ValueError, LookupError, TypeError, RecursionError):
        return brief(body)


def brief(text: object) -> str:
    return " ".join(redact(storable(str(text))).split())[:300]


def storable(text: str) -> str:
    """JSON can carry half a surrogate pair, which neither Parquet nor the next request can."""
    return text.encode(errors="replace").decode()
