"""How the app shows distances, times and kinds of sport."""

import dataclasses
import datetime

from aw_pipeline.simulator.ui import App

UNITS = "statsUnits"

# The real app has no icon for rowing, surfing, paddling and many more.
_SPORTS_BY_ICON = {
    "bike": ("biking", "cycling", "road biking", "track cycling"),
    "bike-fast": ("mountain biking", "dirt bike", "motor bike"),
    "carabiner": ("climbing",),
    "kayaking": ("kayaking",),
    "rollerblade": ("inline skating",),
    "run": ("running", "street running", "track running", "trail running"),
    "sail-boat": ("sailing",),
    "skateboarding": ("skateboarding",),
    "ski": ("skiing", "cross-country skiing"),
    "snowboard": ("snowboarding",),
    "swim": ("swimming", "swimming in open water"),
    "walk": ("walking", "hiking", "off trail hiking", "speed walking", "trail hiking"),
}
_ICONS = {sport: icon for icon, sports in _SPORTS_BY_ICON.items() for sport in sports}
_PACED_ICONS = ("carabiner", "run", "swim", "walk")
SPORTS = tuple(sorted([*_ICONS, "paddling", "rowing", "surfing", "unknown"]))

Figure = tuple[str, str]  # a value and its unit


@dataclasses.dataclass(frozen=True)
class Units:
    name: str
    long_unit: str
    long_metres: float
    short_unit: str
    short_metres: float
    speed_unit: str

    def distance(self, metres: float) -> Figure:
        """Half a mile or less is given in feet."""
        if metres > self.long_metres / 2:
            return f"{metres / self.long_metres:,.2f}", self.long_unit
        return f"{metres / self.short_metres:,.2f}", self.short_unit

    def height(self, metres: float) -> Figure:
        return f"{metres / self.short_metres:,.0f}", self.short_unit

    def speed(self, metres_a_second: float) -> Figure:
        return f"{metres_a_second * 3600 / self.long_metres:.1f}", self.speed_unit

    def pace(self, metres_a_second: float) -> Figure:
        seconds = round(self.long_metres / metres_a_second) if metres_a_second > 1e-9 else 0
        return f"{seconds // 60}:{seconds % 60:02}", f"min/{self.long_unit}"


UNIT_SYSTEMS = {
    "METRIC": Units("Metric (km, m)", "km", 1000, "m", 1, "km/h"),
    "IMPERIAL": Units("Imperial (mi, ft)", "mi", 1609.344, "ft", 0.3048, "mph"),
    "IMPERIAL_METER": Units("Imperial (mi, m)", "mi", 1609.344, "m", 1, "mph"),
    "NAUTICAL": Units("Nautical (NM, ft)", "NM", 1852, "ft", 0.3048, "knots"),
}


def chosen_units(app: App) -> Units:
    return UNIT_SYSTEMS.get(app.preferences.get(UNITS, ""), UNIT_SYSTEMS["IMPERIAL"])


def elapsed(millis: float) -> str:
    """Such as "09:00" or "1:30:00"."""
    minutes, seconds = divmod(int(millis / 1000), 60)
    hours, minutes = divmod(minutes, 60)
    return f"{hours}:{minutes:02}:{seconds:02}" if hours else f"{minutes:02}:{seconds:02}"


def relative_day(day: datetime.date, today: datetime.date) -> str:
    """Gives "Today" or "Yesterday", a weekday, or from a week back such as "2 Oct"."""
    ago = (today - day).days
    if ago < 7:
        return {0: "Today", 1: "Yesterday"}.get(ago, f"{day:%A}")
    return f"{day.day} {day:%b}" + ("" if day.year == today.year else f" {day.year}")


def icon_of(sport: str) -> str:
    return _ICONS.get(sport, "near-me")


def is_paced(sport: str) -> bool:
    """Whether it is measured in minutes a mile, and not in miles an hour."""
    return icon_of(sport) in _PACED_ICONS
