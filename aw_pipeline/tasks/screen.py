"""What a scripted solution sees, and terse ways to act on it."""

import dataclasses
import re
from collections.abc import Callable, Generator, Hashable, Iterable, Sequence
from typing import TYPE_CHECKING, Any, TypeVar

from aw_pipeline.env.json_action import JSONAction
from aw_pipeline.env.ui_element import BoundingBox, UIElement
from aw_pipeline.tasks.errors import SolutionError

if TYPE_CHECKING:
    import numpy as np
    import numpy.typing as npt

T = TypeVar("T")
Item = TypeVar("Item", bound=Hashable)

Steps = Generator[JSONAction, None, None]
StepsTo = Generator[JSONAction, None, T]  # steps that end with a result
Solution = Callable[["Screen"], Steps]
Screenshot = Callable[[], "npt.NDArray[np.uint8]"]
Target = str | re.Pattern[str] | UIElement | Callable[[UIElement], Any]

_SYSTEM_PACKAGES = ("com.android.systemui", "com.google.android.inputmethod.latin")
_MAX_SCROLLS = 60
_SLOW_SCROLL_S = 1.5


class Screen:
    """The current UI elements, replaced after every action that a solution yields.

    A target is an element, a test on elements, a pattern to search labels for, or a string. A
    string is an element's whole text, description, hint or resource id (with or without its
    package); where none is, the same in another letter case. Keyboard and status bar are left
    out, unless `system=True`.
    """

    def __init__(self, ui_elements: Sequence[UIElement] = ()) -> None:
        self.ui_elements = list(ui_elements)
        self.screenshot: Screenshot | None = None

    # Looking

    @property
    def pixels(self) -> "npt.NDArray[np.uint8]":
        """Height x width x RGB, for what the elements do not tell: a colour, a wall."""
        if self.screenshot is None:
            raise SolutionError("The solution needs the screen's pixels, and was given none.")
        return self.screenshot()

    def color_at(self, x: float, y: float) -> tuple[int, ...]:
        return tuple(map(int, self.pixels[int(y), int(x)]))

    @property
    def elements(self) -> list[UIElement]:
        """The app's elements, top to bottom and then left to right."""
        return self.find_all(lambda element: True)

    def texts(self) -> list[str]:
        return [element.text for element in self.elements if element.text]

    def find_all(self, target: Target, *, system: bool = False) -> list[UIElement]:
        """Every match, top to bottom and then left to right."""
        if isinstance(target, UIElement):
            return [target] if target in self.ui_elements else []
        shown = [
            element
            for element in self.ui_elements
            if _has_area(element) and (system or element.package_name not in _SYSTEM_PACKAGES)
        ]
        shown.sort(key=lambda element: (box(element).y_min, box(element).x_min))
        return _matching(shown, target)

    def has(self, target: Target, *, system: bool = False) -> bool:
        return bool(self.find_all(target, system=system))

    def find(self, target: Target, *, nth: int = 0, system: bool = False) -> UIElement:
        """One match: the first, or the last with `nth=-1`. Raises SolutionError without one."""
        matches = self.find_all(target, system=system)
        if not -len(matches) <= nth < len(matches):
            raise self._missing(_describe(target) + (f" (match {nth})" if matches else ""))
        return matches[nth]

    def text_of(self, target: Target, *, nth: int = 0) -> str:
        return label(self.find(target, nth=nth))

    def row(self, anchor: Target) -> list[UIElement]:
        """The other elements at the height of the anchor, left to right."""
        origin = self.find(anchor)
        beside = [
            element
            for element in self._leaves()
            if element is not origin and _overlap_vertically(box(element), box(origin))
        ]
        return sorted(beside, key=lambda element: box(element).x_min)

    def beside(self, anchor: Target, target: Target) -> UIElement:
        """The match that is nearest in height to the anchor: its row's switch or menu, say."""
        height = box(self.find(anchor)).center[1]
        self.find(target)
        return min(self.find_all(target), key=lambda match: abs(box(match).center[1] - height))

    def below(self, anchor: Target, target: Target | None = None) -> UIElement:
        """The first match under the anchor; with no target, the first element straight under it."""
        origin = box(self.find(anchor))
        if target is None:
            matches = [leaf for leaf in self._leaves() if _overlap_horizontally(box(leaf), origin)]
        else:
            matches = self.find_all(target)
        for element in matches:
            if box(element).center[1] > origin.y_max:
                return element
        raise self._missing(f"element below {_describe(anchor)}")

    def rows(self, first: Target, *, within: Target | None = None) -> list[list[UIElement]]:
        """Splits a list into rows. Each is a match of `first`, then all down to the next match.

        A row at the list's edge may be cut short.
        """
        area = box(self.find(within)) if within else self._list_area()
        leaves = [leaf for leaf in self._leaves() if area is None or _contains(area, box(leaf))]
        heads = _matching(leaves, first)
        rows = [[head] for head in heads]
        for leaf in leaves:
            above = [row for row in rows if box(row[0]).y_min <= box(leaf).center[1]]
            if above and leaf not in heads:
                above[-1].append(leaf)
        return rows

    def rows_by_id(self, first: Target) -> list[dict[str, UIElement]]:
        """Like `rows`, with each row's elements under their resource ids, without the package."""
        return [{ids[-1]: leaf for leaf in row if (ids := _ids(leaf))} for row in self.rows(first)]

    # Acting: each of these is one step, to be yielded

    def open_app(self, app_name: str) -> JSONAction:
        return JSONAction("open_app", app_name=app_name)

    def tap(self, target: Target, *, nth: int = 0, system: bool = False) -> JSONAction:
        return JSONAction("click", index=self._index(target, nth, system))

    def tap_at(self, x: float, y: float) -> JSONAction:
        return JSONAction("click", x=x, y=y)

    def long_press(self, target: Target, *, nth: int = 0, system: bool = False) -> JSONAction:
        return JSONAction("long_press", index=self._index(target, nth, system))

    def type(
        self, target: Target | None, text: object, *, clear: bool = False, nth: int = 0
    ) -> JSONAction:
        """Taps a field (None: the focused one), types, and presses Enter, all in one step."""
        index = None
        if target is not None:
            # A field's floating label often has the same words as its hint.
            fields = [element for element in self.find_all(target) if element.is_editable]
            index = self._index((lambda element: element in fields) if fields else target, nth)
        return JSONAction("input_text", index=index, text=str(text), clear_text=clear or None)

    def enter(self) -> JSONAction:
        return JSONAction("keyboard_enter")

    def back(self) -> JSONAction:
        return JSONAction("navigate_back")

    def home(self) -> JSONAction:
        return JSONAction("navigate_home")

    def wait(self) -> JSONAction:
        return JSONAction("wait")

    def scroll(self, direction: str = "down", *, within: Target | None = None) -> JSONAction:
        """Drags over half of the screen, or of the element `within`. A list then glides on."""
        index = None if within is None else self._index(within)
        return JSONAction("scroll", direction=direction, index=index)

    def swipe(self, direction: str) -> JSONAction:
        return JSONAction("swipe", direction=direction)

    def drag(self, start: tuple[float, float], end: tuple[float, float]) -> JSONAction:
        return JSONAction("drag", x=start[0], y=start[1], to_x=end[0], to_y=end[1])

    def answer(self, answer: object) -> JSONAction:
        """Answers a question; a list or tuple is joined with commas."""
        parts = answer if isinstance(answer, list | tuple) else [answer]
        return JSONAction("answer", text=", ".join(map(str, parts)))

    # Several steps, for `yield from`

    def scroll_to(
        self, target: Target, direction: str = "down", *, within: Target | None = None
    ) -> StepsTo[UIElement]:
        """Scrolls until the target shows, and returns it. Costs no step if it already does."""
        for _ in range(_MAX_SCROLLS):
            if self.has(target):
                break
            before = self.elements
            yield self._scroll_slowly(direction, within)
            if self.elements == before:
                break
        return self.find(target)

    def wait_for(self, target: Target, *, max_waits: int = 5) -> StepsTo[UIElement]:
        """Waits until the target shows, and returns it. Costs no step if it already does."""
        for _ in range(max_waits):
            if self.has(target):
                break
            yield self.wait()
        return self.find(target)

    def read_list(
        self,
        read: Callable[["Screen"], Iterable[Item]],
        *,
        until: Callable[[list[Item]], object] | None = None,
        direction: str = "down",
        within: Target | None = None,
    ) -> StepsTo[list[Item]]:
        """Scrolls through a list, and returns what `read` finds on its pages, without overlap.

        `read` should leave out a row that is cut short. Finding the end costs one more scroll,
        which `until`, a test on the items so far, can save.
        """
        items = list(read(self))
        for _ in range(_MAX_SCROLLS):
            if (until and until(items)) or not self.has(lambda element: element.is_scrollable):
                break
            before = self.elements
            yield self._scroll_slowly(direction, within)
            if self.elements == before:
                break
            page = list(read(self))
            items = _joined(page, items) if direction in ("up", "left") else _joined(items, page)
        return items

    def _scroll_slowly(self, direction: str, within: Target | None) -> JSONAction:
        """A quick scroll flings the list, so that a row can pass unseen."""
        return dataclasses.replace(self.scroll(direction, within=within), duration_s=_SLOW_SCROLL_S)

    def _leaves(self) -> list[UIElement]:
        return [element for element in self.elements if not element.is_scrollable]

    def _list_area(self) -> BoundingBox | None:
        lists = [box(element) for element in self.elements if element.is_scrollable]
        return max(lists, key=lambda area: area.area, default=None)

    def _index(self, target: Target, nth: int = 0, system: bool = False) -> int:
        return self.ui_elements.index(self.find(target, nth=nth, system=system))

    def _missing(self, wanted: str) -> SolutionError:
        shown = [repr(label(element)[:40]) for element in self.elements if label(element)]
        return SolutionError(f"No {wanted} on the screen, which shows {', '.join(shown[:40])}.")


