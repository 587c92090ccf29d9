"""The pictures that a model is sent: the screen, plain or with its elements numbered."""

import base64
import functools
import importlib.resources
import io

from PIL import Image, ImageDraw, ImageFont

from aw_pipeline.agents.base import Observation
from aw_pipeline.agents.elements import visible_elements

MARK_COLOR = (0, 200, 0)
_Box = tuple[int, int, int, int]


def plain_screenshot(observation: Observation, max_side: int | None = None) -> Image.Image:
    """The screen, shrunk if its longer side exceeds `max_side`."""
    image = Image.fromarray(observation.pixels).convert("RGB")
    image.info.update(step=observation.step, marked=False)  # for the stored prompt
    if max_side is not None:
        image.thumbnail((max_side, max_side), Image.Resampling.LANCZOS)
    return image


def marked_screenshot(observation: Observation, max_side: int | None = None) -> Image.Image:
    """Outlines each visible element and tags its top-left corner with its index."""
    image = plain_screenshot(observation, max_side)  # shrunk first, so that the tags stay legible
    image.info["marked"] = True
    height, width = observation.pixels.shape[:2]
    scale, y_scale = image.width / width, image.height / height  # each side is rounded by itself
    boxes = {
        index: (
            max(0, int(box.x_min * scale)),
            max(0, int(box.y_min * y_scale)),
            min(image.width - 1, int(box.x_max * scale)),
            min(image.height - 1, int(box.y_max * y_scale)),
        )
        for index, element in visible_elements(observation).items()
        if (box := element.bbox_pixels)
    }
    draw = ImageDraw.Draw(image)
    for box_corners in boxes.values():
        draw.rectangle(box_corners, outline=MARK_COLOR, width=max(1, round(3 * scale)))

    font_size = max(11, round(28 * scale))
    font = _tag_font(font_size)
    tags: list[_Box] = []
    for index, (left, top, _, _) in boxes.items():
        size = int(font.getlength(str(index))) + 6, font_size + 2
        tag = _free_place(left, top, size, tags, image.size)
        tags.append(tag)
        draw.rectangle(tag, fill="white", outline=MARK_COLOR)
        centre = (tag[0] + tag[2]) / 2, (tag[1] + tag[3]) / 2
        draw.text(centre, str(index), fill="black", font=font, anchor="mm")
    return image


def data_url(image: Image.Image) -> str:
    encoded = io.BytesIO()
    image.save(encoded, "JPEG", quality=90, subsampling=0)  # full colour, for thin outlines
    return "data:image/jpeg;base64," + base64.b64encode(encoded.getvalue()).decode()


def _free_place(
    left: int, top: int, size: tuple[int, int], taken: list[_Box], image_size: tuple[int, int]
) -> _Box:
    """A list and its first row share a corner, so a tag moves right past those already there."""
    width, height = size
    last_left = image_size[0] - width - 1
    top = min(top, image_size[1] - height - 1)
    for other_left, other_top, other_right, other_bottom in sorted(taken):
        on_same_line = other_top < top + height and top < other_bottom
        if on_same_line and other_left < left + width and left <= other_right:
            left = other_right + height // 2  # a gap, or 1 and 2 would read as 12
    left = min(left, last_left)
    return left, top, left + width, top + height


@functools.cache
def _tag_font(size: int) -> ImageFont.FreeTypeFont:
    font_file = importlib.resources.files("font_roboto") / "files" / "Roboto-Bold.ttf"
    return ImageFont.truetype(io.BytesIO(font_file.read_bytes()), size)
