"""`aw import`"""

import sys
from pathlib import Path
from typing import Annotated

import typer

from aw_pipeline.cli.errors import EXIT_FAILED, CommandError, reporting
from aw_pipeline.cli.options import OutputPathOption
from aw_pipeline.cli.printing import printable
from aw_pipeline.results.errors import ResultsError
from aw_pipeline.results.home import Home, name_from


def command(
    folder: Annotated[Path, typer.Argument(help="The .pkl.gz files of one AndroidWorld run.")],
    name: Annotated[str | None, typer.Option(help="Default: the folder's name.")] = None,
    simulator: Annotated[
        bool, typer.Option("--simulator", help="It was played on `aw phone`, not on an emulator.")
    ] = False,
    output_path: OutputPathOption = None,
) -> None:
    """Make an evaluation from AndroidWorld's own results. Nothing in them is executed."""
    from aw_pipeline.analysis.outputs import write_outputs
    from aw_pipeline.analysis.summary import summarize
    from aw_pipeline.runner.evaluation.importing import import_checkpoints

    def warn(text: str) -> None:
        print(f"warning: {printable(text)}", file=sys.stderr)

    folder = folder.expanduser().resolve()
    with reporting(ResultsError):
        evaluation = Home.locate(output_path).evaluation(name or name_from(folder.name))
        damaged = import_checkpoints(
            folder, evaluation, "simulator" if simulator else "emulator", warn
        )
        write_outputs(evaluation, warn)
    print(printable(summarize(evaluation).headline))
    print(evaluation.report_path)
    if damaged:
        raise CommandError(
            f"Files that could not be read, and have no score: {damaged}.", EXIT_FAILED
        )
