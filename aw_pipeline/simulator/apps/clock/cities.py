"""The Clock tab, and the search that adds a city to it."""

import datetime
import functools
import zoneinfo

from aw_pipeline.simulator.apps.clock.look import round_buttons
from aw_pipeline.simulator.ui import (
    Action,
    Activity,
    App,
    Column,
    Icon,
    IconButton,
    ListView,
    Row,
    Stack,
    Text,
    TextField,
    TextValue,
    Widget,
    px,
)

# Each city is named by its time zone.
_COUNTRIES = {
    "Africa/Cairo": "Egypt",
    "Africa/Nairobi": "Kenya",
    "America/Chicago": "IL, United States",
    "America/Los_Angeles": "CA, United States",
    "America/New_York": "NY, United States",
    "America/Vancouver": "BC, Canada",
    "Asia/Dubai": "United Arab Emirates",
    "Asia/Kolkata": "India",
    "Asia/Macau": "China",
    "Asia/Seoul": "South Korea",
    "Asia/Tokyo": "Japan",
    "Australia/Sydney": "Australia",
    "Europe/Berlin": "Germany",
    "Europe/London": "United Kingdom",
    "Europe/Madrid": "Spain",
    "Europe/Paris": "France",
    "Europe/Vaduz": "Liechtenstein",
    "Europe/Vienna": "Austria",
}


def clock_page(screen: Activity[App]) -> Widget:
    now = screen.system.clock.now()
    time = Row([_time(now, 80)], at=(63, 296, 740, 595))
    date = Text(f"{now:%a, %b} {now.day}", size=17, id="date_and_next_alarm")
    date.description, date.at = f"{now:%A, %B} {now.day}", (63, 595, 320, 655)
    cards = [_card(now, zone) for zone in _chosen(screen.app)]
    add = Action("Add city", lambda: screen.open(CitySearch(screen.app)), "plus")
    cities = ListView(cards, key="cities", id="cities", at=(0, 769, 1080, 2127), end_space=128)
    return Stack([time, date, cities if cards else None, *round_buttons(add)])


class CitySearch(Activity[App]):
    def __init__(self, app: App) -> None:
        super().__init__(app)
        self._query = TextValue()
        self.focus(self._query)

    def build(self) -> Widget:
        wanted = self._query.text.strip().casefold()
        zones = [
            zone for zone in _COUNTRIES if wanted and _city(zone).casefold().startswith(wanted)
        ]
        field = TextField(self._query, "Search for a city", style="plain", flex=1)
        field.id, field.action = "open_search_view_edit_text", "Search"
        back = IconButton("arrow-left", description="Back", width=56, on_click=self.finish)
        clear = IconButton("close", description="Clear text", width=56)
        clear.id = "open_search_view_clear_button"
        clear.on_click = lambda: setattr(self._query, "text", "")
        hint = Column(
            [Icon("magnify", size=96, color="outline"), Text("Search for a city", color="muted")],
            gap=16,
            align="center",
            at=(383, 645, 698, 1014),
            cls="TextView",
            id="search_empty_view",
            node_text="Search for a city",
            leaf=True,
        )
        bar = Row([back, field, clear if self._query.text else None], height=64)
        results = ListView([*map(self._row, sorted(zones, key=_city))])
        rule = Widget(height=1, background="outline")
        return Stack([Column([bar, rule, results]), None if zones else hint])

    def _row(self, zone: str) -> Widget:
        there = self.system.clock.now().astimezone(zoneinfo.ZoneInfo(zone))
        name = Text(f"{_city(zone)}, {_COUNTRIES[zone]}", size=14, flex=1, id="city_name")
        return Row(
            [name, Text(f"{there:%H:%M}", size=14, color="muted", id="city_time")],
            height=56,
            padding=(56, 0, 24, 0),
            on_click=functools.partial(self._add, zone),
        )

    def _add(self, zone: str) -> None:
        self.app.preferences.put("cities", " ".join(dict.fromkeys([*_chosen(self.app), zone])))
        self.finish()


def _chosen(app: App) -> list[str]:
    return [zone for zone in app.preferences.get("cities", "").split() if zone in _COUNTRIES]


def _city(zone: str) -> str:
    return zone.partition("/")[2].replace("_", " ")


def _time(time: datetime.datetime, size: float) -> Widget:
    return Text(f"{time:%H:%M}", size=size, description=f"{time:%H:%M}", id="digital_clock")


def _card(now: datetime.datetime, zone: str) -> Widget:
    there = now.astimezone(zoneinfo.ZoneInfo(zone))
    hours = (there.replace(tzinfo=None) - now.replace(tzinfo=None)) / datetime.timedelta(hours=1)
    offset = Text(f"{hours:+g}h", size=14, color="muted", id="hours_ahead")
    offset.description = f"{abs(hours):g} hours {'behind' if hours < 0 else 'ahead'}"
    names = Column([Text(_city(zone), size=17, id="city_name"), offset], flex=1, align="start")
    return Row(
        [names, _time(there, 52)],
        height=px(284),
        margin=(16, 4),
        padding=(16, 0),
        radius=28,
        background="surface",
    )
