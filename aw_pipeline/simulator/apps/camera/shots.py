"""What the camera sees, and the files that it makes of it."""

import functools
import io
import itertools

from PIL import Image, ImageDraw, ImageOps

from aw_pipeline.simulator.apps.file_actions import STORAGE, visible_entries
from aw_pipeline.simulator.system import codecs
from aw_pipeline.simulator.system.core import System
from aw_pipeline.simulator.system.files import FileInfo
from aw_pipeline.simulator.ui import Bitmap

_PHOTOS, _CLIPS = f"{STORAGE}/Pictures", f"{STORAGE}/Movies"


@functools.cache
def scenery(*, mirrored: bool, zoom: int) -> Bitmap:
    """A house on a hill."""
    image = Image.new("RGB", (720, 960), "#8fc8f0")
    draw = ImageDraw.Draw(image)
    draw.ellipse((480, 110, 610, 240), "#ffe066")
    draw.ellipse((-400, 560, 560, 1200), "#4f9d55")
    draw.ellipse((160, 620, 1200, 1300), "#69b45f")
    draw.rectangle((170, 470, 370, 640), "#f3e6cf")
    draw.polygon([(145, 470), (270, 360), (395, 470)], "#b5483a")
    draw.rectangle((200, 545, 250, 640), "#6b4630")
    draw.rectangle((290, 510, 345, 565), "#5b8fc7")
    if zoom:
        image = image.resize(
            image.size, box=(60 * zoom, 80 * zoom, 720 - 60 * zoom, 960 - 80 * zoom)
        )
    return Bitmap(ImageOps.mirror(image) if mirrored else image)


def save_photo(system: System, view: Bitmap) -> None:
    photo = io.BytesIO()
    view.image.save(photo, "JPEG", quality=90)
    _save(system, f"{_PHOTOS}/IMG", ".jpg", photo.getvalue())


def save_clip(system: System, view: Bitmap, seconds: float) -> None:
    _save(system, f"{_CLIPS}/VID", ".mp4", codecs.encode_still(view.image.reduce(2), seconds))


def newest_first(system: System) -> list[FileInfo]:
    shots = [
        entry
        for folder in (_PHOTOS, _CLIPS)
        for entry in visible_entries(system, folder)
        if entry.name.startswith(("IMG_", "VID_")) and not entry.is_dir
    ]
    return sorted(shots, key=lambda entry: (entry.mtime_ns, entry.name), reverse=True)


def _save(system: System, prefix: str, extension: str, content: bytes) -> None:
    stem = f"{prefix}_{system.clock.now():%Y%m%d_%H%M%S}"
    paths = (f"{stem}{f'_{n}' if n else ''}{extension}" for n in itertools.count())
    path = next(path for path in paths if not system.files.exists(path))
    system.files.write_bytes(path, content, parents=True)
