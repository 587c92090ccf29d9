"""How the app words dates, and which of them have passed."""

import datetime

from aw_pipeline.simulator.apps.tasks_org.store import has_time_of_day
from aw_pipeline.simulator.ui import App

FULL_DATES = "always_display_full_date"


def day_of(app: App, millis: int) -> datetime.date:
    return app.system.clock.local(millis / 1000).date()


def encode(app: App, day: datetime.date, time: datetime.time | None) -> int:
    """A day alone is kept as its noon, and a time as one second past its minute."""
    minute = time.replace(second=1, microsecond=0) if time else datetime.time(12)
    return int(datetime.datetime.combine(day, minute, app.system.clock.zone).timestamp()) * 1000


def has_passed(app: App, millis: int) -> bool:
    clock = app.system.clock
    if has_time_of_day(millis):
        return millis < clock.millis()
    return day_of(app, millis) < clock.now().date()


def day_text(app: App, day: datetime.date, *, short: bool = True) -> str:
    """Up to six days away it is a bare weekday, whether it lies ahead or behind."""
    today = app.system.clock.now().date()
    ahead = (day - today).days
    if not _is_near(app, day):
        year = "" if day.year == today.year else f", {day.year}"
        return (f"{day:%b}" if short else f"{day:%A, %B}") + f" {day.day}{year}"
    if abs(ahead) <= 1:
        words = ("Yest", "Today", "Tmrw") if short else ("Yesterday", "Today", "Tomorrow")
        return words[ahead + 1]
    return f"{day:%a}" if short else f"{day:%A}"


def moment_text(app: App, millis: int, *, short: bool = True) -> str:
    moment = app.system.clock.local(millis / 1000)
    day = day_text(app, moment.date(), short=short)
    if not has_time_of_day(millis):
        return day
    if not _is_near(app, moment.date()):
        # A full date goes through Java's own format, which ignores the 24-hour setting.
        return f"{day}, {moment.hour % 12 or 12}:{moment:%M %p}"
    return f"{moment:%H:%M}" if day == "Today" else f"{day} {moment:%H:%M}"


def _is_near(app: App, day: datetime.date) -> bool:
    days = abs((day - app.system.clock.now().date()).days)
    return days <= 6 and not app.preferences.get(FULL_DATES, False)
