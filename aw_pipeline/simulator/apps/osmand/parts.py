"""The app's own buttons, rows and bottom sheets, and how it words a distance."""

import itertools
from collections.abc import Callable, Sequence

from aw_pipeline.simulator.apps.osmand.geography import Place
from aw_pipeline.simulator.ui import (
    APP_AREA,
    Action,
    Activity,
    App,
    BottomSheet,
    Callback,
    Column,
    Icon,
    Overlay,
    Rect,
    Row,
    Text,
    Widget,
    px,
)

_KM_PER_MILE = 1.609344
_ICONS = {
    "Peak": "triangle",
    "Favorite": "star-circle",
    "Map marker": "flag-variant",
    "Location": "web",
    "Country": "earth",
}


def distance_text(km: float) -> str:
    miles = km / _KM_PER_MILE
    if miles < 0.2:
        return f"{miles * 5280:.0f} ft"
    return f"{miles:.{2 if miles < 10 else 1 if miles < 100 else 0}f} mi"


def length_text(points: Sequence[Place]) -> str:
    return distance_text(sum(one.km_to(other) for one, other in itertools.pairwise(points)))


def icon_of(place: Place) -> str:
    return _ICONS.get(place.kind, "home-city")


def button(action: Action, *, primary: bool = False, width: float | None = None) -> Widget:
    is_filled = primary and action.enabled
    color = "on_primary" if is_filled else "primary" if action.enabled else "muted"
    label = Text(action.label, size=14, weight="Medium", color=color, height=36, id="button_text")
    return Row(
        [label],
        width=width,
        flex=0 if width else 1,
        justify="center",
        radius=4,
        background="primary" if is_filled else "surface",
        enabled=action.enabled,
        on_click=action.on_click,
    )


def button_bar(dismiss: Action, confirm: Action | None = None) -> Widget:
    buttons = [button(dismiss), button(confirm, primary=True) if confirm else None]
    return Row(buttons, gap=16, height=60, padding=(16, 0), background="background")


def list_row(
    icon: str,
    title: str,
    subtitle: str,
    on_click: Callback | None,
    trailing: Widget | None = None,
    *,
    color: str = "bar",
) -> Widget:
    texts = [
        Text(title, lines=1, id="title"),
        Text(subtitle, size=14, color="muted", lines=1, id="subtitle") if subtitle else None,
    ]
    return Row(
        [Icon(icon, color=color), Column(texts, flex=1), trailing],
        gap=16,
        height=62 if subtitle else 48,
        padding=(16, 0),
        background="background",
        on_click=on_click,
    )


class Sheet(BottomSheet):
    """Its window fills the screen: the room above it is a button that closes it."""

    def __init__(self, rows: Callable[[], list[Widget]], *, end_space: float = 0) -> None:
        super().__init__(rows, padding=(0, 0, 0, end_space))
        self.color = None

    def build(self) -> Widget:
        panel = super().build()
        height = min(px(panel.measure(APP_AREA.width)[1]), px(APP_AREA.height))
        outside = Widget(flex=1, description="Close the dialog", id="touch_outside")
        outside.on_click = self.dismiss
        face = Column([panel], height=height, background="dialog")
        return Column([outside, face])

    def frame(self, content: Widget, area: Rect) -> Rect:
        return area


def sheet_title(title: str) -> Widget:
    return Text(title, weight="Medium", height=52, padding=(16, 0), id="title")


def sheet_item(sheet: Overlay, action: Action | None) -> Widget:
    """None is a divider."""
    if action is None:
        return Widget(height=1, margin=(64, 8, 0, 8), background="outline")
    parts = [Icon(action.icon or "circle-small"), Text(action.label, lines=1, flex=1, id="title")]
    return Row(parts, gap=24, height=48, padding=(16, 0), on_click=action.handler(sheet))


def show_sheet(
    screen: Activity[App], title: str, actions: Sequence[Action | None], dismiss: str = "Close"
) -> None:
    def rows() -> list[Widget]:
        items = [sheet_item(sheet, action) for action in actions]
        return [sheet_title(title), *items, button_bar(Action(dismiss, sheet.dismiss))]

    sheet: Sheet = Sheet(rows)
    screen.show(sheet)
