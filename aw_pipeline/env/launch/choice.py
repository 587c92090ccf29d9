"""The `--device` rule: which devices an evaluation may use."""

import contextlib
import dataclasses
import os
import re
from collections.abc import Sequence
from typing import Literal

from aw_pipeline.env.device_info import read_device_info
from aw_pipeline.env.errors import DeviceChoiceError, DeviceError

DEFAULT_AVD = "AndroidWorldAvd"
MAX_PARALLEL = 64
_NAME = re.compile(r"[\w.:\[\]-]{1,200}")


@dataclasses.dataclass(frozen=True)
class DeviceChoice:
    """A device to start (`sim`, `avd`) or to attach to (`serial`). `str()` parses back."""

    source: Literal["sim", "avd", "serial"]
    name: str = ""

    @classmethod
    def parse(cls, text: str) -> "DeviceChoice":
        text = text.strip()
        if text.lower() in ("sim", "simulator"):
            return cls("sim")
        is_avd = text.lower().startswith("avd:")
        name = text[4:] if is_avd else text
        if not _NAME.fullmatch(name):
            raise DeviceChoiceError(
                f"{text[:80]!r} names no device; use sim, avd:NAME or an adb serial."
            )
        return cls("avd" if is_avd else "serial", name)

    def __str__(self) -> str:
        return {"sim": "sim", "avd": f"avd:{self.name}", "serial": self.name}[self.source]


def choose_devices(
    devices: Sequence[str] = (),
    *,
    console_port: int | None = None,
    parallel: int = 1,
    prefer_emulator: bool = False,
) -> list[DeviceChoice]:
    """One entry per device to use: those named, else `$AW_DEVICE`, else the default.

    The default is `sim` or, with `prefer_emulator` (any agent but `reference`), a running
    AndroidWorldAvd if there is one. `parallel` multiplies the devices that we start.
    """
    if not 1 <= parallel <= MAX_PARALLEL:
        raise DeviceChoiceError(f"--parallel must be from 1 to {MAX_PARALLEL}, not {parallel}.")
    names = _split(devices)
    if console_port is not None:
        if not 0 < console_port < 65535:
            raise DeviceChoiceError(f"--console_port must be a port, not {console_port}.")
        names.append(f"emulator-{console_port}")
    names = names or _split([os.environ.get("AW_DEVICE", "")])
    if not names and prefer_emulator:
        names = _running_default_avds()[:parallel]
    chosen: list[DeviceChoice] = []
    for choice in map(DeviceChoice.parse, names or ["sim"]):
        if choice.source != "serial":
            chosen += [choice] * parallel
        elif choice not in chosen:
            chosen.append(choice)
    return chosen


def _split(values: Sequence[str]) -> list[str]:
    return [name for value in values for name in value.split(",") if name.strip()]


def _running_default_avds() -> list[str]:
    from aw_pipeline.env.transport.adb import Adb, AdbServer

    server = AdbServer.of_user()
    serials = []
    for serial, state in sorted((server.device_states() or {}).items()):
        if state == "device" and serial.startswith("emulator-"):
            with contextlib.suppress(DeviceError):
                if read_device_info(Adb(server, serial)).avd_name == DEFAULT_AVD:
                    serials.append(serial)
    return serials
