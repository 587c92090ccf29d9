"""Options that several commands share."""

from pathlib import Path
from typing import Annotated

import typer

from aw_pipeline.cli.printing import Format

AllowWipeOption = Annotated[
    bool,
    typer.Option("--allow_wipe", help="Accept a device that is not an emulator. Tasks erase it."),
]
ConfigOption = Annotated[
    Path | None,
    typer.Option(help="A YAML file of these same settings. Flags win.", metavar="FILE"),
]
DeviceOption = Annotated[
    str | None, typer.Option(help="sim, avd:NAME or an adb serial. Default: $AW_DEVICE, else sim.")
]
FormatOption = Annotated[
    Format, typer.Option("--format", case_sensitive=False, help="How to print the rows.")
]
HostOption = Annotated[
    str,
    typer.Option(help="The address to listen on. Any but loopback needs $AW_TOKEN.", metavar="IP"),
]
OutputPathOption = Annotated[
    Path | None,
    typer.Option(help="The results folder. Default: $AW_HOME, else ./aw_results.", metavar="DIR"),
]
TaskModuleOption = Annotated[
    list[str] | None,
    typer.Option(help="A module or .py file of your own tasks. Repeatable.", metavar="MODULE"),
]