def label(element: UIElement) -> str:
    """The element's text, or else its description or hint."""
    return element.text or element.content_description or element.hint_text or ""


def box(element: UIElement) -> BoundingBox:
    return element.bbox_pixels or BoundingBox(0, 0, 0, 0)


def containing(part: str) -> re.Pattern[str]:
    """A target whose label contains these words, in any letter case."""
    return re.compile(re.escape(part), re.IGNORECASE)


def _matching(elements: list[UIElement], target: Target) -> list[UIElement]:
    if isinstance(target, UIElement):
        return [element for element in elements if element == target]
    if isinstance(target, re.Pattern):
        return [element for element in elements if any(map(target.search, _labels(element)))]
    if not isinstance(target, str):
        return [element for element in elements if target(element)]
    exact = [element for element in elements if target in _labels(element) + _ids(element)]
    folded = target.casefold()
    return exact or [
        element for element in elements if folded in map(str.casefold, _labels(element))
    ]


def _labels(element: UIElement) -> list[str]:
    return [text for text in (element.text, element.content_description, element.hint_text) if text]


def _ids(element: UIElement) -> list[str]:
    full = element.resource_name or element.resource_id
    return [full, full.rpartition("/")[2]] if full else []


def _describe(target: Target) -> str:
    if isinstance(target, UIElement):
        return f"element {label(target)!r} (found on an earlier screen)"
    if isinstance(target, re.Pattern):
        return f"label like {target.pattern!r}"
    return repr(target) if isinstance(target, str) else "element that passes the given test"


def _has_area(element: UIElement) -> bool:
    return box(element).width > 0 and box(element).height > 0


def _overlap_vertically(one: BoundingBox, other: BoundingBox) -> bool:
    return one.y_min < other.y_max and other.y_min < one.y_max


def _overlap_horizontally(one: BoundingBox, other: BoundingBox) -> bool:
    return one.x_min < other.x_max and other.x_min < one.x_max


def _contains(area: BoundingBox, inner: BoundingBox) -> bool:
    x, y = inner.center
    return area.x_min <= x <= area.x_max and area.y_min <= y <= area.y_max


def _joined(earlier: list[Item], later: list[Item]) -> list[Item]:
    """Joins two pages at their longest overlap, so that true duplicates in a list survive."""
    for size in range(min(len(earlier), len(later)), 0, -1):
        if earlier[-size:] == later[:size]:
            return earlier + later[size:]
    return earlier + [item for item in later if item not in earlier]
