"""The Arrow schema of each table. docs/results.md describes the columns."""

from pathlib import Path

import pyarrow as pa
import pyarrow.parquet as pq

from aw_pipeline.results.records import FORMAT_VERSION

FORMAT_VERSION_KEY = b"aw_format_version"

_TEXT = pa.string()
_INT = pa.int64()
_FLOAT = pa.float64()
_TIME = pa.timestamp("us", tz="UTC")
_TEXTS = pa.list_(pa.string())


def format_version(path: Path) -> int | None:
    """The version of a table's file, or None if it is missing or damaged."""
    try:
        return int((pq.read_schema(path).metadata or {})[FORMAT_VERSION_KEY])
    except (OSError, ValueError, KeyError):
        return None


def _schema(**columns: pa.DataType) -> pa.Schema:
    metadata = {FORMAT_VERSION_KEY: str(FORMAT_VERSION)}
    return pa.schema({"evaluation": _TEXT, **columns}, metadata=metadata)


SCHEMAS: dict[str, pa.Schema] = {
    "evaluations": _schema(
        agent=_TEXT,
        model=_TEXT,
        suite_family=_TEXT,
        suite_source=_TEXT,
        suite_version=_TEXT,
        device_kind=_TEXT,
        seed=_INT,
        spec_hash=_TEXT,
        started_at=_TIME,
        planned=_INT,
        scored=_INT,
        passed=_INT,
        tasks=_INT,
        success_rate=_FLOAT,
        ci_low=_FLOAT,
        ci_high=_FLOAT,
        noop_rate=_FLOAT,
        input_tokens=_INT,
        output_tokens=_INT,
        cost_usd=_FLOAT,
        variant=_TEXT,
        agent_settings=_TEXT,
        device_version=_TEXT,
        step_budget=_TEXT,
    ),
    "emulators": _schema(
        serial=_TEXT,
        suite_source=_TEXT,
        device_kind=_TEXT,
        api_level=_INT,
        build=_TEXT,
        boot_s=_FLOAT,
        restarts=_INT,
    ),
    "task_params": _schema(
        task=_TEXT,
        instance=_INT,
        suite_source=_TEXT,
        device_kind=_TEXT,
        seed=_INT,
        goal=_TEXT,
        params=_TEXT,
        max_steps=_INT,
        solved_at_start=pa.bool_(),
    ),
    "steps": _schema(
        task=_TEXT,
        instance=_INT,
        step=_INT,
        suite_source=_TEXT,
        device_kind=_TEXT,
        action_type=_TEXT,
        action=_TEXT,
        error=_TEXT,
        reasoning=_TEXT,
        model_reply=_TEXT,
        ui_elements=_TEXT,
        activity=_TEXT,
        x=_FLOAT,
        y=_FLOAT,
        to_x=_FLOAT,
        to_y=_FLOAT,
        raw_x=_FLOAT,
        raw_y=_FLOAT,
        agent_s=_FLOAT,
        device_s=_FLOAT,
        input_tokens=_INT,
        output_tokens=_INT,
        cost_usd=_FLOAT,
        video_s=_FLOAT,
        frame=_TEXT,
        prompt=_TEXT,
        extra=_TEXT,
    ),
    "scores": _schema(
        task=_TEXT,
        instance=_INT,
        agent=_TEXT,
        suite_source=_TEXT,
        suite_version=_TEXT,
        device_kind=_TEXT,
        status=_TEXT,
        score=_FLOAT,
        check_score=_FLOAT,
        stop_reason=_TEXT,
        reason=_TEXT,
        side_effects=_TEXTS,
        n_steps=_INT,
        attempts=_INT,
        earlier_errors=_TEXTS,
        serial=_TEXT,
        started_at=_TIME,
        duration_s=_FLOAT,
        input_tokens=_INT,
        output_tokens=_INT,
        cost_usd=_FLOAT,
        video=_TEXT,
        apps=_TEXTS,
        difficulty=_TEXT,
        tags=_TEXTS,
        failure_kind=_TEXT,
    ),
}
