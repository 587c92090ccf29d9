"""Joplin 3.0.1: notes and to-dos in notebooks. It is a React Native app, so nothing has an id."""

from aw_pipeline.simulator.apps.joplin.list_screens import NoteList
from aw_pipeline.simulator.apps.joplin.store import PACKAGE, NoteStore
from aw_pipeline.simulator.system.intent import Intent
from aw_pipeline.simulator.ui import Activity, App, Theme


class Joplin(App):
    package = PACKAGE
    label = "Joplin"
    main_activity = f"{PACKAGE}.MainActivity"
    icon = "alpha-j"
    icon_color = "#1071d3"
    theme = Theme(
        style="appcompat",
        primary="#155bda",
        background="#ffffff",
        surface="#ffffff",
        highlight="#e5e5e5",
        text="#32373f",
        muted="#7c8b9e",
        outline="#dddddd",
        bar="#313640",
        on_bar="#ffffff",
    )
    permissions = ("ACCESS_COARSE_LOCATION", "ACCESS_FINE_LOCATION")

    def create_storage(self) -> None:
        NoteStore(self.system).connect()

    def launch(self, intent: Intent) -> Activity[App]:
        return NoteList(self)
