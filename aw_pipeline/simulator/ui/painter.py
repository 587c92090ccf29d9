"""Turns a list of drawing operations into pixels."""

import functools
import itertools
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from PIL import Image, ImageDraw

from aw_pipeline.simulator.system.frame import BAND_HEIGHT, Frame
from aw_pipeline.simulator.ui.bitmap import Bitmap
from aw_pipeline.simulator.ui.fonts import Font, icon_mask, line_mask
from aw_pipeline.simulator.ui.geometry import SCREEN, Rect
from aw_pipeline.simulator.ui.theme import RGB

_SUPERSAMPLING = 4
_TILE = 56
_BAND_TOPS = range(0, SCREEN.height, BAND_HEIGHT)
# Few enough to stay in the processor's cache while they are painted.
_BANDS_AT_ONCE = 10


class Box(NamedTuple):
    rect: Rect
    clip: Rect
    color: RGB
    radius: int
    stroke: int  # 0 fills it
    alpha: int = 255


class Label(NamedTuple):
    rect: Rect
    clip: Rect
    color: RGB
    face: Font
    text: str


class Symbol(NamedTuple):
    rect: Rect
    clip: Rect
    color: RGB
    name: str


class Line(NamedTuple):
    points: tuple[tuple[int, int], ...]
    clip: Rect
    color: RGB
    stroke: int  # 0 fills the shape that it encloses


class Photo(NamedTuple):
    rect: Rect
    clip: Rect
    bitmap: Bitmap


Operation = Box | Label | Symbol | Line | Photo


class Layer(NamedTuple):
    """Darkening each colour is far cheaper than blending a scrim over the whole frame."""

    operations: list[Operation]
    brightness: float = 1.0


_Stroke = tuple[Operation, float]  # with its layer's brightness
# All that decides a band's pixels. Its top is None if every row in it is the same.
_Recipe = tuple[int | None, RGB, tuple[_Stroke, ...]]


class _Sheet:
    """Some rows of the screen, painted by the screen's own coordinates."""

    def __init__(self) -> None:
        self.top = 0
        self._image = Image.new("RGB", (SCREEN.width, _BANDS_AT_ONCE * BAND_HEIGHT))

    def paste(self, paint: RGB | Image.Image, rect: Rect, mask: Image.Image | None = None) -> None:
        left, top, right, bottom = rect
        self._image.paste(paint, (left, top - self.top, right, bottom - self.top), mask)

    def rows(self, top: int, count: int) -> bytes:
        return self._image.crop((0, top - self.top, SCREEN.width, top - self.top + count)).tobytes()


class Painter:
    """Paints only the bands that the frame before does not have."""

    def __init__(self) -> None:
        self._sheet = _Sheet()
        self._frame = Frame((0, 0), ())
        self._bands: dict[_Recipe, bytes] = {}

    def paint(self, layers: Iterable[Layer], background: RGB) -> Frame:
        """Returns the same frame for as long as nothing changes."""
        strokes = [(one, layer.brightness) for layer in layers for one in layer.operations]
        recipes = _recipes(strokes, background)
        bands = [self._bands.get(recipe, b"") for recipe in recipes]
        flat: dict[_Recipe, bytes] = {}
        missing = []
        for number, recipe in enumerate(recipes):
            if bands[number]:
                continue
            if recipe[0] is not None:
                missing.append(number)
                continue
            if recipe not in flat:
                top = _BAND_TOPS[number]
                self._paint_rows(recipe[2], background, top, top + 1)
                flat[recipe] = self._sheet.rows(top, 1) * BAND_HEIGHT
            bands[number] = flat[recipe]
        for run in _runs(missing):
            self._paint_rows(strokes, background, run[0] * BAND_HEIGHT, (run[-1] + 1) * BAND_HEIGHT)
            for number in run:
                bands[number] = self._sheet.rows(_BAND_TOPS[number], BAND_HEIGHT)
        self._bands = dict(zip(recipes, bands, strict=True))
        if tuple(bands) != self._frame.bands:
            self._frame = Frame((SCREEN.width, SCREEN.height), tuple(bands))
        return self._frame

    def _paint_rows(
        self, strokes: Iterable[_Stroke], background: RGB, top: int, bottom: int
    ) -> None:
        area = Rect(SCREEN.left, top, SCREEN.right, bottom)
        self._sheet.top = top
        self._sheet.paste(background, area)
        for operation, brightness in strokes:
            extent = operation.clip if isinstance(operation, Line) else operation.rect
            is_near = extent.top < bottom and extent.bottom > top
            if is_near and not (clip := operation.clip.within(area)).is_empty:
                _paint_one(self._sheet, operation, clip, brightness)


