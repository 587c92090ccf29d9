"""Widgets that show something: text, an icon, a picture, or an app's own drawing."""

import dataclasses
from collections.abc import Callable
from typing import Literal

from aw_pipeline.simulator.system.display import Node
from aw_pipeline.simulator.ui.bitmap import Bitmap
from aw_pipeline.simulator.ui.fonts import Font, Weight, font, wrap
from aw_pipeline.simulator.ui.geometry import Rect, dp
from aw_pipeline.simulator.ui.scene import Scene
from aw_pipeline.simulator.ui.theme import mix
from aw_pipeline.simulator.ui.widget import Widget


@dataclasses.dataclass(eq=False)
class Text(Widget):
    """Wraps, and ends in an ellipsis after `lines`. The UI tree always has the whole text."""

    class_name = "android.widget.TextView"
    always_in_tree = True

    text: str
    _: dataclasses.KW_ONLY
    size: float = 16
    color: str = "text"
    weight: Weight = "Regular"
    align: Literal["start", "center", "end"] = "start"
    lines: int | None = None
    struck: bool = False
    caps: bool | None = None
    valign: Literal["start", "center", "end"] = "center"
    line_spacing: float = 1

    @property
    def _face(self) -> Font:
        return font(dp(self.size), self.weight)

    @property
    def _shown(self) -> str:
        return self.text.upper() if self.caps else self.text

    @property
    def _step(self) -> int:
        return round(self._face.line_step * self.line_spacing)

    def content_size(self, max_width: int) -> tuple[int, int]:
        lines = self._lines(max_width, self.lines)
        return max(map(self._face.width, lines)), self._height(len(lines))

    def place_content(self, scene: Scene, rect: Rect) -> None:
        face, lines = self._face, self._lines_in(rect)
        top = rect.top + _offset(self.valign, rect.height - self._height(len(lines)))
        for line in lines:
            left = rect.left + _offset(self.align, rect.width - face.width(line))
            scene.text(line, left, top, face, self.color if self.enabled else _disabled())
            if self.struck:
                middle = top + face.line_height // 2
                scene.box(Rect.sized(left, middle, face.width(line), dp(1)), self.color)
            top += self._step

    def describe(self, node: Node) -> None:
        node.text = self._shown

    def _height(self, lines: int) -> int:
        return self._face.line_height + (lines - 1) * self._step

    def _lines_in(self, rect: Rect) -> list[str]:
        if not self.at:
            return self._lines(max(rect.width, 1), self.lines)
        # Exact bounds were measured with the real app's font, which may be a little narrower.
        room = max(round((rect.height - self._face.line_height) / self._step) + 1, 1)
        room = min(room, self.lines or room)
        fits = len(wrap(self._face, self._shown, max(rect.width, 1))) <= room
        return self._lines(max(rect.width, 1) + (0 if fits else dp(8)), room)

    def _lines(self, width: int, limit: int | None) -> list[str]:
        text = self._shown
        spans = wrap(self._face, text, width)
        lines = [text[start:end].rstrip() for start, end in spans[:limit]]
        if len(lines) < len(spans):
            rest = text[spans[len(lines) - 1][0] :].partition("\n")[0]
            lines[-1] = self._face.shorten(rest, width)
        return lines


def _offset(align: str, spare: int) -> int:
    return {"center": spare // 2, "end": spare}.get(align, 0)


def _disabled() -> str:
    return mix("text", "background", 0.38)


@dataclasses.dataclass(eq=False)
class Icon(Widget):
    """A Material Design icon, by name. Without a description or a click it is only decoration."""

    class_name = "android.widget.ImageView"

    name: str
    _: dataclasses.KW_ONLY
    size: float = 24
    color: str = "muted"

    def content_size(self, max_width: int) -> tuple[int, int]:
        return dp(self.size), dp(self.size)

    def place_content(self, scene: Scene, rect: Rect) -> None:
        color = self.color if self.enabled or self.color[0] == "#" else _disabled()
        scene.icon(self.name, *rect.center, dp(self.size), color)


@dataclasses.dataclass(eq=False)
class Picture(Widget):
    """Shows all of the bitmap, or with `crop` fills its area."""

    class_name = "android.widget.ImageView"

    bitmap: Bitmap
    crop: bool = False

    def content_size(self, max_width: int) -> tuple[int, int]:
        width, height = self.bitmap.image.size
        return max_width, max_width * height // width

    def place_content(self, scene: Scene, rect: Rect) -> None:
        if not self.crop:
            width, height = self.bitmap.image.size
            scale = min(rect.width / width, rect.height / height)
            rect = Rect.around(*rect.center, round(width * scale), round(height * scale))
        scene.bitmap(self.bitmap, rect)


@dataclasses.dataclass(eq=False)
class Canvas(Widget):
    """Lets `draw` add its own shapes, touch targets and nodes to the scene, in screen pixels."""

    draw: Callable[[Scene, Rect], object]

    def content_size(self, max_width: int) -> tuple[int, int]:
        return max_width, 0

    def place_content(self, scene: Scene, rect: Rect) -> None:
        with scene.clipped(rect):
            self.draw(scene, rect)
