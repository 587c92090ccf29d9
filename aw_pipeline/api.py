"""Runs an evaluation from Python, and reads its results."""

import contextlib
import dataclasses
import functools
import html
import os
import warnings
from pathlib import Path
from typing import TYPE_CHECKING, Any

from aw_pipeline.results.home import EvaluationDir, Home

if TYPE_CHECKING:
    import pandas as pd

    from aw_pipeline.analysis.summary import Summary

_SHOWN_COLUMNS = ["task", "instance", "status", "score", "n_steps", "failure_kind", "reason"]


@dataclasses.dataclass(frozen=True, repr=False)
class Result:
    """One evaluation, as it stood when each attribute was first read."""

    _folder: EvaluationDir

    @property
    def name(self) -> str:
        return self._folder.name

    @property
    def success_rate(self) -> float | None:
        """From 0 to 1, over the scored episodes. None if there is none."""
        rate = self._summary.totals.rate
        return rate.value if rate else None

    @property
    def complete(self) -> bool:
        """Whether every planned episode has a score."""
        return self._summary.totals.complete

    @functools.cached_property
    def scores(self) -> "pd.DataFrame":
        """One row for each planned episode."""
        return self._table("scores")

    @functools.cached_property
    def steps(self) -> "pd.DataFrame":
        """One row for each step."""
        return self._table("steps")

    @property
    def report_path(self) -> Path:
        if not self._folder.report_path.exists():
            from aw_pipeline.analysis.report import write_report

            write_report(self._folder)
        return self._folder.report_path

    def __repr__(self) -> str:
        return f"<Result {self.name}: {self._summary.headline}>"

    def _repr_html_(self) -> str:
        passed_last = self.scores.sort_values("status", key=lambda s: s == "passed", kind="stable")
        table = passed_last[_SHOWN_COLUMNS].fillna("").to_html(index=False, max_rows=20)
        name, headline = html.escape(self.name), html.escape(self._summary.headline)
        return f"<p><b>{name}</b>: {headline}</p>{table}"

    @functools.cached_property
    def _summary(self) -> "Summary":
        from aw_pipeline.analysis.summary import summarize

        return summarize(self._folder)

    def _table(self, table: str) -> "pd.DataFrame":
        import pyarrow.parquet as pq

        from aw_pipeline.results.tables import ensure_tables

        ensure_tables(self._folder)
        with pq.ParquetFile(self._folder.table_path(table)) as file:
            return file.read().to_pandas()


def load(name: str, output_path: str | Path | None = None) -> Result:
    """A stored evaluation. `output_path` is the results folder, as in `aw run`."""
    return Result(Home.locate(output_path).existing(name))


def evaluate(*, progress: bool = True, **settings: Any) -> Result:
    """Runs or resumes an evaluation, with the settings of `aw run`.

    `agent_name` may also be an `Agent` class. Warns if an episode is left without a score.
    """
    from aw_pipeline.agents.notebook import agent_name_of
    from aw_pipeline.pipeline.progress_bar import ProgressBar
    from aw_pipeline.pipeline.running import run_to_the_end
    from aw_pipeline.runner.config.settings import Settings

    with contextlib.ExitStack() as stack:
        if isinstance(agent := settings.get("agent_name"), type):
            settings["agent_name"] = stack.enter_context(agent_name_of(agent))
        parsed = Settings.parse({key: _plain(value) for key, value in settings.items()})
        bar = stack.enter_context(contextlib.closing(ProgressBar(shown=progress)))
        _, checks = run = run_to_the_end(parsed, bar)
    if not checks["coverage"].passed:
        warnings.warn(checks["coverage"].description, RuntimeWarning, stacklevel=2)
    return Result(run.session.evaluation)


def _plain(value: Any) -> Any:
    if isinstance(value, list | tuple):
        return list(map(_plain, value))
    return os.fspath(value) if isinstance(value, os.PathLike) else value
