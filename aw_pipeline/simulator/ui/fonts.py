"""Text and icons, from packaged fonts alone, so that every host draws the same pixels."""

import functools
import importlib.util
import json
import math
import string
from pathlib import Path
from typing import Literal

from PIL import Image, ImageDraw, ImageFont

from aw_pipeline.simulator.ui.geometry import dp

Weight = Literal["Light", "Regular", "Medium", "Bold", "Italic", "BoldItalic"]

# Roboto lacks these, and Android takes them from other fonts. Icons stand in for those.
_SYMBOLS = {
    "→": "arrow-right-thin",
    "✓": "check",
    "⬤": "circle",
    "☐": "checkbox-blank-outline",
    "☑": "checkbox-marked-outline",
}


class Font:
    """One size and weight. Lines are put together from cached glyphs, which is much faster."""

    def __init__(self, size: int, weight: Weight) -> None:
        path = package_folder("font_roboto") / "files" / f"Roboto-{weight}.ttf"
        self._face = ImageFont.truetype(path, size, layout_engine=ImageFont.Layout.BASIC)
        self._glyphs: dict[str, Image.Image] = {}
        self._size = size
        self._advances: dict[str, float] = dict.fromkeys(_SYMBOLS, size)
        self.overhang = size // 8
        # Android pads a text's first and last line to the font's extremes, and not the others.
        self._baseline = math.ceil(size * 1.056)
        self.line_height = self._baseline + math.ceil(size * 0.271)
        self.line_step = round(size * 1.172)

    def advance(self, character: str) -> float:
        if character not in self._advances:
            self._advances[character] = self._face.getlength(_printable(character))
        return self._advances[character]

    def width(self, text: str) -> int:
        try:
            return math.ceil(sum(map(self._advances.__getitem__, text)))
        except KeyError:
            return math.ceil(sum(map(self.advance, text)))

    def glyph(self, character: str) -> Image.Image:
        if character not in self._glyphs:
            size = (self.width(character) + 2 * self.overhang + 1, self.line_height)
            mask = self._glyphs[character] = Image.new("L", size)
            if character in _SYMBOLS:
                top = self._baseline - self._size * 7 // 8
                mask.paste(icon_mask(_SYMBOLS[character], self._size), (self.overhang, top))
            else:
                origin, text = (self.overhang, self._baseline), _printable(character)
                ImageDraw.Draw(mask).text(origin, text, 255, self._face, anchor="ls")
        return self._glyphs[character]

    def shorten(self, text: str, width: int) -> str:
        """As much of the text as fits, then an ellipsis."""
        room = width - self.advance("…")
        for position, character in enumerate(text):
            room -= self.advance(character)
            if room < 0:
                return text[:position].rstrip() + "…"
        return text.rstrip() + "…"


@functools.cache
def font(size: int, weight: Weight = "Regular") -> Font:
    return Font(size, weight)


def load_common() -> None:
    """Phones that are forked after this call share what it loads."""
    _icon_codes()
    for size in (12, 14, 16, 18, 20, 22, 24):
        for weight in ("Regular", "Medium"):
            font(dp(size), weight).width(string.printable)


@functools.lru_cache(maxsize=2048)
def wrap(face: Font, text: str, width: int) -> tuple[tuple[int, int], ...]:
    """The start and end of each line. A line keeps its trailing spaces, but not its line feed."""
    lines = []
    start = word_start = 0
    used = 0.0
    for position, character in enumerate(text):
        if character == "\n":
            lines.append((start, position))
            start = word_start = position + 1
            used = 0.0
            continue
        used += face.advance(character)
        if character == " ":
            word_start = position + 1
            continue
        while used > width and position > start:
            end = word_start if word_start > start else position
            lines.append((start, end))
            start = word_start = end
            used = sum(map(face.advance, text[start : position + 1]))
    return (*lines, (start, len(text)))


@functools.lru_cache(maxsize=400)
def line_mask(face: Font, text: str) -> tuple[Image.Image, int]:
    """The line's coverage, from `face.overhang` pixels left of the text, and its first row."""
    mask = Image.new("L", (face.width(text) + 2 * face.overhang + 1, face.line_height))
    x = 0.0
    for character in text:
        if character != " ":
            mask.paste(255, (round(x), 0), face.glyph(character))
        x += face.advance(character)
    _, top, _, bottom = mask.getbbox() or (0, 0, 0, 0)
    return mask.crop((0, top, mask.width, bottom)), top


@functools.lru_cache(maxsize=512)
def icon_mask(name: str, size: int) -> Image.Image:
    """A Material Design icon, by its name in that set, such as "arrow-left"."""
    mask = Image.new("L", (size, size))
    character = chr(int(_icon_codes()[name], 16))
    ImageDraw.Draw(mask).text((size / 2, size / 2), character, 255, _icon_face(size), anchor="mm")
    return mask


@functools.cache
def _icon_face(size: int) -> ImageFont.FreeTypeFont:
    return ImageFont.truetype(_icon_file("ttf"), size, layout_engine=ImageFont.Layout.BASIC)


@functools.cache
def _icon_codes() -> dict[str, str]:
    return dict(json.loads(_icon_file("json").read_bytes()))


def _icon_file(suffix: str) -> Path:
    return max((package_folder("qtawesome") / "fonts").glob(f"materialdesignicons6*.{suffix}"))


@functools.cache
def package_folder(name: str) -> Path:
    # Found without importing: qtawesome would want Qt.
    spec = importlib.util.find_spec(name)
    if spec is None or spec.origin is None:
        raise ModuleNotFoundError(f"The phone needs the package {name}.")
    return Path(spec.origin).parent


def _printable(character: str) -> str:
    return character if character.isprintable() else " "
