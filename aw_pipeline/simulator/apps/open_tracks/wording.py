"""How the app shows distances, times and kinds of sport."""

import dataclasses
import datetime

from aw_pipeline.simulator.apps.playback import time_text
from aw_pipeline.simulator.ui import App

_ICONS = {
    "running": "run",
    "biking": "bike",
    "cycling": "bike",
    "walking": "walk",
    "hiking": "hiking",
    "swimming": "swim",
    "skiing": "ski",
    "snowboarding": "snowboard",
    "skateboarding": "skateboarding",
    "inline skating": "rollerblade",
    "kayaking": "kayaking",
    "rowing": "rowing",
    "sailing": "sail-boat",
    "climbing": "carabiner",
}
ACTIVITY_TYPES = tuple(_ICONS)


@dataclasses.dataclass(frozen=True)
class Units:
    name: str
    long_unit: str
    long_metres: float
    short_unit: str
    short_metres: float
    speed_unit: str

    def distance(self, metres: float) -> str:
        return f"{metres / self.long_metres:.2f} {self.long_unit}"

    def height(self, metres: float) -> str:
        return f"{metres / self.short_metres:.0f} {self.short_unit}"

    def speed(self, metres: float, millis: float) -> str:
        hours = millis / 3_600_000
        return f"{metres / self.long_metres / hours if hours else 0:.1f} {self.speed_unit}"


UNIT_SYSTEMS = (
    Units("Imperial (mi, ft)", "mi", 1609.344, "ft", 0.3048, "mph"),
    Units("Metric (km, m)", "km", 1000, "m", 1, "km/h"),
)


def chosen_units(app: App) -> Units:
    return UNIT_SYSTEMS[app.preferences.get("metricUnits", False)]


def elapsed(millis: float) -> str:
    """Such as "45:00" or "1:30:00"."""
    return time_text(millis / 1000)


def relative_day(day: datetime.date, today: datetime.date) -> str:
    """Gives "Today" or "Yesterday"; a weekday in the six days before; else like "Oct 2"."""
    ago = (today - day).days
    if 0 <= ago < 7:
        return ("Today", "Yesterday")[ago] if ago < 2 else f"{day:%A}"
    return f"{day:%b} {day.day}" + ("" if day.year == today.year else f", {day.year}")


def icon_of(category: str) -> str:
    letters = category.casefold().replace(" ", "")
    fitting = (icon for name, icon in _ICONS.items() if name.replace(" ", "") in letters)
    return next(fitting, "map-marker-path")
