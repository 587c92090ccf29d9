"""Clock: alarms, the time, a timer and a stopwatch."""

import functools

from aw_pipeline.simulator.apps.clock.alarms import Alarms, open_database
from aw_pipeline.simulator.apps.clock.timers import Stopwatch, Timer
from aw_pipeline.simulator.system.files_layout import DEVICE_PROTECTED_DATA
from aw_pipeline.simulator.system.intent import Intent
from aw_pipeline.simulator.ui import (
    Action,
    Activity,
    App,
    Column,
    Text,
    Widget,
    app_bar,
    bottom_navigation,
    dark_theme,
    scaffold,
)

_TABS = {
    "Alarm": "alarm",
    "Clock": "clock-outline",
    "Timer": "timer-sand",
    "Stopwatch": "timer-outline",
}


class Clock(App):
    package = "com.google.android.deskclock"
    label = "Clock"
    main_activity = "com.android.deskclock.DeskClock"
    icon = "clock-outline"
    icon_color = "#3f6fd8"
    theme = dark_theme()
    in_system_image = True
    data_root = DEVICE_PROTECTED_DATA

    def create_storage(self) -> None:
        open_database(self)

    def launch(self, intent: Intent) -> Activity[App]:
        return DeskClock(self)


class DeskClock(Activity[Clock]):
    def __init__(self, app: Clock) -> None:
        super().__init__(app)
        self._alarms, self._timer, self._stopwatch = Alarms(self), Timer(app), Stopwatch(app)

    @property
    def _tab(self) -> str:
        tab = self.app.preferences.get("selected_tab", "Clock")
        return tab if tab in _TABS else "Clock"

    @property
    def is_moving(self) -> bool:
        running = {"Timer": self._timer.is_counting, "Stopwatch": self._stopwatch.is_running}
        return running.get(self._tab, False)

    def build(self) -> Widget:
        pages = {
            "Alarm": self._alarms.build,
            "Clock": self._time_of_day,
            "Timer": self._timer.build,
            "Stopwatch": self._stopwatch.build,
        }
        tabs = [
            Action(name, functools.partial(self.app.preferences.put, "selected_tab", name), icon)
            for name, icon in _TABS.items()
        ]
        return scaffold(
            app_bar(self, self._tab, navigation=None),
            pages[self._tab](),
            bottom=bottom_navigation(tabs, [*_TABS].index(self._tab)),
        )

    def _time_of_day(self) -> Widget:
        now = self.system.clock.now()
        lines = [Text(f"{now:%H:%M}", size=72), Text(f"{now:%a, %b} {now.day}", color="muted")]
        return Column(lines, align="center", padding=40)
