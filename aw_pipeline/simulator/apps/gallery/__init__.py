"""Simple Gallery Pro: the folders that hold pictures and videos, and a viewer."""

import functools
import posixpath

from aw_pipeline.simulator.apps.gallery.folders import Folders
from aw_pipeline.simulator.apps.gallery.library import ACTIVITIES, Library
from aw_pipeline.simulator.apps.gallery.viewer import Viewer
from aw_pipeline.simulator.apps.simple_tools import THEME
from aw_pipeline.simulator.system.intent import ACTION_VIEW, Intent
from aw_pipeline.simulator.ui import Activity, App, FirstRunPage


class Gallery(App):
    package = "com.simplemobiletools.gallery.pro"
    label = "Gallery"
    main_activity = f"{ACTIVITIES}.MainActivity"
    icon = "image-multiple"
    icon_color = "#f57c00"
    theme = THEME
    permissions = (
        "WRITE_EXTERNAL_STORAGE",
        "ACCESS_MEDIA_LOCATION",
        "READ_MEDIA_IMAGES",
        "READ_MEDIA_VIDEO",
        "POST_NOTIFICATIONS",
    )
    first_run = (
        FirstRunPage("Storage", "Choose which files the gallery may manage.", ("All files",)),
        FirstRunPage("All files access", "Gallery", ("Allow access to manage all files",)),
    )

    @functools.cached_property
    def library(self) -> Library:
        return Library(self)

    @classmethod
    def handles(cls, intent: Intent) -> bool:
        data, kind = intent.data or "", (intent.mime_type or "").partition("/")[0]
        is_medium = data.startswith("file://") and kind in ("image", "video")
        return intent.action == ACTION_VIEW and (
            is_medium or data.startswith("content://media/external/images")
        )

    def launch(self, intent: Intent) -> Activity[App]:
        if intent.data and intent.data.startswith("file://"):
            path = self.system.files.resolve(intent.data.removeprefix("file://"))
            return Viewer(self.library, posixpath.dirname(path), path)
        return Folders(self.library).or_all_files()
