"""`aw sql`."""

from collections import Counter
from typing import Annotated

import typer

from aw_pipeline.cli.errors import CommandError, reporting
from aw_pipeline.cli.options import FormatOption, OutputPathOption
from aw_pipeline.cli.printing import Format, print_rows


def command(
    query: Annotated[str, typer.Argument(help="DuckDB's SQL.", metavar="QUERY")],
    output_path: OutputPathOption = None,
    output_format: FormatOption = Format.table,
) -> None:
    """Query the results with SQL.

    The tables are evaluations, emulators, task_params, steps and scores.
    """
    from aw_pipeline.results import sql
    from aw_pipeline.results.errors import ResultsError
    from aw_pipeline.results.home import Home

    with reporting(ResultsError):
        answer = sql.query(Home.locate(output_path), query)
    columns = _distinct(answer.column_names)
    try:
        rows = answer.rename_columns(columns).to_pylist()
    except (OverflowError, ValueError) as error:  # such as a date beyond the year 9999
        raise CommandError(f"A value cannot be printed ({error}). Cast it to VARCHAR.") from None
    print_rows(rows, output_format, columns)


def _distinct(names: list[str]) -> list[str]:
    """A join can give two columns one name, and neither may be lost."""
    seen: Counter[str] = Counter()
    distinct = []
    for name in names:
        distinct.append(f"{name}:{seen[name]}" if seen[name] else name)
        seen[name] += 1
    return distinct
