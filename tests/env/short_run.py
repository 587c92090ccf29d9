"""Plays an evaluation as `aw run` does, without the seconds that Dagster and the report take."""

from aw_pipeline.results import store
from aw_pipeline.runner.config.settings import Settings
from aw_pipeline.runner.evaluation.session import Session


def play(folder, **settings):
    """Returns the evaluation, and its episodes by task."""
    with Session.open(Settings.parse({"output_path": str(folder), **settings})) as session:
        session.play()
    outcomes = store.read_outcomes(session.evaluation)
    return session.evaluation, {planned.task: episode for planned, episode in outcomes}
