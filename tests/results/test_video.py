import os
import subprocess

import numpy as np
import pandas as pd
import pytest
from PIL import Image

from aw_pipeline.results import lettering, store, storyboard, video
from aw_pipeline.results.frames import FrameRecorder
from aw_pipeline.results.records import EpisodeKey, Step
from aw_pipeline.results.retention import prune_pictures
from aw_pipeline.results.tables import write_tables
from tests.results.sample_results import FIRST_NIGHT, episode, frames, steps, write_evaluation

KEY = EpisodeKey("A", 0)


def record(home, name="run", played=None, recorder=None, **changes):
    evaluation = write_evaluation(home, name, {"A": [None]}, tables=False)
    store.write_episode(
        evaluation, episode("A", **changes), played or steps(), recorder or frames()
    )
    return evaluation


def decode(evaluation, key=KEY):
    """The video's pictures, as (picture, y, x, colour)."""
    path = evaluation.video_path(key)
    command = [video.find_ffmpeg()[0], "-i", f"file:{path}", "-f", "rawvideo", "-pix_fmt", "rgb24"]
    done = subprocess.run([*command, "-"], capture_output=True, check=True, timeout=60)
    assert b"h264" in done.stderr and b"yuv420p" in done.stderr
    pictures = np.frombuffer(done.stdout, np.uint8).reshape(-1, *storyboard.SIZE[::-1], 3)
    assert f"Duration: 00:00:{len(pictures):02}.00, start: 0.0".encode() in done.stderr
    return pictures.astype(int)


def touch_marks(picture):
    """The (x, y) of the touch colour on the phone's side of a picture, in screen pixels."""
    screen = picture[:, :360]
    return 3 * np.argwhere(screen[..., 0] - screen[..., 1] > 130)[:, ::-1]


def put_ffmpeg_on_path(folder, monkeypatch, script):
    (folder / "ffmpeg").write_text(f"#!/bin/sh\n{script}\n")
    (folder / "ffmpeg").chmod(0o755)
    monkeypatch.setenv("PATH", f"{folder}{os.pathsep}{os.environ['PATH']}")
    return str(folder / "ffmpeg")


def test_the_video_shows_each_screen_at_its_time_with_the_touch_and_the_verdict(home):
    evaluation = record(home, goal="'; drawtext=text=%{pts} \\ Привет\n" * 40)
    assert video.make_videos(evaluation).made == 1
    write_tables(evaluation)
    pictures = decode(evaluation)
    times = pd.read_parquet(home.table_dir("steps")).video_s
    shown = [pictures[int(at), 700, 180, 0] for at in times] + [pictures[-1, 700, 180, 0]]
    assert shown == pytest.approx([60, 140, 220], abs=5)
    assert touch_marks(pictures[0]).mean(axis=0) == pytest.approx([300, 600], abs=9)
    assert len(touch_marks(pictures[1])) == 0
    green = [np.sum(picture[..., 1] - picture[..., 0] > 80) for picture in pictures]
    assert green[0] == 0 and green[-1] > 500
    assert home.root / pd.read_parquet(home.table_dir("scores")).video[0] == evaluation.video_path(
        KEY
    )
    assert list(evaluation.frames_dir.iterdir()) == []
    again = video.make_videos(evaluation)
    assert (again.made, again.present) == (0, 1)


def test_videos_that_share_an_encoder_keep_their_own_pictures_though_one_is_damaged(home):
    evaluation = write_evaluation(home, "run", {"A": [None] * 4}, tables=False)
    greys = [[30, 60, 90], [120, 150], [180, 210, 240]]
    for number, its in enumerate([*greys, [1, 2]]):
        played = steps()[: len(its) - 1]
        store.write_episode(evaluation, episode("A", instance=number), played, frames(its))
    *whole, damaged = store.read_plan(evaluation)
    evaluation.small_frames_path(damaged.key).write_text("cut off")
    manifest = store.read_manifest(evaluation)
    assert video.make_these(evaluation, manifest, whole[:2]) == []
    (warning,) = video.make_these(evaluation, manifest, [damaged, whole[2]])
    assert warning.startswith("No video for A #3")
    for planned, its in zip(whole, greys, strict=True):
        assert decode(evaluation, planned.key)[:, 700, 180, 0] == pytest.approx(its, abs=5)


