"""Screenshots by `screencap`, for a device whose gRPC service cannot be reached."""

import io

import numpy as np
import numpy.typing as npt
from PIL import Image

from aw_pipeline.env.errors import DeviceError, UnsupportedError
from aw_pipeline.env.transport.adb import Adb


class Screencap:
    """The fallback for EmulatorGrpc. It has no clipboard."""

    endpoint = None

    def __init__(self, adb: Adb) -> None:
        self._adb = adb

    def is_booted(self) -> bool:
        return self._adb.shell("getprop sys.boot_completed").strip() == "1"

    def screenshot(self) -> npt.NDArray[np.uint8]:
        png = self._adb.exec("screencap -p 2>/dev/null")
        try:
            return np.asarray(Image.open(io.BytesIO(png), formats=["PNG"]).convert("RGB"))
        except OSError:
            raise DeviceError(f"screencap gave no picture of {self._adb.serial}.") from None

    def get_clipboard(self) -> str:
        raise self._no_clipboard()

    def set_clipboard(self, text: str) -> None:
        raise self._no_clipboard()

    def close(self) -> None:
        """It holds no connection."""

    def _no_clipboard(self) -> UnsupportedError:
        return UnsupportedError(
            f"The clipboard of {self._adb.serial} needs the Clipper app or the emulator's gRPC "
            "service. Start the emulator with -grpc PORT."
        )
