"""The lists of what has been saved: My Places, and the map markers."""

import functools
from collections.abc import Callable

from aw_pipeline.simulator.apps.documents import picker
from aw_pipeline.simulator.apps.osmand import geography, parts
from aw_pipeline.simulator.apps.osmand.geography import Place
from aw_pipeline.simulator.apps.osmand.store import MapData
from aw_pipeline.simulator.ui import (
    Action,
    Activity,
    App,
    Column,
    IconButton,
    ListView,
    Menu,
    Row,
    Text,
    Widget,
    app_bar,
    bottom_navigation,
    confirm_dialog,
    empty_state,
    px,
    scaffold,
    tab_bar,
)

OnPlace = Callable[[Place], object]


class _SavedList(Activity[App]):
    """Choosing a place goes back to the map, and shows it there."""

    def __init__(self, app: App, on_place: OnPlace) -> None:
        super().__init__(app)
        self._data, self._on_place = MapData(self.system), on_place
        self._tab = 0

    def _select_tab(self, tab: int) -> None:
        self._tab = tab

    def _place_row(self, place: Place, trailing: Widget | None = None) -> Widget:
        def choose() -> None:
            self.finish()
            self._on_place(place)

        icon, address = parts.icon_of(place), geography.address_of(place)
        return parts.list_row(icon, place.title, address, choose, trailing)


class MyPlaces(_SavedList):
    def __init__(self, app: App, on_place: OnPlace, on_track: Callable[[str], object]) -> None:
        super().__init__(app, on_place)
        self._on_track, self._is_group_open = on_track, False

    def build(self) -> Widget:
        tabs = tab_bar(("Favorites", "Tracks"), self._tab, self._select_tab)
        rows = self._track_rows() if self._tab else self._favorite_rows()
        body = ListView(rows, key=str(self._tab), background="surface")
        bottom = None if self._tab else self._favorites_bar()
        return scaffold(Column([app_bar(self, "My Places"), tabs]), body, bottom=bottom)

    def _favorite_rows(self) -> list[Widget]:
        favorites = self._data.favorites()
        if not favorites:
            return [empty_state("Add Favorites", "star")]
        offer = [
            Text("Free Favorites Backup", weight="Medium"),
            Text("An account would keep a copy of your Favorites.", color="muted"),
        ]
        toggle = functools.partial(setattr, self, "_is_group_open", not self._is_group_open)
        return [
            Column(
                offer,
                gap=8,
                height=px(520),
                padding=16,
                margin=(0, 0, 0, 16),
                background="background",
            ),
            parts.list_row("folder", "Favorites", f"Points: {len(favorites)}", toggle),
            *(map(self._place_row, favorites) if self._is_group_open else ()),
        ]

    def _favorites_bar(self) -> Widget:
        """The plus sign imports a file. It adds no place."""
        actions = [
            Action("Add to 'Favorites'", self._import, "plus"),
            Action("Share", lambda: self.share("favorites.gpx"), "share-variant"),
            Action("Map markers", None, "flag-variant"),
            Action("Delete", None, "delete"),
        ]
        buttons = [
            IconButton(
                one.icon or "",
                description=one.label,
                color="on_bar",
                width=58,
                on_click=one.on_click,
            )
            for one in actions
        ]
        return Row(buttons, height=56, background="bar")

    def _import(self) -> None:
        picker.open_document(self, self._data.import_favorites, mime="*/*")

    def _track_rows(self) -> list[Widget]:
        def row(name: str, length: str) -> Widget:
            def show() -> None:
                self.finish()
                self._on_track(name)

            delete = functools.partial(self._data.delete_track, name)
            ask = functools.partial(
                self.show, confirm_dialog("", f"Delete {name}?", delete, "Yes", "No")
            )
            more = IconButton("dots-vertical", description="More…", color="muted")
            more.on_click = lambda: self.show(
                Menu([Action("Show on map", show), Action("Delete", ask)])
            )
            return parts.list_row("vector-polyline", name, length, show, more)

        rows = [
            row(name, parts.length_text(points)) for name, points in self._data.tracks().items()
        ]
        return rows or [empty_state("You don't have track files", "folder-open")]


class Markers(_SavedList):
    _TABS = (("List", "format-list-bulleted"), ("Groups", "folder"), ("History", "history"))

    def build(self) -> Widget:
        is_history = self._tab == 2
        markers = self._data.markers(active=not is_history)
        rows = [self._row(key, place, is_history) for key, place in markers.items()]
        tabs = [
            Action(label, functools.partial(self._select_tab, index), icon)
            for index, (label, icon) in enumerate(self._TABS)
        ]
        body = ListView(rows, key=str(self._tab)) if rows else empty_state("No markers", "flag")
        return scaffold(
            app_bar(self, "Map markers"), body, bottom=bottom_navigation(tabs, self._tab)
        )

    def _row(self, key: str, place: Place, is_history: bool) -> Widget:
        button = IconButton("check", description="Move to history", color="muted")
        button.on_click = functools.partial(self._data.pass_marker, key)
        if is_history:
            button = IconButton("delete", description="Delete", color="muted")
            button.on_click = functools.partial(self._data.forget_marker, key)
        return self._place_row(place, button)
