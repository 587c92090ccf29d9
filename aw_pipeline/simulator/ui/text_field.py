"""An editable text, with cursor and selection."""

import dataclasses
import re
from typing import Literal

from aw_pipeline.simulator.system.display import Node
from aw_pipeline.simulator.ui.fonts import Font, font, wrap
from aw_pipeline.simulator.ui.geometry import Insets, Rect, dp, sides
from aw_pipeline.simulator.ui.scene import Callback, Scene, TouchTarget
from aw_pipeline.simulator.ui.text_value import TextValue
from aw_pipeline.simulator.ui.widget import Widget

InputKind = Literal["text", "number", "decimal", "phone"]

_REFUSED = {"number": r"[^0-9]", "decimal": r"[^0-9.\-]", "phone": r"[^0-9+\-()., ;*#/]"}


@dataclasses.dataclass(eq=False)
class TextField(Widget):
    """Enter adds a line when `multiline`; else it calls `on_submit`, or goes to the next field."""

    class_name = "android.widget.EditText"
    always_in_tree = True

    value: TextValue
    hint: str = ""
    _: dataclasses.KW_ONLY
    style: Literal["outlined", "underlined", "plain"] = "outlined"
    kind: InputKind = "text"
    multiline: bool = False
    size: float = 16
    on_change: Callback | None = None
    on_submit: Callback | None = None

    @property
    def _face(self) -> Font:
        return font(dp(self.size))

    @property
    def _inner(self) -> Insets:
        return (14, 17) if self.style == "outlined" else (4, 12)

    def accepted(self, text: str) -> str:
        """What is left of typed text after this field's filter."""
        if self.kind in _REFUSED:
            return re.sub(_REFUSED[self.kind], "", text)
        return text if self.multiline else text.replace("\n", " ")

    def content_size(self, max_width: int) -> tuple[int, int]:
        left, top, right, bottom = sides(self._inner)
        lines = len(self._spans(max_width - left - right))
        return max_width, lines * self._face.line_height + top + bottom

    def describe(self, node: Node) -> None:
        # As on Android, an empty field gives its hint as its text.
        node.text, node.hint = self.value.text or self.hint, self.hint
        node.editable = node.clickable = node.long_clickable = True
        self._node = node

    def place_content(self, scene: Scene, rect: Rect) -> None:
        scene.fields.append(self)
        focused = self._node.focused = scene.state.focus is self.value
        if focused:
            self._node.selection = self.value.selection
        self._draw_frame(scene, rect, focused)
        area = rect.inset(*sides(self._inner))
        spans = self._spans(area.width)
        if focused and not self.multiline:
            overflow = self._face.width(self.value.text[: self.value.cursor]) - area.width
            area = area._replace(left=area.left - max(overflow, 0))
        with scene.clipped(rect.inset(dp(2), 0, dp(2), 0)):
            self._draw_text(scene, area, spans, focused)

        def tap(x: int, y: int) -> None:
            self.value.move_to(self._position_at(x - area.left, y - area.top, spans))
            scene.state.focus_on(self.value)

        def long_press(x: int, y: int) -> None:
            tap(x, y)
            self.value.select_word(self.value.cursor)
            scene.state.wants_text_menu = True

        scene.touch(TouchTarget(rect, tap, long_press))

    def _spans(self, width: int) -> tuple[tuple[int, int], ...]:
        if self.multiline:
            return wrap(self._face, self.value.text, max(width, 1))
        return ((0, len(self.value.text)),)

    def _draw_frame(self, scene: Scene, rect: Rect, focused: bool) -> None:
        color, stroke = ("primary", dp(2)) if focused else ("muted", dp(1))
        if self.style == "underlined":
            scene.box(Rect.sized(rect.left, rect.bottom - dp(6), rect.width, stroke), color)
        elif self.style == "outlined":
            scene.box(rect, color, dp(4), stroke)
            if self.value.text:
                scene.text(self.hint, rect.left + dp(14), rect.top + dp(3), font(dp(11)), color)

    def _draw_text(
        self, scene: Scene, area: Rect, spans: tuple[tuple[int, int], ...], focused: bool
    ) -> None:
        face, text = self._face, self.value.text
        if not text:
            scene.text(self.hint, area.left, area.top, face, "muted")
        first, last = self.value.selection
        cursor = None
        for row, (start, end) in enumerate(spans):
            top = area.top + row * face.line_height
            if focused and first <= end and last >= start:
                left = area.left + face.width(text[start : max(first, start)])
                right = area.left + face.width(text[start : min(last, end)])
                scene.box(Rect(left, top, right, top + face.line_height), "highlight")
                cursor = Rect.sized(right, top, dp(2), face.line_height)
            self._draw_line(scene, text[start:end], area.left, top)
        if cursor:
            scene.box(cursor, "primary")
            scene.cursor = cursor.inset(0, -dp(20), 0, -dp(20))

    def _draw_line(self, scene: Scene, line: str, left: int, top: int) -> None:
        # A single line can be far wider than the screen: draw only what is near it.
        hidden = 0
        while hidden < len(line) and left < -dp(50):
            left += round(self._face.advance(line[hidden]))
            hidden += 1
        scene.text(line[hidden : hidden + 200], left, top, self._face, "text")

    def _position_at(self, x: float, y: int, spans: tuple[tuple[int, int], ...]) -> int:
        row = y // self._face.line_height
        if self.multiline and row >= len(spans):
            return len(self.value.text)
        start, end = spans[min(max(row, 0), len(spans) - 1)]
        for position, character in enumerate(self.value.text[start:end], start):
            advance = self._face.advance(character)
            if x < advance / 2:
                return position
            x -= advance
        return end
