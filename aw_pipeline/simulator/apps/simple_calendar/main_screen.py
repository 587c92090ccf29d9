"""The calendar's one screen of views, under its search bar. A day or a month opens over a view."""

import dataclasses
import datetime
import functools
from collections.abc import Callable

from aw_pipeline.simulator.apps import simple_tools as look
from aw_pipeline.simulator.apps.simple_calendar import event as events
from aw_pipeline.simulator.apps.simple_calendar import grids, week
from aw_pipeline.simulator.apps.simple_calendar.agenda import Agenda
from aw_pipeline.simulator.apps.simple_calendar.event import Event
from aw_pipeline.simulator.apps.simple_calendar.store import EventStore
from aw_pipeline.simulator.ui import (
    ROUND,
    Action,
    Activity,
    Aligned,
    App,
    Column,
    Icon,
    Pager,
    Row,
    Stack,
    Text,
    Widget,
    add_months,
    scaffold,
)
from aw_pipeline.simulator.ui.pickers import SpinnerDatePicker

_VIEWS = _DAILY, _WEEKLY, _MONTHLY, _MONTHLY_DAILY, _YEARLY, _LIST = (
    "Daily view",
    "Weekly view",
    "Monthly view",
    "Monthly and daily view",
    "Yearly view",
    "Simple event list",
)
_IDLE_MENU_ITEMS = (
    "Print",
    "Add holidays",
    "Add contact birthdays",
    "Add contact anniversaries",
    "Import events from an .ics file",
    "Export events to an .ics file",
)
_ALLOW_TASKS = look.Setting("Allow creating tasks", default=True)
_SETTINGS: dict[str, list[str | look.Setting]] = {
    "Color customization": ["Customize colors"],
    "General": ["Language\nEnglish", "Manage event types", "Start week on\nSunday"],
    "New events": ["Default start time\nNext full hour", "Default duration\n0 minutes"],
    "Tasks": [_ALLOW_TASKS],
}
_FIRST_HOUR_SHOWN = 7


@dataclasses.dataclass
class _Page:
    view: str
    day: datetime.date


