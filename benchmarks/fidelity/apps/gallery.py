"""Simple Gallery Pro."""

import io
from collections.abc import Iterator

from PIL import Image

from tests.simulator.handset import Handset

PACKAGE = "com.simplemobiletools.gallery.pro"
DATA = r"\w+\.jpg"


def tour(phone: Handset) -> Iterator[str]:
    path, picture = "/sdcard/DCIM/a_picture_of_the_harbour.jpg", io.BytesIO()
    Image.linear_gradient("L").resize((500, 500)).save(picture, "JPEG")
    phone.system.files.write_bytes(path, picture.getvalue())
    phone.system.files.set_mtime(path, phone.system.clock.time() - 7 * 86400)
    phone.open(PACKAGE)
    yield "folders"
    phone.tap("DCIM")
    yield "folder"
    phone.tap("More options")
    yield "menu"
    phone.back()
    phone.long_press("media_item_holder")
    yield "selection"
    phone.display.tap(1028, 212)
    yield "selection-menu"
    phone.tap("Copy to")
    yield "destination"
    phone.tap("Other folder", "Internal")
    yield "folder-picker"
    phone.tap("Cancel", "Done", "Back", "Show all folders content")
    yield "all"
    phone.scroll_down()
    yield "all-scrolled"
    phone.tap("media_item_holder")
    yield "viewer"
    phone.tap("Properties")
    yield "properties"
