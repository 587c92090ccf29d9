"""Reads the list of OpenTracks, for the reference solutions."""

import dataclasses
import datetime
import re

from aw_pipeline.env.ui_element import UIElement
from aw_pipeline.tasks.date_reading import read_day
from aw_pipeline.tasks.screen import Screen, StepsTo, label
from aw_pipeline.tasks.suite.open_tracks.tracks import METRES_PER_MILE

APP = "open tracks sports tracker"

_METRES = {"mi": METRES_PER_MILE, "ft": 0.3048}
_ROW = re.compile(
    r"(?P<day>.+)\n(?P<time>.+)\n(?:(?P<hours>\d+):)?(?P<minutes>\d+):\d\d"
    r" \((?P<distance>[\d.,]+) (?P<unit>mi|ft)\)"
)
_PARTS = ("date", "time", "time_distance")


@dataclasses.dataclass(frozen=True)
class Listed:
    name: str
    day: datetime.date
    time: str
    minutes: int
    metres: int


def read_tracks(
    screen: Screen, first: datetime.date, last: datetime.date, category: str | None = None
) -> StepsTo[list[Listed]]:
    """The tracks of these days. The list starts with the newest, so it stops at an older one.

    A row does not name its sport, but the search looks at it.
    """
    yield screen.open_app(APP)
    if category:
        yield screen.tap("track_list_search")
        yield screen.type("search_src_text", category)
    tracks = yield from screen.read_list(
        _page, until=lambda seen: any(track.day < first for track in seen)
    )
    return [track for track in tracks if first <= track.day <= last]


def read_sport(screen: Screen, track: Listed) -> StepsTo[str]:
    """From the track's form, the one place that spells it out. The row must be in sight."""
    [row] = [row for row in screen.rows_by_id("track_list_item_name") if _read_row(row) == track]
    yield screen.tap(row["track_list_item_name"])
    yield screen.tap("More options")
    yield screen.tap("Edit")
    sport = screen.text_of("track_edit_activity_type")
    yield screen.tap("track_edit_cancel")
    yield screen.back()
    return sport


def _page(screen: Screen) -> list[Listed]:
    return list(filter(None, map(_read_row, screen.rows_by_id("track_list_item_name"))))


def _read_row(row: dict[str, UIElement]) -> Listed | None:
    """None for one that is cut short."""
    parts = [row.get(f"track_list_item_{part}") for part in _PARTS]
    whole = _ROW.match("\n".join(label(part) for part in parts if part))
    if not whole:
        return None
    return Listed(
        name=label(row["track_list_item_name"]),
        day=read_day(re.sub(r"^(\d+) (\w+)", r"\2 \1", whole["day"]), past=True),
        time=whole["time"],
        minutes=60 * int(whole["hours"] or 0) + int(whole["minutes"]),
        metres=round(float(whole["distance"].replace(",", "")) * _METRES[whole["unit"]]),
    )
