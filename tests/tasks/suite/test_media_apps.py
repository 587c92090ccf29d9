import collections

import pytest

from aw_pipeline.env.device_constants import AUDIORECORDER_DATA, DOWNLOAD_DATA, MUSIC_DATA
from aw_pipeline.runner import audit
from aw_pipeline.tasks import instances
from aw_pipeline.tasks.suite.audio_recorder.tasks import (
    AudioRecorderRecordAudio,
    AudioRecorderRecordAudioWithFileName,
)
from aw_pipeline.tasks.suite.camera.tasks import CameraTakePhoto, CameraTakeVideo
from aw_pipeline.tasks.suite.markor.base import note_path
from aw_pipeline.tasks.suite.markor.video_tasks import MarkorTranscribeVideo
from aw_pipeline.tasks.suite.playlists import has_playlist
from aw_pipeline.tasks.suite.retro_music import solutions as retro
from aw_pipeline.tasks.suite.retro_music.tasks import (
    RetroCreatePlaylist,
    RetroPlaylistDuration,
    RetroSavePlaylist,
)
from aw_pipeline.tasks.suite.vlc import solutions as vlc
from aw_pipeline.tasks.suite.vlc.tasks import VlcCreateTwoPlaylists
from aw_pipeline.tasks.text_match import fuzzy_match


def drawn(task_type):
    return [instances.create_task(task_type, seed).params for seed in range(200)]


def score_after(task, env, steps):
    """The score of steps that may also change the device directly."""
    return audit.play(task, steps, env).verdict


def writing(env, path, content):
    def steps(screen):
        env.files.write_bytes(path, content)
        yield from ()

    return steps


def test_a_recording_passes_with_its_ending_once_but_not_when_empty(env):
    task = instances.create_task(AudioRecorderRecordAudioWithFileName, 1)
    name = task.params["file_name"]
    assert score_after(task, env, task.solution_with(file_name=name.removesuffix(".m4a"))) == 1
    assert score_after(task, env, writing(env, f"{AUDIORECORDER_DATA}/{name}.m4a", b"")) == 0


@pytest.mark.parametrize(
    ("miss", "reason"),
    [("still recording", "Record-1.m4a is unfinished"), ("moved to the trash", "0 recordings")],
)
def test_an_unfinished_or_binned_recording_is_not_kept(env, miss, reason):
    task = AudioRecorderRecordAudio({})
    verdict = score_after(task, env, task.near_misses()[miss])
    assert verdict == 0
    assert reason in verdict.reason


def test_a_recording_passes_beside_one_in_the_trash(env):
    task = AudioRecorderRecordAudio({})

    def twice(screen):
        yield from task.near_misses()["moved to the trash"](screen)
        yield from task.solution(screen)

    assert score_after(task, env, twice) == 1


def test_a_photo_task_after_a_video_task_starts_in_photo_mode(env):
    for task in (CameraTakeVideo({}), CameraTakePhoto({})):
        assert score_after(task, env, task.solution) == 1


def test_a_playlist_of_the_right_length_passes_beside_another(env):
    task = instances.create_task(RetroPlaylistDuration, 1)
    another = task.solution_then(lambda s: retro.create_playlist(s, "Other", task.titles[:1]))
    assert score_after(task, env, another) == 1


def test_an_empty_file_is_no_exported_playlist(env):
    task = instances.create_task(RetroSavePlaylist, 1)
    path = f"{DOWNLOAD_DATA}/{task.params['playlist_name']}.m3u"
    assert score_after(task, env, writing(env, path, b"")) == 0


def test_a_right_playlist_fails_when_a_song_is_lost(env):
    task = instances.create_task(RetroCreatePlaylist, 1)
    lost = task.params["noise_files"][0]
    verdict = score_after(task, env, task.solution_then(writing(env, f"{MUSIC_DATA}/{lost}", b"")))
    assert (verdict, verdict.reason) == (0, f"{lost} should have been left alone")


@pytest.mark.parametrize(
    ("entries", "score"),
    [
        ([(1, "night shift 204", "a"), (2, "Other", "c"), (1, "night shift 204", "b")], 1),
        ([(1, "Night Shift 205", "a"), (1, "Night Shift 205", "b")], 0),
        ([(1, "Night Shift 204", "a"), (2, "Night Shift 204", "b")], 0),
        ([(1, "Night Shift 204", item) for item in "abb"], 0),
    ],
)
def test_a_playlist_needs_its_number_and_exactly_its_items(entries, score):
    rows = [dict(zip(("playlist_id", "playlist_name", "item"), e, strict=True)) for e in entries]
    assert has_playlist(rows, "Night Shift 204", ["a", "b"]) == score


def test_a_transcript_is_checked_word_by_word(env):
    params = instances.create_task(MarkorTranscribeVideo, 1).params
    task = MarkorTranscribeVideo(
        {**params, "messages": ["Rosalind", "Svetlana", "Valentin", "Vera"]}
    )
    path = note_path(params["file_name"])
    instances.set_up(task, env)
    scores = []
    for text in ("\ufeffrosalind,Svetlana, Valentin, Vera\r\n", "Rosalind,Svetlana,Valentin,Thea"):
        env.files.write_text(path, text)
        scores.append(instances.check(task, env))
    task.tear_down(env)
    assert scores == [1, 0]


def test_seeking_shows_another_picture_for_each_word(env):
    params = instances.create_task(MarkorTranscribeVideo, 2).params
    task = MarkorTranscribeVideo({**params, "messages": ["Abel", "Noor", "Ximena", "Lars"]})
    pictures = []

    def watch(screen):
        yield from vlc.browse(screen, "Download")
        for action in vlc.watch(screen, params["video_name"], 4):
            yield action
            if screen.has("Play"):
                pictures.append(env.get_state().pixels[900:1300].tobytes())

    audit.play(task, watch, env)
    assert len(set(pictures)) == 4


def test_no_song_title_is_part_of_another():
    for params in drawn(RetroCreatePlaylist):
        titles = [song.title.casefold() for song in params["songs"]]
        assert 2 <= len(params["files"]) <= 5
        assert sum(one in other for one in titles for other in titles) == len(titles) == 15


def test_some_songs_last_47_minutes_but_all_of_them_are_too_long():
    for params in drawn(RetroPlaylistDuration):
        lengths = {f"{song.title}.mp3": song.duration_ms for song in params["songs"]}
        assert sum(lengths[file] for file in params["files"]) == 47.5 * 60_000
        assert sum(lengths.values()) > 50 * 60_000
        assert min(lengths.values()) > 60_000


def test_two_playlists_share_neither_a_name_nor_a_video():
    for params in drawn(VlcCreateTwoPlaylists):
        files = collections.Counter(
            file.casefold() for key in params if "files" in key for file in params[key]
        )
        assert min(len(params["files1"]), len(params["files2"])) >= 2
        assert max(files.values()) == 1
        assert not fuzzy_match(params["playlist_name1"], params["playlist_name2"])


def test_the_video_to_transcribe_has_a_name_of_its_own_and_distinct_words():
    for params in drawn(MarkorTranscribeVideo):
        assert params["video_name"] not in params["noise_files"]
        assert 2 <= len(set(params["messages"])) == len(params["messages"])
