"""VLC: a file browser, playlists, and a player that shows a video's own frames."""

from aw_pipeline.simulator.apps.vlc.home import Home
from aw_pipeline.simulator.apps.vlc.library import PACKAGE, Library, kind_of
from aw_pipeline.simulator.apps.vlc.look import THEME
from aw_pipeline.simulator.apps.vlc.player import Player
from aw_pipeline.simulator.system.intent import ACTION_VIEW, Intent
from aw_pipeline.simulator.ui import Activity, App, FirstRunPage


class Vlc(App):
    package = PACKAGE
    label = "VLC"
    main_activity = "org.videolan.vlc.gui.MainActivity"
    icon = "traffic-cone"
    icon_color = "#ff8800"
    theme = THEME
    permissions = ("POST_NOTIFICATIONS",)
    first_run = (
        FirstRunPage("Welcome to VLC!", "A player for your videos and music.", ("Skip",)),
        FirstRunPage("Permission", "VLC needs to read your media.", ("GRANT PERMISSION",)),
        FirstRunPage("Storage", "Allow access on the next page.", ("OK",)),
        FirstRunPage("All files access", "VLC", ("Allow access to manage all files",)),
    )

    @classmethod
    def handles(cls, intent: Intent) -> bool:
        data = intent.data or ""
        return intent.action == ACTION_VIEW and data.startswith("file://") and bool(kind_of(data))

    def create_storage(self) -> None:
        Library(self.system).database()

    def launch(self, intent: Intent) -> Activity[App]:
        if intent.data and self.handles(intent):
            return Player(self, [intent.data.removeprefix("file://")])
        return Home(self)
