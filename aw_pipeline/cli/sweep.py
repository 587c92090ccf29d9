"""Plays a sweep's evaluations in turn, and prints one table of them."""

import functools
import sys
from collections.abc import Sequence

from aw_pipeline.analysis.compare import IncomparableError
from aw_pipeline.analysis.ranking import compare_many, rate_row
from aw_pipeline.cli.errors import EXIT_FAILED, CommandError, reporting
from aw_pipeline.cli.evaluation import play
from aw_pipeline.cli.printing import Format, print_rows
from aw_pipeline.runner.config.settings import Settings
from aw_pipeline.runner.config.sweep import expand_sweep
from aw_pipeline.runner.errors import REFUSALS
from aw_pipeline.runner.evaluation.session import Session


def run_sweep(base: Settings, sweeps: Sequence[str], output_format: Format) -> None:
    say = functools.partial(print, file=sys.stderr, flush=True)
    with reporting(*REFUSALS):
        variants = expand_sweep(base, sweeps)
        for settings in variants:  # A bad last value must not be found hours from now.
            with Session.open(settings):
                pass
    first, *others = played = [play(settings, say).session.evaluation for settings in variants]
    try:
        rows = compare_many(first, others)
    except IncomparableError:  # as when the seed is swept
        rows = [*map(rate_row, played)]
    print_rows(rows, output_format)
    if short := [row["evaluation"] for row in rows if row["scored"] < row["planned"]]:
        name = first.name.rpartition("-1-")[0] if base.name is None else base.name
        raise CommandError(
            f"{', '.join(short)} lack scores. To resume, repeat the sweep with --name {name}.",
            EXIT_FAILED,
        )
