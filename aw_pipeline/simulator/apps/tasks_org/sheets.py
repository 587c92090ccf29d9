"""The sheets under the list: its order, and the drawer of filters."""

import functools
from collections.abc import Callable, Mapping

from aw_pipeline.simulator.apps.tasks_org import arrangement, dates
from aw_pipeline.simulator.apps.tasks_org.arrangement import Order
from aw_pipeline.simulator.ui import (
    Action,
    Activity,
    App,
    BottomSheet,
    Callback,
    Column,
    Icon,
    PreferenceScreen,
    Row,
    Switch,
    Text,
    Widget,
    divider,
    preference_switch,
)

MY_TASKS, TODAY, RECENT, DEFAULT_LIST = "My Tasks", "Today", "Recently modified", "Default list"

_ORDER_ICONS = {"group": "chevron-down-circle-outline", "subtask": "subdirectory-arrow-right"}
_SETTINGS = (
    *("Look and feel", "Notifications", "Task defaults", "Task list options"),
    *("Edit screen options", "Date and time", "Navigation drawer", "Backups", "Advanced", "About"),
)


class SortSheet(BottomSheet):
    def __init__(self, screen: Activity[App]) -> None:
        super().__init__(self._rows, radius=16)
        self._screen, self._app = screen, screen.app

    def _rows(self) -> list[Widget | None]:
        preferences = self._app.preferences
        at_bottom = preferences.get(arrangement.COMPLETED_AT_BOTTOM, True)
        switch = Switch(
            at_bottom,
            cls="View",
            on_click=lambda: preferences.put(arrangement.COMPLETED_AT_BOTTOM, not at_bottom),
        )
        orders = (arrangement.GROUPING, arrangement.SORTING, arrangement.SUBTASKS)
        return [
            *map(self._row, orders),
            divider(),
            Row([Text("Move completed tasks to bottom", flex=1), switch], padding=16),
            divider() if at_bottom else None,
            self._row(arrangement.COMPLETED) if at_bottom else None,
        ]

    def _row(self, order: Order) -> Widget:
        mode, ascending = order.mode(self._app), order.is_ascending(self._app)
        direction = Row(
            [
                Icon("arrow-up" if ascending else "arrow-down", size=16),
                Text("Ascending" if ascending else "Descending", size=14),
            ],
            gap=8,
            height=32,
            padding=(8, 0),
            radius=8,
            border="outline",
            on_click=lambda: order.reverse(self._app),
        )
        return Row(
            [
                Icon(_ORDER_ICONS.get(order.name, "swap-vertical")),
                Column([Text(order.title), Text(mode, size=14)], flex=1),
                None if mode in (arrangement.NONE, arrangement.MANUAL) else direction,
            ],
            gap=16,
            padding=16,
            on_click=lambda: self._ask(order),
        )

    def _ask(self, order: Order) -> None:
        def option(mode: str) -> Widget:
            return Text(
                mode,
                size=20,
                weight="Medium",
                color="primary" if mode == order.mode(self._app) else "text",
                padding=(16, 8),
                on_click=sheet.closing(functools.partial(order.choose, self._app, mode)),
            )

        sheet = BottomSheet(lambda: [option(mode) for mode in order.options], radius=16)
        self._screen.show(sheet)


class FilterSheet(BottomSheet):
    """The navigation drawer, which rises from the bottom bar."""

    def __init__(
        self, screen: Activity[App], counts: Mapping[str, int], on_choose: Callable[[str], object]
    ) -> None:
        super().__init__(self._rows, radius=0)
        self._screen, self._counts, self._on_choose = screen, counts, on_choose

    def _rows(self) -> list[Widget]:
        def heading(title: str) -> Widget:
            return Text(title, size=14, weight="Medium", color="muted", padding=(16, 14), id="text")

        def choice(name: str, icon: str) -> Widget:
            return self._row(name, icon, functools.partial(self._on_choose, name))

        return [
            choice(MY_TASKS, "all-inclusive-box-outline"),
            divider(),
            heading("Filters"),
            choice(TODAY, "calendar-today"),
            choice(RECENT, "history"),
            *(divider(), heading("Tags"), divider(), heading("Places")),
            *(divider(), heading("Local lists")),
            choice(DEFAULT_LIST, "format-list-bulleted"),
            divider(),
            self._row("Donate", "currency-usd", None),
            self._row("Manage drawer", "pencil-outline", None),
            self._row("Settings", "cog-outline", self._open_settings),
            self._row("Help & feedback", "help-circle-outline", None),
        ]

    def _row(self, name: str, icon: str, on_click: Callback | None) -> Widget:
        count = self._counts.get(name)
        parts = [
            Icon(icon, id="icon"),
            Text(name, size=14, weight="Medium", flex=1, id="text", cls="CheckedTextView"),
            Text(str(count), size=14, color="muted", id="size") if count else None,
        ]
        return Row(parts, gap=32, height=48, padding=(16, 0), on_click=self.closing(on_click))

    def _open_settings(self) -> None:
        app = self._screen.app

        def date_and_time() -> list[Action]:
            full_dates = preference_switch(app, "Show full date", dates.FULL_DATES, False)
            others = ("Date picker mode", "Time picker mode", "Morning", "Afternoon", "Evening")
            return [Action("Start of week"), full_dates, *map(Action, others), Action("Night")]

        def sections() -> list[Action]:
            page = PreferenceScreen(app, "Date and time", date_and_time)
            pages = {"Date and time": lambda: self._screen.open(page)}
            return [Action(title, pages.get(title)) for title in ("Not signed in", *_SETTINGS)]

        self._screen.open(PreferenceScreen(app, "Settings", sections))
