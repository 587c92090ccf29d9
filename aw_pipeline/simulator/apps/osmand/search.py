"""The search: its tabs while it is empty, and its results."""

import functools
from collections.abc import Callable

from aw_pipeline.simulator.apps.osmand import geography, parts
from aw_pipeline.simulator.apps.osmand.geography import Place
from aw_pipeline.simulator.apps.osmand.map_view import Camera
from aw_pipeline.simulator.apps.osmand.store import MapData
from aw_pipeline.simulator.ui import (
    Activity,
    App,
    Column,
    Icon,
    IconButton,
    ListView,
    Row,
    Text,
    TextField,
    TextValue,
    Widget,
    divider,
    px,
    tab_bar,
)

_TABS = ("History", "Categories", "Address")
_CATEGORIES = (
    *("Accommodation", "Cafe and restaurant", "Charging station", "Emergency", "Filling station"),
    *("Finance", "Food", "Healthcare", "Leisure", "Parking", "Public transport", "Sightseeing"),
)
_MAX_WIDENINGS = 6


class Search(Activity[App]):
    """Showing a result only hides it: `on_hide` gets it, with the place to show, if any."""

    def __init__(
        self,
        app: App,
        camera: Camera,
        history: list[Place],
        on_hide: Callable[["Search", Place | None], object],
    ) -> None:
        super().__init__(app)
        self._camera, self._history, self._on_hide = camera, history, on_hide
        self.query = TextValue()
        self._settlement: Place | None = None  # one that was chosen, to search within
        self._tab = self._widenings = 0
        self.focus(self.query)

    def build(self) -> Widget:
        field = TextField(
            self.query,
            "Type to search all",
            style="plain",
            size=18,
            flex=1,
            height=56,
            inset=(0, 12),
            action="Search",
            id="searchEditText",
            on_change=self._on_change,
            on_submit=lambda: self.focus(None),
        )
        up = IconButton("arrow-left", description="Navigate up", color="muted", width=56, height=56)
        clear = IconButton("close", description="Clear", color="muted", id="clearButton")
        up.on_click, up.margin = self.finish, (0, 0, 16, 0)
        clear.on_click = functools.partial(self._set_query, "")
        bar = Row([up, field, clear if self.query.text else None], background="background")
        if self.query.text:
            top, rows = self._show_on_map_button(), self._results()
        else:
            top, rows = self._tab_bar(), self._tab_rows()
        body = ListView([Widget(height=16), *rows], key=self.query.text, cls="ListView")
        return Column([bar, divider(), top, divider(), body], background="surface")

    def _on_change(self) -> None:
        self._widenings = 0
        if self._settlement and not self.query.text.startswith(f"{self._settlement.name} "):
            self._settlement = None

    def _set_query(self, text: str) -> None:
        self.query.text = text
        self._on_change()

    def _tab_bar(self) -> Widget:
        select = functools.partial(setattr, self, "_tab")
        return tab_bar(
            _TABS, self._tab, select, color="muted", selected_color="bar", background="surface"
        )

    def _tab_rows(self) -> list[Widget]:
        if self._tab == 0:
            return [self._row(place) for place in self._history]
        if self._tab == 1:
            return [
                parts.list_row("tag", name, "", functools.partial(self._set_query, f"{name} "))
                for name in _CATEGORIES
            ]
        ways = ("First specify city/town/locality", "Select postcode", "Coordinate search")
        rows = [parts.list_row("city", way, "", lambda: self.focus(self.query)) for way in ways]
        return rows + [self._row(place) for place in self._near() if place.is_settlement]

    def _near(self) -> list[Place]:
        centre = self._camera.centre
        places = geography.PLACES.values() if geography.address_of(centre) else ()
        return sorted(places, key=centre.km_to)

    def _show_on_map_button(self) -> Widget:
        """Unless a settlement has been chosen, it leaves the map where it is."""
        place = self._settlement
        title = Text(
            f"Show {place.name} on the map" if place else "Show on map",
            size=14,
            color="primary",
            caps=True,
            height=48,
            flex=1,
            id="buttonToolbarTitle",
        )
        return Row([Icon("map-marker", width=54), title], on_click=lambda: self._hide(place))

    def _results(self) -> list[Widget]:
        if self._settlement:
            return []  # the real app lists its streets
        wanted = geography.folded(self.query.text.strip())
        favorites = MapData(self.system).favorites()
        places = [one for one in favorites if geography.folded(one.name).startswith(wanted)]
        places += geography.search(self.query.text, self._camera.centre, self._widenings)
        rows = [self._row(place) for place in places] or [self._nothing_found()]
        if self._widenings == _MAX_WIDENINGS:
            return rows
        more = Text(
            "Increase search radius",
            size=12,
            weight="Medium",
            color="primary",
            caps=True,
            align="center",
            height=32,
            id="title",
        )
        widen = functools.partial(setattr, self, "_widenings", self._widenings + 1)
        return [*rows, Column([more], padding=(16, 8), background="background", on_click=widen)]

    def _nothing_found(self) -> Widget:
        title = f"Could not find anything: {5 * 2**self._widenings} mi"
        texts = [
            Text(title, weight="Medium", id="empty_search_title"),
            Text("Try other words, or a wider radius.", size=14, id="empty_search_description"),
        ]
        return Row(
            [Icon("map-search", size=64, width=px(343)), Column(texts, flex=1, gap=4)],
            height=px(292),
            background="background",
        )

    def _row(self, place: Place) -> Widget:
        away = parts.distance_text(self._camera.centre.km_to(place))
        distance = Text(away, size=12, color="bar", id="distance")
        kind = place.kind
        if kind == "Location":
            kind = geography.COUNTRY.name if geography.address_of(place) else ""
        choose = functools.partial(self._choose, place)
        return parts.list_row(parts.icon_of(place), place.title, kind, choose, distance)

    def _choose(self, place: Place) -> None:
        if place.is_settlement:
            self.query.text, self._settlement = f"{place.name} ", place
        else:
            self._hide(place)

    def _hide(self, place: Place | None) -> None:
        if place:
            self._history[:] = [place, *(one for one in self._history if one != place)]
        self.focus(None)
        self.finish()
        self._on_hide(self, place)
