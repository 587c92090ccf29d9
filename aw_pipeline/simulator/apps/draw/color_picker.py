"""The dialog that chooses a colour: by its shade and hue, or by its hex code."""

import colorsys
import functools
import re
from collections.abc import Callable

from PIL import Image

from aw_pipeline.simulator.apps.simple_tools import SimpleDialog
from aw_pipeline.simulator.ui import (
    ROUND,
    Action,
    Bitmap,
    Canvas,
    Icon,
    Rect,
    Row,
    Scene,
    Text,
    TextField,
    TextValue,
    TouchTarget,
    Widget,
)


class ColorPicker(SimpleDialog):
    def __init__(self, color: str, on_pick: Callable[[str], object]) -> None:
        super().__init__(self._rows, [Action("Cancel"), Action("OK", lambda: on_pick(self._new))])
        self._old = self._new = color
        self._code = TextValue(color[1:].upper())
        self._on_typed()

    def _rows(self) -> list[Widget]:
        square = _area("color_picker_square", 240, _shades(int(self._hue * 255)), self._set_shade)
        hues = _area("color_picker_hue", 30, _hues(), self._set_hue)
        code = TextField(self._code, style="underlined", size=14, width=80)
        code.id, code.on_change = "color_picker_new_hex", self._on_typed
        codes = [
            Text(self._old.upper(), size=14, id="color_picker_old_hex"),
            Icon("arrow-right", size=20),
            Text("#", size=14, id="color_picker_new_hex_label"),
            code,
        ]
        old, new = (
            Widget(width=30, height=30, radius=ROUND, background=color, border="muted")
            for color in (self._old, self._new)
        )
        return [
            Row([square, hues], gap=8, padding=(0, 24, 0, 8), justify="center"),
            Row([old, Icon("arrow-right", size=20), new], gap=16, padding=8, justify="center"),
            Row(codes, gap=8, justify="center"),
        ]

    def _on_typed(self) -> None:
        if re.fullmatch(r"[0-9a-fA-F]{6}", self._code.text):
            self._new = f"#{self._code.text.lower()}"
            levels = [level / 255 for level in bytes.fromhex(self._code.text)]
            self._hue, self._saturation, self._value = colorsys.rgb_to_hsv(*levels)

    def _set_shade(self, across: float, down: float) -> None:
        self._saturation, self._value = across, 1 - down
        self._mix()

    def _set_hue(self, across: float, down: float) -> None:
        self._hue = 1 - down
        self._mix()

    def _mix(self) -> None:
        levels = colorsys.hsv_to_rgb(self._hue, self._saturation, self._value)
        self._new = "#" + bytes(round(level * 255) for level in levels).hex()
        self._code.text = self._new[1:].upper()


def _area(
    id: str, width: float, bitmap: Bitmap, on_touch: Callable[[float, float], object]
) -> Widget:
    """`on_touch` gets the place as shares of the width and the height."""

    def draw(scene: Scene, rect: Rect) -> None:
        def tap(x: int, y: int) -> None:
            on_touch((x - rect.left) / rect.width, (y - rect.top) / rect.height)

        scene.bitmap(bitmap, rect)
        scene.touch(TouchTarget(rect, tap))

    return Canvas(draw, width=width, height=240, id=id)


@functools.lru_cache(maxsize=1)
def _shades(hue: int) -> Bitmap:
    down = Image.linear_gradient("L")
    bands = [Image.new("L", down.size, hue), down.rotate(90), down.rotate(180)]
    return Bitmap(Image.merge("HSV", bands))


@functools.cache
def _hues() -> Bitmap:
    up = Image.linear_gradient("L").rotate(180).resize((32, 256))
    full = Image.new("L", up.size, 255)
    return Bitmap(Image.merge("HSV", [up, full, full]))
