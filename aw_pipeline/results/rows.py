"""The rows that records give to each table. Keys that a table's schema lacks are ignored."""

from collections.abc import Iterator
from typing import Any

import msgspec

from aw_pipeline.results.home import EvaluationDir
from aw_pipeline.results.played import Played
from aw_pipeline.results.records import Manifest, compact_json
from aw_pipeline.results.totals import Totals
from aw_pipeline.results.variants import agent_settings, variant
from aw_pipeline.results.video import step_start_s

Row = dict[str, Any]
_PENDING = {
    "status": "pending",
    "n_steps": 0,
    "attempts": 0,
    "side_effects": (),
    "earlier_errors": (),
}


def shared_columns(evaluation: EvaluationDir, manifest: Manifest) -> Row:
    """What is the same in every row of the evaluation."""
    return {
        "evaluation": evaluation.name,
        "agent": manifest.agent,
        "suite_source": manifest.suite_source,
        "suite_version": manifest.suite_version,
        "device_kind": manifest.device_kind,
    }


def settings_dropped(played: Played) -> Row:
    """A model may reject the default temperature; its calls then carry none."""
    extra = played.steps[0].extra if played.steps else None
    return {"temperature": None} if extra and extra.startswith('{"temperature":null') else {}


def evaluation_row(manifest: Manifest, totals: Totals, dropped: Row) -> Row:
    row = vars(manifest) | vars(totals)
    settings = dict(sorted((agent_settings(manifest) | dropped).items()))
    row.update(variant=variant(manifest), agent_settings=compact_json(settings))
    row.update(planned=totals.planned, scored=totals.scored, passed=totals.statuses["passed"])
    if rate := totals.rate:
        row.update(success_rate=rate.value, ci_low=rate.ci_low, ci_high=rate.ci_high)
    return row | {"tasks": rate.tasks if rate else 0}


def instance_row(played: Played) -> Row:
    return vars(played.planned) | {
        "goal": played.goal,
        "params": compact_json(played.planned.params),
    }


def score_row(evaluation: EvaluationDir, played: Played) -> Row:
    return {
        **vars(played.planned),
        **(vars(played.episode) if played.episode else _PENDING),
        "failure_kind": played.failure_kind,
        "video": played.video and f"evaluations/{evaluation.name}/{played.video}",
    }


def step_rows(evaluation: EvaluationDir, played: Played) -> Iterator[Row]:
    key = played.planned.key
    for position, step in enumerate(played.steps):
        row = msgspec.structs.asdict(step)
        row["task"], row["instance"] = key
        row["x"], row["y"] = step.start_point or (step.x, step.y)
        row["to_x"], row["to_y"] = step.end_point or (step.to_x, step.to_y)
        row["action_type"] = step.action_type
        row["action"] = msgspec.json.encode(step.action) if step.action else None
        row["ui_elements"] = bytes(step.ui_elements)
        if played.video:
            row["video_s"] = step_start_s(position)
        if played.has_clean_frames:
            frame = evaluation.clean_frame_path(key, position)
            row["frame"] = evaluation.home.relative(frame) if frame.exists() else None
        yield row
