"""Turns the prompts and extras that an agent reports into JSON that is safe to store.

A stored prompt is a list of model calls, and a call is a list of messages. A message has a `role`
and a `content`, which is a list of parts:

    {"type": "text", "text": "..."}
    {"type": "image", "step": 3, "size": [672, 1484], "marked": false}

An image names the step whose screen it shows. `step` is null if the agent did not say.
"""

import json
import math
import re
from collections.abc import Mapping, Sequence
from typing import Any

from aw_pipeline.agents.redaction import redact

MAX_PROMPT_CHARS = 2_000_000
MAX_EXTRA_CHARS = 100_000
_MAX_DEPTH = 20
_DATA_URL = re.compile(r"data:[\w/+.-]+;base64,[\w+/=-]+")
_TEXT_TYPES = ("text", "input_text", "output_text")
_IMAGE_TYPES = ("image", "image_url", "input_image")

Prompt = str | Sequence[Mapping[str, Any]]


def with_prompt(stored: str | None, prompt: Prompt) -> str:
    """Adds one call: a text, or chat messages. Over the size limit, its longest texts are cut."""
    messages = prompt if isinstance(prompt, list | tuple) else [prompt]
    calls = [*json.loads(stored or "[]"), [_message(message) for message in messages]]
    return _fitted(calls, MAX_PROMPT_CHARS)


def with_extra(stored: str | None, extra: Mapping[str, Any]) -> str:
    """Adds these keys; a key that is reported twice in a step keeps its later value."""
    if not isinstance(extra, Mapping):
        raise TypeError(f"extra must be a dict, not {type(extra).__name__}.")
    return _fitted(json.loads(stored or "{}") | _plain(extra), MAX_EXTRA_CHARS)


def _message(message: object) -> dict[str, Any]:
    if not isinstance(message, Mapping):
        message = {"content": message}
    others = {key: value for key, value in message.items() if key != "content"}
    content = message.get("content")
    parts = content if isinstance(content, list | tuple) else [content]
    return {
        "role": "user",
        **_plain(others),
        "content": [_part(part) for part in parts if part is not None],
    }


def _part(part: object) -> dict[str, Any]:
    if hasattr(part, "__array_interface__"):  # a PIL image, or an array of pixels
        return {"type": "image", "step": None}
    if isinstance(part, Mapping):
        if part.get("type") in _IMAGE_TYPES:
            known = {key: _plain(part[key]) for key in ("step", "size", "marked") if key in part}
            return {"type": "image", "step": None, **known}
        if part.get("type") in _TEXT_TYPES:
            part = part.get("text")
    text = _plain(part)
    return {"type": "text", "text": text if isinstance(text, str) else _json(text)}


def _plain(value: Any, depth: int = 0) -> Any:
    """Anything as JSON values, without secrets. An odd value must not cost the episode."""
    if hasattr(value, "tolist"):  # numpy's and torch's
        value = value.tolist() if math.prod(getattr(value, "shape", ())) < 10_000 else "[array]"
    if value is None or isinstance(value, bool | int):
        return value
    if isinstance(value, float):
        return value if math.isfinite(value) else None
    if depth == _MAX_DEPTH:
        return "[nested too deeply]"
    if isinstance(value, Mapping):
        return {_plain(str(key)): _plain(item, depth + 1) for key, item in value.items()}
    if isinstance(value, list | tuple):
        return [_plain(item, depth + 1) for item in value]
    return redact(_DATA_URL.sub("[image]", str(value))).encode(errors="replace").decode()


def _fitted(value: Any, limit: int) -> str:
    """Shortens the value rather than its JSON, which must stay valid."""
    longest = limit
    while len(text := _json(value)) > limit:
        longest //= 2
        value = _cut(value, longest)
    return text


def _cut(value: Any, longest: int) -> Any:
    if isinstance(value, dict):
        return {key: _cut(value[key], longest) for key in list(value)[:longest]}
    if isinstance(value, list):
        return [_cut(item, longest) for item in value[:longest]]
    if isinstance(value, str) and len(value) > longest:
        return f"{value[:longest]}… [cut]"
    return value


def _json(value: Any) -> str:
    return json.dumps(value, separators=(",", ":"), ensure_ascii=False)
