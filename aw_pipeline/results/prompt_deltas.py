"""Stores each step's prompt as its difference from the one before, since history repeats.

gzip looks back 32 kB only, so by itself it would store a long history again at every step. A
delta is `{"delta": [...]}`: each item is new text, or `[start, end]` in the previous prompt.
"""

import json
import re
from collections.abc import Iterable, Iterator

from aw_pipeline.results.records import Step, compact_json

_DELTA_START = '{"delta":['
# gzip finds the repeats of a shorter prompt by itself.
_MIN_PROMPT_CHARS = 8_000
_MIN_REPEAT_CHARS = 40
# A prompt is JSON, so a piece ends with a line of its text, or with a part of a message.
_PIECE_END = re.compile(r"(?<=\\n)|(?<=\},)")


def with_deltas(steps: Iterable[Step]) -> Iterator[Step]:
    previous = ""
    for step in steps:
        if step.prompt and previous and len(step.prompt) >= _MIN_PROMPT_CHARS:
            delta = compact_json({"delta": _delta(previous, step.prompt)})
            yield step.model_copy(update={"prompt": min(delta, step.prompt, key=len)})
        else:
            yield step
        previous = step.prompt or previous


def with_whole_prompts(steps: Iterable[Step]) -> list[Step]:
    steps = list(steps)
    prompts = whole_prompts(step.prompt for step in steps)
    return [
        step if prompt is step.prompt else step.model_copy(update={"prompt": prompt})
        for step, prompt in zip(steps, prompts, strict=True)
    ]


def whole_prompts(stored: Iterable[str | None]) -> Iterator[str | None]:
    """Takes the stored prompts of one episode, in order."""
    previous = ""
    for prompt in stored:
        if prompt and prompt.startswith(_DELTA_START):
            items = json.loads(prompt)["delta"]
            prompt = "".join(i if isinstance(i, str) else previous[slice(*i)] for i in items)
        previous = prompt or previous
        yield prompt


def _delta(previous: str, prompt: str) -> list[str | list[int]]:
    starts: dict[str, int] = {}
    position = 0
    for piece in _PIECE_END.split(previous):
        starts.setdefault(piece, position)
        position += len(piece)

    items: list[str | list[int]] = []
    for piece in filter(None, _PIECE_END.split(prompt)):
        last = items[-1] if items else None
        if isinstance(last, list) and previous.startswith(piece, last[1]):
            last[1] += len(piece)
        elif len(piece) >= _MIN_REPEAT_CHARS and piece in starts:
            items.append([starts[piece], starts[piece] + len(piece)])
        elif isinstance(last, str):
            items[-1] = last + piece
        else:
            items.append(piece)
    return items
