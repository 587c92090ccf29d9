"""Replies to `getScreenshot`."""

import io
import itertools
import mmap
import threading
from typing import Any

from android_env.proto import emulator_controller_pb2 as messages
from PIL import Image

from aw_pipeline.simulator.system.frame import Frame


class HandleError(Exception):
    """The file that a client named for its screenshots cannot take them."""


class ScreenshotEncoder:
    def __init__(self) -> None:
        self._lock = threading.Lock()
        self._shared: _SharedFile | None = None

    def reply(self, frame: Frame, wanted: Any) -> bytes:
        """A serialized `Image`, scaled down to fit the size asked for; 0 sets no limit."""
        width, height = _fitted(frame.size, wanted.width, wanted.height)
        pieces = _encode(frame, wanted.format, (width, height))
        head = messages.Image(format={"format": wanted.format, "width": width, "height": height})
        if wanted.transport.channel == messages.ImageTransport.MMAP:
            with self._lock:
                if self._shared is None or self._shared.handle != wanted.transport.handle:
                    self._shared = _SharedFile(wanted.transport.handle)
                self._shared.write(pieces)
            head.format.transport.CopyFrom(wanted.transport)
            return bytes(head.SerializeToString())
        # Appending the field by hand spares protobuf two copies of up to 10 MB.
        prefix = _bytes_field_prefix(messages.Image.IMAGE_FIELD_NUMBER, sum(map(len, pieces)))
        return b"".join([head.SerializeToString(), prefix, *pieces])


class _SharedFile:
    """The emulator's side channel for pixels: a file that the client has made, and only reads."""

    def __init__(self, handle: str) -> None:
        self.handle = handle
        self._written: dict[int, bytes] = {}  # by offset
        try:
            with open(handle.removeprefix("file://"), "r+b") as file:
                self._memory = mmap.mmap(file.fileno(), 0)
        except (OSError, ValueError) as error:
            raise HandleError(f"Cannot map {handle}: {error}") from None

    def write(self, pieces: tuple[bytes, ...]) -> None:
        *offsets, size = itertools.accumulate(map(len, pieces), initial=0)
        if size > self._memory.size():
            raise HandleError(f"{self.handle} has {self._memory.size()} of {size} bytes.")
        wanted = dict(zip(offsets, pieces, strict=True))
        for offset, piece in wanted.items():
            if piece is not self._written.get(offset):
                self._memory[offset : offset + len(piece)] = piece
        self._written = wanted


def _fitted(size: tuple[int, int], width: int, height: int) -> tuple[int, int]:
    scale = min(1, (width or size[0]) / size[0], (height or size[1]) / size[1])
    return max(1, round(size[0] * scale)), max(1, round(size[1] * scale))


def _encode(frame: Frame, image_format: int, size: tuple[int, int]) -> tuple[bytes, ...]:
    if image_format == messages.ImageFormat.RGB888 and size == frame.size:
        return frame.bands
    image = frame.image.resize(size, Image.Resampling.BILINEAR, reducing_gap=1.0)
    if image_format == messages.ImageFormat.RGB888:
        return (image.tobytes(),)
    if image_format == messages.ImageFormat.RGBA8888:
        return (image.convert("RGBA").tobytes(),)
    buffer = io.BytesIO()
    image.save(buffer, "PNG", compress_level=1)
    return (buffer.getvalue(),)


def _bytes_field_prefix(number: int, length: int) -> bytes:
    prefix = bytearray([number << 3 | 2])
    while length > 0x7F:
        prefix.append(length & 0x7F | 0x80)
        length >>= 7
    return bytes([*prefix, length])
