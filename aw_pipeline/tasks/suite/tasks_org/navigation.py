"""Reads the list of Tasks.org, for the reference solutions.

A row's priority, its tick and whether it is overdue are colours, so they are read from the picture.
"""

import dataclasses
import datetime
import math
import re

import numpy as np

from aw_pipeline.env.ui_element import UIElement
from aw_pipeline.tasks.date_reading import read_day
from aw_pipeline.tasks.datetime_utils import TODAY
from aw_pipeline.tasks.screen import Screen, StepsTo, box, label

APP = "tasks"

_PRIORITY_COLORS = ((244, 67, 54), (255, 193, 7), (33, 150, 243), (158, 158, 158))
_WHITE = (255, 255, 255)
_TICK_PIXELS = 12  # from the box's centre, well inside its outline
_WEEKDAY = re.compile("Mon|Tue|Wed|Thu|Fri|Sat")
_SHORT_WORDS = {"Yest": "yesterday", "Tmrw": "tomorrow"}
_DAYS_PER_PRIORITY = 2


@dataclasses.dataclass(frozen=True)
class Listed:
    """A completed to-do's weekday may lie ahead or behind; `due` then takes it to lie behind."""

    title: str
    importance: int
    completed: bool
    due: datetime.date
    may_be_a_week_later: bool

    @property
    def rank(self) -> int:
        """What the app's own order goes by."""
        return self.due.toordinal() + _DAYS_PER_PRIORITY * self.importance


def read_open(screen: Screen) -> StepsTo[list[Listed]]:
    """The to-dos that are not completed. They stand above the others."""
    yield screen.open_app(APP)
    listed = yield from screen.read_list(
        _page, until=lambda seen: any(one.completed for one in seen)
    )
    return [todo for todo in listed if not todo.completed]


def read_completed(screen: Screen, last: datetime.date) -> StepsTo[list[Listed]]:
    """The completed to-dos that were due up to that day.

    They are sorted in among the others, so that a row's place tells which week its weekday is in.
    """
    yield screen.open_app(APP)
    yield screen.tap("Sort")
    yield screen.tap(screen.beside("Move completed tasks to bottom", lambda one: one.is_checkable))
    yield screen.back()
    last_rank = last.toordinal() + _DAYS_PER_PRIORITY * (len(_PRIORITY_COLORS) - 1) + 1
    listed = yield from screen.read_list(
        _page, until=lambda seen: any(one.rank > last_rank for one in seen)
    )
    return [todo for todo in _in_their_weeks(listed) if todo.completed and todo.due <= last]


def _in_their_weeks(listed: list[Listed]) -> list[Listed]:
    """Moves on by a week each to-do that would otherwise stand too late in the list."""
    placed: list[Listed] = []
    for todo in listed:
        # The time of day, which a row need not show, can reverse neighbouring ranks.
        if todo.may_be_a_week_later and placed and todo.rank < placed[-1].rank - 1:
            todo = dataclasses.replace(todo, due=todo.due + datetime.timedelta(weeks=1))
        placed.append(todo)
    return placed


def _page(screen: Screen) -> list[Listed]:
    """The rows with a due date whose box is whole, and clear of the bottom bar."""
    floor = box(screen.find("menu_sort")).y_min - 10 if screen.has("menu_sort") else math.inf
    listed = []
    for row in screen.rows_by_id("completeBox"):
        tick = box(row["completeBox"])
        if "due_date" in row and tick.height >= tick.width - 2 and tick.y_max <= floor:
            listed.append(_read_row(screen, row))
    return listed


def _read_row(screen: Screen, row: dict[str, UIElement]) -> Listed:
    x, y = map(int, box(row["completeBox"]).center)
    reach = _TICK_PIXELS
    completed = math.dist(_ink(screen, x - reach, y - reach, x + reach, y + reach), _WHITE) > 60
    color = _ink(screen, x - 3 * reach, y - 3 * reach, x + 3 * reach, y + 3 * reach)
    nearest = min(_PRIORITY_COLORS, key=lambda known: math.dist(known, color))

    text, date = label(row["due_date"]), box(row["due_date"])
    red, _, blue = _ink(screen, date.x_min, date.y_min, date.x_max, date.y_max)
    is_overdue, is_weekday = red - blue > 80, bool(_WEEKDAY.match(text))
    if text[0].isdigit():  # a time alone
        due = TODAY
    else:
        due = read_day(_SHORT_WORDS.get(text[:4], text), past=completed or is_overdue)
    importance = _PRIORITY_COLORS.index(nearest)
    return Listed(label(row["title"]), importance, completed, due, completed and is_weekday)


def _ink(screen: Screen, left: float, top: float, right: float, bottom: float) -> list[int]:
    """The area's colour that is farthest from white."""
    pixels = screen.pixels[int(top) : int(bottom), int(left) : int(right)].reshape(-1, 3)
    return [int(channel) for channel in pixels[np.argmin(pixels.sum(axis=1))]]
