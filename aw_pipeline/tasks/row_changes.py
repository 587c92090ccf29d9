"""Judges how a table's rows changed between two moments."""

from collections.abc import Iterable, Sequence
from typing import Any

from aw_pipeline.tasks.text_match import fuzzy_match, quoted, unpaired
from aw_pipeline.tasks.verdict import PASSED, Verdict, all_of, failed, passed_if


def validate_rows_addition_integrity(
    before: Sequence[Any],
    after: Sequence[Any],
    reference_rows: Sequence[Any],
    compare_fields: Sequence[str],
    free_form_fields: Sequence[str] | None = None,
) -> Verdict:
    """Passes when every earlier row is still there, and the new rows are the reference rows.

    They are compared on `compare_fields`: fuzzily if also in `free_form_fields`, else exactly
    but for space at the ends. The result is true when it passes.
    """
    fuzzy = free_form_fields or ()

    def differing(row: Any, reference: Any) -> list[str]:
        return [
            name
            for name in dict.fromkeys([*compare_fields, *fuzzy])
            if not _same(getattr(row, name), getattr(reference, name), name in fuzzy)
        ]

    if not (kept := all_kept(before, after)):
        return kept
    added = without(after, before)
    if len(added) != len(reference_rows):
        return failed(f"{count_rows(added)} added, not {len(reference_rows)}")
    for wanted in unpaired(reference_rows, added, lambda row, other: not differing(row, other)):
        spare = unpaired(added, reference_rows, lambda other, row: not differing(row, other))
        _, index = min((len(differing(row, wanted)), n) for n, row in enumerate(spare))
        faults = (
            f"{name} {quoted(getattr(spare[index], name))}, not {quoted(getattr(wanted, name))}"
            for name in differing(spare[index], wanted)
        )
        return failed(f"a new row has {'; '.join(faults)}")
    return PASSED


def validate_rows_removal_integrity(
    before: Sequence[Any], after: Sequence[Any], ids: Sequence[Any], id_name: str
) -> Verdict:
    """Passes when the rows whose `id_name` is in `ids` are gone, and nothing else changed."""
    if absent := set(ids) - {getattr(row, id_name) for row in before}:
        raise ValueError(f"No row had the {id_name} {absent.pop()!r} to begin with.")
    left = [row for row in after if getattr(row, id_name) in ids]
    return all_of(
        passed_if(not left, f"{count_rows(left)} of the {len(ids)} to delete remained"),
        unchanged(
            [row for row in before if getattr(row, id_name) not in ids], without(after, left)
        ),
    )


def unchanged(before: Sequence[Any], after: Sequence[Any]) -> Verdict:
    """Passes when both hold the same rows, in any order."""
    if not (kept := all_kept(before, after)):
        return kept
    added = without(after, before)
    return passed_if(not added, f"{count_rows(added)} added for no reason")


def all_kept(before: Sequence[Any], after: Sequence[Any]) -> Verdict:
    """Passes when every earlier row is still there, as it was."""
    lost = without(before, after)
    return passed_if(not lost, f"{count_rows(lost)} that should have stayed changed or went")


def without(rows: Iterable[Any], others: Iterable[Any]) -> list[Any]:
    """The rows, less one copy for each of the others."""
    rest = list(rows)
    for row in others:
        if row in rest:
            rest.remove(row)
    return rest


def count_rows(rows: Sequence[Any]) -> str:
    return "1 row" if len(rows) == 1 else f"{len(rows)} rows"


def _same(actual: object, expected: object, fuzzy: bool) -> bool:
    if not isinstance(actual, str) and not isinstance(expected, str):
        return actual == expected
    # An app may store an empty field as NULL, and keep the Enter that follows typing.
    one, other = ("" if value is None else str(value).strip() for value in (actual, expected))
    return fuzzy_match(one, other) if fuzzy else one == other
