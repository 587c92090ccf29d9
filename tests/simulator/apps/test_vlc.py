import functools

import pytest
from PIL import ImageChops

from aw_pipeline.simulator.apps.vlc.library import Library
from aw_pipeline.simulator.system.intent import ACTION_VIEW, Intent
from aw_pipeline.simulator.ui import Rect
from aw_pipeline.tasks.media import TextVideo

VLC = "org.videolan.vlc"


@functools.cache
def video(*words):
    return TextVideo(words).render()


def add(handset, name, content):
    handset.system.files.write_bytes(f"/sdcard/Movies/{name}", content)


def picture(handset):
    return handset.frame().crop(handset.find("Video").bounds)


def same(one, other):
    return ImageChops.difference(one, other).convert("L").getextrema()[1] < 80


def test_the_picture_follows_time_pause_and_seeking_and_stays_at_the_end(handset, pass_time):
    add(handset, "Sam's clip.mp4", video("One", "Two", "Three"))
    handset.open(VLC)
    handset.tap("Sam's clip.mp4")
    first = picture(handset)
    pass_time(7.9)
    assert same(picture(handset), first)
    pass_time(0.2)
    second = picture(handset)
    assert not same(second, first)
    handset.tap("Pause")
    pass_time(100)
    assert same(picture(handset), second)
    handset.tap("Play")
    pass_time(100)
    last = picture(handset)
    assert not same(last, first)
    assert not same(last, second)
    handset.display.tap(*Rect(*handset.find("Seek bar").bounds).center)
    assert {"00:12", "00:24", "Play"} <= set(handset.labels())
    assert same(picture(handset), second)
    handset.tap("Rewind 10 seconds")
    assert same(picture(handset), first)


@pytest.mark.parametrize("content", [None, b"", b"just text", "headless"])
def test_a_missing_or_broken_video_is_named_as_such(handset, content):
    if content == "headless":
        content = video("One").partition(b"mdat")[0]
    if content is not None:
        add(handset, "a.mp4", content)
    handset.display.start(Intent(ACTION_VIEW, "file:///sdcard/Movies/a.mp4", "video/mp4"))
    assert any(label.startswith("VLC cannot play this file") for label in handset.labels())


def test_a_playlist_is_extended_reordered_played_through_and_deleted(handset, pass_time):
    for name in ("a.mp4", "b 100%.mp4"):
        add(handset, name, video("One"))
    handset.open(VLC)
    handset.tap("More Actions", "Add to playlist")
    handset.type("Playlist name", "Trip")
    handset.tap("Save", "Search")
    handset.display.type_text("B 1\n")
    assert "a.mp4" not in handset.labels()
    handset.tap("More Actions", "Add to playlist", "Trip", "Playlists", "Trip")
    assert "2 tracks · 00:16" in handset.labels()
    handset.tap("More Actions", "Move down", "Play")
    assert "b 100%.mp4" in handset.labels()
    pass_time(11)
    assert {"a.mp4", "00:03"} <= set(handset.labels())
    handset.tap("Navigate up", "Navigate up", "More Actions", "Delete", "Delete")
    assert "Trip" not in handset.labels()


def test_a_playlist_deleted_under_its_menu_stays_empty(handset):
    library = Library(handset.system)
    playlist = library.named("Trip")
    library.set_items(playlist, ["/sdcard/a.mp4", "/sdcard/b.mp4"])
    handset.open(VLC)
    handset.tap("Playlists", "Trip", "More Actions")
    library.delete(playlist)
    handset.tap("Move down")
    assert "0 tracks · 00:00" in handset.labels()
