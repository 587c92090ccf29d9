import io

import pytest
from PIL import Image

MARKOR = "net.gsantner.markor"
GALLERY, DRAW = "com.simplemobiletools.gallery.pro", "com.simplemobiletools.draw.pro"
NOTEBOOK = "/sdcard/Documents/Markor"


@pytest.fixture
def files(handset):
    return handset.system.files


@pytest.fixture
def viewer(handset, files):
    picture = io.BytesIO()
    Image.new("RGB", (8, 8)).save(picture, "PNG")
    files.write_bytes("/sdcard/DCIM/cat.png", picture.getvalue())
    handset.open(GALLERY)
    handset.tap("DCIM", "cat.png")
    return handset


@pytest.mark.parametrize(
    ("name", "names_after"),
    [("trip.md", ["other.md", "trip.md"]), ("OTHER.md", ["other.md", "plan.md"])],
)
def test_a_rename_replaces_no_file_whatever_the_letter_case(handset, files, name, names_after):
    for existing in ("plan.md", "other.md"):
        files.write_text(f"{NOTEBOOK}/{existing}", existing)
    handset.open(MARKOR)
    handset.long_press("File plan.md ")
    handset.tap("Rename")
    handset.type("new_name", name)
    handset.tap("OK")
    assert files.list(NOTEBOOK) == names_after


def test_reload_reads_the_note_again(handset, files):
    files.write_text(f"{NOTEBOOK}/plan.md", "Old")
    handset.open(MARKOR)
    handset.tap("File plan.md ")
    files.write_text(f"{NOTEBOOK}/plan.md", "New")
    handset.tap("More options", "Reload")
    assert "New" in handset.labels()


def test_the_viewer_follows_a_picture_that_it_renames(viewer):
    viewer.tap("More options", "Rename")
    viewer.type("Name", "dog.png")
    viewer.tap("OK")
    assert {"dog.png", "Delete"} <= set(viewer.labels())


def test_the_viewer_outlives_a_picture_deleted_under_its_menu(viewer, files):
    viewer.tap("More options")
    files.remove("/sdcard/DCIM/cat.png")
    viewer.tap("Properties", "OK")
    assert "This file is no longer here" in viewer.labels()


def test_a_drawing_needs_a_name(handset, files):
    handset.open(DRAW)
    handset.tap("Save")
    handset.type("Filename", " ")
    handset.tap("OK")
    assert handset.display.tasks.toast == "Invalid name"
    assert not files.exists("/sdcard/.png")