def _recipes(strokes: list[_Stroke], background: RGB) -> list[_Recipe]:
    touching: list[list[_Stroke]] = [[] for _ in _BAND_TOPS]
    tops: list[int | None] = [None] * len(_BAND_TOPS)
    for stroke in strokes:
        one = stroke[0]
        _, top, _, bottom = one.clip if isinstance(one, Line) else one.rect.within(one.clip)
        flat_top, flat_bottom = _rows_alike(one) if isinstance(one, Box) else (0, 0)
        for band_top in _BAND_TOPS[max(top, 0) // BAND_HEIGHT : -(-max(bottom, 0) // BAND_HEIGHT)]:
            touching[band_top // BAND_HEIGHT].append(stroke)
            if band_top < flat_top or band_top + BAND_HEIGHT > flat_bottom:
                tops[band_top // BAND_HEIGHT] = band_top
    return [(top, background, tuple(its)) for top, its in zip(tops, touching, strict=True)]


def _rows_alike(box: Box) -> tuple[int, int]:
    """Between its upper and its lower corners."""
    edge = max(box.radius, box.stroke)
    return max(box.rect.top + edge, box.clip.top), min(box.rect.bottom - edge, box.clip.bottom)


def _runs(numbers: list[int]) -> Iterator[list[int]]:
    """Neighbouring bands, no more at a time than the sheet holds."""
    for _, pairs in itertools.groupby(enumerate(numbers), lambda pair: pair[1] - pair[0]):
        run = [number for _, number in pairs]
        for start in range(0, len(run), _BANDS_AT_ONCE):
            yield run[start : start + _BANDS_AT_ONCE]


def dimmed(color: RGB, brightness: float) -> RGB:
    return int(color[0] * brightness), int(color[1] * brightness), int(color[2] * brightness)


def _paint_one(sheet: _Sheet, operation: Operation, clip: Rect, brightness: float) -> None:
    if isinstance(operation, Photo):
        _paint_photo(sheet, operation, clip, brightness)
        return
    color = dimmed(operation.color, brightness)
    if isinstance(operation, Line):
        mask = _line_mask(operation.points, operation.clip, operation.stroke)
        _stamp(sheet, mask, operation.clip.left, operation.clip.top, color, clip)
    elif isinstance(operation, Box):
        _paint_box(sheet, operation, color, clip)
    elif isinstance(operation, Label):
        mask, top = line_mask(operation.face, operation.text)
        left = operation.rect.left - operation.face.overhang
        _stamp(sheet, mask, left, operation.rect.top + top, color, clip)
    else:
        mask = icon_mask(operation.name, operation.rect.width)
        _stamp(sheet, mask, operation.rect.left, operation.rect.top, color, clip)


@functools.lru_cache(maxsize=4)
def _line_mask(points: tuple[tuple[int, int], ...], clip: Rect, stroke: int) -> Image.Image:
    mask = Image.new("1", (clip.width, clip.height))
    moved = [(x - clip.left, y - clip.top) for x, y in points]
    if stroke:
        ImageDraw.Draw(mask).line(moved, 1, stroke, joint="curve")
    else:
        ImageDraw.Draw(mask).polygon(moved, 1)
    return mask


def _paint_photo(sheet: _Sheet, photo: Photo, clip: Rect, brightness: float) -> None:
    if (shown := photo.rect.within(clip)).is_empty:
        return
    image = photo.bitmap.scaled(photo.rect.width, photo.rect.height)
    if shown != photo.rect:
        left, top = shown.left - photo.rect.left, shown.top - photo.rect.top
        image = image.crop(Rect.sized(left, top, shown.width, shown.height))
    if brightness < 1:
        image = image.point([int(level * brightness) for level in range(256)] * 3)
    sheet.paste(image, shown)


def _paint_box(sheet: _Sheet, box: Box, color: RGB, clip: Rect) -> None:
    left, top, right, bottom = box.rect
    radius, stroke = min(box.radius, box.rect.width // 2, box.rect.height // 2), box.stroke
    edge = stroke or radius
    strips = [
        Rect(left + radius, top, right - radius, top + edge),
        Rect(left + radius, bottom - edge, right - radius, bottom),
        Rect(left, top + radius, left + stroke if stroke else right, bottom - radius),
        Rect(right - stroke, top + radius, right, bottom - radius),
    ]
    for strip in strips:
        if not (shown := strip.within(clip)).is_empty:
            _fill(sheet, shown, color, box.alpha)
    if not radius:
        return
    origins = [(x, y) for y in (top, bottom - radius) for x in (left, right - radius)]
    for pieces, (x, y) in zip(_corners(radius, stroke, box.alpha), origins, strict=True):
        if y >= clip.bottom or y + radius <= clip.top:
            continue
        for piece, mask in pieces:
            if mask:
                _stamp(sheet, mask, x + piece.left, y + piece.top, color, clip)
            elif not (shown := piece.inset(x, y, -x, -y).within(clip)).is_empty:
                sheet.paste(color, shown)


def _fill(sheet: _Sheet, rect: Rect, color: RGB, alpha: int) -> None:
    mask = None if alpha == 255 else Image.new("L", (rect.width, rect.height), alpha)
    sheet.paste(color, rect, mask)


@functools.lru_cache(maxsize=128)
def _corners(radius: int, stroke: int, alpha: int) -> list[list[tuple[Rect, Image.Image | None]]]:
    """Top left, top right, bottom left and bottom right."""
    size = 2 * radius * _SUPERSAMPLING
    large = Image.new("L", (size // 2, size // 2))
    ImageDraw.Draw(large).ellipse(
        (0, 0, size - 1, size - 1), 0 if stroke else alpha, alpha, stroke * _SUPERSAMPLING
    )
    corner = large.reduce(_SUPERSAMPLING)
    turns = Image.Transpose.FLIP_LEFT_RIGHT, Image.Transpose.FLIP_TOP_BOTTOM
    turned = map(corner.transpose, (*turns, Image.Transpose.ROTATE_180))
    return [_pieces(mask) for mask in (corner, *turned)]


def _pieces(mask: Image.Image) -> list[tuple[Rect, Image.Image | None]]:
    """The tiles of a mask that hold any ink. Solid ones get no mask: blending is far slower."""
    pieces = []
    whole = Rect(0, 0, *mask.size)
    for top in range(0, mask.height, _TILE):
        for left in range(0, mask.width, _TILE):
            tile = mask.crop(rect := Rect.sized(left, top, _TILE, _TILE).within(whole))
            faintest, strongest = tile.getextrema()
            if strongest:
                pieces.append((rect, None if faintest == 255 else tile))
    return pieces


def _stamp(sheet: _Sheet, mask: Image.Image, x: int, y: int, color: RGB, clip: Rect) -> None:
    whole = Rect.sized(x, y, *mask.size)
    shown = whole.within(clip)
    if shown.is_empty:
        return
    if shown != whole:
        mask = mask.crop(Rect.sized(shown.left - x, shown.top - y, shown.width, shown.height))
    sheet.paste(color, shown, mask)
