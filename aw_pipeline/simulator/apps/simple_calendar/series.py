"""Deleting and changing events. For one that repeats, the app asks how much of the series."""

import dataclasses
import enum
import functools
from collections.abc import Callable, Sequence

from aw_pipeline.simulator.apps import simple_tools as look
from aw_pipeline.simulator.apps.simple_calendar.event import Event, day_code
from aw_pipeline.simulator.apps.simple_calendar.store import EventStore
from aw_pipeline.simulator.ui import Action, Activity, App, Callback, Column, Dialog, Text, Widget


class Extent(enum.Enum):
    ONE = "the selected occurrence only"
    FUTURE = "this and all future occurrences"
    ALL = "all occurrences"


_DELETE_IDS = ("delete_event_one_only", "delete_event_future", "delete_event_all")
_UPDATE_IDS = (
    "edit_repeating_event_one_only",
    "edit_repeating_event_this_and_future_occurences",
    "edit_repeating_event_all_occurrences",
)


def delete_dialog(store: EventStore, occurrences: Sequence[Event], then: Callback) -> Dialog:
    chosen = [Extent.ONE]

    def rows() -> list[Widget]:
        question = "Are you sure you want to proceed with the deletion?"
        rows: list[Widget] = [Text(question, id="delete_event_description")]
        if any(event.repeat_interval for event in occurrences):
            several = "The selection contains repeating events"
            note = several if occurrences[1:] else "The event is repeatable"
            rows.append(Text(note, padding=(0, 12), id="delete_event_repeat_description"))
            rows += _extents("Delete", _DELETE_IDS, chosen[-1], chosen.append)
        return [Column(rows, padding=(24, 24, 24, 6))]

    def delete() -> None:
        # Latest first, so that the earliest of several occurrences sets where a series ends.
        for occurrence in sorted(occurrences, key=lambda event: event.start, reverse=True):
            _remove(store, occurrence, chosen[-1])
        then()

    return look.SimpleDialog(rows, [Action("No"), Action("Yes", delete)])


def update_dialog(store: EventStore, occurrence: Event, edited: Event, then: Callback) -> Dialog:
    def update(extent: Extent) -> None:
        dialog.dismiss()
        series = store.get(occurrence.id)
        if series and extent == Extent.ALL:
            start = series.start + (edited.start - occurrence.start)
            store.save(dataclasses.replace(edited, start=start, end=start + edited.length))
        else:
            _remove(store, occurrence, extent)
            rest = edited.repeating(0) if extent == Extent.ONE else edited
            store.save(dataclasses.replace(rest, id=None))
        then()

    def rows() -> list[Widget]:
        title = Text("The event is repeatable", padding=(0, 12), id="edit_repeating_event_title")
        return [Column([title, *_extents("Update", _UPDATE_IDS, None, update)], padding=(24, 12))]

    dialog = look.SimpleDialog(rows)
    return dialog


def share_events(screen: Activity[App], events: Sequence[Event]) -> None:
    screen.share("\n".join(f"{event.start:%Y-%m-%d %H:%M} {event.title}" for event in events))


def _extents(
    verb: str, ids: Sequence[str], chosen: Extent | None, on_choose: Callable[[Extent], object]
) -> list[Widget]:
    return [
        look.radio_row(
            f"{verb} {extent.value}", extent == chosen, functools.partial(on_choose, extent), id
        )
        for extent, id in zip(Extent, ids, strict=True)
    ]


def _remove(store: EventStore, occurrence: Event, extent: Extent) -> None:
    series = store.get(occurrence.id)
    if series is None:
        return
    if series.repeat_interval and extent == Extent.ONE:
        skipped = (*series.skipped_days, day_code(occurrence.start))
        store.save(dataclasses.replace(series, skipped_days=skipped))
    elif extent == Extent.FUTURE and occurrence.start > series.start:
        store.save(dataclasses.replace(series, repeat_limit=int(occurrence.start.timestamp()) - 1))
    else:
        store.delete(series.id)
