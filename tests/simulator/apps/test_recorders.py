import io

import pytest
from PIL import Image

from aw_pipeline.simulator.apps.playback import length_of
from aw_pipeline.simulator.system import codecs
from aw_pipeline.simulator.ui import keys

CAMERA, RECORDER = "com.android.camera2", "com.dimowner.audiorecorder"
RECORDS = f"/sdcard/Android/data/{RECORDER}/files/Music/records"


def test_photos_taken_in_one_second_are_separate_jpegs_and_can_be_deleted(handset):
    files = handset.system.files
    handset.open(CAMERA)
    handset.tap("Shutter", "Shutter")
    first, _ = files.list("/sdcard/Pictures")
    assert Image.open(io.BytesIO(files.read_bytes(f"/sdcard/Pictures/{first}"))).format == "JPEG"
    handset.tap("FILMSTRIP", "Delete", "UNDO", "Delete")
    handset.display.key(keys.HOME)
    handset.open(CAMERA)
    assert "Shutter" in handset.labels()
    assert files.list("/sdcard/Pictures") == [first]


def test_a_countdown_delays_the_photo(handset, pass_time):
    handset.open(CAMERA)
    handset.tap("Options", "Countdown timer is off", "Shutter")
    assert "3" in handset.labels() and not handset.system.files.list("/sdcard/Pictures")
    pass_time(3)
    assert "Photo taken" in handset.labels() and handset.system.files.list("/sdcard/Pictures")


def test_leaving_the_camera_saves_a_clip_as_long_as_the_recording(handset, pass_time):
    handset.open(CAMERA)
    handset.tap("MODE LIST", "Video", "Shutter")
    pass_time(7)
    assert handset.system.files.list("/sdcard/Movies") == []
    handset.display.key(keys.HOME)
    [clip] = handset.system.media.list("video")
    assert clip.duration_ms == 7000
    assert codecs.decode_frame(handset.system.files.host_path(clip.path), 6).size == (360, 480)


def start_recording(handset):
    handset.open(RECORDER)
    handset.tap("Get started", "Apply", "btn_record")


def test_a_recording_leaves_out_its_pause_and_ends_at_the_limit(handset, pass_time):
    start_recording(handset)
    pass_time(5)
    handset.tap("btn_record")
    pass_time(60)
    handset.tap("btn_record")
    pass_time(4)
    handset.tap("btn_record_stop", "Cancel")
    assert length_of(handset.system, f"{RECORDS}/Record-1.m4a") == pytest.approx(9, abs=0.2)
    handset.tap("btn_record")
    pass_time(10**6)
    assert {"10:00", "Paused"} <= set(handset.labels())


@pytest.mark.parametrize("name", ["../x", " ", "x" * 300])
def test_a_bad_name_does_not_lose_the_recording(handset, name):
    start_recording(handset)
    handset.tap("btn_record_stop")
    handset.type("input_name", name)
    handset.tap("Save")
    assert handset.system.files.list(RECORDS) == ["Record-1.m4a"]


def test_records_are_renamed_and_deleted_from_their_list(handset):
    start_recording(handset)
    handset.tap("btn_record_stop", "Save", "btn_records_list", "list_item_more", "Rename")
    handset.type("input_name", "Sam's talk")
    handset.tap("Save")
    assert handset.system.files.list(RECORDS) == ["Sam's talk.m4a"]
    handset.tap("list_item_more", "Delete", "Yes")
    assert handset.system.files.list(RECORDS) == ["Sam's talk.m4a.del"]
