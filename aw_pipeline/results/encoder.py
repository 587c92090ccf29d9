"""Turns pictures into MP4 files, with one run of ffmpeg for several."""

import contextlib
import fcntl
import itertools
import os
import subprocess
import tempfile
import threading
import time
from collections.abc import Iterable, Sequence
from pathlib import Path

from PIL import Image

_PIPE_BYTES = 1 << 20


class EncodingError(Exception):
    pass


def encode(
    ffmpeg: str,
    pictures: Iterable[Image.Image],
    size: tuple[int, int],
    lengths: Sequence[int],
    seconds_each: int,
    timeout_s: float,
) -> list[bytes]:
    """One video for each length, which counts pictures."""
    ends = ",".join(str(end * seconds_each) for end in itertools.accumulate(lengths))
    # H.264 in yuv420p with the index in front is what every browser plays and seeks. Of the
    # orders of red, green and blue, bgr24 is the one that ffmpeg converts quickest.
    options = (
        f"-v error -f rawvideo -pix_fmt bgr24 -video_size {size[0]}x{size[1]} "
        f"-framerate 1/{seconds_each} -i pipe:0 -c:v libx264 -preset ultrafast -qp 28 "
        f"-threads 1 -filter_threads 1 -pix_fmt yuv420p -force_key_frames {ends} -forced-idr 1 "
        f"-f segment -segment_times {ends} -reset_timestamps 1 "
        "-segment_format_options movflags=+faststart %d.mp4"
    )
    with tempfile.TemporaryDirectory(prefix="aw-video-") as folder:
        _run([os.path.abspath(ffmpeg), *options.split()], Path(folder), pictures, timeout_s)
        return [Path(folder, f"{number}.mp4").read_bytes() for number in range(len(lengths))]


def _run(
    command: list[str], folder: Path, pictures: Iterable[Image.Image], timeout_s: float
) -> None:
    with tempfile.TemporaryFile() as messages:
        process = subprocess.Popen(
            command, stdin=subprocess.PIPE, stdout=messages, stderr=messages, cwd=folder
        )
        assert process.stdin is not None
        with contextlib.suppress(AttributeError, OSError):  # Linux alone, and up to a quota.
            fcntl.fcntl(process.stdin, fcntl.F_SETPIPE_SZ, _PIPE_BYTES)
        deadline = time.monotonic() + timeout_s
        watchdog = threading.Timer(timeout_s, process.kill)
        watchdog.start()
        try:
            with contextlib.suppress(BrokenPipeError), process.stdin:
                for picture in pictures:
                    process.stdin.write(picture.tobytes("raw", "BGR"))
            process.wait()
            if time.monotonic() >= deadline:
                raise EncodingError(f"ffmpeg took over {timeout_s} s.")
        finally:
            watchdog.cancel()
            process.kill()
            process.wait()
        if process.returncode != 0:
            messages.seek(0)
            said = " ".join(messages.read(300).decode(errors="replace").split())
            raise EncodingError(f"ffmpeg exited with {process.returncode}. {said}".strip())
