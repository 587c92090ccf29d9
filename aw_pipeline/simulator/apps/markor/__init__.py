"""Markor: plain-text notes, as files in a notebook folder."""

from aw_pipeline.simulator.apps.markor.editor import Editor
from aw_pipeline.simulator.apps.markor.look import NOTEBOOK, THEME
from aw_pipeline.simulator.apps.markor.main_screen import MainScreen
from aw_pipeline.simulator.system.intent import ACTION_VIEW, Intent
from aw_pipeline.simulator.ui import Activity, App, FirstRunPage


class Markor(App):
    package = "net.gsantner.markor"
    label = "Markor"
    main_activity = "net.gsantner.markor.activity.MainActivity"
    icon = "language-markdown"
    icon_color = "#232a42"
    theme = THEME
    reopens_at_main_screen = True  # on Android, an open note is a task of its own
    first_run = (
        FirstRunPage("Main view", "Your notebook is a folder of text files.", ("NEXT",)),
        FirstRunPage("Editor", "Write in Markdown or in plain text.", ("NEXT",)),
        FirstRunPage("View", "See a note as it will be read.", ("NEXT",)),
        FirstRunPage("Share", "Send a note to another app.", ("NEXT",)),
        FirstRunPage("To-Do", "Keep a list of things to do.", ("DONE",)),
        FirstRunPage("Storage", "Markor needs access to your files.", ("OK",)),
        FirstRunPage("All files access", "Markor", ("Allow access to manage all files",)),
    )

    @classmethod
    def handles(cls, intent: Intent) -> bool:
        is_text = intent.mime_type in ("text/plain", "text/markdown", "text/html")
        return (
            intent.action == ACTION_VIEW and is_text and (intent.data or "").startswith("file://")
        )

    def create_storage(self) -> None:
        self.system.files.mkdir(NOTEBOOK, parents=True)

    def launch(self, intent: Intent) -> Activity[App]:
        if intent.data and self.handles(intent):
            return Editor(self, intent.data.removeprefix("file://"))
        return MainScreen(self)
