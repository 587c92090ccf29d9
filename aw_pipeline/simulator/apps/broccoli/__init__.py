"""Broccoli, a recipe book."""

from aw_pipeline.simulator.apps.broccoli.list_screen import RecipeList
from aw_pipeline.simulator.apps.broccoli.other_pages import (
    About,
    Backup,
    Categories,
    Seasons,
    Settings,
    Support,
)
from aw_pipeline.simulator.apps.broccoli.store import PACKAGE, RecipeBook
from aw_pipeline.simulator.system.intent import Intent
from aw_pipeline.simulator.ui import Activity, App, Theme


class Broccoli(App):
    package = PACKAGE
    label = "Broccoli"
    main_activity = f"{PACKAGE}.MainActivity"
    icon = "sprout"
    icon_color = "#43a047"
    theme = Theme(
        style="appcompat",
        primary="#2e7d32",
        background="#ffffff",
        surface="#ffffff",
        highlight="#d3ebcd",
        text="#212121",
        muted="#757575",
        outline="#e0e0e0",
        bar="#2e7d32",
        on_bar="#ffffff",
        status_bar="#1b5e20",
        navigation_bar="#000000",
    )

    def create_storage(self) -> None:
        RecipeBook(self.system).connect()

    def launch(self, intent: Intent) -> Activity[App]:
        return RecipeList(self, (RecipeList, Categories, Seasons, Support, Backup, Settings, About))
