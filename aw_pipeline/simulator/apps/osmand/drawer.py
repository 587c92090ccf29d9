"""The menu that slides in from the left of the map."""

import functools
from collections.abc import Callable, Mapping

from aw_pipeline.simulator.ui import (
    APP_AREA,
    Callback,
    Column,
    Icon,
    ListView,
    Overlay,
    Rect,
    Row,
    Text,
    Widget,
    divider,
    dp,
    px,
)

_UPPER = {
    "Map markers": "flag-variant",
    "My Places": "star",
    "Search": "magnify",
    "Navigation": "directions",
    "Configure map": "layers",
    "Download maps": "download",
    "Travel guides (Beta)": "bag-suitcase",
    "Plan a route": "ruler",
}
_LOWER = {
    "Configure screen": "cellphone-cog",
    "Plugins": "puzzle",
    "Settings": "cog",
    "Help": "help-circle",
}


class MapDrawer(Overlay):
    """`on_other` gets the title of an entry that has no handler of its own."""

    radius = 0

    def __init__(self, handlers: Mapping[str, Callback], on_other: Callable[[str], object]) -> None:
        super().__init__()
        self._handlers, self._on_other = handlers, on_other

    def frame(self, content: Widget, area: Rect) -> Rect:
        return area._replace(top=0, right=dp(280))

    def build(self) -> Widget:
        profile = [
            self._row("Browse map", "earth", 64),
            self._row("Configure profile", "tune", 48),
        ]
        return ListView(
            [
                Widget(height=px(APP_AREA.top), background="muted"),
                Column(profile, height=px(302), justify="end", background="highlight"),
                *(self._row(title, icon, 50) for title, icon in _UPPER.items()),
                Column([divider()], padding=(0, 8)),
                *(self._row(title, icon, 50) for title, icon in _LOWER.items()),
            ],
            cls="ListView",
            id="menuItems",
        )

    def _row(self, title: str, icon: str, height: float) -> Widget:
        handler = self._handlers.get(title, functools.partial(self._on_other, title))
        parts = [Icon(icon), Text(title, lines=1, flex=1, id="title")]
        return Row(parts, gap=32, height=height, padding=(16, 0), on_click=self.closing(handler))