def test_swipes_are_drawn_along_their_way_on_any_screen(home):
    actions = [
        {"action_type": "drag", "x": 100, "y": 1500, "to_x": 900, "to_y": 1500},
        {"action_type": "scroll", "direction": "down"},
        {"action_type": "click", "x": -(10**12), "y": 10**12},
    ]
    recorder = frames([200, 200, 200])
    recorder.add(np.full((1080, 2400, 3), 200, np.uint8))
    played = [Step(step=n, action=action) for n, action in enumerate(actions)]
    evaluation = record(home, played=played, recorder=recorder)
    video.make_videos(evaluation)
    drag, scroll, _, landscape = decode(evaluation)
    assert np.ptp(touch_marks(drag), axis=0) == pytest.approx([870, 130], abs=30)
    assert np.ptp(touch_marks(scroll), axis=0) == pytest.approx([130, 790], abs=30)
    assert landscape[400, 180, 0] > 190 and landscape[100, 180, 0] < 40


def test_a_refused_scroll_without_a_usable_direction_still_gets_its_video(home):
    refused = Step(step=0, action={"action_type": "scroll", "direction": []}, error="No direction.")
    assert video.make_videos(record(home, played=[refused])).made == 1


def test_kept_frames_are_exactly_what_the_agent_saw(home):
    pixels = np.random.default_rng(0).integers(0, 256, (240, 108, 3), np.uint8)
    recorder = FrameRecorder(keep_frames=True)
    recorder.add(pixels)
    evaluation = record(home, played=steps()[:1], recorder=recorder)
    video.make_videos(evaluation)
    write_tables(evaluation)
    (frame,) = pd.read_parquet(home.table_dir("steps")).frame
    assert np.array_equal(Image.open(home.root / frame), pixels)


def test_an_ffmpeg_on_the_path_that_cannot_encode_gives_way_to_the_packaged_one(
    home, tmp_path, monkeypatch
):
    put_ffmpeg_on_path(tmp_path, monkeypatch, f"touch {tmp_path}/tried; exit 8")
    assert video.make_videos(record(home)).made == 1
    assert (tmp_path / "tried").exists()


@pytest.mark.parametrize(
    ("script", "cause"), [("echo no codec; exit 8", "no codec"), ("exec sleep 60", "took over")]
)
def test_a_failure_leaves_the_score_and_a_later_call_makes_the_video(
    home, tmp_path, monkeypatch, script, cause
):
    evaluation = record(home)
    with monkeypatch.context() as patch:
        patch.setenv("IMAGEIO_FFMPEG_EXE", put_ffmpeg_on_path(tmp_path, patch, script))
        patch.setattr(video, "ENCODE_TIMEOUT_S", 0.2 if "sleep" in script else 60)
        (warning,) = video.make_videos(evaluation).warnings
    assert warning.startswith("No video for A #0") and cause in warning
    write_tables(evaluation)
    scores = pd.read_parquet(home.table_dir("scores"))
    assert scores.video.isna().all() and scores.score.tolist() == [1]
    assert list(evaluation.videos_dir.glob("*")) == []
    assert video.make_videos(evaluation).made == 1


def test_pruning_removes_old_pictures_and_no_score(home):
    old = record(home, "old", recorder=frames([9], keep_frames=True), started_at=FIRST_NIGHT)
    resumed_today = record(home, "resumed")
    for evaluation in (old, resumed_today):
        video.make_videos(evaluation)
        write_tables(evaluation)
    pruned = prune_pictures(home, keep_days=1)
    assert pruned.evaluations == ("old",) and pruned.freed_bytes > 1000
    assert not old.videos_dir.exists() and not old.frames_dir.exists()
    scores = pd.read_parquet(home.table_dir("scores"))
    assert scores.score.tolist() == [1, 1]
    assert scores.video.isna().tolist() == [True, False]


def test_text_wraps_at_spaces_breaks_long_words_and_says_when_it_is_cut():
    font = lettering.Font(15)
    assert lettering.wrap("one two\nthree", font, 60, 5) == ["one two", "three"]
    assert "".join(lettering.wrap("w" * 12, font, 60, 5)) == "w" * 12
    assert lettering.wrap("word " * 50, font, 60, 2)[1].endswith("…")
