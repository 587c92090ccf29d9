"""Reads Android's content providers."""

from __future__ import annotations

import re
from collections.abc import Callable, Sequence
from typing import TYPE_CHECKING, TypeVar

from aw_pipeline.env.errors import DeviceError
from aw_pipeline.env.transport.batch import Query

if TYPE_CHECKING:
    from aw_pipeline.env.transport.adb import Adb

T = TypeVar("T")


def query(adb: Adb, uri: str, columns: Sequence[str]) -> list[tuple[str, ...]]:
    return rows_of(uri, columns, lambda *row: row).run(adb)


def rows_of(uri: str, columns: Sequence[str], make: Callable[..., T]) -> Query[list[T]]:
    """`make` is called with the values of each row."""

    def parse(output: str) -> list[T]:
        # A provider's failure is printed, with exit status 0.
        if not re.search(r"^(Row: 0 |No result found\.)", output, re.MULTILINE):
            raise DeviceError(f"Cannot read {uri}: {output.strip()[:300]}")
        return [make(*row) for row in parse_rows(output, columns)]

    return Query(f"content query --uri {uri} --projection {':'.join(columns)} 2>&1", parse)


def parse_rows(output: str, columns: Sequence[str]) -> list[tuple[str, ...]]:
    """Values are printed unescaped, so only the last column may hold arbitrary text."""
    row = re.compile(", ".join(f"{column}=(.*?)" for column in columns), re.DOTALL)
    rows: list[tuple[str, ...]] = []
    rest = output.removesuffix("\n").partition("Row: 0 ")[2]
    while rest:
        text, found, rest = rest.partition(f"\nRow: {len(rows) + 1} {columns[0]}=")
        if not (match := row.fullmatch(text)):
            raise DeviceError(f"Cannot read the provider's row {text[:200]!r}.")
        rows.append(match.groups())
        rest = found and f"{columns[0]}={rest}"
    return rows
