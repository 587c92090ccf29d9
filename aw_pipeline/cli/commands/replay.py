"""`aw replay`."""

from typing import Annotated, Any

import typer

from aw_pipeline.cli.errors import EXIT_FAILED, CommandError, reporting
from aw_pipeline.cli.options import ConfigOption
from aw_pipeline.cli.printing import printable
from aw_pipeline.cli.setting_flags import AGENT_SETTINGS, read_settings, setting_flags
from aw_pipeline.results.errors import ResultsError
from aw_pipeline.results.home import Home
from aw_pipeline.runner.errors import UsageError

_OF_THE_SOURCE = ("suite_family", "n_task_combinations", "task_random_seed", "fixed_task_seed")


@setting_flags(without=(*AGENT_SETTINGS, *_OF_THE_SOURCE, "step_budget", "checkpoint_dir"))
def command(
    source: Annotated[str, typer.Argument(help="The evaluation to replay.", metavar="NAME")],
    config: ConfigOption = None,
    **flags: Any,
) -> None:
    """Play an evaluation's stored actions again, with no model, and compare the verdicts.

    The exit status is 1 unless every verdict is the same.
    """
    from aw_pipeline.cli.evaluation import play, print_summary
    from aw_pipeline.runner.outside.replay import compare_verdicts, replay_settings

    given = read_settings(flags, config)
    with reporting(UsageError, ResultsError):
        original = Home.locate(given.output_path).existing(source)
        settings = replay_settings(original, given)
    replayed = play(settings, print).session.evaluation
    print_summary(replayed, print)
    verdicts = compare_verdicts(original, replayed)
    for heading, lines in (("Changed", verdicts.changed), ("Not scored", verdicts.unscored)):
        if lines:
            print(f"\n{heading}:", *map(printable, lines), sep="\n  ")
    total = verdicts.same + len(verdicts.changed) + len(verdicts.unscored)
    print(f"\n{verdicts.same} of {total} verdicts are the same as in {original.name}.")
    if verdicts.same < total:
        raise CommandError("The replay differs from the record.", EXIT_FAILED)
