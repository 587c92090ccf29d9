"""Turns one of AndroidWorld's checkpoint files into our records."""

import contextlib
import json
import math
import re
from collections.abc import Iterator, Mapping
from datetime import UTC, datetime, timedelta
from pathlib import Path
from typing import Any, NamedTuple

from aw_pipeline.agents.redaction import redact
from aw_pipeline.results.errors import ResultsError
from aw_pipeline.results.frames import FrameRecorder
from aw_pipeline.results.inert_pickle import Inert, as_array, read_inert
from aw_pipeline.results.records import Episode, Step, compact_json, utc_now

# The keys under which AndroidWorld's agents, and known forks, keep each thing.
_SCREENS = ("raw_screenshot", "before_screenshot", "screenshot")
_ELEMENTS = ("before_ui_elements", "before_element_list", "ui_elements")
_REPLIES = ("action_output", "action_ground_response", "agent_output")
_REASONS = ("action_reason", "action_gen_response", "summary")
_ACTIONS = ("action_output_json", "action")


class Checkpoint(NamedTuple):
    episode: Episode
    seed: int | None = None
    agent: str | None = None
    steps: tuple[Step, ...] = ()
    frames: FrameRecorder | None = None


def read_checkpoints(path: Path) -> Iterator[Checkpoint]:
    rows = read_inert(path)
    try:
        for position, row in enumerate(rows):
            yield _checkpoint(row, position)
    except (ValueError, TypeError, LookupError, AttributeError, OverflowError) as error:
        raise ResultsError(f"{path} holds no episode of AndroidWorld: {error!r:.200}") from error


def _checkpoint(row: Mapping[str, Any], position: int) -> Checkpoint:
    score, duration = float(_plain(row["is_successful"])), float(_plain(row.get("run_time", 0)))
    fields: dict[str, Any] = {"status": "passed" if score == 1 else "failed", "score": score}
    if row.get("exception_info") or math.isnan(score):
        last_line = str(row.get("exception_info")).strip().rpartition("\n")[2]
        fields = {"status": "infra_error", "reason": redact(last_line)}
    episode = Episode(
        task=row["task_template"],
        instance=row.get("instance_id", position),
        goal=row["goal"],
        duration_s=duration,
        started_at=_time(row.get("finish_dtime")) - timedelta(seconds=duration),
        **fields,
    )
    data = row["episode_data"] if isinstance(row.get("episode_data"), dict) else {}
    columns = {key: values for key, values in data.items() if isinstance(values, list)}
    steps, frames = [], FrameRecorder()
    for number in range(max(map(len, columns.values()), default=0)):
        step = {key: values[number] for key, values in columns.items() if number < len(values)}
        steps.append(_step(number, step))
        pixels = as_array(_first(step, _SCREENS))
        if pixels is not None and pixels.ndim == 3 and pixels.dtype == "u1":
            frames.add(pixels[..., :3])
    seed, agent = _plain(row.get("seed")), _text(row.get("agent_name"))
    return Checkpoint(episode, seed if isinstance(seed, int) else None, agent, tuple(steps), frames)


def _step(number: int, step: Mapping[str, Any]) -> Step:
    reply, prompt = _text(_first(step, _REPLIES)), _text(step.get("action_prompt"))
    action = _plain(_first(step, _ACTIONS))
    if action is None and (found := re.search(r"Action:\s*(\{.*?\})", reply or "", re.S)):
        with contextlib.suppress(ValueError):  # T3A keeps the reply alone.
            action = json.loads(found[1])
    return Step(
        step=number,
        action=action if isinstance(action, dict) and "action_type" in action else None,
        model_reply=reply,
        reasoning=_text(_first(step, _REASONS)),
        prompt=prompt and compact_json([[{"role": "user", "content": prompt}]]),
        ui_elements=[_plain(element) for element in _first(step, _ELEMENTS) or ()],
    )


def _first(step: Mapping[str, Any], keys: tuple[str, ...]) -> Any:
    return next((step[key] for key in keys if step.get(key) is not None), None)


def _text(value: Any) -> str | None:
    return redact(value) if isinstance(value, str) else None


def _plain(value: Any, depth: int = 2) -> Any:
    """A number, a text, or an object's fields. The depth keeps a file from nesting without end."""
    if (array := as_array(value)) is not None:
        return array.item() if array.size == 1 else None
    fields = value.state if isinstance(value, Inert) else value
    if isinstance(fields, dict) and depth:
        plain = {str(key): _plain(item, depth - 1) for key, item in fields.items()}
        return {key: item for key, item in plain.items() if item is not None}
    return value if isinstance(value, str | int | float) else None


def _time(value: Any) -> datetime:
    """AndroidWorld stores no time zone, so the time is taken as UTC."""
    match value:
        case Inert(name="datetime", arguments=(bytes(state), *_)):
            month, day, hour, minute, second = state[2] & 127, *state[3:7]
            return datetime(int.from_bytes(state[:2]), month, day, hour, minute, second, tzinfo=UTC)
    return utc_now()
