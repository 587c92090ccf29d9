"""Reads the list of OpenTracks, for the reference solutions."""

import dataclasses
import datetime
import re

import numpy as np

from aw_pipeline.env.ui_element import UIElement
from aw_pipeline.tasks.date_reading import read_day
from aw_pipeline.tasks.screen import Screen, StepsTo, box, label
from aw_pipeline.tasks.suite.open_tracks.tracks import METRES_PER_MILE

APP = "open tracks sports tracker"

_METRES = {"mi": METRES_PER_MILE, "ft": 0.3048}
_ROW = re.compile(
    r"(?P<day>.+)\n(?P<time>.+)\n(?:(?P<hours>\d+):)?(?P<minutes>\d+):\d\d"
    r" \((?P<distance>[\d.,]+) (?P<unit>mi|ft)\)"
)
_PARTS = ("date", "time", "time_distance")
_ICON_TOLERANCE = 0.15  # the share of an icon's pixels that another background may change


@dataclasses.dataclass(frozen=True)
class Listed:
    name: str
    day: datetime.date
    time: str
    minutes: int
    metres: int
    description: str = dataclasses.field(default="", compare=False)
    icon: frozenset[int] = dataclasses.field(default=frozenset(), compare=False)  # its dark pixels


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
    if category:
        tracks = _of_sport(tracks, category)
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


def _of_sport(found: list[Listed], category: str) -> list[Listed]:
    """Drops what the search found by its words alone, like a mountain bike's "Off-road Cycling".

    A row without the word was found by its sport, so it shows which icon the sport has.
    """
    icons = [one.icon for one in found if category not in f"{one.name} {one.description}".lower()]
    return [
        one
        for one in found
        if not icons or any(len(one.icon ^ icon) <= _ICON_TOLERANCE * len(icon) for icon in icons)
    ]


def _page(screen: Screen) -> list[Listed]:
    """The rows that are not cut short."""
    icons = [box(icon) for icon in screen.find_all("track_list_item_icon")]
    listed = []
    for row in screen.rows_by_id("track_list_item_name"):
        name = box(row["track_list_item_name"])
        icon = next((one for one in icons if one.y_min <= name.center[1] <= one.y_max), None)
        if (track := _read_row(row)) and icon and icon.height >= icon.width:
            area = screen.pixels[
                int(icon.y_min) : int(icon.y_max), int(icon.x_min) : int(icon.x_max)
            ]
            dark = frozenset(np.flatnonzero(area.max(axis=2) < 128).tolist())
            listed.append(dataclasses.replace(track, icon=dark))
    return listed


def _read_row(row: dict[str, UIElement]) -> Listed | None:
    """None for one that is cut short."""
    parts = [row.get(f"track_list_item_{part}") for part in _PARTS]
    whole = _ROW.match("\n".join(label(part) for part in parts if part))
    if not whole:
        return None
    description = row.get("track_list_item_category_description")
    return Listed(
        name=label(row["track_list_item_name"]),
        day=read_day(re.sub(r"^(\d+) (\w+)", r"\2 \1", whole["day"]), past=True),
        time=whole["time"],
        minutes=60 * int(whole["hours"] or 0) + int(whole["minutes"]),
        metres=round(float(whole["distance"].replace(",", "")) * _METRES[whole["unit"]]),
        description=label(description) if description else "",
    )
