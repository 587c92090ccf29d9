"""An editable text, with cursor and selection."""

import dataclasses
import re
from typing import Literal

from aw_pipeline.simulator.system.display import Node
from aw_pipeline.simulator.ui.fonts import Font, Weight, font, wrap
from aw_pipeline.simulator.ui.geometry import Insets, Rect, dp, sides
from aw_pipeline.simulator.ui.scene import Callback, Scene, TouchTarget
from aw_pipeline.simulator.ui.text_value import TextValue
from aw_pipeline.simulator.ui.theme import mix
from aw_pipeline.simulator.ui.widget import Widget

InputKind = Literal["text", "number", "decimal", "phone"]

_INSETS: dict[str, Insets] = {
    "outlined": (16, 17),
    "filled": (16, 24, 16, 10),
    "underlined": (4, 10, 4, 11),
    "plain": (4, 12),
}
_REFUSED = {"number": r"[^0-9]", "decimal": r"[^0-9.\-]", "phone": r"[^0-9+\-()., ;*#/]"}


@dataclasses.dataclass(eq=False)
class TextField(Widget):
    """Enter adds a line when `multiline`; else it calls `on_submit`, or goes to the next field."""

    class_name = "android.widget.EditText"
    always_in_tree = True

    value: TextValue
    hint: str = ""
    _: dataclasses.KW_ONLY
    style: Literal["outlined", "filled", "underlined", "plain"] = "outlined"
    kind: InputKind = "text"
    pattern: str = ""  # a character is dropped if the whole text would no longer match this
    multiline: bool = False
    min_lines: int = 1
    max_lines: int | None = None
    size: float = 16
    weight: Weight = "Regular"
    align: Literal["start", "center", "end"] = "start"
    color: str = "text"
    hint_color: str = "muted"
    line_color: str = ""  # of the frame while it has no focus; by default, the hint's
    label: str | None = None  # floats above the text; in a box, the hint by default
    icon: str | None = None
    inset: Insets | None = None  # around the text; by default as the style has it
    action: Literal["Next", "Done", "Search", "Go", "Send"] | None = None
    select_on_focus: bool = False
    on_focus: Callback | None = None
    on_change: Callback | None = None
    on_submit: Callback | None = None

    @property
    def _face(self) -> Font:
        return font(dp(self.size), self.weight)

    @property
    def _inner(self) -> tuple[int, int, int, int]:
        left, top, right, bottom = sides(_INSETS[self.style] if self.inset is None else self.inset)
        return left + (dp(36) if self.icon else 0), top, right, bottom

    @property
    def _label(self) -> str:
        boxed = self.style in ("outlined", "filled")
        return (self.hint if boxed else "") if self.label is None else self.label

    def accepted(self, text: str) -> str:
        """What is left of typed text after this field's filter."""
        if self.kind in _REFUSED:
            text = re.sub(_REFUSED[self.kind], "", text)
        elif not self.multiline:
            text = text.replace("\n", " ")
        if not self.pattern:
            return text
        start, end = self.value.selection
        before, kept, after = self.value.text[:start], "", self.value.text[end:]
        for character in text:
            if re.fullmatch(self.pattern, before + kept + character + after, re.DOTALL):
                kept += character
        return kept

    def take_focus(self, scene: Scene) -> None:
        gained = scene.state.focus is not self.value
        scene.state.focus_on(self.value)
        if gained and self.select_on_focus:
            self.value.select_all()
        if gained and self.on_focus:
            self.on_focus()

    def content_size(self, max_width: int) -> tuple[int, int]:
        left, top, right, bottom = self._inner
        lines = max(len(self._spans(max_width - left - right)), self.min_lines)
        return max_width, self._height(min(lines, self.max_lines or lines)) + top + bottom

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
        inner = rect.inset(*self._inner)
        spans = self._spans(inner.width)
        area = self._text_area(inner, spans, focused)
        with scene.clipped(rect._replace(left=inner.left - dp(2), right=inner.right + dp(2))):
            self._draw_text(scene, area, spans, focused)

        def tap(x: int, y: int) -> None:
            self.value.move_to(self._position_at(x - area.left, y - area.top, spans))
            self.take_focus(scene)

        def long_press(x: int, y: int) -> None:
            tap(x, y)
            self.value.select_word(self.value.cursor)
            scene.state.wants_text_menu = True

        if self.enabled:
            scene.touch(TouchTarget(rect, tap, long_press))

    def _height(self, lines: int) -> int:
        return self._face.line_height + (lines - 1) * self._face.line_step

    def _spans(self, width: int) -> tuple[tuple[int, int], ...]:
        if self.multiline:
            return wrap(self._face, self.value.text, max(width, 1))
        return ((0, len(self.value.text)),)

    def _text_area(self, inner: Rect, spans: tuple[tuple[int, int], ...], focused: bool) -> Rect:
        """Where the text starts: moved, if need be, to keep the cursor in sight."""
        face, value = self._face, self.value
        if self.multiline:
            row = sum(start <= value.cursor for start, _ in spans) if focused else 1
            return inner.moved(0, min(inner.height - self._height(row), 0))
        spare = max(inner.width - face.width(value.text or self.hint), 0)
        left = {"start": 0, "center": spare // 2, "end": spare}[self.align]
        if focused:
            left -= max(face.width(value.text[: value.cursor]) - inner.width, 0)
        return inner.moved(left, (inner.height - face.line_height) // 2)

    def _draw_frame(self, scene: Scene, rect: Rect, focused: bool) -> None:
        color, stroke = (
            ("accent", dp(2)) if focused else (self.line_color or self.hint_color, dp(1))
        )
        if self.style == "underlined":
            line = Rect.sized(rect.left + dp(4), rect.bottom - dp(8), rect.width - dp(8), stroke)
            scene.box(line, color)
        elif self.style == "filled":
            scene.box(rect, self.background or mix("text", "background", 0.1), dp(4))
            scene.box(rect._replace(top=rect.bottom - stroke), color)
        elif self.style == "outlined":
            scene.box(rect, color, dp(4), stroke)
        if self.icon:
            scene.icon(self.icon, rect.left + dp(24), rect.center[1], dp(24), "muted")
        if self._label and (focused or self.value.text):
            face, left, top = font(dp(12)), rect.left + self._inner[0], rect.top + dp(5)
            if self.style == "outlined":
                left, top = rect.left + dp(16), rect.top - face.line_height // 2
                gap = Rect.sized(left - dp(4), rect.top, face.width(self._label) + dp(8), stroke)
                scene.box(gap, scene.color_behind)
            scene.text(self._label, left, top, face, color)

    def _draw_text(
        self, scene: Scene, area: Rect, spans: tuple[tuple[int, int], ...], focused: bool
    ) -> None:
        face, text = self._face, self.value.text
        if not text and not (focused and self._label == self.hint):
            scene.text(self.hint, area.left, area.top, face, self.hint_color)
        first, last = self.value.selection
        marks = []
        for row, (start, end) in enumerate(spans):
            top = area.top + row * face.line_step
            if focused and first <= end and last >= start:
                left = area.left + face.width(text[start : max(first, start)])
                right = area.left + face.width(text[start : min(last, end)])
                marks.append(Rect.sized(left, top + dp(2), right - left, face.line_step))
                scene.box(marks[-1], mix("accent", scene.color_behind, 0.4))
            self._draw_line(scene, text[start:end], area.left, top)
        if marks:
            cursor = Rect.sized(marks[-1].right, marks[-1].top, dp(2), face.line_step)
            scene.box(cursor, "accent")
            scene.cursor = cursor.inset(0, -dp(20), 0, -dp(20))
            left, right = min(mark.left for mark in marks), max(mark.right for mark in marks)
            scene.selection = Rect(left, max(marks[0].top, scene.clip.top), right, cursor.bottom)

    def _draw_line(self, scene: Scene, line: str, left: int, top: int) -> None:
        # A single line can be far wider than the screen: draw only what is near it.
        hidden = 0
        while hidden < len(line) and left < -dp(50):
            left += round(self._face.advance(line[hidden]))
            hidden += 1
        scene.text(line[hidden : hidden + 200], left, top, self._face, self.color)

    def _position_at(self, x: float, y: int, spans: tuple[tuple[int, int], ...]) -> int:
        row = y // self._face.line_step
        if self.multiline and row >= len(spans):
            return len(self.value.text)
        start, end = spans[min(max(row, 0), len(spans) - 1)]
        for position, character in enumerate(self.value.text[start:end], start):
            advance = self._face.advance(character)
            if x < advance / 2:
                return position
            x -= advance
        return end
