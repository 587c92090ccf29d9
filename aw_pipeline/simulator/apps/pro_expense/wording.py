"""How amounts and dates are written."""

import datetime
import decimal

AMOUNT_PATTERN = r"[0-9]{0,8}(\.[0-9]{0,2})?"


def format_amount(cents: int) -> str:
    return f"{cents / 100:,.2f}".rstrip("0").rstrip(".")


def parse_amount(text: str) -> int | None:
    """The cents in a text that matches AMOUNT_PATTERN; None if it has no digit."""
    return int(decimal.Decimal(text) * 100) if text.strip(".") else None


def format_time(moment: datetime.datetime) -> str:
    return f"{moment.hour % 12 or 12}:{moment:%M %p}"


def format_date(moment: datetime.datetime, today: datetime.date) -> str:
    """As in the real app, the year is left out only for the other months of this year."""
    if (moment.year, moment.month) == (today.year, today.month):
        if name := {0: "Today", 1: "Yesterday"}.get(today.day - moment.day):
            return f"{name} {format_time(moment)}"
    elif moment.year == today.year:
        return _day(moment, year=False)
    return _day(moment, year=True)


def format_range(start: datetime.date, end: datetime.date, *, year: bool = True) -> str:
    if start == end:
        return _day(start, year=year)
    if (start.year, start.month) == (end.year, end.month):
        return f"{_day(start, year=year)} - {end.day}"
    return f"{_day(start, year=year)} - {_day(end, year=year and start.year != end.year)}"


def _day(day: datetime.date, *, year: bool) -> str:
    return f"{day:%Y %b} {day.day}" if year else f"{day:%b} {day.day}"
