"""A page of an app's settings."""

from collections.abc import Callable, Sequence

from aw_pipeline.simulator.ui.activity import Activity
from aw_pipeline.simulator.ui.app import App
from aw_pipeline.simulator.ui.components import scaffold
from aw_pipeline.simulator.ui.navigation import app_bar
from aw_pipeline.simulator.ui.overlays import Action
from aw_pipeline.simulator.ui.preference_rows import preference
from aw_pipeline.simulator.ui.scrolling import ListView
from aw_pipeline.simulator.ui.widget import Widget


class PreferenceScreen(Activity[App]):
    """A row for each action. One with `checked` has a switch."""

    def __init__(self, app: App, title: str, entries: Callable[[], Sequence[Action]]) -> None:
        super().__init__(app)
        self._title, self._entries = title, entries

    def build(self) -> Widget:
        rows = [
            preference(entry.label, "", entry.on_click, entry.checked, icon=entry.icon)
            for entry in self._entries()
        ]
        return scaffold(app_bar(self, self._title), ListView(rows, id="recycler_view"))
