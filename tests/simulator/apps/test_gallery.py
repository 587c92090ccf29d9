import io

import pytest
from PIL import Image

DCIM = "/sdcard/DCIM"


@pytest.fixture
def files(handset):
    return handset.system.files


@pytest.fixture
def album(handset, files):
    """DCIM, with a cat and a newer, wider bobcat."""
    for age, name, size in ((60, "cat.png", (8, 8)), (0, "bobcat.png", (16, 8))):
        picture = io.BytesIO()
        Image.new("RGB", size).save(picture, "PNG")
        files.write_bytes(f"{DCIM}/{name}", picture.getvalue())
        files.set_mtime(f"{DCIM}/{name}", handset.system.clock.time() - age)
    handset.open("com.simplemobiletools.gallery.pro")
    handset.tap("DCIM")
    return handset


def names(phone):
    return [label for label in phone.labels() if label.endswith(".png")]


def test_names_show_only_on_request_and_follow_the_order_and_the_search(album):
    assert names(album) == []
    album.tap("Toggle filename visibility")
    assert names(album) == ["bobcat.png", "cat.png"]
    album.type("top_toolbar_search", "CAT")
    assert names(album) == ["cat.png", "bobcat.png"]
    album.tap("Back", "Sort by", "Size", "Ascending", "OK")
    assert names(album) == ["cat.png", "bobcat.png"]


def test_a_copy_reaches_a_folder_without_media_only_as_another_folder(album, files):
    album.tap("media_item_holder", "More options", "Copy to")
    assert "Download" not in album.labels()
    album.tap("OK", "More options", "Copy to", "Other folder", "OK")
    assert album.display.tasks.toast == "Source and destination cannot be the same"
    album.tap("More options", "Copy to", "Other folder", "Internal", "Download", "OK")
    album.tap("More options", "Copy to", "Download", "Keep both", "OK")
    assert files.list("/sdcard/Download") == ["bobcat(1).png", "bobcat.png"]
    assert files.list(DCIM) == ["bobcat.png", "cat.png"]


def test_a_deleted_picture_comes_back_from_the_recycle_bin(album, files):
    album.tap("media_item_holder", "Delete", "Yes")
    assert files.list(DCIM) == names(album) == ["cat.png"]
    album.back()
    album.tap("More options", "Open the Recycle Bin", "More options", "Restore all files")
    assert files.list(DCIM) == ["bobcat.png", "cat.png"]


def test_the_viewer_follows_a_renamed_picture_and_saves_a_turned_one(album, files):
    album.tap("media_item_holder", "More options", "Rename")
    album.type("Title", "lynx")
    album.tap("OK")
    assert names(album) == ["lynx.png"]
    album.tap("Rotate", "Rotate left", "Save as", "OK")
    assert Image.open(io.BytesIO(files.read_bytes(f"{DCIM}/lynx_1.png"))).size == (8, 16)


def test_the_viewer_outlives_a_picture_deleted_under_it(album, files):
    album.tap("media_item_holder")
    files.remove(f"{DCIM}/bobcat.png")
    album.tap("Properties")
    assert "doesn't exist" in album.display.tasks.toast
