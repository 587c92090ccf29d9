"""OsmAnd 4.6.13, with a sketch map of Liechtenstein."""

from aw_pipeline.simulator.apps.osmand.map_screen import MapScreen
from aw_pipeline.simulator.apps.osmand.store import PACKAGE, MapData
from aw_pipeline.simulator.system.intent import Intent
from aw_pipeline.simulator.ui import Activity, App, FirstRunPage, Theme


class OsmAnd(App):
    package = PACKAGE
    label = "OsmAnd"
    main_activity = f"{PACKAGE}.plus.activities.MapActivity"
    icon = "map-marker-radius"
    icon_color = "#ff8800"
    theme = Theme(
        style="appcompat",
        primary="#237bff",
        background="#ffffff",
        surface="#f0f0f0",
        highlight="#e3eeff",
        text="#212121",
        muted="#727272",
        outline="#e0e0e0",
        bar="#ff8800",
        on_bar="#ffffff",
        status_bar="#e68200",
        navigation_bar="#000000",
        dialog="#ffffff",
        menu="#ffffff",
    )
    permissions = ("POST_NOTIFICATIONS",)
    first_run = (
        FirstRunPage("Download map", "Maps on the phone work offline.", ("SKIP DOWNLOAD",)),
    )

    def create_storage(self) -> None:
        MapData(self.system).create()

    def launch(self, intent: Intent) -> Activity[App]:
        return MapScreen(self)
