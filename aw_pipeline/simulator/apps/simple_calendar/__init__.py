"""Simple Calendar Pro."""

from aw_pipeline.simulator.apps.simple_calendar.main_screen import MainScreen
from aw_pipeline.simulator.apps.simple_calendar.store import PACKAGE, EventStore
from aw_pipeline.simulator.apps.simple_tools import THEME
from aw_pipeline.simulator.system.intent import Intent
from aw_pipeline.simulator.ui import Activity, App


class SimpleCalendar(App):
    package = PACKAGE
    label = "Calendar"
    main_activity = f"{PACKAGE}.activities.MainActivity"
    icon = "calendar-month"
    icon_color = "#f57c00"
    theme = THEME
    permissions = ("READ_CALENDAR", "WRITE_CALENDAR", "POST_NOTIFICATIONS")

    def create_storage(self) -> None:
        EventStore(self.system).connect()

    def launch(self, intent: Intent) -> Activity[App]:
        return MainScreen(self)
