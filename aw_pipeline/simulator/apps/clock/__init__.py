"""Clock: alarms, the time in other cities, a timer and a stopwatch."""

import functools
from collections.abc import Callable

from aw_pipeline.simulator.apps.clock.alarms import Alarms, open_database
from aw_pipeline.simulator.apps.clock.cities import clock_page
from aw_pipeline.simulator.apps.clock.look import PAGE, THEME
from aw_pipeline.simulator.apps.clock.stopwatch import Stopwatch
from aw_pipeline.simulator.apps.clock.timer import Timer
from aw_pipeline.simulator.system.files_layout import DEVICE_PROTECTED_DATA
from aw_pipeline.simulator.system.intent import Intent
from aw_pipeline.simulator.ui import (
    ROUND,
    Action,
    Activity,
    App,
    Button,
    Column,
    Icon,
    Menu,
    Pager,
    PreferenceScreen,
    Row,
    Stack,
    Text,
    Widget,
    bottom_navigation,
    preference_switch,
)

_TABS = {
    "Alarm": "alarm",
    "Clock": "clock-outline",
    "Timer": "timer-sand",
    "Stopwatch": "timer-outline",
    "Bedtime": "bed",
}


class Clock(App):
    package = "com.google.android.deskclock"
    label = "Clock"
    main_activity = "com.android.deskclock.DeskClock"
    icon = "clock-outline"
    icon_color = "#3f6fd8"
    theme = THEME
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
        self._shows_tip = True

    @property
    def _tab(self) -> str:
        tab = self.app.preferences.get("selected_tab", "Clock")
        return tab if tab in _TABS else "Clock"

    @property
    def is_moving(self) -> bool:
        running = {"Timer": self._timer.is_counting, "Stopwatch": self._stopwatch.is_running}
        return running.get(self._tab, False)

    def on_pause(self) -> None:
        self._shows_tip = False

    def build(self) -> Widget:
        pages: dict[str, Callable[[], Widget]] = {
            "Alarm": self._alarms.build,
            "Clock": functools.partial(clock_page, self),
            "Timer": self._timer.build,
            "Stopwatch": self._stopwatch.build,
            "Bedtime": _bedtime,
        }
        tabs = [
            Action(name, functools.partial(self._select, name), icon, id=f"tab_menu_{name.lower()}")
            for name, icon in _TABS.items()
        ]
        title = Row([Text(self._tab, size=22, id="action_bar_title")], at=(63, 175, 600, 248))
        more = Icon("dots-vertical", description="More options", at=(975, 148, 1080, 274))
        more.id, more.on_click = "overflow_action_button", self._show_menu
        bar = bottom_navigation(tabs, self._index, background="navigation_bar")
        bar.at = (0, PAGE.bottom, 1080, 2337)
        page = Pager(pages[self._tab](), self._turn, at=PAGE, in_tree=False)
        return Stack([title, more, bar, *(_tip() if self._shows_tip else []), page])

    @property
    def _index(self) -> int:
        return [*_TABS].index(self._tab)

    def _select(self, tab: str) -> None:
        self._shows_tip = False
        self.app.preferences.put("selected_tab", tab)

    def _turn(self, direction: int) -> None:
        if 0 <= self._index + direction < len(_TABS):
            self._select([*_TABS][self._index + direction])

    def _show_menu(self) -> None:
        def settings() -> list[Action]:
            seconds = preference_switch(self.app, "Display time with seconds", "seconds", False)
            home = preference_switch(self.app, "Automatic home clock", "home_clock", True)
            return [Action("Style"), seconds, home, Action("Home time zone")]

        entries = [
            Action("Screen saver"),
            Action("Settings", lambda: self.open(PreferenceScreen(self.app, "Settings", settings))),
            *map(Action, ("Privacy policy", "Send feedback", "Help")),
        ]
        self.show(Menu(entries, right=1080, top=275))


def _tip() -> list[Widget]:
    text = Text("You can find the privacy policy here", size=12, lines=1, id="body")
    text.at = (417, 182, 919, 225)
    return [Widget(background="#105222", radius=ROUND, at=(385, 150, 950, 266)), text]


def _bedtime() -> Widget:
    parts = [
        Text("Keep regular hours for better sleep", size=28, align="center"),
        Icon("weather-night", size=120, color="primary"),
        Button("Get started", on_click=lambda: None),
    ]
    return Column(parts, gap=48, padding=32, align="center", justify="center")
