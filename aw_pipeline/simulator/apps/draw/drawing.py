"""A drawing: what was done to the canvas, and the picture and files that come of it."""

import dataclasses
import functools
import io

import numpy as np
from PIL import Image, ImageDraw, ImageOps

from aw_pipeline.simulator.ui import Bitmap

Point = tuple[int, int]

SIZE = (1080, 2041)


@dataclasses.dataclass(frozen=True)
class Stroke:
    """In pixels from the canvas's corner. The eraser has no colour."""

    start: Point
    end: Point
    color: str | None
    width: int


@dataclasses.dataclass(frozen=True)
class Fill:
    point: Point
    color: str


@dataclasses.dataclass(frozen=True)
class Drawing:
    paper: str
    marks: tuple[Stroke | Fill, ...] = ()
    backdrop: Bitmap | None = None  # a picture that was opened

    @functools.cached_property
    def bitmap(self) -> Bitmap:
        if self.backdrop:
            image = ImageOps.pad(self.backdrop.image, SIZE, color=self.paper)
        else:
            image = Image.new("RGB", SIZE, self.paper)
        pen = ImageDraw.Draw(image)
        for mark in self.marks:
            if isinstance(mark, Fill):
                image.paste(mark.color, None, _area_around(image, mark.point))
                continue
            pen.line([mark.start, mark.end], mark.color or self.paper, mark.width)
            for end in (mark.start, mark.end):
                pen.circle(end, mark.width / 2, mark.color or self.paper)
        return Bitmap(image)

    def color_at(self, point: Point) -> str:
        return "#" + self.bitmap.image.crop((*point, point[0] + 1, point[1] + 1)).tobytes().hex()

    def encode(self, extension: str) -> bytes:
        """An SVG file holds only the strokes."""
        if extension != "svg":
            content = io.BytesIO()
            self.bitmap.image.save(content, "PNG" if extension == "png" else "JPEG")
            return content.getvalue()
        paths = "".join(
            f'<path d="M{mark.start[0]} {mark.start[1]}L{mark.end[0]} {mark.end[1]}"'
            f' stroke="{mark.color or self.paper}" stroke-width="{mark.width}"'
            ' stroke-linecap="round"/>'
            for mark in self.marks
            if isinstance(mark, Stroke)
        )
        paper = f'<rect width="100%" height="100%" fill="{self.paper}"/>'
        opening = f'<svg xmlns="http://www.w3.org/2000/svg" width="{SIZE[0]}" height="{SIZE[1]}">'
        return f"{opening}{paper}{paths}</svg>".encode()


def _area_around(image: Image.Image, point: Point) -> Image.Image:
    """A mask of the point's patch of colour. Pillow's own flood fill takes seconds for it."""
    pixels = np.asarray(image.convert("RGBA")).view(np.uint32)[..., 0]
    rows = [bytearray(row.tobytes()) + b"\0" for row in pixels == pixels[point[1], point[0]]]
    mask, seeds = np.zeros(pixels.shape, bool), [point]
    while seeds:
        x, y = seeds.pop()
        if not rows[y][x]:
            continue
        left, right = rows[y].rfind(0, 0, x) + 1, rows[y].find(0, x)
        rows[y][left:right], mask[y, left:right] = bytes(right - left), True
        for near in {max(y - 1, 0), min(y + 1, len(rows) - 1)}:
            x = left
            while (x := rows[near].find(1, x, right)) >= 0:
                seeds.append((x, near))
                x = rows[near].find(0, x)
    return Image.fromarray(mask)
