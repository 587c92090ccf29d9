"""`aw run`."""

from typing import Annotated, Any

import typer

from aw_pipeline.cli.options import ConfigOption, FormatOption
from aw_pipeline.cli.printing import Format
from aw_pipeline.cli.setting_flags import read_settings, with_setting_flags


@with_setting_flags
def command(
    config: ConfigOption = None,
    sweep: Annotated[
        list[str] | None,
        typer.Option(
            help="One evaluation for each value of a setting or agent setting. Repeatable.",
            metavar="KEY=A,B",
        ),
    ] = None,
    output_format: FormatOption = Format.table,
    **flags: Any,
) -> None:
    """Run an evaluation, or resume one.

    With no flags, each task's scripted solution plays on a simulated phone.
    """
    from aw_pipeline.cli.evaluation import run_evaluation

    settings = read_settings(flags, config)
    if sweep:
        from aw_pipeline.cli.sweep import run_sweep

        run_sweep(settings, sweep, output_format)
    else:
        run_evaluation(settings, output_format)
