"""`aw report`"""

import sys
from typing import Annotated

import typer

from aw_pipeline.cli.errors import reporting
from aw_pipeline.cli.options import FormatOption, OutputPathOption
from aw_pipeline.cli.printing import Format, print_rows, printable
from aw_pipeline.results.errors import ResultsError
from aw_pipeline.results.home import EvaluationDir, Home


def command(
    name: Annotated[
        str | None, typer.Argument(help="An evaluation. Without one: the history of all.")
    ] = None,
    leaderboard: Annotated[
        bool, typer.Option("--leaderboard", help="Print its row for AndroidWorld's leaderboard.")
    ] = False,
    output_format: FormatOption = Format.table,
    output_path: OutputPathOption = None,
) -> None:
    """Write an evaluation's HTML report, or the history of all."""
    home = Home.locate(output_path)
    with reporting(ResultsError):
        if leaderboard:
            from aw_pipeline.analysis.leaderboard import leaderboard_row

            chosen = map(home.existing, [name] if name else home.require_names())
            print_rows(map(leaderboard_row, chosen), output_format)
        elif name is None:
            _report_history(home)
        else:
            _report_evaluation(home.existing(name))


def _report_evaluation(evaluation: EvaluationDir) -> None:
    from aw_pipeline.analysis.outputs import refresh_history
    from aw_pipeline.analysis.report import Report
    from aw_pipeline.results.tables import write_tables

    report = Report(evaluation)
    write_tables(evaluation, report.add)
    summary = report.write()
    refresh_history(evaluation.home, lambda text: print(f"warning: {text}", file=sys.stderr))
    print(printable(summary.headline))
    if report.regression.comparison:
        print(printable(report.regression.description))
    print(evaluation.report_path)


def _report_history(home: Home) -> None:
    names = home.require_names()

    from aw_pipeline.analysis.history import write_history
    from aw_pipeline.analysis.report import write_report
    from aw_pipeline.results.tables import upgrade_tables, write_tables

    # A killed run leaves tables and a report that are behind its episodes, or none.
    for evaluation in map(home.evaluation, names):
        if _is_behind(evaluation):
            try:
                write_tables(evaluation)
                write_report(evaluation)
            except ResultsError as error:
                print(f"warning: {evaluation.name} is not up to date. {error}", file=sys.stderr)
    upgrade_tables(home)
    print(write_history(home))


def _is_behind(evaluation: EvaluationDir) -> bool:
    derived = [evaluation.report_path, evaluation.table_path("evaluations")]
    if not all(path.exists() for path in derived):
        return True
    episodes = evaluation.episodes_dir
    return episodes.exists() and any(p.stat().st_mtime < episodes.stat().st_mtime for p in derived)
