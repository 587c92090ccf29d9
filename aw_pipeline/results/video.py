"""One MP4 per episode, encoded from its small frames."""

import concurrent.futures
import contextlib
import dataclasses
import logging
import os
import shutil
import subprocess
import tempfile
import threading
import time
from collections.abc import Iterable
from pathlib import Path

from PIL import Image

from aw_pipeline.results import store, storyboard
from aw_pipeline.results.atomic import atomic_path, remove_abandoned
from aw_pipeline.results.frames import read_small_frames
from aw_pipeline.results.home import EvaluationDir
from aw_pipeline.results.records import EpisodeKey, Manifest, PlannedInstance

logger = logging.getLogger(__name__)

SECONDS_PER_STEP = 1
ENCODE_TIMEOUT_S = 120
_MAX_ENCODERS = 8


class _EncodingError(Exception):
    pass


@dataclasses.dataclass(frozen=True)
class VideoBatch:
    """What `make_videos` did. `present` and `size_bytes` count earlier videos too.

    `missing` names each episode that has steps and is left without a video.
    """

    made: int
    present: int
    size_bytes: int
    warnings: tuple[str, ...]
    missing: tuple[str, ...] = ()


def step_start_s(step: int) -> float:
    """When a step comes on screen in its episode's video."""
    return float(step * SECONDS_PER_STEP)


def make_videos(evaluation: EvaluationDir) -> VideoBatch:
    """Encodes every episode that has frames and no video. Write the tables afterwards.

    A failure is a warning, not an error: the frames stay, and the next call tries again.
    """
    manifest = store.read_manifest(evaluation)
    for folder in (evaluation.episodes_dir, evaluation.frames_dir, evaluation.videos_dir):
        remove_abandoned(folder)
    waiting = [p for p in store.read_plan(evaluation) if _can_be_made(evaluation, p.key)]
    with concurrent.futures.ThreadPoolExecutor(min(os.cpu_count() or 1, _MAX_ENCODERS)) as pool:
        outcomes = pool.map(lambda planned: make_video(evaluation, manifest, planned), waiting)
        warnings = tuple(filter(None, outcomes))
    sizes = [path.stat().st_size for path in evaluation.videos_dir.glob("*.mp4")]
    missing = tuple(
        f"{planned.task} #{planned.instance}"
        for planned in store.read_plan(evaluation)
        if not evaluation.video_path(planned.key).exists()
        and (episode := store.read_episode(evaluation, planned.key))
        and episode.n_steps
    )
    return VideoBatch(len(waiting) - len(warnings), len(sizes), sum(sizes), warnings, missing)


def _can_be_made(evaluation: EvaluationDir, key: EpisodeKey) -> bool:
    if evaluation.small_frames_path(key).exists():
        return True
    return evaluation.clean_frame_path(key, 0).exists() and not evaluation.video_path(key).exists()


def find_ffmpeg() -> list[str]:
    """The ffmpeg on PATH, then imageio-ffmpeg's, which serves when the first lacks H.264."""
    import imageio_ffmpeg

    found = [shutil.which("ffmpeg")]
    with contextlib.suppress(RuntimeError):
        found.append(imageio_ffmpeg.get_ffmpeg_exe())
    return list(dict.fromkeys(filter(None, found)))


def make_video(
    evaluation: EvaluationDir, manifest: Manifest, planned: PlannedInstance
) -> str | None:
    """Makes one video; returns a warning if it could not."""
    cause = "no ffmpeg was found; install it, and resume the evaluation"
    for ffmpeg in find_ffmpeg():
        try:
            _make_video(ffmpeg, evaluation, manifest, planned)
        except Exception as error:  # whatever it is, the other videos and the scores go on
            cause = str(error)
        else:
            return None
    warning = f"No video for {planned.task} #{planned.instance}: {cause}"
    logger.warning("%s", warning)
    return warning


def _make_video(
    ffmpeg: str, evaluation: EvaluationDir, manifest: Manifest, planned: PlannedInstance
) -> None:
    key = planned.key
    episode = store.read_episode(evaluation, key)
    if episode is None:
        raise _EncodingError("it has frames but no record")
    steps = store.read_steps(evaluation, key)
    pictures = storyboard.draw(
        manifest, planned, episode, steps, read_small_frames(evaluation, key)
    )
    with atomic_path(evaluation.video_path(key)) as temporary:
        _encode(ffmpeg, pictures, temporary)
    evaluation.small_frames_path(key).unlink(missing_ok=True)


def _encode(ffmpeg: str, pictures: Iterable[Image.Image], target: Path) -> None:
    width, height = storyboard.SIZE
    # H.264 in yuv420p with the index in front is what every browser plays and seeks.
    options = (
        f"-v error -y -f rawvideo -pix_fmt rgb24 -video_size {width}x{height} "
        f"-framerate 1/{SECONDS_PER_STEP} -i pipe:0 -c:v libx264 -preset ultrafast "
        "-qp 26 -threads 1 -filter_threads 1 -pix_fmt yuv420p "
        "-movflags +faststart -f mp4"
    )
    with tempfile.TemporaryFile() as messages:
        process = subprocess.Popen(
            [ffmpeg, *options.split(), f"file:{target}"],
            stdin=subprocess.PIPE,
            stdout=messages,
            stderr=messages,
        )
        assert process.stdin is not None
        deadline = time.monotonic() + ENCODE_TIMEOUT_S
        watchdog = threading.Timer(ENCODE_TIMEOUT_S, process.kill)
        watchdog.start()
        try:
            with contextlib.suppress(BrokenPipeError), process.stdin:
                for picture in pictures:
                    process.stdin.write(picture.tobytes())
            process.wait()
            if time.monotonic() >= deadline:
                raise _EncodingError(f"ffmpeg took over {ENCODE_TIMEOUT_S} s.")
        finally:
            watchdog.cancel()
            process.kill()
            process.wait()
        if process.returncode != 0:
            messages.seek(0)
            said = " ".join(messages.read(300).decode(errors="replace").split())
            raise _EncodingError(f"ffmpeg exited with {process.returncode}. {said}".strip())
