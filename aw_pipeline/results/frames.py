"""An episode's screenshots: small ones for its video, and clean full-size ones on request."""

import contextlib
import io
import math
import shutil
import zipfile
from collections.abc import Iterator
from typing import TYPE_CHECKING, NamedTuple

from PIL import Image

from aw_pipeline.results.atomic import atomic_path, write_atomically
from aw_pipeline.results.home import EvaluationDir
from aw_pipeline.results.records import EpisodeKey

if TYPE_CHECKING:
    import numpy as np
    import numpy.typing as npt

SMALL_FRAME_HEIGHT = 800
_SMALL_BAND_HEIGHT = 8


class SmallFrame(NamedTuple):
    image: Image.Image
    screen_size: tuple[int, int]  # of the screen that it was reduced from


class _Reducer:
    """Reduces screens band by band, since most bands are blank or as they were a step ago."""

    def __init__(self) -> None:
        self._last: npt.NDArray[np.uint8] | None = None
        self._small = Image.new("RGB", (0, 0))
        self._jpeg = b""

    def small_jpeg(self, pixels: "npt.NDArray[np.uint8]") -> bytes:
        height, width = pixels.shape[:2]
        factor = _reduction(width, height)
        if pixels.flags.writeable or not pixels.flags.c_contiguous:
            pixels = pixels.copy()
        last, self._last = self._last, pixels
        if last is None or last.shape != pixels.shape:
            last = None
            self._small = Image.new("RGB", (math.ceil(width / factor), math.ceil(height / factor)))
        rows = factor * _SMALL_BAND_HEIGHT
        reduced: tuple[npt.NDArray[np.uint8], Image.Image] | None = None
        for top in range(0, height, rows):
            band = pixels[top : top + rows]
            if last is not None and _are_equal(band, last[top : top + rows]):
                continue
            if reduced is None or not _are_equal(band, reduced[0]):
                reduced = band, Image.frombytes("RGB", band.shape[1::-1], band.data).reduce(factor)
            self._small.paste(reduced[1], (0, top // factor))
        if reduced is not None:
            self._jpeg = _encoded(self._small, "JPEG", quality=85)
        return self._jpeg


def _are_equal(one: "npt.NDArray[np.uint8]", other: "npt.NDArray[np.uint8]") -> bool:
    word = "u8" if one.size % 8 == 0 else "u1"  # Eight bytes at a time is that much quicker.
    return one.size == other.size and bool(
        (one.ravel().view(word) == other.ravel().view(word)).all()
    )


class FrameRecorder:
    """Collects one attempt's screenshots, compressed, until the episode is written.

    Call `add` with the screen that the agent saw at each step, and once more with the last screen.
    """

    def __init__(self, *, keep_frames: bool = False) -> None:
        self._keep_frames = keep_frames
        self._small: list[tuple[str, bytes]] = []
        self._clean: list[bytes] = []
        self._reducer = _Reducer()

    def add(self, pixels: "npt.NDArray[np.uint8]") -> None:
        height, width = pixels.shape[:2]
        name = f"{len(self._small):05d}_{width}x{height}.jpg"
        self._small.append((name, self._reducer.small_jpeg(pixels)))
        if self._keep_frames:
            self._clean.append(_encoded(Image.fromarray(pixels), "PNG", compress_level=1))

    @property
    def latest_jpeg(self) -> bytes:
        return self._small[-1][1] if self._small else b""

    def __getstate__(self) -> dict[str, object]:
        """Leaves the last full-size screen behind, on the way to another process."""
        return vars(self) | {"_reducer": _Reducer()}

    def save(self, evaluation: EvaluationDir, key: EpisodeKey) -> None:
        if not self._small:
            return
        target = evaluation.small_frames_path(key)
        with atomic_path(target) as temporary, zipfile.ZipFile(temporary, "w") as archive:
            for name, jpeg in self._small:
                archive.writestr(name, jpeg)
        for step, png in enumerate(self._clean):
            write_atomically(evaluation.clean_frame_path(key, step), png)


def read_small_frames(evaluation: EvaluationDir, key: EpisodeKey) -> Iterator[SmallFrame]:
    """The frames that `FrameRecorder` saved, in order; once those are gone, the clean ones."""
    if not evaluation.small_frames_path(key).exists():
        paths = evaluation.clean_frames_dir(key).glob("[0-9]*.png")
        for path in sorted(paths, key=lambda path: int(path.stem)):
            with Image.open(path) as image:
                yield SmallFrame(image.reduce(_reduction(*image.size)), image.size)
        return
    with zipfile.ZipFile(evaluation.small_frames_path(key)) as archive:
        for name in archive.namelist():
            width, height = name.removesuffix(".jpg").partition("_")[2].split("x")
            yield SmallFrame(Image.open(io.BytesIO(archive.read(name))), (int(width), int(height)))


def remove_pictures(evaluation: EvaluationDir, key: EpisodeKey) -> None:
    """Removes an episode's video and frames."""
    for path in (evaluation.video_path(key), evaluation.small_frames_path(key)):
        with contextlib.suppress(FileNotFoundError, NotADirectoryError):
            path.unlink()
    shutil.rmtree(evaluation.clean_frames_dir(key), ignore_errors=True)


def _reduction(width: int, height: int) -> int:
    return max(1, max(width, height) // SMALL_FRAME_HEIGHT)


def _encoded(image: Image.Image, file_format: str, **options: int) -> bytes:
    buffer = io.BytesIO()
    image.save(buffer, file_format, **options)
    return buffer.getvalue()
