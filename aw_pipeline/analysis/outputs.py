"""Writes all that is derived from an evaluation's records."""

from collections.abc import Callable

from aw_pipeline.analysis.history import write_history
from aw_pipeline.analysis.report import write_report
from aw_pipeline.results.errors import ResultsError
from aw_pipeline.results.home import EvaluationDir, Home
from aw_pipeline.results.tables import write_tables
from aw_pipeline.results.video import make_videos


def write_outputs(evaluation: EvaluationDir, notify: Callable[[str], None]) -> None:
    """Its videos, tables and pages, where no Dagster job will write them."""
    make_videos(evaluation)
    write_tables(evaluation)
    write_pages(evaluation, notify)


def write_pages(evaluation: EvaluationDir, notify: Callable[[str], None]) -> None:
    write_report(evaluation)
    refresh_history(evaluation.home, notify)


def refresh_history(home: Home, notify: Callable[[str], None]) -> None:
    try:
        write_history(home)
    except ResultsError as error:  # Another evaluation's damaged file must not fail this one.
        notify(f"{home.history_path.name} is out of date. {error}")
