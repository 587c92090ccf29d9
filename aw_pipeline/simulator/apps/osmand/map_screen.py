"""The map with its buttons, the menu of a chosen place, and the route planner."""

import itertools
from collections.abc import Sequence

from aw_pipeline.simulator.apps.osmand.geography import Place
from aw_pipeline.simulator.apps.osmand.map_view import Camera, MapView
from aw_pipeline.simulator.apps.osmand.place_screens import (
    FavoriteEditor,
    Markers,
    MyPlaces,
    Search,
)
from aw_pipeline.simulator.apps.osmand.store import MapData
from aw_pipeline.simulator.ui import (
    ROUND,
    Action,
    Activity,
    Aligned,
    App,
    Button,
    Callback,
    Column,
    Drawer,
    Icon,
    IconButton,
    Menu,
    Row,
    Stack,
    Text,
    Widget,
    app_bar,
    confirm_dialog,
    scaffold,
    text_dialog,
)

_CLOSE_ZOOM = 14


class MapScreen(Activity[App]):
    def __init__(self, app: App) -> None:
        super().__init__(app)
        self._data = MapData(self.system)
        self._camera = Camera()
        self._chosen: Place | None = None
        self._shown_track: Sequence[Place] = ()
        self._route: list[Place] | None = None  # a list while a route is being planned

    def build(self) -> Widget:
        if self._route is None:
            return scaffold(None, self._map(), bottom=self._chosen and self._menu(self._chosen))
        bar = app_bar(
            self,
            "Plan a route",
            Action("Search", self._search, "magnify"),
            Action("Done", self._ask_for_track_name),
            navigation=Action("Close", self.on_back, "close"),
        )
        return scaffold(bar, self._map(), bottom=self._planner(self._route))

    def on_back(self) -> None:
        if self._route:
            question = "The route has not been saved."
            self.show(confirm_dialog("Exit without saving?", question, self._stop_planning, "Exit"))
        elif self._route is not None:
            self._stop_planning()
        elif self._chosen:
            self._chosen = None
        else:
            self.finish()

    def _map(self) -> Widget:
        pins = [*self._data.favorites(), *self._data.markers().values()]
        if self._chosen and all(pin.coordinates != self._chosen.coordinates for pin in pins):
            pins.append(self._chosen)
        view = MapView(
            self._camera,
            pins=pins,
            track=self._shown_track if self._route is None else self._route,
            crosshairs=self._route is not None,
            on_tap=self._on_tap,
            on_hold=lambda point: self._on_tap(point, point),
        )
        zoom = [
            _map_button("Zoom in", "plus", lambda: self._camera.zoom_by(1)),
            _map_button("Zoom out", "minus", lambda: self._camera.zoom_by(-1)),
        ]
        layers = [view, Aligned(Column(zoom), "end", "end")]
        if self._route is not None:
            return Stack(layers)
        search = Aligned(_map_button("Search", "magnify", self._search), "start", "start")
        menu = Aligned(_map_button("Menu", "menu", self._open_drawer), "start", "end")
        return Stack([*layers, search, menu])

    def _on_tap(self, place: Place | None, point: Place) -> None:
        if self._route is None:
            self._chosen = place
        else:
            self._route.append(place or point)

    def _open_drawer(self) -> None:
        def my_places() -> None:
            self.open(MyPlaces(self.app, self._go_to, self._show_track))

        entries = [
            Action("Map markers", lambda: self.open(Markers(self.app, self._go_to)), "flag"),
            Action("My Places", my_places, "star"),
            Action("Search", self._search, "magnify"),
            Action("Plan a route", self._start_planning, "ruler"),
        ]
        self.show(Drawer("OsmAnd", entries))

    def _search(self) -> None:
        self.open(Search(self.app, self._camera.centre, self._go_to))

    def _go_to(self, place: Place) -> None:
        self._camera = Camera(place, max(self._camera.zoom, _CLOSE_ZOOM))
        self._chosen = place if self._route is None else None

    def _show_track(self, points: Sequence[Place]) -> None:
        self._shown_track, self._chosen = points, None
        if points:
            self._camera = Camera(points[0])

    def _menu(self, place: Place) -> Widget:
        def same_spot(other: Place) -> bool:
            return other.coordinates == place.coordinates

        favorite = next(filter(same_spot, self._data.favorites()), None)
        marker = next((key for key, at in self._data.markers().items() if same_spot(at)), None)
        more = [
            Action("Plan a route", lambda: self._start_planning(place)),
            Action("Copy coordinates", lambda: self._copy(place.coordinates)),
        ]
        actions = [
            Action("Edit" if favorite else "Add", lambda: self._edit(place, favorite), "star"),
            Action("Marker", lambda: self._data.add_marker(place), "flag")
            if marker is None
            else Action("Mark passed", lambda: self._data.pass_marker(marker), "check"),
            Action("Actions", lambda: self.show(Menu(more)), "dots-horizontal"),
        ]
        shown = favorite or place
        return Column(
            [
                Text(shown.title, size=20, weight="Medium", lines=2, id="context_menu_line1"),
                Text(f"{shown.kind} • {place.coordinates}", size=14, color="muted"),
                Row([_menu_button(action) for action in actions]),
            ],
            gap=4,
            padding=(16, 12, 16, 0),
        )

    def _edit(self, place: Place, favorite: Place | None) -> None:
        self.open(FavoriteEditor(self.app, place, favorite))

    def _copy(self, text: str) -> None:
        self.system.clipboard = text
        self.toast("Copied to clipboard")

    def _start_planning(self, *points: Place) -> None:
        self._route, self._chosen = list(points), None

    def _stop_planning(self) -> None:
        self._route = None

    def _planner(self, route: list[Place]) -> Widget:
        length = sum(one.km_to(other) for one, other in itertools.pairwise(route))
        stops = ", then ".join(point.title for point in route) or "Tap the map, or add its centre"
        buttons = [
            IconButton("undo", description="Undo", enabled=bool(route), on_click=route.pop),
            Text(f"Centre: {self._camera.centre.title}", size=14, color="muted", lines=2, flex=1),
            Button("Add point", radius=6, on_click=lambda: route.append(self._camera.centre)),
        ]
        return Column(
            [
                Text(f"{length:.2f} km, points: {len(route)}", size=18, weight="Medium"),
                Text(stops, size=14, color="muted", lines=2, height=40),
                Row(buttons, gap=8),
            ],
            padding=(16, 12),
        )

    def _ask_for_track_name(self) -> None:
        route = self._route or []
        if len(route) < 2:
            self.toast("Add at least two points")
            return

        def save(name: str) -> None:
            try:
                self._data.add_track(name, route)
            except OSError as error:
                self.toast(error.strerror or "The track could not be saved")
            else:
                self._shown_track, self._route = route, None
                self.toast("Track saved")

        name = f"{self.system.clock.now():%a %d %b %Y}"
        self.show(text_dialog("Save as new track", save, text=name, hint="File name", yes="Save"))


def _map_button(description: str, icon: str, on_click: Callback) -> Widget:
    return IconButton(
        icon,
        description=description,
        on_click=on_click,
        margin=8,
        radius=ROUND,
        background="background",
        border="outline",
    )


def _menu_button(action: Action) -> Widget:
    parts = [Icon(action.icon or "", color="primary"), Text(action.label, size=13, color="primary")]
    return Column(parts, flex=1, gap=2, padding=(0, 10), align="center", on_click=action.on_click)
