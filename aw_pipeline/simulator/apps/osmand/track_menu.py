"""The panel under the map that tells of a saved track, and the sheets that lead to a track."""

import functools
from collections.abc import Callable, Sequence

from aw_pipeline.simulator.apps.osmand import parts
from aw_pipeline.simulator.apps.osmand.geography import Place
from aw_pipeline.simulator.ui import (
    Action,
    Activity,
    App,
    Callback,
    Column,
    Row,
    Text,
    Widget,
    bottom_navigation,
    divider,
)

_TABS = {
    "Overview": "information",
    "Track": "vector-polyline",
    "Points": "map-marker-multiple",
    "Options": "dots-horizontal",
}


class TrackMenu:
    def __init__(self, name: str, points: Sequence[Place], options: Sequence[Action]) -> None:
        self.name, self.points, self._options = name, points, options
        self._tab = "Overview"

    def build(self) -> Widget:
        tabs = [
            Action(title, functools.partial(setattr, self, "_tab", title), icon)
            for title, icon in _TABS.items()
        ]
        rows = [
            Text(self.name, size=20, weight="Medium", lines=1, padding=16, id="title"),
            *self._page(),
            bottom_navigation(tabs, list(_TABS).index(self._tab), background="background"),
        ]
        return Column(rows, background="background", in_tree=False, on_click=lambda: None)

    def _page(self) -> list[Widget]:
        if self._tab == "Options":
            return [
                parts.list_row(one.icon or "", one.label, "", one.on_click) for one in self._options
            ]
        if self._tab == "Points":  # waypoints, of which a planned route has none
            return [parts.list_row("map-marker-plus", "Add waypoint", "", None)]
        return [parts.list_row("ruler", "Distance", parts.length_text(self.points), None)]


def ask_which_route(
    screen: Activity[App], tracks: Sequence[str], on_plan: Callable[[str], object]
) -> None:
    """`on_plan` gets a track's name, or an empty one for a new route."""
    saved = [Action(name, functools.partial(on_plan, name), "vector-polyline") for name in tracks]
    actions = [
        Action("Create new route", lambda: on_plan(""), "plus"),
        Action(
            "Open existing track",
            lambda: parts.show_sheet(screen, "Open existing track", saved, "Cancel"),
            "folder",
        ),
        Action("Import track", icon="import"),
    ]

    def rows() -> list[Widget]:
        return [
            parts.sheet_title("Plan a route"),
            *(parts.sheet_item(sheet, action) for action in actions),
            divider(),
            Text("Last modified", size=14, color="muted", height=52, padding=(16, 0)),
            *(parts.sheet_item(sheet, action) for action in saved[:5]),
            parts.button_bar(Action("Cancel", sheet.dismiss)),
        ]

    sheet: parts.Sheet = parts.Sheet(rows)
    screen.show(sheet)


def announce_track(screen: Activity[App], name: str, on_open: Callback, on_new: Callback) -> None:
    def rows() -> list[Widget]:
        def button(label: str, on_click: Callback | None, above: float = 12) -> Widget:
            action = Action(label, sheet.closing(on_click))
            return Row([parts.button(action)], margin=(16, above, 16, 0))

        return [
            Text("Track is saved", size=20, weight="Medium", align="center", padding=16),
            Text(f"{name}.gpx", align="center", padding=(16, 0, 16, 16), id="file_name"),
            divider(),
            button("Open saved track", on_open),
            button("Create new route", on_new, 20),
            button("Share", lambda: screen.share(f"{name}.gpx")),
            button("Exit", None, 24),
        ]

    sheet: parts.Sheet = parts.Sheet(rows, end_space=8)
    screen.show(sheet)
