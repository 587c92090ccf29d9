"""One MP4 per episode, encoded from its small frames."""

import concurrent.futures
import contextlib
import dataclasses
import itertools
import logging
import os
import shutil
from collections.abc import Sequence

from aw_pipeline.results import store, storyboard
from aw_pipeline.results.atomic import remove_abandoned, write_atomically
from aw_pipeline.results.encoder import EncodingError, encode
from aw_pipeline.results.frames import read_small_frames
from aw_pipeline.results.home import EvaluationDir
from aw_pipeline.results.records import EpisodeKey, Manifest, PlannedInstance
from aw_pipeline.results.stored_steps import read_stored_episode

logger = logging.getLogger(__name__)

SECONDS_PER_STEP = 1
ENCODE_TIMEOUT_S = 120
_MAX_ENCODERS = 8
# Starting ffmpeg costs as much as encoding ten steps.
VIDEOS_PER_ENCODER = 16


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
    encoders = min(os.cpu_count() or 1, _MAX_ENCODERS)
    size = min(len(waiting) // encoders + 1, VIDEOS_PER_ENCODER)
    batches = [waiting[start : start + size] for start in range(0, len(waiting), size)]
    with concurrent.futures.ThreadPoolExecutor(encoders) as pool:
        outcomes = pool.map(lambda batch: make_these(evaluation, manifest, batch), batches)
        warnings = tuple(itertools.chain(*outcomes))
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


def make_these(
    evaluation: EvaluationDir, manifest: Manifest, batch: Sequence[PlannedInstance]
) -> list[str]:
    """Makes their videos with one encoder; returns a warning for each that it could not make."""
    cause = "no ffmpeg was found; install it, and resume the evaluation"
    for ffmpeg in find_ffmpeg():
        try:
            _make_together(ffmpeg, evaluation, manifest, batch)
        except Exception as error:  # whatever it is, the other videos and the scores go on
            cause = str(error)
        else:
            return []
    if len(batch) > 1:
        left = [planned for planned in batch if _can_be_made(evaluation, planned.key)]
        return [line for planned in left for line in make_these(evaluation, manifest, [planned])]
    warning = f"No video for {batch[0].task} #{batch[0].instance}: {cause}"
    logger.warning("%s", warning)
    return [warning]


def make_video(
    evaluation: EvaluationDir, manifest: Manifest, planned: PlannedInstance
) -> str | None:
    """Makes one video; returns a warning if it could not."""
    return next(iter(make_these(evaluation, manifest, [planned])), None)


def _make_together(
    ffmpeg: str, evaluation: EvaluationDir, manifest: Manifest, batch: Sequence[PlannedInstance]
) -> None:
    stories, lengths = [], []
    for planned in batch:
        if (stored := read_stored_episode(evaluation, planned.key)) is None:
            raise EncodingError("it has frames but no record")
        frames = read_small_frames(evaluation, planned.key)
        stories.append(storyboard.draw(manifest, planned, stored.episode, stored.steps, frames))
        lengths.append(len(stored.steps) + 1)
    pictures = itertools.chain(*stories)
    videos = encode(ffmpeg, pictures, storyboard.SIZE, lengths, SECONDS_PER_STEP, ENCODE_TIMEOUT_S)
    for planned, content in zip(batch, videos, strict=True):
        write_atomically(evaluation.video_path(planned.key), content)
        evaluation.small_frames_path(planned.key).unlink(missing_ok=True)
