"""The panel that prepares a navigation. The phone has no position, so no route ever follows."""

import functools
from collections.abc import Callable

from aw_pipeline.simulator.apps.osmand import parts
from aw_pipeline.simulator.apps.osmand.geography import Place
from aw_pipeline.simulator.apps.osmand.store import MapData
from aw_pipeline.simulator.ui import (
    Action,
    Activity,
    App,
    BottomSheet,
    Column,
    Icon,
    IconButton,
    Row,
    Text,
    Widget,
    divider,
    px,
)

_PROFILES = {"Driving": "car", "Cycling": "bike", "Walking": "walk", "Public transport": "bus"}


class NavigationPanel(BottomSheet):
    dims_what_is_below = reaches_bottom = False

    def __init__(
        self, screen: Activity[App], start: Place | None = None, end: Place | None = None
    ) -> None:
        super().__init__(self._rows, padding=0, radius=0)
        self._screen, self._data = screen, MapData(screen.system)
        self._ends = {"from": start, "to": end}

    def _rows(self) -> list[Widget]:
        profiles = [IconButton(icon, description=name) for name, icon in _PROFILES.items()]
        return [
            Row(profiles, height=48, padding=(8, 0)),
            self._end_row("from", "crosshairs-gps", "My Position"),
            self._end_row("to", "flag", "Set destination"),
            divider(),
            Widget(height=px(765), background="surface"),
            parts.button_bar(Action("Cancel", self.dismiss), Action("Start", enabled=False)),
        ]

    def _end_row(self, end: str, icon: str, unset: str) -> Widget:
        place = self._ends[end]
        ask = functools.partial(self._ask, end)
        texts = [
            Text(f"{end.title()}:", size=14, color="muted"),
            Text(place.title if place else unset, weight="Medium", lines=1),
        ]
        add = IconButton(
            "plus", description="Add", width=36, height=36, cls="FrameLayout", id="to_button"
        )
        add.on_click = ask
        row = [Icon(icon), Column(texts, flex=1), add if end == "to" else None]
        return Row(row, gap=16, height=60, padding=(16, 0, 10, 0), on_click=ask)

    def _ask(self, end: str) -> None:
        def choose(place: Place | None) -> None:
            self._ends[end] = place

        def offer(title: str, places: list[Place]) -> Action:
            def show() -> None:
                self._screen.show(_PlaceSheet(title, places, choose))

            return Action(title, show, "star" if title == "Favorites" else "flag-variant")

        actions = [
            Action("My Position", lambda: choose(None), "crosshairs-gps"),
            offer("Favorites", self._data.favorites()),
            offer("Map markers", list(self._data.markers().values())),
        ]
        title = "Set destination" if end == "to" else "Add start point"
        parts.show_sheet(self._screen, title, actions, "Cancel")


class _PlaceSheet(parts.Sheet):
    def __init__(
        self, title: str, places: list[Place], on_choose: Callable[[Place], object]
    ) -> None:
        super().__init__(self._rows)
        self._title, self._places, self._on_choose = title, places, on_choose
        self._by_name = False

    def _rows(self) -> list[Widget]:
        order = Text(
            "Sort by category" if self._by_name else "Sort by name",
            size=14,
            weight="Medium",
            color="primary",
            caps=True,
            height=56,
            padding=(16, 0),
            id="text_button",
            on_click=lambda: setattr(self, "_by_name", not self._by_name),
        )
        places = sorted(self._places, key=lambda one: one.title) if self._by_name else self._places
        actions = [
            Action(one.title, functools.partial(self._on_choose, one), parts.icon_of(one))
            for one in places
        ]
        return [
            Row([parts.sheet_title(self._title), Widget(flex=1), order]),
            *(parts.sheet_item(self, action) for action in actions),
            parts.button_bar(Action("Cancel", self.dismiss)),
        ]
