"""The map with its buttons, and which of the panels lies over it."""

import functools
from collections.abc import Sequence

from aw_pipeline.simulator.apps.osmand import parts, track_menu
from aw_pipeline.simulator.apps.osmand.drawer import MapDrawer
from aw_pipeline.simulator.apps.osmand.geography import COUNTRY, Place
from aw_pipeline.simulator.apps.osmand.map_view import PLACE_ZOOM, Camera, MapView
from aw_pipeline.simulator.apps.osmand.navigation import NavigationPanel
from aw_pipeline.simulator.apps.osmand.place_menu import PlaceMenu
from aw_pipeline.simulator.apps.osmand.planner import Planner
from aw_pipeline.simulator.apps.osmand.saved_places import Markers, MyPlaces
from aw_pipeline.simulator.apps.osmand.search import Search
from aw_pipeline.simulator.apps.osmand.store import MapData
from aw_pipeline.simulator.apps.osmand.track_menu import TrackMenu
from aw_pipeline.simulator.ui import (
    APP_AREA,
    ROUND,
    SCREEN,
    Action,
    Activity,
    App,
    Callback,
    Column,
    IconButton,
    PreferenceScreen,
    Row,
    Stack,
    Text,
    Widget,
    px,
)

_COUNTRY_ZOOM = 11
_RULER_PIXELS = 160


