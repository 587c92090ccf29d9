import zipfile

import pytest

from aw_pipeline.simulator.apps.documents import picker

FILES, VOLUME = "com.google.android.documentsui", "sdk_gphone64_x86_64"


@pytest.fixture
def files(handset):
    handset.system.files.write_text("/sdcard/Download/plan.txt", "Plan")
    handset.open(FILES)
    return handset.system.files


def test_a_move_goes_through_the_picker_and_replaces_nothing(handset, files):
    files.write_text("/sdcard/Music/plan.txt", "Older")
    handset.long_press("plan.txt")
    handset.tap("More options", "Move to…", "Show roots", VOLUME, "Music", "MOVE")
    assert files.list("/sdcard/Download") == []
    assert files.read_text("/sdcard/Music/plan.txt") == "Older"
    assert files.read_text("/sdcard/Music/plan (1).txt") == "Plan"
    assert "Moving 1 item." in handset.labels()


def test_compress_writes_an_archive(handset, files):
    handset.long_press("plan.txt")
    handset.tap("More options", "Compress", "COMPRESS")
    with zipfile.ZipFile(files.host_path("/sdcard/Download/plan.txt.zip")) as archive:
        assert archive.read("plan.txt") == b"Plan"


def test_names_sort_as_android_collates_them(handset, files):
    names = ["2_a.mp3", "goat_2.mp3", "goat.mp3", "Hen.mp3"]
    for name in names:
        files.write_text(f"/sdcard/Alarms/{name}", "")
    handset.tap("Show roots", VOLUME, "Alarms")
    assert [label for label in handset.labels() if label in names] == names


def test_saving_adds_the_ending_and_cancelling_saves_nothing(handset, files):
    saved = []
    picker.create_document(handset.display.tasks.foreground, "sketch.png", saved.append)
    handset.back()
    assert not saved
    picker.create_document(handset.display.tasks.foreground, "sketch.png", saved.append)
    handset.type("sketch.png", "a/b")
    handset.tap("SAVE")
    assert saved == ["/storage/emulated/0/Download/a_b.png"]
    assert files.is_file(saved[0])


def test_the_picker_gives_only_files_of_the_wanted_type(handset, files):
    files.write_text("/sdcard/DCIM/cat.png", "")
    opened = []
    picker.open_document(handset.display.tasks.foreground, opened.append, "image/*")
    handset.tap("plan.txt", "cat.png")
    assert opened == ["/storage/emulated/0/DCIM/cat.png"]
