"""An event, and the times at which it takes place."""

import dataclasses
import datetime
import itertools
from collections.abc import Iterable
from typing import Literal

from dateutil import rrule

# The values of `repeat_interval`, in the app's own encoding.
DAY, WEEK, MONTH, YEAR = 86_400, 604_800, 2_592_001, 31_536_000
ALL_DAY_FLAG, COMPLETED_FLAG = 1, 8
TASK_TYPE = 1
NO_REMINDER = -1
LAST_REMINDER = "last_event_reminder_minutes"  # the preference that new events start from

_FREQUENCIES: dict[int, Literal[0, 1, 2, 3]] = {
    YEAR: rrule.YEARLY,
    MONTH: rrule.MONTHLY,
    WEEK: rrule.WEEKLY,
    DAY: rrule.DAILY,
}
_MAX_REPEATS_SHOWN = 400


@dataclasses.dataclass(frozen=True)
class Event:
    start: datetime.datetime
    end: datetime.datetime
    id: int | None = None
    title: str = ""
    location: str = ""
    description: str = ""
    reminders: tuple[int, ...] = ()  # minutes before the start
    repeat_interval: int = 0
    repeat_rule: int = 0  # for weekly events, a bit for each weekday from Monday
    repeat_limit: int = 0  # the last moment; or, when negative, how many times
    skipped_days: tuple[str, ...] = ()
    flags: int = 0
    type: int = 0

    @property
    def is_all_day(self) -> bool:
        return bool(self.flags & ALL_DAY_FLAG)

    @property
    def is_completed(self) -> bool:
        return bool(self.flags & COMPLETED_FLAG)

    @property
    def is_task(self) -> bool:
        return self.type == TASK_TYPE

    @property
    def length(self) -> datetime.timedelta:
        return self.end - self.start

    @property
    def repeats_weekly(self) -> bool:
        return self.repeat_interval > 0 and self.repeat_interval % WEEK == 0

    @property
    def last_day(self) -> datetime.date:
        """An event that ends at midnight does not reach into the next day."""
        return max(self.start, self.end - datetime.timedelta(seconds=1)).date()

    def is_over(self, now: datetime.datetime) -> bool:
        if self.is_task:
            return self.is_completed
        return self.last_day < now.date() if self.is_all_day else self.end < now

    def repeating(self, interval: int) -> "Event":
        """With this interval, and the rule that the app starts it with."""
        if not interval:
            return dataclasses.replace(self, repeat_interval=0, repeat_rule=0, repeat_limit=0)
        same_day = interval % MONTH == 0 or interval % YEAR == 0
        rule = 1 << self.start.weekday() if interval % WEEK == 0 else int(same_day)
        return dataclasses.replace(self, repeat_interval=interval, repeat_rule=rule)

    def is_on(self, day: datetime.date) -> bool:
        return self.start.date() <= day <= self.last_day

    def occurrences(self, first: datetime.date, last: datetime.date) -> "list[Event]":
        """Copies of it, moved to each time that it touches these days."""
        length = self.length
        earliest = datetime.datetime.combine(first, datetime.time(), self.start.tzinfo) - length
        starts = itertools.takewhile(lambda start: start.date() <= last, self._starts(earliest))
        moved = [
            dataclasses.replace(self, start=start, end=start + length)
            for start in itertools.islice(starts, _MAX_REPEATS_SHOWN)
            if day_code(start) not in self.skipped_days
        ]
        return [event for event in moved if event.last_day >= first]

    def _starts(self, earliest: datetime.datetime) -> Iterable[datetime.datetime]:
        if self.repeat_interval <= 0:
            return [self.start]
        unit = next((unit for unit in _FREQUENCIES if self.repeat_interval % unit == 0), DAY)
        weekdays = [day for day in range(7) if unit == WEEK and self.repeat_rule >> day & 1]
        starts: Iterable[datetime.datetime] = rrule.rrule(
            _FREQUENCIES[unit],
            self.start,
            interval=max(self.repeat_interval // unit, 1),
            byweekday=weekdays or None,
            count=-self.repeat_limit if self.repeat_limit < 0 else None,
        ).xafter(earliest, inc=True)
        if self.repeat_limit > 0:
            return itertools.takewhile(lambda start: start.timestamp() <= self.repeat_limit, starts)
        return starts


def day_code(day: datetime.date) -> str:
    return f"{day:%Y%m%d}"


def month_title(day: datetime.date, today: datetime.date) -> str:
    return f"{day:%B}" if day.year == today.year else f"{day:%B %Y}"


def day_title(day: datetime.date, today: datetime.date) -> str:
    """Such as "October 15 (Sun)", with the year when it is another."""
    year = "" if day.year == today.year else f" {day.year}"
    return f"{day:%B} {day.day}{year} ({day:%a})"