class MapScreen(Activity[App]):
    edge_to_edge = True
    resizes_for_keyboard = False

    def __init__(self, app: App) -> None:
        super().__init__(app)
        self._data, self._camera = MapData(self.system), Camera()
        self._history: list[Place] = []
        self._hidden_search: Search | None = None
        self._menu: PlaceMenu | None = None
        self._track: TrackMenu | None = None
        self._planner: Planner | None = None

    def build(self) -> Widget:
        if self._menu:
            controls = [Widget(flex=1), self._zoom_buttons("context_menu"), self._menu.build()]
        elif self._planner:
            top = [self._planner.top_bar(), self._top_buttons()]
            controls = [*top, Widget(flex=1), self._zoom_buttons("map"), self._planner.panel()]
        elif self._track:
            back = _round_button("Navigate up", "arrow-left", "back_button", self.on_back, 48)
            controls = [Row([back], padding=12), Widget(flex=1), self._track.build()]
        else:
            controls = [
                *self._search_bar(),
                self._top_buttons(),
                Widget(flex=1),
                self._bottom_buttons(),
            ]
        return Stack(
            [
                self._map(),
                Widget(background="#00000066", at=SCREEN._replace(bottom=APP_AREA.top)),
                Widget(background="navigation_bar", at=SCREEN._replace(top=APP_AREA.bottom)),
                Column(controls, at=APP_AREA),
            ]
        )

    def on_back(self) -> None:
        """From a search's result it leads to the search, and leaves the place's menu open."""
        if self._hidden_search:
            self._search()
        elif self._menu and self._menu.is_expanded:
            self._menu.is_expanded = False
        elif self._menu:
            self._menu = None
        elif self._planner:
            self._planner.on_back()
        elif self._track:
            self._track = None
        else:
            self.finish()

    def _map(self) -> Widget:
        pins = [*self._data.favorites(), *self._data.markers().values()]
        if self._menu and not any(map(self._menu.place.is_at, pins)):
            pins.append(self._menu.place)
        route = self._planner or self._track
        return MapView(
            self._camera,
            pins=pins,
            track=route.points if route else (),
            crosshairs=self._planner is not None,
            on_tap=self._on_tap,
            on_hold=lambda point: None if self._planner else self._choose(point),
            at=APP_AREA._replace(top=0),
        )

    def _on_tap(self, place: Place | None, point: Place) -> None:
        if self._menu and self._menu.is_expanded:
            self._menu.is_expanded = False
        elif self._planner and not self._menu:
            self._planner.add(point)
        else:
            self._choose(None if self._planner else place)

    def _choose(self, place: Place | None) -> None:
        self._menu = place and PlaceMenu(
            self,
            place,
            close=lambda: self._choose(None),
            search=self._search,
            plan_from=lambda start: self._plan("", [start]),
        )

    def _go_to(self, place: Place) -> None:
        self._camera.centre = place
        self._camera.zoom = (
            _COUNTRY_ZOOM if place == COUNTRY else max(self._camera.zoom, PLACE_ZOOM)
        )
        self._choose(place)

    def _search(self) -> None:
        def on_hide(search: Search, place: Place | None) -> None:
            self._hidden_search, self._menu = search, None
            if place:
                self._go_to(place)

        search, self._hidden_search = self._hidden_search, None
        self.open(search or Search(self.app, self._camera, self._history, on_hide))

    def _search_bar(self) -> list[Widget]:
        """The words of a search whose "Show on map" was tapped."""
        if not self._hidden_search or self._camera.centre in self._history:
            return []
        close = functools.partial(setattr, self, "_hidden_search", None)
        bar = [
            IconButton("arrow-left", description="Back", on_click=self._search),
            Text(
                self._hidden_search.query.text, size=18, lines=1, flex=1, id="widget_top_bar_title"
            ),
            IconButton("close", description="Close", on_click=close),
        ]
        return [Row(bar, gap=16, height=56, background="background", on_click=self._search)]

    def _top_buttons(self) -> Widget:
        configure = functools.partial(self._open_page, "Configure map")
        layers = _round_button("Configure map", "earth", "map_layers_button", configure, 44)
        layers.color = "primary"
        search = _round_button("Search", "magnify", "map_search_button", self._search, 44)
        return Row([layers, search], gap=5, padding=6)

    def _zoom_buttons(self, prefix: str) -> Widget:
        zoom = self._camera.zoom_by
        buttons = [
            _round_button("Zoom in", "plus", f"{prefix}_zoom_in_button", lambda: zoom(1)),
            _round_button("Zoom out", "minus", f"{prefix}_zoom_out_button", lambda: zoom(-1)),
        ]
        return Column(buttons, gap=12, padding=6, align="end")

    def _bottom_buttons(self) -> Widget:
        menu = _round_button("Back to menu", "menu", "map_menu_button", self._open_drawer)
        route = _round_button("Route", "directions", "map_route_info_button", self._navigate)
        menu.radius = route.radius = 3
        span = self._camera.centre.km_to(self._camera.place_at(_RULER_PIXELS, 0))
        ruler = Text(parts.distance_text(span), size=14, align="center", id="map_ruler_text")
        scale = Column([ruler, Widget(height=1, background="text")], width=px(_RULER_PIXELS))
        locate = _round_button(
            "Position not yet known.",
            "crosshairs-gps",
            "map_my_location_button",
            lambda: self.toast("Position not yet known."),
        )
        left = Row([menu, route, scale, Widget(flex=1), locate], gap=12, padding=6, flex=1)
        return Row([left, self._zoom_buttons("map")], align="end")

    def _open_drawer(self) -> None:
        handlers: dict[str, Callback] = {
            "Map markers": lambda: self.open(Markers(self.app, self._go_to)),
            "My Places": lambda: self.open(MyPlaces(self.app, self._go_to, self._show_track)),
            "Search": self._search,
            "Navigation": self._navigate,
            "Plan a route": lambda: track_menu.ask_which_route(
                self, list(self._data.tracks()), self._plan
            ),
        }
        self.show(MapDrawer(handlers, self._open_page))

    def _navigate(self) -> None:
        self.show(NavigationPanel(self))

    def _open_page(self, title: str) -> None:
        self.open(PreferenceScreen(self.app, title, list))

    def _plan(self, name: str = "", start: Sequence[Place] = ()) -> None:
        points = self._data.tracks().get(name, start)
        self._planner = Planner(self, self._camera, self._end_planning, points, name)
        self._menu = self._track = self._hidden_search = None

    def _end_planning(self, saved: str, announce: bool) -> None:
        self._planner = None
        if announce:
            track_menu.announce_track(self, saved, lambda: self._show_track(saved), self._plan)
        elif saved:
            self.snackbar(f"{saved}.gpx is saved")

    def _show_track(self, name: str) -> None:
        def delete() -> None:
            self._data.delete_track(name)
            self._track = None

        options = [
            Action("Edit track", lambda: self._plan(name), "pencil"),
            Action("Delete", delete, "delete"),
        ]
        self._track = TrackMenu(name, self._data.tracks().get(name, []), options)
        if self._track.points:
            self._camera.centre, self._camera.zoom = self._track.points[0], _COUNTRY_ZOOM


def _round_button(
    description: str, icon: str, id: str, on_click: Callback, size: float = 52
) -> IconButton:
    return IconButton(
        icon,
        description=description,
        id=id,
        on_click=on_click,
        width=size,
        height=size,
        color="#505050",
        radius=ROUND,
        background="background",
        border="#c8c8c8",
    )
