"""Reads Android's content providers."""

from __future__ import annotations

import re
from collections.abc import Sequence
from typing import TYPE_CHECKING

from aw_pipeline.env.errors import DeviceError

if TYPE_CHECKING:
    from aw_pipeline.env.transport.adb import Adb


def query(adb: Adb, uri: str, columns: Sequence[str]) -> list[tuple[str, ...]]:
    result = adb.run(f"content query --uri {uri} --projection {':'.join(columns)}")
    # A provider's failure is printed, with exit status 0.
    if not result.stdout.startswith(("Row: ", "No result found.")):
        raise DeviceError(f"Cannot read {uri}: {(result.stderr + result.stdout).strip()[:300]}")
    return parse_rows(result.stdout, columns)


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
