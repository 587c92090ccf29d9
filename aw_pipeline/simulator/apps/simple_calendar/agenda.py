"""Lists of events, in which a long press starts a selection."""

import datetime
import functools
import itertools

from aw_pipeline.simulator.apps import simple_tools as look
from aw_pipeline.simulator.apps.simple_calendar.editor import Editor
from aw_pipeline.simulator.apps.simple_calendar.event import Event, month_title
from aw_pipeline.simulator.apps.simple_calendar.series import delete_dialog, share_events
from aw_pipeline.simulator.apps.simple_calendar.store import EventStore
from aw_pipeline.simulator.ui import (
    SCREEN,
    Action,
    Activity,
    App,
    Canvas,
    Column,
    Icon,
    ListView,
    Rect,
    Row,
    Scene,
    Text,
    Widget,
    dp,
    px,
)


class Agenda:
    """Builds a screen's lists, and keeps what is selected in them."""

    def __init__(self, screen: Activity[App]) -> None:
        self._screen = screen
        self.selection: list[Event] = []
        self._listed: list[Event] = []

    def edit(self, event: Event) -> None:
        self._screen.view.keyboard_shown = False
        self._screen.open(Editor(self._screen.app, event))

    def of_day(self, events: list[Event], day: datetime.date, id: str = "day_events") -> Widget:
        self._listed = events
        rows = [self._row(event, _times_on(event, day)) for event in events]
        return ListView(rows, key=f"{id} {day}", id=id)

    def by_day(self, events: list[Event], key: str, id: str) -> Widget:
        """Under a heading for each month and day. It opens at the first day that is not past."""
        self._listed = events
        today = self._screen.system.clock.now().date()
        heading = functools.partial(Text, lines=1, id="event_section_title")
        rows: list[Widget] = []
        month, offsets = "", self._screen.view.scroll_offsets
        for day, group in itertools.groupby(events, lambda event: event.start.date()):
            if month != month_title(day, today):
                month = month_title(day, today)
                rows.append(
                    heading(month, size=20, caps=True, color="primary", padding=(16, 14, 16, 3))
                )
            if day >= today and key not in offsets:
                offsets[key] = sum(row.measure(SCREEN.width)[1] for row in rows)
            color = "primary" if day == today else look.FADED if day < today else "text"
            rows.append(heading(_section(day), size=14, color=color, height=25, padding=(32, 0)))
            rows += [self._row(event, _times_in_list(event)) for event in group]
        return ListView(rows, key=key, id=id)

    def selection_bar(self) -> Widget:
        screen, chosen = self._screen, list(self.selection)

        def ask_to_delete() -> None:
            screen.show(delete_dialog(EventStore(screen.system), chosen, self.selection.clear))

        def select_all() -> None:
            self.selection[:] = self._listed

        return look.selection_bar(
            screen,
            len(chosen),
            len(self._listed),
            Action("Share", lambda: share_events(screen, chosen), "share-variant", id="cab_share"),
            Action("Delete", ask_to_delete, "delete", id="cab_delete"),
            on_close=self.selection.clear,
            on_select_all=select_all,
        )

    def _row(self, event: Event, times: str) -> Widget:
        def toggle() -> None:
            if event in self.selection:
                self.selection.remove(event)
            else:
                self.selection.append(event)

        selected = event in self.selection
        faded = event.is_over(self._screen.system.clock.now())
        small = functools.partial(
            Text, size=14, lines=1, height=px(54), color="#b9bfc5" if faded else "muted"
        )
        title = Text(
            event.title,
            color=look.FADED if faded else "text",
            lines=1,
            struck=event.is_completed,
            height=px(69),
            flex=1,
            id="event_item_title",
        )
        task = Icon("check-circle-outline", size=18, description="Task", id="event_item_task_image")
        detail = event.description.replace("\n", " ")
        texts = [
            Row([task if event.is_task else None, title], gap=4),
            Row([small(times, id="event_item_time")]),
            small(detail, id="event_item_description") if detail else None,
        ]
        return Row(
            [Canvas(_draw_color_bar, width=16), Column(texts, flex=1)],
            gap=8,
            align="stretch",
            margin=(16, 0, 16, 8),
            radius=10,
            border="#b4bac0",
            background="outline" if selected else None,
            selected=selected,
            id="event_item_holder",
            on_click=toggle if self.selection else lambda: self.edit(event),
            on_long_click=toggle,
        )


def _draw_color_bar(scene: Scene, rect: Rect) -> None:
    scene.box(rect.inset(0, 0, -dp(20), 0), "primary", dp(10))


def _section(day: datetime.date) -> str:
    return f"{day.day} {day:%A}"


def _times_on(event: Event, day: datetime.date) -> str:
    """Such as "10:00 - 10:30"; a time on another day is followed by that day."""
    if event.is_all_day:
        return "All-day"
    return " - ".join(
        f"{moment:%H:%M}" + ("" if moment.date() == day else f" ({moment:%B} {moment.day})")
        for moment in dict.fromkeys([event.start, event.end])
    )


def _times_in_list(event: Event) -> str:
    times = " - ".join(f"{moment:%H:%M}" for moment in dict.fromkeys([event.start, event.end]))
    later = "" if event.end.date() == event.start.date() else f" ({_section(event.end)})"
    return ("All-day" if event.is_all_day else times) + later
