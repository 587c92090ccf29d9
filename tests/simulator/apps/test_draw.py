import io

import pytest
from PIL import Image

ORANGE, WHITE = (245, 124, 0), (255, 255, 255)


@pytest.fixture
def phone(handset):
    handset.open("com.simplemobiletools.draw.pro")
    return handset


def test_a_fill_stops_at_a_stroke_and_the_picker_saves_what_was_not_undone(phone):
    for x in (40, 1040):
        phone.display.swipe(x, 1300, 0 if x < 540 else 1079, 1300, 300)
    phone.display.swipe(40, 1300, 1040, 1300, 300)
    phone.tap("Bucket fill")
    phone.display.tap(500, 1800)
    phone.display.tap(500, 800)
    phone.tap("Undo", "Save")
    phone.type("Filename", "sea")
    phone.tap("OK")
    assert phone.system.files.list("/sdcard/Download") == []
    phone.tap("SAVE")
    saved = Image.open(io.BytesIO(phone.system.files.read_bytes("/sdcard/Download/sea.png")))
    assert [saved.getpixel((9, y)) for y in (9, 2000)] == [WHITE, ORANGE]


def test_an_ending_that_is_typed_into_the_name_is_doubled(phone):
    phone.tap("Save")
    phone.type("Filename", "sea.svg")
    phone.tap(".svg", "OK", "SAVE")
    assert phone.system.files.read_text("/sdcard/Download/sea.svg.svg").startswith("<svg")


@pytest.mark.parametrize("name", [" ", "a/b"])
def test_a_bad_name_keeps_the_dialog_open(phone, name):
    phone.tap("Save")
    phone.type("Filename", name)
    phone.tap("OK")
    assert phone.display.tasks.toast.startswith("Filename")
    assert "Save as" in phone.labels()
