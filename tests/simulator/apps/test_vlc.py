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


def start(handset, name):
    handset.display.start(Intent(ACTION_VIEW, f"file:///sdcard/Movies/{name}", "video/mp4"))
    handset.tap("VLC", "Just once")


def play(handset, name):
    start(handset, name)
    handset.tap("Got it")
    handset.back()  # closes the tips


def picture(handset):
    return handset.frame().crop((0, 600, 1080, 1800))


def same(one, other):
    return ImageChops.difference(one, other).convert("L").getextrema()[1] < 80


def test_the_picture_follows_time_pause_and_seeking_and_closes_at_the_end(handset, pass_time):
    add(handset, "Sam's clip.mp4", video("One", "Two", "Three"))
    play(handset, "Sam's clip.mp4")
    first = picture(handset)
    pass_time(7.9)
    assert same(picture(handset), first)
    pass_time(0.2)
    second = picture(handset)
    assert not same(second, first)
    handset.tap("video_layout", "Pause")
    pass_time(100)
    assert same(picture(handset), second)
    bar = Rect(*handset.find("player_overlay_seekbar").bounds)
    handset.display.tap(100, bar.center[1])
    assert same(picture(handset), first)
    handset.tap("Play")
    pass_time(100)
    assert not any(label.startswith("Video player") for label in handset.labels())


@pytest.mark.parametrize("content", [None, b"", b"just text", "headless"])
def test_a_missing_or_broken_video_is_named_as_such(handset, content):
    if content == "headless":
        content = video("One").partition(b"mdat")[0]
    if content is not None:
        add(handset, "a.mp4", content)
    start(handset, "a.mp4")
    handset.frame()
    assert handset.display.tasks.toast == "a cannot be played"


def test_a_playlist_is_made_extended_and_deleted(handset):
    for name in ("a.mp4", "b 100%.mp4"):
        add(handset, name, video("One"))
    library = Library(handset.system)
    handset.open(VLC)
    handset.tap("More Actions", "Add to playlist")
    handset.type("Playlist name", "Trip")
    handset.tap("SAVE", "ml_menu_filter")
    handset.display.type_text("B 1\n")
    handset.tap("More Actions", "Add to playlist", "Trip")
    [playlist] = library.playlists()
    assert [path.rpartition("/")[2] for path in library.items(playlist.id)] == [
        "a.mp4",
        "b 100%.mp4",
    ]
    handset.tap("Playlists", "item_more", "Delete", "DELETE FOREVER")
    assert library.playlists() == []


def test_a_playlist_deleted_under_its_menu_stays_empty(handset):
    library = Library(handset.system)
    playlist = library.create("Trip")
    library.set_items(playlist, ["/sdcard/a.mp4", "/sdcard/b.mp4"])
    handset.open(VLC)
    handset.tap("Playlists", "Trip", "item_more")
    library.delete(playlist)
    handset.tap("Delete")
    assert library.items(playlist) == []
