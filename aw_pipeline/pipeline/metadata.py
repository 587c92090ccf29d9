"""Small parts of what Dagster's pages show."""

from collections.abc import Sequence
from typing import Any

import dagster as dg

from aw_pipeline.runner.evaluation.task_results import TaskResult


def table(rows: Sequence[dict[str, Any]]) -> dg.TableMetadataValue:
    """Cells are text, so that a column with a gap still has one type."""
    return dg.MetadataValue.table(
        [dg.TableRecord({name: _cell(value) for name, value in row.items()}) for row in rows],
        dg.TableSchema([dg.TableColumn(name) for name in rows[0]]),
    )


def verdict(result: TaskResult) -> str:
    """The task's status behind a sign, since Dagster colours every materialization green."""
    if all(episode and episode.status == "passed" for episode in result.episodes):
        return f"✅ {result.status}"
    has_lost = any(e.score is not None and e.status != "passed" for e in result.played)
    return f"{'❌' if has_lost else '⚠️'} {result.status}"


def _cell(value: object) -> str:
    return "" if value is None else f"{value:.1f}" if isinstance(value, float) else str(value)
