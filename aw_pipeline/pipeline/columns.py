"""Tells Dagster each asset's table: its columns, and those from which they come."""

from typing import Any

import dagster as dg

from aw_pipeline.results.schemas import SCHEMAS

_TABLE_OF_ASSET = {
    "emulators": "emulators",
    "task_params": "task_params",
    "episodes": "steps",
    "scores": "scores",
    "summary": "evaluations",
}
# A column comes from the one of its own name in the first of these assets that has it.
_SOURCES = {
    "episodes": ("task_params", "emulators"),
    "scores": ("task_params", "episodes", "emulators"),
    "summary": ("scores",),
}
_COMPUTED_FROM = {
    ("scores", "n_steps"): [("episodes", "step")],
    ("scores", "failure_kind"): [("episodes", "action"), ("episodes", "error")],
    ("summary", "tasks"): [("scores", "task")],
    ("summary", "seed"): [],
    ("summary", "noop_rate"): [("task_params", "solved_at_start")],
    **{("summary", name): [("scores", "status")] for name in ("planned", "scored", "passed")},
    **{
        ("summary", name): [("scores", "task"), ("scores", "score")]
        for name in ("success_rate", "ci_low", "ci_high")
    },
}


def table_metadata(asset: str) -> dict[str, Any]:
    schema = SCHEMAS[_TABLE_OF_ASSET[asset]]
    columns = [dg.TableColumn(field.name, str(field.type)) for field in schema]
    lineage = {name: deps for name in schema.names if (deps := _sources(asset, name))}
    return {
        "dagster/table_name": _TABLE_OF_ASSET[asset],
        "dagster/column_schema": dg.TableSchema(columns),
        "dagster/column_lineage": dg.TableColumnLineage(lineage),
    }


def _sources(asset: str, column: str) -> list[dg.TableColumnDep]:
    namesakes = [
        (source, column)
        for source in _SOURCES.get(asset, ())
        if column in SCHEMAS[_TABLE_OF_ASSET[source]].names
    ]
    found = _COMPUTED_FROM.get((asset, column), namesakes[:1])
    return [dg.TableColumnDep(dg.AssetKey(source), name) for source, name in found]