class MainScreen(Activity[App]):
    def __init__(self, app: App) -> None:
        super().__init__(app)
        self._store, self._agenda = EventStore(self.system), Agenda(self)
        self._search = look.SearchBar(self)
        self._pages = [_Page(app.preferences.get("view", _MONTHLY), self._today)]
        self._adding = False
        self._tapped_hour: datetime.datetime | None = None

    @property
    def _today(self) -> datetime.date:
        return self.system.clock.now().date()

    def build(self) -> Widget:
        first, *above = map(self._page, self._pages)
        layers = [first, *map(look.cover, above), self._add_buttons()]
        if self._search.text:
            layers.append(look.cover(self._results()))
        bar = self._agenda.selection_bar() if self._agenda.selection else self._bar()
        return scaffold(bar, Stack(layers))

    def on_back(self) -> None:
        if self._agenda.selection:
            self._agenda.selection.clear()
        elif self._search.is_open:
            self._search.close()
        elif self._adding:
            self._adding = False
        elif self._pages[1:]:
            self._pages.pop()
        else:
            self.finish()

    def _bar(self) -> Widget:
        page = self._pages[-1]
        view = Action("Change view", self._ask_view, "apps", id="change_view")
        settings = Action(
            "Settings",
            lambda: self.open(look.SettingsScreen(self.app, _SETTINGS)),
            "cog",
            id="settings",
        )
        today = Action(
            "Go to today", lambda: self._go_to(self._today), "calendar-today", id="go_to_today"
        )
        away = not self._shows_today(page) and not self._search.is_open
        menu = [
            *([] if page.view == _LIST else [Action("Go to date", self._ask_date)]),
            *map(Action, _IDLE_MENU_ITEMS),
            *([Action(settings.label, settings.on_click)] if away else []),
            Action("About", lambda: self.open(look.AboutScreen(self.app))),
        ]
        actions = (today, view) if away else (view, settings)
        return self._search.build(
            *actions, menu=menu, on_back=self.on_back if self._pages[1:] else None
        )

    def _shows_today(self, page: _Page) -> bool:
        if page.view == _WEEKLY:
            return self._today in week.days_of_week(page.day)
        period = {_DAILY: "%Y%m%d", _YEARLY: "%Y", _LIST: "%%"}.get(page.view, "%Y%m")
        return page.day.strftime(period) == self._today.strftime(period)

    def _page(self, page: _Page) -> Widget:
        if page.view == _LIST:
            return self._event_list()
        builders = {_DAILY: self._day_page, _WEEKLY: self._week_page, _YEARLY: self._year_page}
        return Pager(builders.get(page.view, self._month_page)(page), self._turn)

    def _heading(self, title: str) -> Widget:
        return grids.page_heading(title, self._turn, self._ask_date)

    def _day_page(self, page: _Page) -> Widget:
        listed = self._agenda.of_day(self._store.between(page.day, page.day), page.day)
        heading = self._heading(events.day_title(page.day, self._today))
        return Column([heading, listed], padding=(0, 8, 0, 0))

    def _week_page(self, page: _Page) -> Widget:
        def tap_hour(start: datetime.datetime) -> None:
            """A first tap only marks the hour."""
            if start == self._tapped_hour:
                self._add(start=start)
            self._tapped_hour = start

        self.view.scroll_offsets.setdefault("week", _FIRST_HOUR_SHOWN * week.HOUR_HEIGHT)
        days, now = week.days_of_week(page.day), self.system.clock.now()
        shown = self._store.between(days[0], days[-1])
        return week.week_grid(days, now, shown, self._agenda.edit, tap_hour)

    def _month_page(self, page: _Page) -> Widget:
        days, now = grids.days_around(page.day), self.system.clock.now()
        shown = self._store.between(days[0], days[-1]) if page is self._pages[-1] else []
        heading = self._heading(events.month_title(page.day, self._today))
        if page.view != _MONTHLY_DAILY:
            return Column([heading, grids.month_grid(page.day, now, shown, self._opener(_DAILY))])
        grid = grids.month_grid(page.day, now, shown, self._go_to, marked=page.day)
        of_day = [event for event in shown if event.is_on(page.day)]
        listed = self._agenda.of_day(of_day, page.day, "month_day_events_list")
        return Column([heading, grid, look.rule(0, 8), listed])

    def _year_page(self, page: _Page) -> Widget:
        year = page.day.year
        shown = self._store.between(datetime.date(year, 1, 1), datetime.date(year, 12, 31))
        grid = grids.year_grid(year, self._today, shown, self._opener(_MONTHLY))
        return Column([self._heading(str(year)), grid])

    def _event_list(self) -> Widget:
        listed = self._store.between(add_months(self._today, -6), add_months(self._today, 12))
        if listed:
            return self._agenda.by_day(listed, "list", "calendar_events_list")
        id = "calendar_empty_list_placeholder"
        link = look.placeholder("Create a new event", f"{id}_2", self._add)
        return Column([look.placeholder("No upcoming events.", id), link])

    def _results(self) -> Widget:
        words = self._search.text
        if len(words) < 2 or not (found := self._store.search(words)):
            return look.nothing_found(too_short=len(words) < 2)
        return self._agenda.by_day(found, f"search {words}", "search_results_list")

    def _add_buttons(self) -> Widget | None:
        """The button first offers a task or an event, and then stands for the event."""

        def toggle() -> None:
            self._adding = not self._adding

        if self._pages[-1].view in (_WEEKLY, _YEARLY):
            return None
        asks = not self._adding and _ALLOW_TASKS.is_on(self.app)
        icon = "calendar-today" if self._adding else "plus"
        button = look.add_button("calendar_fab", toggle if asks else self._add, "New Event", icon)
        if not self._adding:
            return Aligned(button, "end", "end")
        add_task = functools.partial(self._add, events.TASK_TYPE)
        task = Icon("check-circle-outline", color="on_primary", width=40, height=40, radius=ROUND)
        task.background, task.id, task.on_click = "primary", "fab_task_icon", add_task
        task_label = Text("Task", padding=12, id="fab_task_label", on_click=add_task)
        event_label = Text("Event", padding=(12, 12, 0, 12), id="fab_event_label")
        event_label.on_click = self._add
        rows = [Row([task_label, task], gap=12, margin=(24, 0, 24, -3)), Row([event_label, button])]
        veil = Widget(background="#fcfcffcc", id="fab_extended_overlay", on_click=toggle)
        return Stack([veil, Aligned(Column(rows, align="end"), "end", "end")])

    def _add(self, type: int = 0, start: datetime.datetime | None = None) -> None:
        page, now = self._pages[-1], self.system.clock.now()
        day = page.day
        if page.view not in (_DAILY, _MONTHLY_DAILY):
            day = now.date() if self._shows_today(page) else day.replace(day=1)
        next_hour = datetime.time((now.hour + 1) % 24)
        start = start or datetime.datetime.combine(day, next_hour, now.tzinfo)
        reminders = {self.app.preferences.get(events.LAST_REMINDER, 10)} - {events.NO_REMINDER}
        self._adding = False
        self._agenda.edit(Event(start, start, type=type, reminders=tuple(reminders)))

    def _opener(self, view: str) -> Callable[[datetime.date], None]:
        return lambda day: self._pages.append(_Page(view, day))

    def _go_to(self, day: datetime.date) -> None:
        self._pages[-1].day = day
        self._agenda.selection.clear()

    def _turn(self, pages: int) -> None:
        page = self._pages[-1]
        if days := {_DAILY: 1, _WEEKLY: 7}.get(page.view):
            self._go_to(page.day + datetime.timedelta(days=days * pages))
        else:
            self._go_to(add_months(page.day, pages * (12 if page.view == _YEARLY else 1)))

    def _ask_date(self) -> None:
        page = self._pages[-1]
        if page.view in (_DAILY, _WEEKLY):
            self.show(SpinnerDatePicker(page.day, self._go_to))
        elif page.view == _YEARLY:
            self.show(SpinnerDatePicker(page.day, self._go_to, ("year",)))
        else:
            self.show(SpinnerDatePicker(page.day, self._go_to, ("month", "year")))

    def _ask_view(self) -> None:
        def choose(index: int) -> None:
            self._search.close()
            self._pages, self._adding = [_Page(_VIEWS[index], self._today)], False
            self.view.scroll_offsets.clear()
            self.app.preferences.put("view", _VIEWS[index])

        stored = self._pages[0].view
        chosen = _VIEWS.index(stored) if stored in _VIEWS else None
        self.show(look.radio_dialog(_VIEWS, chosen, choose))
