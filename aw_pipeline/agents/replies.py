"""Finds the action in a model's reply, however loosely it is written."""

import ast
import dataclasses
import json
import re
import warnings
from collections.abc import Iterator
from typing import Any

from aw_pipeline.agents.thinking import split_thinking
from aw_pipeline.env.errors import ActionError
from aw_pipeline.env.json_action import JSONAction

MAX_REPLY_LENGTH = 100_000
_MAX_OBJECTS = 50

_OBJECT_START = re.compile(r"""\{\s*["']""")
_TOKEN = re.compile(
    r""""(?:[^"\\]|\\.)*+"|'(?:[^'\\]|\\.)*+'|[{}"']|\b(?:true|false|null)\b""", re.S
)
_PYTHON_SPELLING = {"true": "True", "false": "False", "null": "None"}
_ACTION_LABEL = re.compile(r"\baction[*_ ]*:[\s*_`]*(?:json|python)?\s*\Z", re.I)
_REASON_LABEL = re.compile(r"\A[\s*_#]*reason[*_ ]*:[*_]*", re.I)
_LABEL_ROOM = 40


@dataclasses.dataclass(frozen=True)
class ParsedReply:
    """`fields` is None if the reply holds no action."""

    reason: str
    fields: dict[str, Any] | None


def without_thinking(reply: str) -> str:
    """The part of a reply in which to look for its action."""
    return split_thinking(reply)[1][-MAX_REPLY_LENGTH:]


def parse_reply(reply: str) -> ParsedReply:
    """Takes the first action labelled `Action:`, or else the last action. Never raises."""
    reply = without_thinking(reply)
    reason, fields = reply, None
    for start, candidate in json_objects(reply):
        if isinstance(candidate.get("arguments"), dict):  # a tool call
            candidate = candidate["arguments"]
        if "action_type" not in candidate:
            continue
        label = _ACTION_LABEL.search(reply, max(0, start - _LABEL_ROOM), start)
        reason, fields = reply[: label.start() if label else start], candidate
        if label:
            break
    reason = _REASON_LABEL.sub("", reason).removesuffix("```json\n")
    return ParsedReply(reason.strip(" \t\r\n*`#"), fields)


def require_fields(parsed: ParsedReply) -> dict[str, Any]:
    if parsed.fields is None:
        raise ActionError('Found no action: it must be a JSON object with an "action_type".')
    return parsed.fields


def to_action(fields: dict[str, Any]) -> JSONAction:
    """Raises ActionError, and nothing else, if the fields make no action."""
    fields = dict(fields)
    for name in ("action_type", "direction", "goal_status"):
        if isinstance(fields.get(name), str):
            fields[name] = fields[name].strip().lower()
    if not isinstance(fields.get("clear_text"), bool | None):  # "false" would count as true
        raise ActionError("clear_text must be true or false, without quotes.")
    return JSONAction.from_dict(fields)


def json_objects(text: str) -> Iterator[tuple[int, dict[str, Any]]]:
    """The outermost JSON objects and Python dicts in a text, each with where it starts."""
    position = 0
    for _ in range(_MAX_OBJECTS):
        if not (opening := _OBJECT_START.search(text, position)):
            return
        position = opening.end()
        if found := _read_object(text, opening.start()):
            value, position = found
            yield opening.start(), value


def _read_object(text: str, start: int) -> tuple[dict[str, Any], int] | None:
    """The JSON object or Python dict that starts here, and where it ends."""
    try:
        return json.JSONDecoder(strict=False).raw_decode(text, start)
    except (ValueError, RecursionError):
        pass
    depth = 0
    for token in _TOKEN.finditer(text, start):
        if token[0] in ("'", '"'):  # a quote that never closes
            return None
        depth += {"{": 1, "}": -1}.get(token[0], 0)
        if depth == 0:
            value = _python_literal(text[start : token.end()])
            return (value, token.end()) if isinstance(value, dict) else None
    return None


def _python_literal(source: str) -> object:
    def as_python(token: re.Match[str]) -> str:
        return _PYTHON_SPELLING.get(token[0], token[0].replace("\n", r"\n").replace("\r", r"\r"))

    try:
        with warnings.catch_warnings(action="ignore"):  # about escapes such as \d
            value = ast.literal_eval(_TOKEN.sub(as_python, source))
        return json.loads(json.dumps(value))  # refuses sets, bytes and the like
    except (ValueError, SyntaxError, TypeError, MemoryError, RecursionError, OverflowError):
        return None
