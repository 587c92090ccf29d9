"""Files: Android's file manager, which is also the system's file picker."""

from aw_pipeline.simulator.apps.documents.manager import Manager
from aw_pipeline.simulator.apps.documents.picker import PACKAGE
from aw_pipeline.simulator.system.intent import Intent
from aw_pipeline.simulator.ui import Activity, App, Theme


class Files(App):
    package = PACKAGE
    label = "Files"
    main_activity = "com.android.documentsui.files.FilesActivity"
    icon = "folder"
    icon_color = "#4a86e8"
    theme = Theme(
        style="material2",
        primary="#1a73e8",
        background="#ffffff",
        surface="#ffffff",
        bar="#ffffff",
        highlight="#e8f0fe",
        text="#202124",
        muted="#5f6368",
        outline="#dadce0",
    )
    in_system_image = True

    def launch(self, intent: Intent) -> Activity[App]:
        return Manager(self)
