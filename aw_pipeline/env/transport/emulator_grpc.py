"""The emulator's gRPC service: screenshots and the clipboard."""

import collections
import ctypes
import mmap
import weakref
from pathlib import Path
from typing import Any

import grpc
import numpy as np
import numpy.typing as npt
from android_env.proto import emulator_controller_pb2 as messages
from android_env.proto import emulator_controller_pb2_grpc as services
from google.protobuf import empty_pb2

from aw_pipeline.env.device_constants import SCREEN_HEIGHT, SCREEN_WIDTH
from aw_pipeline.env.errors import DeviceError
from aw_pipeline.env.transport.discovery import GrpcEndpoint

_TIMEOUT_S = 30.0
_GET_SCREENSHOT = "/android.emulation.control.EmulatorController/getScreenshot"
_VARINT, _LENGTH_FIRST = 0, 2  # protobuf's wire types
_M_TRIM_THRESHOLD, _M_MMAP_THRESHOLD = -1, -3
_CHANNEL_OPTIONS = (
    ("grpc.enable_http_proxy", 0),
    ("grpc.max_receive_message_length", 64 * 2**20),
    ("grpc.max_reconnect_backoff_ms", 1000),
)


class EmulatorGrpc:
    def __init__(self, endpoint: GrpcEndpoint) -> None:
        _keep_freed_frames()
        self.endpoint = endpoint
        host = f"[{endpoint.host}]" if ":" in endpoint.host else endpoint.host
        self._address = f"{host}:{endpoint.port}"
        self._channel = grpc.insecure_channel(self._address, _CHANNEL_OPTIONS)
        self._stub = services.EmulatorControllerStub(self._channel)
        self._get_encoded_screenshot = self._channel.unary_unary(_GET_SCREENSHOT)
        self._metadata = [("authorization", f"Bearer {endpoint.token}")] if endpoint.token else []
        self._request = messages.ImageFormat(format=messages.ImageFormat.RGB888)
        self._shared: mmap.mmap | None = None
        self._spare_buffers: collections.deque[bytearray] = collections.deque(maxlen=2)
        if endpoint.shared_folder:
            self._share_pixels_through(Path(endpoint.shared_folder, "screen"))

    def is_booted(self) -> bool:
        return bool(self._call(self._stub.getStatus, empty_pb2.Empty()).booted)

    def screenshot(self) -> npt.NDArray[np.uint8]:
        """Height x width x RGB, read-only."""
        encoded = self._call(self._get_encoded_screenshot, self._request.SerializeToString())
        reply, image = _split_off_image(encoded)
        if self._shared and not image:
            pixels = self._copy_of(self._shared)
        else:
            pixels = np.frombuffer(image, np.uint8)
        shape = reply.format.height, reply.format.width, 3
        if not pixels.size or pixels.size != np.prod(shape):
            raise DeviceError("The emulator sent no screenshot; its display may be off.")
        return pixels.reshape(shape)

    def get_clipboard(self) -> str:
        return str(self._call(self._stub.getClipboard, empty_pb2.Empty()).text)

    def set_clipboard(self, text: str) -> None:
        self._call(self._stub.setClipboard, messages.ClipData(text=text))

    def close(self) -> None:
        self._channel.close()

    def _share_pixels_through(self, file: Path) -> None:
        """The emulator's MMAP transport, which spares gRPC 8 MB a screenshot."""
        try:
            # Written out, since a mapped page that finds the disk full is a bus error.
            file.write_bytes(bytes(SCREEN_WIDTH * SCREEN_HEIGHT * 3))
            with file.open("rb") as opened:
                self._shared = mmap.mmap(opened.fileno(), 0, access=mmap.ACCESS_READ)
        except OSError as error:
            raise DeviceError(f"Cannot write {file}: {error.strerror}.") from None
        self._request.transport.channel = messages.ImageTransport.MMAP
        self._request.transport.handle = f"file://{file}"

    def _copy_of(self, shared: mmap.mmap) -> npt.NDArray[np.uint8]:
        """Reuses the buffer of a screenshot that nobody holds, since new ones fragment the heap."""
        buffer = self._spare_buffers.pop() if self._spare_buffers else bytearray(len(shared))
        memoryview(buffer)[:] = shared
        pixels = np.frombuffer(memoryview(buffer).toreadonly(), np.uint8)
        weakref.finalize(pixels, self._spare_buffers.append, buffer)
        return pixels

    def _call(self, method: Any, request: Any) -> Any:
        try:
            return method(request, timeout=_TIMEOUT_S, metadata=self._metadata)
        except grpc.RpcError as error:
            raise DeviceError(
                f"The emulator's gRPC service at {self._address} failed ({error.code().name}). "
                "Is the emulator running, and was it started with -grpc PORT?"
            ) from None


def _split_off_image(encoded: bytes) -> tuple[Any, memoryview]:
    """The rest of an `Image` message, and its pixels, which protobuf would copy twice."""
    view, start = memoryview(encoded), 0
    while start < len(view):
        tag, after_tag = _varint(view, start)
        number, wire_type = divmod(tag, 8)
        if wire_type not in (_VARINT, _LENGTH_FIRST):
            break
        value, end = _varint(view, after_tag)
        if number == messages.Image.IMAGE_FIELD_NUMBER:
            rest = encoded[:start] + encoded[end + value :]
            return messages.Image.FromString(rest), view[end : end + value]
        start = end + value if wire_type == _LENGTH_FIRST else end
    whole = messages.Image.FromString(encoded)
    return whole, memoryview(whole.image)


def _varint(view: memoryview, start: int) -> tuple[int, int]:
    """A protobuf number, and where it ends."""
    value = 0
    for place, byte in enumerate(view[start : start + 10]):
        value |= (byte & 0x7F) << 7 * place
        if byte < 0x80:
            return value, start + place + 1
    raise DeviceError("The emulator sent a screenshot that cannot be read.")


def _keep_freed_frames() -> None:
    """glibc hands each freed 8 MB frame back to the kernel, which costs more than receiving it."""
    if mallopt := getattr(ctypes.CDLL(None), "mallopt", None):
        mallopt(_M_MMAP_THRESHOLD, 16 * 2**20)
        mallopt(_M_TRIM_THRESHOLD, 64 * 2**20)
