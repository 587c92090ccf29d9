"""Buttons, switches and sliders."""

import dataclasses
from collections.abc import Callable
from typing import ClassVar, Literal

from aw_pipeline.simulator.system.display import Node
from aw_pipeline.simulator.ui.content import Icon, Text
from aw_pipeline.simulator.ui.fonts import Weight
from aw_pipeline.simulator.ui.geometry import Insets, Rect, dp
from aw_pipeline.simulator.ui.scene import Scene, TouchTarget
from aw_pipeline.simulator.ui.theme import current_theme, mix
from aw_pipeline.simulator.ui.widget import ROUND, Widget

_BY_THEME = -1


@dataclasses.dataclass(eq=False)
class Button(Text):
    """As on Android, its shape is lower than its node, by `inset` above and below."""

    class_name = "android.widget.Button"

    _: dataclasses.KW_ONLY
    style: Literal["filled", "tonal", "outlined", "text"] = "filled"
    size: float = 14
    color: str = ""
    weight: Weight = "Medium"
    align: Literal["start", "center", "end"] = "center"
    lines: int | None = 1
    min_height: float = 48
    padding: Insets = (16, 0)
    radius: float = _BY_THEME
    inset: float = _BY_THEME

    def __post_init__(self) -> None:
        modern = current_theme().is_material3
        fill, ink = {"filled": ("primary", "on_primary"), "tonal": ("highlight", "text")}.get(
            self.style, (None, "accent")
        )
        self.background = self.background or (fill and (fill if self.enabled else "outline"))
        self.border = self.border or ("outline" if self.style == "outlined" else None)
        self.color = self.color or ink
        if self.caps is None:
            self.caps = not modern
        if self.radius == _BY_THEME:
            self.radius = ROUND if modern else 4
        if self.inset == _BY_THEME:
            self.inset = 4 if modern else 6

    def decorate(self, scene: Scene, rect: Rect) -> None:
        inset = dp(self.inset) if rect.height >= dp(48) else 0
        super().decorate(scene, rect.inset(0, inset, 0, inset))


@dataclasses.dataclass(eq=False)
class IconButton(Icon):
    class_name = "android.widget.ImageButton"

    _: dataclasses.KW_ONLY
    width: float | None = 48
    height: float | None = 48
    color: str = "text"


@dataclasses.dataclass(eq=False)
class Checkbox(Widget):
    """Shows `checked`; its `on_click`, or its row's, changes the state behind it."""

    class_name = "android.widget.CheckBox"
    always_in_tree = True
    icons: ClassVar[tuple[str, str]] = ("checkbox-blank-outline", "checkbox-marked")

    checked: bool
    _: dataclasses.KW_ONLY
    color: str | None = None
    label: str = ""
    label_size: float = 14
    label_first: bool = False  # the label at the left, and the mark at the far right

    def mark_size(self) -> tuple[int, int]:
        return (dp(32), dp(32)) if self.label else (dp(40), dp(40))

    def draw_mark(self, scene: Scene, x: int, y: int) -> None:
        color = self.color or ("accent" if self.checked else "muted")
        scene.icon(self.icons[self.checked], x, y, dp(24), color if self.enabled else "outline")

    def content_size(self, max_width: int) -> tuple[int, int]:
        width, height = self.mark_size()
        if not self.label:
            return width, height
        label_width, label_height = self._label().measure(max(max_width - width, 1))
        return width + label_width, max(height, label_height)

    def place_content(self, scene: Scene, rect: Rect) -> None:
        if not self.label:
            self.draw_mark(scene, *rect.center)
            return
        width = self.mark_size()[0]
        if self.label_first:
            x, rest = rect.right - width // 2, rect.inset(0, 0, width, 0)
        else:
            x, rest = rect.left + width // 2, rect.inset(width, 0, 0, 0)
        self.draw_mark(scene, x, rect.center[1])
        self._label().place_content(scene, rest)

    def describe(self, node: Node) -> None:
        node.checkable, node.checked, node.text = True, self.checked, self.label

    def _label(self) -> Text:
        return Text(self.label, size=self.label_size, enabled=self.enabled)


@dataclasses.dataclass(eq=False)
class RadioButton(Checkbox):
    class_name = "android.widget.RadioButton"
    icons = ("radiobox-blank", "radiobox-marked")


@dataclasses.dataclass(eq=False)
class Switch(Checkbox):
    class_name = "android.widget.Switch"

    label_first: bool = dataclasses.field(default=True, kw_only=True)

    def mark_size(self) -> tuple[int, int]:
        return dp(52 if current_theme().is_material3 else 48), dp(48)

    def draw_mark(self, scene: Scene, x: int, y: int) -> None:
        color, side = self.color or "accent", 1 if self.checked else -1
        if scene.theme.is_material3:
            track = Rect.around(x, y, dp(52), dp(28))
            scene.box(track, color if self.checked else mix("muted", "background", 0.8), ROUND)
            thumb = Rect.around(x + side * dp(12), y, dp(20), dp(20))
            scene.box(thumb, "on_primary" if self.checked else "background", ROUND)
            return
        track_color = mix(color if self.checked else "text", "background", 0.35)
        scene.box(Rect.around(x, y, dp(34), dp(14)), track_color, ROUND)
        thumb = Rect.around(x + side * dp(10), y, dp(20), dp(20))
        scene.shadow(thumb, ROUND, dp(1))
        scene.box(thumb, color if self.checked else "#ececec", ROUND)


@dataclasses.dataclass(eq=False)
class Slider(Widget):
    """`value` runs from 0 to 1. A tap or a drag sets it."""

    class_name = "android.widget.SeekBar"
    always_in_tree = True

    value: float
    on_change: Callable[[float], object]
    color: str = dataclasses.field(default="accent", kw_only=True)

    def content_size(self, max_width: int) -> tuple[int, int]:
        return max_width, dp(48)

    def place_content(self, scene: Scene, rect: Rect) -> None:
        track = Rect.around(*rect.center, max(rect.width - dp(32), 1), dp(4))
        thumb_x = track.left + round(track.width * min(max(self.value, 0), 1))
        scene.box(track, "outline", ROUND)
        scene.box(track._replace(right=thumb_x), self.color, ROUND)
        scene.box(Rect.around(thumb_x, rect.center[1], dp(20), dp(20)), self.color, ROUND)

        def move_to(x: int, y: int) -> None:
            self.on_change(min(max((x - track.left) / track.width, 0), 1))

        scene.touch(TouchTarget(rect, move_to, drag_sideways=lambda x1, y1, x, y: move_to(x, y)))
