"""Files."""

from collections.abc import Iterator

from tests.simulator.handset import Handset

PACKAGE = "com.google.android.documentsui"
DATA = r"\w+\.mp3"


def tour(phone: Handset) -> Iterator[str]:
    phone.system.files.mkdir("/sdcard/VLCVideos", parents=True)
    for name in ("bell", "chime", "foghorn_at_the_harbour_wall", "kettle", "rooster"):
        phone.system.files.write_text(f"/sdcard/Alarms/{name}.mp3", "twenty-one characters")
    phone.open(PACKAGE)
    yield "downloads"
    phone.tap("Show roots")
    yield "roots"
    phone.tap("sdk_gphone64_x86_64")
    yield "volume"
    phone.tap("Alarms")
    yield "folder"
    phone.long_press("foghorn_at_the_harbour_wall.mp3")
    yield "selection"
    phone.tap("Delete")
    yield "delete"
    phone.tap("CANCEL", "More options")
    yield "selection-menu"
    phone.tap("Move to…")
    yield "destination"
