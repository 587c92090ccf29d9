"""`aw run`."""

from typing import Any

from aw_pipeline.cli.options import ConfigOption, FormatOption
from aw_pipeline.cli.printing import Format
from aw_pipeline.cli.setting_flags import read_settings, with_setting_flags


@with_setting_flags
def command(
    config: ConfigOption = None,
    output_format: FormatOption = Format.table,
    **flags: Any,
) -> None:
    """Run an evaluation, or resume one.

    With no flags, each task's scripted solution plays on a simulated phone.
    """
    from aw_pipeline.cli.evaluation import run_evaluation

    run_evaluation(read_settings(flags, config), output_format)
