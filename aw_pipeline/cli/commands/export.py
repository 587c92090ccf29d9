"""`aw export`"""

import enum
import os
import sys
from pathlib import Path
from typing import Annotated

import typer

from aw_pipeline.cli.errors import EXIT_FAILED, CommandError, reporting
from aw_pipeline.cli.options import OutputPathOption
from aw_pipeline.results import object_storage
from aw_pipeline.results.errors import ResultsError, WriteError
from aw_pipeline.results.home import Home


class TableFormat(enum.StrEnum):
    parquet = "parquet"
    csv = "csv"


def command(
    name: Annotated[str, typer.Argument(help="The evaluation.")],
    to: Annotated[
        str | None,
        typer.Option(
            help="A .zip file or a folder, here or at an address such as s3://bucket/x.zip. "
            "Default: exports/ in the results folder."
        ),
    ] = None,
    table_format: Annotated[
        TableFormat,
        typer.Option("--format", case_sensitive=False, help="csv adds the tables as CSV files."),
    ] = TableFormat.parquet,
    trajectories: Annotated[
        bool,
        typer.Option("--trajectories", help="Add passed episodes as chats; needs --keep_frames."),
    ] = False,
    output_path: OutputPathOption = None,
) -> None:
    """Write one archive of an evaluation: manifest, tables, report and videos."""
    home = Home.locate(output_path)
    with reporting(ResultsError):
        evaluation = home.existing(name)
        address = to if to and object_storage.is_address(to) else None
        if address:
            object_storage.check_address(address)
        folder = home.exports_dir if address else to or home.exports_dir
        target = Path(os.path.expanduser(folder)).resolve()
        if target.suffix.lower() != ".zip":
            if target.is_file() or (target.suffix and not target.is_dir()):
                raise CommandError(f"--to takes a .zip file or a folder, unlike {to}.")
            target /= f"{evaluation.name}.zip"

        from aw_pipeline.analysis.export import export

        with_csv = table_format is TableFormat.csv
        count = export(evaluation, target, with_csv=with_csv, with_trajectories=trajectories)
    if trajectories:
        print(f"Trajectories in the archive's trajectories.jsonl: {count}", file=sys.stderr)
    if address:
        if not address.lower().endswith(".zip"):
            address = f"{address.rstrip('/')}/{target.name}"
        place, _, key = address.rpartition("/")
        with reporting(WriteError, exit_code=EXIT_FAILED):
            object_storage.upload({key: target}, place)
    print(address or target)
