"""The rows of the list."""

from aw_pipeline.simulator.apps.tasks_org import arrangement, dates
from aw_pipeline.simulator.apps.tasks_org.store import PRIORITY_COLORS, Todo, has_time_of_day
from aw_pipeline.simulator.ui import ROUND, App, Callback, Column, Icon, Row, Text, Widget, px

FADED = "#9e9e9e"


def heading_row(heading: str, is_collapsed: bool, on_click: Callback) -> Widget:
    color = "error" if heading == "Overdue" else "muted"
    parts = [
        Text(heading, size=14, weight="Medium", color=color, flex=1, id="header"),
        Icon("chevron-down" if is_collapsed else "chevron-up", id="chevron"),
    ]
    return Row(parts, height=48, padding=(16, 0), id="header_row", on_click=on_click)


def todo_row(app: App, todo: Todo, on_tick: Callback) -> Widget:
    """Only the picture tells the priority, and whether the box is ticked."""
    is_done, is_unstarted = bool(todo.completed), todo.start > app.system.clock.millis()
    box = Icon(
        "checkbox-outline" if is_done else "checkbox-blank-outline",
        color=PRIORITY_COLORS[todo.importance],
        width=56,
        height=56,
        id="completeBox",
        on_click=on_tick,
    )
    title = Text(
        todo.title,
        lines=1,
        flex=1,
        struck=is_done,
        color=FADED if is_done or is_unstarted else "text",
        id="title",
    )
    notes = Text(todo.notes, color="muted", lines=2, margin=(0, px(8), 0, 0), id="description")
    lines = [
        Row([title, _due_date(app, todo)], gap=8),
        notes if todo.notes else None,
        _start_chip(app, todo) if is_unstarted else None,
    ]
    body = Column(lines, flex=1, padding=(0, px(48), 16, px(48)))
    return Row([box, body], align="start", id="rowBody")


def _due_date(app: App, todo: Todo) -> Widget | None:
    if not todo.due:
        return None
    text, clock = dates.moment_text(app, todo.due), app.system.clock
    is_grouped = arrangement.GROUPING.mode(app) == arrangement.DUE
    if is_grouped and dates.day_of(app, todo.due) >= clock.now().date():
        if not has_time_of_day(todo.due):
            return None
        text = f"{clock.local(todo.due / 1000):%H:%M}"
    is_overdue = not todo.completed and dates.has_passed(app, todo.due)
    return Text(text, size=14, color="error" if is_overdue else "muted", id="due_date")


def _start_chip(app: App, todo: Todo) -> Widget:
    parts = [
        Icon("clipboard-text-clock-outline", size=18),
        Text(dates.moment_text(app, todo.start), size=12),
    ]
    chip = Row(parts, gap=8, height=26, padding=(6, 0, 14, 0), radius=ROUND, border="outline")
    return Row([chip])
