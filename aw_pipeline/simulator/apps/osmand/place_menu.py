"""The panel under the map that tells of a chosen place, and saves it."""

from collections.abc import Callable

from aw_pipeline.simulator.apps.osmand import geography, parts
from aw_pipeline.simulator.apps.osmand.favorite_editor import FavoriteEditor
from aw_pipeline.simulator.apps.osmand.geography import Place
from aw_pipeline.simulator.apps.osmand.navigation import NavigationPanel
from aw_pipeline.simulator.apps.osmand.store import MapData
from aw_pipeline.simulator.ui import (
    Action,
    Activity,
    App,
    Callback,
    Column,
    Icon,
    Pager,
    Row,
    Text,
    Widget,
    divider,
    px,
)


class PlaceMenu:
    def __init__(
        self,
        screen: Activity[App],
        place: Place,
        *,
        close: Callback,
        search: Callback,
        plan_from: Callable[[Place], object],
    ) -> None:
        self._screen, self.place, self._data = screen, place, MapData(screen.system)
        self._close, self._search, self._plan_from = close, search, plan_from
        self.is_expanded = False

    def build(self) -> Widget:
        favorite = next(filter(self.place.is_at, self._data.favorites()), None)
        markers = self._data.markers()
        marker = next((key for key in markers if markers[key].is_at(self.place)), None)
        rows = [
            self._header(favorite or markers.get(marker or "") or self._named()),
            self._marker_buttons(marker) if marker else None,
            self._buttons(favorite, marker),
            self._details_bar(),
            self._details() if self.is_expanded else None,
        ]
        panel = Column(rows, background="background", in_tree=False, on_click=self._toggle)
        return Pager(panel, self._on_drag, axis="upright", flex=0, in_tree=False)

    def _named(self) -> Place:
        """A bare point goes by its address."""
        place = self.place
        kind = "Location" if place.kind in ("Favorite", "Map marker") else place.kind
        return place._replace(name=place.name or geography.address_of(place), kind=kind)

    def _toggle(self) -> None:
        self.is_expanded = not self.is_expanded

    def _on_drag(self, direction: int) -> None:
        if direction < 0 and not self.is_expanded:
            self._close()
        self.is_expanded = direction > 0

    def _header(self, place: Place) -> Widget:
        title = place.name or "No address determined"
        kind = "Favorites" if place.kind == "Favorite" else place.kind
        texts = [
            Text(title, size=20, weight="Medium", lines=1, id="context_menu_line1"),
            Text(kind, size=14, color="muted", id="context_menu_line2"),
        ]
        icon = Icon(parts.icon_of(place) if place.kind != "Location" else "map-marker")
        height = px(405 if place.kind == geography.COUNTRY.kind else 282)
        return Row([Column(texts, flex=1, gap=2), icon], height=height, padding=16, align="start")

    def _marker_buttons(self, marker: str) -> Widget:
        def mark_passed() -> None:
            self._data.pass_marker(marker)
            self._close()

        button = _text_button("Mark passed", "title_button", mark_passed, 140)
        return Row([button], padding=(0, 0, 0, 8))

    def _buttons(self, favorite: Place | None, marker: str | None) -> Widget:
        screen, place = self._screen, self._named()

        def edit() -> None:
            screen.open(FavoriteEditor(screen.app, place, favorite))

        def mark() -> None:
            self._data.add_marker(place)
            self._close()

        actions = [
            Action("Edit Favorite", edit, "pencil")
            if favorite
            else Action("Add", edit, "star-plus"),
            Action("Edit", None, "pencil") if marker else Action("Marker", mark, "flag-variant"),
            Action("Share", lambda: screen.share(place.coordinates), "share-variant"),
            Action("Actions", self._show_actions, "dots-grid"),
        ]
        buttons = [
            Column(
                [Icon(action.icon or ""), Text(action.label, size=14, color="muted", id="text")],
                flex=1,
                gap=3,
                padding=(0, 8, 0, 7),
                align="center",
                on_click=action.on_click or (lambda: None),
            )
            for action in actions
        ]
        return Row(buttons, height=px(161), padding=(2, 0), background="surface")

    def _details_bar(self) -> Widget:
        label = "Collapse" if self.is_expanded else "Details"
        details = _text_button(label, "context_menu_details_button", self._toggle, px(696))
        navigation = _text_button(
            "Navigation", "context_menu_directions_button", self._navigate, px(384)
        )
        return Row([details, navigation], background="surface")

    def _details(self) -> Widget:
        def copy() -> None:
            self._screen.system.clipboard = self.place.coordinates
            self._screen.toast("Copied to clipboard")

        rows = [
            parts.list_row("crosshairs-gps", self.place.coordinates, "", copy, color="muted"),
            divider(),
            parts.list_row("camera", "Online photos", "", None, color="muted"),
        ]
        return Column(rows, height=px(1147))

    def _navigate(self) -> None:
        self._screen.show(NavigationPanel(self._screen, end=self._named()))

    def _show_actions(self) -> None:
        from_here = NavigationPanel(self._screen, start=self._named())
        actions = [
            Action("Directions from", lambda: self._screen.show(from_here), "directions"),
            Action("Search nearby", self._search, "magnify"),
            Action("Download map", icon="download"),
            Action("Plan a route", lambda: self._plan_from(self.place), "ruler"),
            Action("Avoid road", icon="alert"),
        ]
        parts.show_sheet(self._screen, "Actions", actions, "Cancel")


def _text_button(label: str, id: str, on_click: Callback, width: float) -> Widget:
    return Text(
        label,
        size=14,
        weight="Medium",
        color="primary",
        caps=True,
        width=width,
        height=48,
        padding=(16, 0),
        id=id,
        on_click=on_click,
    )
