"""AndroidWorld's overlay app, which shows the last goal and score that were broadcast to it."""

from aw_pipeline.simulator.system.intent import BroadcastResult, Intent
from aw_pipeline.simulator.ui import (
    Activity,
    App,
    ScrollView,
    Widget,
    app_bar,
    empty_state,
    list_item,
    scaffold,
)

_ACTIONS = ("com.example.ACTION_UPDATE_OVERLAY", "com.example.ACTION_UPDATE_SCOREBOARD")


class AndroidWorld(App):
    package = "com.example.androidworld"
    label = "AndroidWorld"
    main_activity = "com.example.androidworld.MainActivity"
    icon = "android"
    icon_color = "#2e9e5b"

    received: tuple[str, ...] = ()

    def launch(self, intent: Intent) -> Activity[App]:
        return Board(self)

    def on_broadcast(self, intent: Intent, in_foreground: bool) -> BroadcastResult | None:
        if intent.action in _ACTIONS:
            self.received = tuple(map(str, intent.extras.values()))
        return None


class Board(Activity[AndroidWorld]):
    def build(self) -> Widget:
        rows = [list_item(text) for text in self.app.received]
        body = ScrollView(rows) if rows else empty_state("Nothing to show", "android")
        return scaffold(app_bar(self, "Android World", navigation=None), body)
