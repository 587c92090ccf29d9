"""`aw run`."""

from pathlib import Path
from typing import Annotated, Any

import typer

from aw_pipeline.cli.errors import reporting
from aw_pipeline.cli.options import FormatOption
from aw_pipeline.cli.printing import Format
from aw_pipeline.cli.setting_flags import parse_flags, with_setting_flags
from aw_pipeline.runner.config.settings import Settings
from aw_pipeline.runner.errors import UsageError


@with_setting_flags
def command(
    config: Annotated[
        Path | None,
        typer.Option(help="A YAML file of these same settings. Flags win.", metavar="FILE"),
    ] = None,
    output_format: FormatOption = Format.table,
    **flags: Any,
) -> None:
    """Run an evaluation, or resume one.

    With no flags, each task's scripted solution plays on a simulated phone.
    """
    from aw_pipeline.cli.evaluation import run_evaluation
    from aw_pipeline.runner.config.config_file import read_config

    with reporting(UsageError):
        settings = parse_flags(flags)
        if config is not None:
            settings = settings.over(read_config(config, Settings))
    run_evaluation(settings, output_format)
