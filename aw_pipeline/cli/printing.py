"""Prints rows on standard output, for people, spreadsheets or programs."""

import csv
import datetime
import decimal
import enum
import json
import math
import sys
from collections.abc import Iterable, Mapping, Sequence
from typing import Any

from aw_pipeline.cli import paper_tables
from aw_pipeline.results.spreadsheet import as_plain_text

_UNLIMITED_WIDTH = 100_000
# An agent's or a screen's text must not be able to drive the terminal.
_CONTROL_CHARACTERS = {
    code: repr(chr(code))[1:-1] for code in (*range(32), *range(127, 160)) if chr(code) != "\n"
}


class Format(enum.StrEnum):
    """The values of `--format`."""

    table = "table"
    csv = "csv"
    json = "json"
    markdown = "markdown"
    latex = "latex"


def print_rows(
    rows: Iterable[Mapping[str, Any]], output_format: Format, columns: Sequence[str] | None = None
) -> None:
    """Prints the rows. `columns` selects and orders them; by default they are the first row's."""
    listed = list(rows)
    names = list(columns if columns is not None else listed[0] if listed else ())
    if output_format is Format.json:
        print_json([{name: row.get(name) for name in names} for row in listed])
    elif output_format is Format.csv:
        writer = csv.writer(sys.stdout, lineterminator="\n")
        writer.writerow(map(_spreadsheet_cell, names))
        writer.writerows([_spreadsheet_cell(row.get(name)) for name in names] for row in listed)
    elif output_format is Format.table:
        _print_table(names, listed)
    else:
        write = paper_tables.latex if output_format is Format.latex else paper_tables.markdown
        cells = [[printable(_table_cell(row.get(name))) for name in names] for row in listed]
        print(write(names, cells))


def print_json(value: Any) -> None:
    """Prints strict JSON: NaN becomes null, and times are ISO 8601."""
    print(json.dumps(_plain(value), indent=2, ensure_ascii=False))


def printable(text: str) -> str:
    """The text with its control characters spelled out."""
    return text.translate(_CONTROL_CHARACTERS)


def _print_table(names: Sequence[str], rows: Sequence[Mapping[str, Any]]) -> None:
    from rich import box
    from rich.console import Console
    from rich.table import Table
    from rich.text import Text

    table = Table(box=box.SIMPLE_HEAD, show_edge=False, pad_edge=False)
    for name in names:
        values = [row[name] for row in rows if row.get(name) is not None]
        numeric = bool(values) and all(map(_is_number, values))
        table.add_column(
            Text(printable(name)), justify="right" if numeric else "left", overflow="fold"
        )
    for row in rows:
        table.add_row(*(Text(printable(_table_cell(row.get(name)))) for name in names))
    # In a pipe a row stays on one line, so that grep finds all of it.
    Console(width=None if sys.stdout.isatty() else _UNLIMITED_WIDTH).print(table)


def _table_cell(value: Any) -> str:
    value = _plain(value)
    if isinstance(value, float):
        return f"{value:.4g}" if abs(value) < 1 else f"{value:.2f}".rstrip("0").rstrip(".")
    return _text(value)


def _spreadsheet_cell(value: Any) -> str:
    text = _text(_plain(value))
    return text if _is_number(value) else as_plain_text(text)


def _text(plain: Any) -> str:
    if plain is None:
        return ""
    if isinstance(plain, list) and not any(isinstance(item, dict | list) for item in plain):
        return ", ".join(map(_text, plain))
    return json.dumps(plain, ensure_ascii=False) if isinstance(plain, dict | list) else str(plain)


def _is_number(value: Any) -> bool:
    return isinstance(value, int | float | decimal.Decimal) and not isinstance(value, bool)


def _plain(value: Any) -> Any:
    """The value in JSON's types."""
    match value:
        case float() | decimal.Decimal():
            return float(value) if math.isfinite(value) else None
        case None | int() | str():
            return value
        case Mapping():
            return {str(key): _plain(item) for key, item in value.items()}
        case list() | tuple():
            return [_plain(item) for item in value]
        case datetime.date() | datetime.time():
            return value.isoformat()
    return str(value)
