"""history.html: every variant's trend, a leaderboard, a heat map of tasks and flaky tasks."""

import dataclasses
import statistics
from collections import defaultdict
from collections.abc import Sequence
from datetime import datetime
from pathlib import Path
from typing import Any, NamedTuple

import duckdb
import pyarrow as pa

from aw_pipeline.analysis.compare import Comparison, check_regression
from aw_pipeline.analysis.pages import write_page
from aw_pipeline.analysis.ranking import Instance, rank_alike
from aw_pipeline.results import sql
from aw_pipeline.results.errors import ResultsError
from aw_pipeline.results.home import Home

RECENT_NIGHTS = 30
_RANKED_COVERAGE = 0.9

_CELLS = """
    SELECT task, evaluation, avg(score) AS mean, count(score) AS scored,
           first(instance ORDER BY score NULLS LAST, instance) AS worst_instance
    FROM recent GROUP BY ALL
"""
_SCORES = """
    SELECT evaluation, task, instance, task_params.seed, score
    FROM scores JOIN task_params USING (evaluation, task, instance)
    WHERE score IS NOT NULL AND evaluation IN (SELECT unnest(?))
"""
# One change may be a fix or a regression. Going there and back under one spec is flakiness.
_FLAKY = """
    WITH played AS (
        SELECT task, instance, seed, spec_hash, status = 'passed' AS passed,
               (status = 'passed') != lag(status = 'passed')
                   OVER (PARTITION BY task, instance, seed, spec_hash ORDER BY started_at)
                   AS flipped
        FROM recent JOIN evaluations USING (evaluation) WHERE score IS NOT NULL
    ), instances AS (
        SELECT task, count(*) FILTER (flipped) AS flips, count(*) FILTER (passed) AS passes,
               count(*) AS scored
        FROM played GROUP BY task, instance, seed, spec_hash
    )
    SELECT task, sum(flips)::INT AS flips, sum(passes)::INT AS passed, sum(scored)::INT AS scored
    FROM instances GROUP BY task HAVING max(instances.flips) >= 2 ORDER BY 2 DESC, task
"""


class Board(NamedTuple):
    """Scores are ranked against each other only within one of these."""

    suite_family: str
    suite_source: str
    device_kind: str


class Night(NamedTuple):
    """One evaluation, as the `evaluations` table has it."""

    evaluation: str
    started_at: datetime
    planned: int
    scored: int
    tasks: int
    success_rate: float | None
    ci_low: float | None
    ci_high: float | None
    cost_usd: float | None


class Cell(NamedTuple):
    mean: float | None
    scored: int
    worst_instance: int


class FlakyTask(NamedTuple):
    task: str
    flips: int
    passed: int
    scored: int


@dataclasses.dataclass(frozen=True)
class AgentHistory:
    """One variant on one board. `nights` runs from oldest to newest."""

    agent: str
    model: str | None
    nights: Sequence[Night]
    heat_map: dict[str, dict[str, Cell]]  # by task, then by evaluation
    flaky: Sequence[FlakyTask]
    comparison: Comparison | None = None  # of the ranked night
    variant: str = ""
    is_alike: bool = False  # whether it scored the instances that the board is ranked on

    @property
    def recent(self) -> Sequence[Night]:
        return self.nights[-RECENT_NIGHTS:]

    @property
    def ranked(self) -> Night:
        """The newest night that covers about as many tasks as any, so no spot check ranks."""
        enough = _RANKED_COVERAGE * max(night.tasks for night in self.recent)
        return next(night for night in reversed(self.recent) if night.tasks >= enough)


def write_history(home: Home) -> Path:
    """Writes history.html at the top of the results folder."""
    return write_page(
        home.history_path,
        "history.html",
        boards=read_history(home),
    )


def read_history(home: Home) -> dict[Board, list[AgentHistory]]:
    """Each board's variants, best first. The board with the newest evaluation comes first."""
    boards = defaultdict(list)
    with sql.connect(home) as connection:
        nights = defaultdict(list)
        for row in _rows(connection, "FROM evaluations ORDER BY started_at DESC, evaluation DESC"):
            board = Board(*(row[field] for field in Board._fields))
            night = Night(*(row[field] for field in Night._fields))
            label = row["variant"] or " · ".join(filter(None, [row["agent"], row["model"]]))
            nights[board, row["agent"], row["model"], label].append(night)
        for (board, agent, model, label), newest_first in nights.items():
            _select_recent(connection, [night.evaluation for night in newest_first[:RECENT_NIGHTS]])
            history = AgentHistory(
                agent,
                model,
                variant=label,
                nights=newest_first[::-1],
                heat_map=_heat_map(connection, newest_first[0].evaluation),
                flaky=[FlakyTask(**row) for row in _rows(connection, _FLAKY)],
            )
            comparison = _comparison(home, history.ranked.evaluation)
            boards[board].append(dataclasses.replace(history, comparison=comparison))
        return {board: _ranked(connection, variants) for board, variants in boards.items()}


def _ranked(
    connection: duckdb.DuckDBPyConnection, variants: Sequence[AgentHistory]
) -> list[AgentHistory]:
    """Those that scored the same instances, best first, and then the rest."""
    by_name = {history.ranked.evaluation: history for history in variants}
    scores: dict[str, dict[Instance, float]] = {name: {} for name in by_name}
    for name, task, instance, seed, score in connection.execute(_SCORES, [[*by_name]]).fetchall():
        scores[name][task, instance, seed] = score
    alike = [by_name.pop(name) for name in rank_alike(scores, _RANKED_COVERAGE)]
    return [*(dataclasses.replace(history, is_alike=True) for history in alike), *by_name.values()]


def _select_recent(connection: duckdb.DuckDBPyConnection, names: list[str]) -> None:
    connection.execute(
        "CREATE OR REPLACE TEMP TABLE recent AS SELECT evaluation, task, instance, status, score "
        "FROM scores WHERE evaluation IN (SELECT unnest(?))",
        [names],
    )


def _heat_map(connection: duckdb.DuckDBPyConnection, newest: str) -> dict[str, dict[str, Cell]]:
    """Tasks that fell furthest below their usual score come first, and steady ones last."""
    cells: defaultdict[str, dict[str, Cell]] = defaultdict(dict)
    for task, evaluation, *cell in connection.sql(_CELLS).fetchall():
        cells[task][evaluation] = Cell(*cell)

    def rank(task: str) -> tuple[bool, float, float, str]:
        means = {name: cell.mean for name, cell in cells[task].items() if cell.mean is not None}
        usual = statistics.fmean(means.values()) if means else 0
        return len(set(means.values())) <= 1, means.get(newest, usual) - usual, usual, task

    return {task: cells[task] for task in sorted(cells, key=rank)}


def _comparison(home: Home, name: str) -> Comparison | None:
    try:
        return check_regression(home.evaluation(name)).comparison
    except ResultsError:  # its tables outlived its folder
        return None


def _rows(connection: duckdb.DuckDBPyConnection, query: str) -> list[dict[str, Any]]:
    rows: list[dict[str, Any]] = pa.table(connection.sql(query)).to_pylist()
    return rows
