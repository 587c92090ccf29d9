"""OpenAI's two protocols, Chat Completions and Responses: what is sent, and how it is read.

Agents write chat messages for both. Reading an answer of another shape raises one of `MISSHAPEN`.
"""

import contextlib
import dataclasses
import json
from collections.abc import Callable, Mapping, Sequence
from typing import Any

from aw_pipeline.agents.model.prices import Usage

MISSHAPEN = (ValueError, LookupError, TypeError, AttributeError, RecursionError)
Message = Mapping[str, Any]

# How gateways, vLLM, Zhipu and DeepSeek say that they gave up in the middle of a reply.
_BROKE_OFF = ("error", "abort", "network_error", "insufficient_system_resource")
_FILTERED = ("content_filter", "sensitive")


@dataclasses.dataclass(frozen=True)
class Completion:
    """An answer in either protocol. Each tool call has a `name` and `arguments`."""

    text: str
    reasoning: str
    tool_calls: list[dict[str, Any]]
    usage: Usage | None
    is_refused: bool
    is_cut_off: bool
    has_failed: bool


def chat_messages(messages: Sequence[Message]) -> list[Any]:
    """Without the keys that an image carries for the record alone."""

    def part(given: Message) -> Message:
        is_image = given["type"] == "image_url"
        return {"type": "image_url", "image_url": given["image_url"]} if is_image else given

    return _with_parts(messages, part)


def responses_input(messages: Sequence[Message]) -> list[Any]:
    def part(given: Message) -> Message:
        if given["type"] == "text":
            return {"type": "input_text", "text": given["text"]}
        url, detail = given["image_url"]["url"], given["image_url"].get("detail", "auto")
        return {"type": "input_image", "image_url": url, "detail": detail}

    return _with_parts(messages, part)


def read_chat(answer: Any) -> Completion:
    choice = answer["choices"][0]
    message = choice.get("message") or {}
    content, refusal = message.get("content") or "", message.get("refusal")
    if isinstance(content, list):
        content = _joined(content, "text")
    finish_reason = str(choice.get("finish_reason"))
    return Completion(
        text=str(content or refusal or ""),
        reasoning=str(message.get("reasoning_content") or message.get("reasoning") or ""),
        tool_calls=[_tool_call(call["function"]) for call in message.get("tool_calls") or ()],
        usage=_usage(answer.get("usage"), "prompt", "completion"),
        is_refused=bool(refusal) or finish_reason.startswith(_FILTERED),
        is_cut_off=finish_reason == "length",
        has_failed=finish_reason in _BROKE_OFF or bool(choice.get("error")),
    )


def read_response(answer: Any) -> Completion:
    def items(kind: str) -> list[Any]:
        return [item for item in answer["output"] if item["type"] == kind]

    parts = [part for message in items("message") for part in message["content"]]
    thoughts = [
        part["text"]
        for item in items("reasoning")
        for part in item.get("content") or item.get("summary") or ()
    ]
    refusal = _joined(parts, "refusal")
    stopped_by = (answer.get("incomplete_details") or {}).get("reason")
    return Completion(
        text=_joined(parts, "text") or refusal,
        reasoning="\n\n".join(thoughts),
        tool_calls=[_tool_call(call) for call in items("function_call")],
        usage=_usage(answer.get("usage"), "input", "output"),
        is_refused=bool(refusal) or stopped_by == "content_filter",
        is_cut_off=stopped_by == "max_output_tokens",
        has_failed=answer.get("status") not in (None, "completed", "incomplete"),
    )


def _with_parts(messages: Sequence[Message], part: Callable[[Message], Message]) -> list[Any]:
    return [
        {**message, "content": [part(each) for each in message["content"]]}
        if isinstance(message.get("content"), list)
        else message
        for message in messages
    ]


def _joined(parts: list[Any], key: str) -> str:
    return "".join(part.get(key) or "" for part in parts)


def _tool_call(function: Any) -> dict[str, Any]:
    arguments = function.get("arguments")
    # They may be an object already, or broken by the model and so kept as they are.
    with contextlib.suppress(ValueError, TypeError, RecursionError):
        arguments = json.loads(arguments)
    return {"name": function.get("name"), "arguments": arguments}


def _usage(usage: Any, input_name: str, output_name: str) -> Usage | None:
    try:
        input_tokens = int(usage[f"{input_name}_tokens"])
        # Gemini bills its thinking as output, but counts it in the total alone.
        output_tokens = max(
            int(usage.get(f"{output_name}_tokens") or 0),
            int(usage.get("total_tokens") or 0) - input_tokens,
        )
        details = usage.get(f"{input_name}_tokens_details") or {}
        read = int(details.get("cached_tokens") or 0)
        written = int(details.get("cache_write_tokens") or 0)
    except (*MISSHAPEN, OverflowError):
        return None
    if input_tokens <= 0 or output_tokens < 0:  # a server that does not count fills in 0 or -1
        return None
    if min(read, written) < 0 or read + written > input_tokens:
        read = written = 0
    return Usage(input_tokens, output_tokens, read, written)
