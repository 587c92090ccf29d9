"""`aw compare`"""

import json
from typing import TYPE_CHECKING, Annotated, Any

import typer

from aw_pipeline.cli.errors import EXIT_FAILED, CommandError, reporting
from aw_pipeline.cli.options import FormatOption, OutputPathOption
from aw_pipeline.cli.printing import Format, print_json, print_rows, printable
from aw_pipeline.results.errors import ResultsError
from aw_pipeline.results.home import EvaluationDir, Home

if TYPE_CHECKING:
    from aw_pipeline.analysis.compare import Comparison

_SETTINGS_SHOWN = 12


def command(
    a: Annotated[str, typer.Argument(help="The evaluation to compare against.")],
    b: Annotated[str, typer.Argument(help="The evaluation in question.")],
    more: Annotated[
        list[str] | None, typer.Argument(help="Further ones, each compared against A.")
    ] = None,
    fail_on_regression: Annotated[
        bool, typer.Option("--fail_on_regression", help="Exit with 1 if one is worse than A.")
    ] = False,
    output_format: FormatOption = Format.table,
    output_path: OutputPathOption = None,
) -> None:
    """Compare evaluations on the instances that both scored: B minus A."""
    home = Home.locate(output_path)
    with reporting(ResultsError):
        first, *others = map(home.existing, dict.fromkeys([a, b, *more]) if more else [a, b])
        if more or output_format in (Format.markdown, Format.latex):
            _compare_many(first, others, output_format, fail_on_regression)
            return

        from aw_pipeline.analysis.compare import compare

        comparison = compare(first, *others)
    if output_format is Format.json:
        print_json(comparison.as_dict())
    elif output_format is Format.csv:
        print_rows([comparison.as_dict()], output_format)
    else:
        _print_for_people(comparison)
    if fail_on_regression and comparison.regressed:
        raise CommandError(
            f"{comparison.b} is significantly worse than {comparison.a}.", EXIT_FAILED
        )


def _compare_many(
    first: EvaluationDir, others: list[EvaluationDir], output_format: Format, fails: bool
) -> None:
    from aw_pipeline.analysis.ranking import compare_many

    rows = compare_many(first, others)
    is_for_programs = output_format in (Format.csv, Format.json)
    print_rows(rows if is_for_programs else map(_in_words, rows), output_format)
    if fails and (worse := [row["evaluation"] for row in rows if row.get("regressed")]):
        raise CommandError(
            f"Significantly worse than {first.name}: {', '.join(worse)}.", EXIT_FAILED
        )


def _in_words(row: dict[str, Any]) -> dict[str, str]:
    is_tested = row.get("pairs") is not None
    return {
        "Evaluation": row["evaluation"],
        "Variant": row["variant"],
        "Played on": f"{row['device_kind']}, {row['suite_source']} tasks",
        "Scored": f"{row['scored']} of {row['planned']}",
        "Success (%)": f"{100 * row['success_rate']:.1f}",
        "95% CI": f"{100 * row['ci_low']:.1f} to {100 * row['ci_high']:.1f}",
        "Difference": f"{100 * row['difference']:+.1f}" if is_tested else "",
        "p (Holm)": f"{row['p_holm']:.2g}" if is_tested else "",
    }


def _print_for_people(comparison: "Comparison") -> None:
    c = comparison
    print(f"{c.b} on the {c.device_kind}, {c.suite_source} tasks")
    print(f"{c.verdict}: {c.evidence}")
    if c.unpaired_a or c.unpaired_b:
        print(f"Left out for want of a pair: {c.unpaired_a} of {c.a}, {c.unpaired_b} of {c.b}")
    changes = [{"change": "lost", **vars(change)} for change in c.lost]
    changes += [{"change": "gained", **vars(change)} for change in c.gained]
    if changes:
        print()
        print_rows(changes, Format.table)
    if settings := list(c.other_differences.items()):
        print("\nSettings that differ:")
        for name, values in settings[:_SETTINGS_SHOWN]:
            old, new = (json.dumps(value, ensure_ascii=False)[:60] for value in values)
            print(printable(f"  {name}: {old} -> {new}"))
        if len(settings) > _SETTINGS_SHOWN:
            print(f"  and {len(settings) - _SETTINGS_SHOWN} more; --format json lists all")
