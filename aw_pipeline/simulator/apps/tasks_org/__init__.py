"""Tasks.org 13.6.3, a to-do list."""

from aw_pipeline.simulator.apps.tasks_org.list_screen import ListScreen
from aw_pipeline.simulator.apps.tasks_org.store import PACKAGE, TodoStore
from aw_pipeline.simulator.system.intent import Intent
from aw_pipeline.simulator.ui import Activity, App, Theme


class TasksOrg(App):
    package = PACKAGE
    label = "Tasks"
    main_activity = "com.todoroo.astrid.activity.MainActivity"
    icon = "check-bold"
    icon_color = "#2196f3"
    theme = Theme(
        style="material2",
        primary="#2196f3",
        accent="#ff1744",
        background="#ffffff",
        surface="#ffffff",
        highlight="#e0e0e0",
        text="#212121",
        muted="#666666",
        outline="#e0e0e0",
        bar="#ffffff",
        on_bar="#212121",
        navigation_bar="#2196f3",
        error="#ff5722",
    )

    def create_storage(self) -> None:
        TodoStore(self.system).connect()

    def launch(self, intent: Intent) -> Activity[App]:
        return ListScreen(self)
