"""Turns a list of drawing operations into pixels."""

import functools
from collections.abc import Iterable
from typing import NamedTuple

from PIL import Image, ImageDraw

from aw_pipeline.simulator.ui.bitmap import Bitmap
from aw_pipeline.simulator.ui.fonts import Font, icon_mask, line_mask
from aw_pipeline.simulator.ui.geometry import SCREEN, Rect
from aw_pipeline.simulator.ui.theme import RGB

_SUPERSAMPLING = 4
_TILE = 56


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


class Painter:
    """Repaints only where a frame differs from the one before. It never alters a frame."""

    def __init__(self) -> None:
        self._frame = Image.new("RGB", (0, 0))
        self._background: RGB | None = None
        self._strokes: list[_Stroke] = []

    def paint(self, layers: Iterable[Layer], background: RGB) -> Image.Image:
        """Returns the same image for as long as nothing changes."""
        strokes = [(one, layer.brightness) for layer in layers for one in layer.operations]
        area = _changed_area(self._strokes, strokes) if background == self._background else SCREEN
        if area is None:
            return self._frame
        if area == SCREEN:
            frame = Image.new("RGB", (SCREEN.width, SCREEN.height), background)
        else:
            frame = self._frame.copy()
            frame.paste(background, area)
        for operation, brightness in strokes:
            if not (clip := operation.clip.within(area)).is_empty:
                _paint_one(frame, operation, clip, brightness)
        self._frame, self._background, self._strokes = frame, background, strokes
        return frame


def _changed_area(old: list[_Stroke], new: list[_Stroke]) -> Rect | None:
    """The rows touched by what lies between the two lists' common start and common end."""
    start = _common_length(old, new)
    end = _common_length(old[start:][::-1], new[start:][::-1])
    extents = [
        one.clip if isinstance(one, Line) else one.rect.within(one.clip)
        for strokes in (old, new)
        for one, _ in strokes[start : len(strokes) - end]
    ]
    if not extents:
        return None
    top, bottom = min(rect.top for rect in extents), max(rect.bottom for rect in extents)
    return Rect(SCREEN.left, top, SCREEN.right, bottom).within(SCREEN)


def _common_length(old: list[_Stroke], new: list[_Stroke]) -> int:
    differences = (
        at for at, (one, other) in enumerate(zip(old, new, strict=False)) if one != other
    )
    return next(differences, min(len(old), len(new)))


def dimmed(color: RGB, brightness: float) -> RGB:
    return int(color[0] * brightness), int(color[1] * brightness), int(color[2] * brightness)


def _paint_one(frame: Image.Image, operation: Operation, clip: Rect, brightness: float) -> None:
    if isinstance(operation, Photo):
        _paint_photo(frame, operation, clip, brightness)
        return
    color = dimmed(operation.color, brightness)
    if isinstance(operation, Line):
        left, top = operation.clip.left, operation.clip.top
        mask = Image.new("1", (operation.clip.width, operation.clip.height))
        points = [(x - left, y - top) for x, y in operation.points]
        if operation.stroke:
            ImageDraw.Draw(mask).line(points, 1, operation.stroke, joint="curve")
        else:
            ImageDraw.Draw(mask).polygon(points, 1)
        _stamp(frame, mask, left, top, color, clip)
    elif operation.rect.bottom <= clip.top or operation.rect.top >= clip.bottom:
        return
    elif isinstance(operation, Box):
        _paint_box(frame, operation, color, clip)
    elif isinstance(operation, Label):
        mask, top = line_mask(operation.face, operation.text)
        left = operation.rect.left - operation.face.overhang
        _stamp(frame, mask, left, operation.rect.top + top, color, clip)
    else:
        mask = icon_mask(operation.name, operation.rect.width)
        _stamp(frame, mask, operation.rect.left, operation.rect.top, color, clip)


def _paint_photo(frame: Image.Image, photo: Photo, clip: Rect, brightness: float) -> None:
    if (shown := photo.rect.within(clip)).is_empty:
        return
    image = photo.bitmap.scaled(photo.rect.width, photo.rect.height)
    if shown != photo.rect:
        left, top = shown.left - photo.rect.left, shown.top - photo.rect.top
        image = image.crop(Rect.sized(left, top, shown.width, shown.height))
    if brightness < 1:
        image = image.point([int(level * brightness) for level in range(256)] * 3)
    frame.paste(image, shown)


def _paint_box(frame: Image.Image, box: Box, color: RGB, clip: Rect) -> None:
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
            _fill(frame, shown, color, box.alpha)
    if not radius:
        return
    origins = [(x, y) for y in (top, bottom - radius) for x in (left, right - radius)]
    for pieces, (x, y) in zip(_corners(radius, stroke, box.alpha), origins, strict=True):
        for piece, mask in pieces:
            if mask:
                _stamp(frame, mask, x + piece.left, y + piece.top, color, clip)
            elif not (shown := piece.inset(x, y, -x, -y).within(clip)).is_empty:
                frame.paste(color, shown)


def _fill(frame: Image.Image, rect: Rect, color: RGB, alpha: int) -> None:
    mask = None if alpha == 255 else Image.new("L", (rect.width, rect.height), alpha)
    frame.paste(color, rect, mask)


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


def _stamp(frame: Image.Image, mask: Image.Image, x: int, y: int, color: RGB, clip: Rect) -> None:
    whole = Rect.sized(x, y, *mask.size)
    shown = whole.within(clip)
    if shown.is_empty:
        return
    if shown != whole:
        mask = mask.crop(Rect.sized(shown.left - x, shown.top - y, shown.width, shown.height))
    frame.paste(color, shown, mask)
