"""OpenTracks 4.11.3, a sports tracker."""

from aw_pipeline.simulator.apps.open_tracks.introduction import SHOW_INTRODUCTION, Introduction
from aw_pipeline.simulator.apps.open_tracks.list_screen import TrackList
from aw_pipeline.simulator.apps.open_tracks.store import PACKAGE, TrackStore
from aw_pipeline.simulator.system.intent import Intent
from aw_pipeline.simulator.ui import Activity, App, FirstRunPage, Theme


class OpenTracks(App):
    package = PACKAGE
    label = "OpenTracks"
    main_activity = Introduction.class_name
    icon = "near-me"
    icon_color = "#ff6d00"
    theme = Theme(
        style="material3",
        primary="#ff6d00",
        background="#fef7ff",
        surface="#f3edf7",
        highlight="#e8def8",
        text="#1d1b20",
        muted="#49454f",
        outline="#cac4d0",
        bar="#fef7ff",
        on_bar="#1d1b20",
        navigation_bar="#f3edf7",
        dim=0.6,
    )
    permissions = ("ACCESS_COARSE_LOCATION", "ACCESS_FINE_LOCATION", "POST_NOTIFICATIONS")
    first_run = (
        FirstRunPage(
            "Nearby devices",
            "Allow OpenTracks to find and connect to nearby devices?",
            ("Don't allow", "Allow"),
        ),
    )

    def create_storage(self) -> None:
        TrackStore(self.system).connect()

    def launch(self, intent: Intent) -> Activity[App]:
        """Set-up starts the list by name, so the icon still leads through the introduction."""
        is_list = intent.activity == TrackList.class_name
        if is_list or not self.preferences.get(SHOW_INTRODUCTION, True):
            return TrackList(self)
        return Introduction(self)
