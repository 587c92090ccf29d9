import pytest

from aw_pipeline.tasks.media import Song

RETRO = "code.name.monkey.retromusic"
SONGS = [Song("Alpha", "Zoë", 90_036), Song("Beta's", "Ann", 36_036), Song("Gamma", "Ann", 72_036)]


@pytest.fixture(autouse=True)
def _library(handset):
    for number, song in enumerate(SONGS):
        handset.system.files.write_bytes(f"/sdcard/Music/{number}.mp3", song.render())
    handset.system.media.scan()
    handset.open(RETRO)


def titles(handset):
    return [label for label in handset.labels() if label in [song.title for song in SONGS]]


def test_it_shows_the_tags_and_lengths_that_the_files_hold(handset):
    handset.tap("Songs")
    assert {"Alpha", "Zoë"} <= set(handset.labels())
    handset.tap("Artists", "Ann")
    assert titles(handset) == ["Beta's", "Gamma"]
    assert {"00:36", "01:12"} <= set(handset.labels())


def test_a_tap_queues_the_whole_list_which_plays_on_and_outlives_the_app(handset, pass_time):
    handset.tap("Songs", "Alpha")
    pass_time(130)
    handset.tap("Gamma • Ann")
    assert "00:03" in handset.labels()
    handset.tap("Now playing queue", "menu", "Remove from playing queue")
    handset.system.force_stop(RETRO)
    handset.open(RETRO)
    handset.tap("miniPlayerTitle", "Now playing queue")
    assert titles(handset) == ["Beta's", "Gamma"]
    handset.tap("Clear queue")
    assert "miniPlayerTitle" not in {n.resource_id.rpartition("/")[2] for n in handset.nodes()}


def test_a_playlist_holds_a_song_once_and_is_renamed_and_exported(handset):
    handset.tap("Songs")
    handset.long_press("Gamma")
    handset.tap("Alpha", "More options", "Add to playlist", "New playlist")
    handset.type("Playlist name", "Mix")
    handset.tap("Create", "menu", "Add to playlist", "Mix", "Playlists", "Mix")
    assert titles(handset) == ["Gamma", "Alpha"]
    handset.tap("menu", "Remove from playlist", "Remove", "More options", "Rename")
    handset.type("Playlist name", "../up")
    handset.tap("Rename", "More options", "Save as file", "SAVE")
    assert handset.system.files.read_text("/sdcard/Download/.._up.m3u") == (
        "#EXTM3U\n#EXTINF:90036,Zoë - Alpha\n/storage/emulated/0/Music/0.mp3"
    )
    handset.tap("More options", "Delete", "Delete")
    assert "You have no playlists" in handset.labels()
