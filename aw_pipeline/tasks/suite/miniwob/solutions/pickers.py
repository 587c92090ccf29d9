"""Pages whose value is chosen: in a native picker, or from a list of suggestions."""

import datetime
import re

from aw_pipeline.env.ui_element import UIElement
from aw_pipeline.tasks.screen import Screen, Solution, Steps, containing
from aw_pipeline.tasks.suite.miniwob.solutions.page import Page

# The month's heading is drawn, and only the days say which month it is.
_DAY = re.compile(r"^\d\d [A-Z][a-z]+ \d{4}$")


def _choose_options(screen: Screen) -> Steps:
    page = Page(screen)
    [listed] = page.read(r"Select (.*) from the")
    yield screen.tap(page.holds)
    for name in listed.split(", "):
        yield screen.tap((yield from screen.scroll_to(name)))
    if screen.has("OK"):
        yield screen.tap("OK")
    yield screen.tap("Submit")


def _pick_date(screen: Screen) -> Steps:
    page = Page(screen)
    month, day, year = map(int, page.read(r"(\d+)/(\d+)/(\d+)"))
    yield screen.tap(page.widget("Spinner"))
    this_year = screen.find(re.compile(r"^\d{4}$"))
    if this_year.text != str(year):
        yield screen.tap(this_year)
        direction = "up" if year < int(this_year.text or 0) else "down"
        # Half a screen is more than the list shows, and would skip years.
        found = yield from screen.scroll_to(str(year), direction, within=lambda e: e.is_scrollable)
        yield screen.tap(found)
    a_day = screen.find(_DAY).content_description
    shown = datetime.datetime.strptime(f"{a_day} Z", "%d %B %Y %z").month
    for _ in range(abs(month - shown)):
        yield screen.tap("Next month" if month > shown else "Previous month")
    yield screen.tap(f"{datetime.date(year, month, day):%d %B %Y}")
    yield screen.tap("OK")
    yield screen.tap("Submit")


def _pick_time(screen: Screen) -> Steps:
    page = Page(screen)
    hour, minute, half = page.read(r"(\d+):(\d+) ([AP])M")
    yield screen.tap(page.widget("Spinner"))
    yield screen.tap(containing("text input mode"))
    yield screen.type("Hour", int(hour) % 12 + (12 if half == "P" else 0), clear=True)
    yield screen.type("Minute", minute, clear=True)
    yield screen.tap("OK")
    yield screen.tap("Submit")


def _pick_suggestion(screen: Screen) -> Steps:
    page = Page(screen)
    start, *ends = page.quoted

    def fits(element: UIElement) -> bool:
        text = element.text or ""
        is_suggestion = page.widget("TextView")(element) and text != "Tags:"
        return is_suggestion and text.startswith(start) and text.endswith("".join(ends))

    yield screen.type(page.widget("EditText"), start)
    yield screen.tap((yield from screen.scroll_to(fits)))
    yield screen.tap("Submit")


SOLUTIONS: dict[str, Solution] = {
    "choose-list": _choose_options,
    "click-scroll-list": _choose_options,
    "enter-date": _pick_date,
    "enter-time": _pick_time,
    "use-autocomplete": _pick_suggestion,
}
