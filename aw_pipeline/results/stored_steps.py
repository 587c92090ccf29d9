"""Reads whole episodes quickly, for the tables and the report.

Nearly all of an episode's file is its screens' elements. Here they stay JSON text, unparsed.
"""

import contextlib
import zlib
from typing import Any, NamedTuple

import msgspec

from aw_pipeline.results import store
from aw_pipeline.results.home import EvaluationDir
from aw_pipeline.results.prompt_deltas import whole_prompts
from aw_pipeline.results.records import Episode, EpisodeKey, StepTarget


class StoredStep(msgspec.Struct, StepTarget, gc=False):
    """The fields of `Step`, as stored."""

    step: int
    action: dict[str, Any] | None = None
    error: str | None = None
    reasoning: str | None = None
    model_reply: str | None = None
    prompt: str | None = None
    extra: str | None = None
    ui_elements: msgspec.Raw = msgspec.Raw(b"[]")
    activity: str | None = None
    x: float | None = None
    y: float | None = None
    to_x: float | None = None
    to_y: float | None = None
    raw_x: float | None = None
    raw_y: float | None = None
    agent_s: float | None = None
    device_s: float | None = None
    input_tokens: int | None = None
    output_tokens: int | None = None
    cost_usd: float | None = None

    def element_at(self, index: int) -> dict[str, Any] | None:
        elements = _split_list(self.ui_elements)
        return _parse_element(elements[index]) if index < len(elements) else None


class StoredEpisode(NamedTuple):
    episode: Episode
    steps: list[StoredStep]
    file: bytes  # gzipped JSON lines


_parse_steps = msgspec.json.Decoder(StoredStep).decode_lines
_split_list = msgspec.json.Decoder(list[msgspec.Raw]).decode
_parse_element = msgspec.json.Decoder(dict[str, Any]).decode
_GZIP = 16 + zlib.MAX_WBITS


def read_stored_episode(evaluation: EvaluationDir, key: EpisodeKey) -> StoredEpisode | None:
    """None if the episode has not been played."""
    with contextlib.suppress(OSError, ValueError, zlib.error):
        return _parse(evaluation.episode_path(key).read_bytes())
    # The store names what is wrong, and it reads Python's NaN, which strict JSON lacks.
    if (episode := store.read_episode(evaluation, key)) is None:
        return None
    records = [episode, *store.read_steps(evaluation, key)]
    lines = "\n".join(record.model_dump_json() for record in records)
    return _parse(zlib.compress(lines.encode(), wbits=_GZIP))


def _parse(file: bytes) -> StoredEpisode:
    outcome, _, lines = zlib.decompress(file, _GZIP).partition(b"\n")
    steps = _parse_steps(lines)
    for step, prompt in zip(steps, whole_prompts([step.prompt for step in steps]), strict=True):
        step.prompt = prompt
    return StoredEpisode(Episode.model_validate_json(outcome), steps, file)
