"""Retro Music: the songs that the media scanner has found, playlists, and a playing queue."""

from aw_pipeline.simulator.apps.retro_music.home import Home
from aw_pipeline.simulator.apps.retro_music.look import THEME
from aw_pipeline.simulator.apps.retro_music.playing_queue import PlayingQueue
from aw_pipeline.simulator.apps.retro_music.store import PACKAGE, Store
from aw_pipeline.simulator.system.intent import Intent
from aw_pipeline.simulator.ui import Activity, App


class RetroMusic(App):
    package = PACKAGE
    label = "Retro Music"
    main_activity = "code.name.monkey.retromusic.activities.MainActivity"
    icon = "music-circle"
    icon_color = "#6c4fd3"
    theme = THEME
    permissions = ("READ_MEDIA_AUDIO", "POST_NOTIFICATIONS")

    def create_storage(self) -> None:
        Store(self.system).create()

    def launch(self, intent: Intent) -> Activity[App]:
        return Home(self, PlayingQueue(self.system))
