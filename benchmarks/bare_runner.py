"""Episodes, videos and tables without Dagster. Takes `aw run`'s settings, as `--name=value`."""

import gc
import sys

from aw_pipeline.results.video import make_videos
from aw_pipeline.runner.config.settings import Settings
from aw_pipeline.runner.evaluation.session import Session

if __name__ == "__main__":
    gc.set_threshold(20_000)  # as `aw` does
    given = dict(flag.removeprefix("--").split("=", 1) for flag in sys.argv[1:])
    with Session.open(Settings.parse(given)) as session:
        session.start_devices()
        session.play()
        make_videos(session.evaluation)
        totals = session.write_tables()
    if not totals.complete:
        sys.exit(f"Only {totals.scored} of {totals.planned} episodes were scored.")
