"""What a device says about itself."""

from __future__ import annotations

import dataclasses
import re
from typing import TYPE_CHECKING, Literal

if TYPE_CHECKING:
    from aw_pipeline.env.transport.adb import Adb

DeviceKind = Literal["simulator", "emulator", "physical"]
UiTreeSource = Literal["forwarder", "uiautomator"]

_PROPERTIES = (
    "ro.hardware",
    "ro.kernel.qemu",
    "ro.boot.qemu",
    "ro.build.version.sdk",
    "ro.build.fingerprint",
    "ro.product.cpu.abi",
    "ro.boot.qemu.avd_name",
    "ro.boot.set_up",
    "ro.boot.instant_ui",
)


@dataclasses.dataclass(frozen=True)
class DeviceInfo:
    serial: str
    kind: DeviceKind
    api_level: int
    build: str
    abi: str
    avd_name: str
    # Only a simulated phone claims these: its apps were ready when it first booted, and it has
    # drawn its next screen before a command returns.
    came_set_up: bool = False
    has_instant_ui: bool = False
    # From the start of the device, or of attaching to it, until it had booted.
    boot_s: float = 0.0
    ui_tree_source: UiTreeSource = "forwarder"
    screenshot_source: Literal["grpc", "screencap"] = "grpc"
    # For each source that is not the usual one, a sentence that says why.
    fallbacks: tuple[str, ...] = ()
    # The SHA-256 of each file that set-up installed, by file name.
    apk_hashes: dict[str, str] = dataclasses.field(default_factory=dict)
    version: str | None = None  # of the simulated phone


def read_device_info(adb: Adb) -> DeviceInfo:
    """Reads the device's properties and changes nothing."""
    output = adb.shell("; ".join(f"getprop {name}" for name in _PROPERTIES))
    hardware, kernel_qemu, boot_qemu, sdk, build, abi, avd_name, *claims = output.splitlines()
    kind: DeviceKind = "physical"
    if hardware == "aw_simulator":
        kind = "simulator"
    elif "1" in (kernel_qemu, boot_qemu):
        kind = "emulator"
    set_up, instant_ui = (kind == "simulator" and claim == "1" for claim in claims)
    info = DeviceInfo(adb.serial, kind, int(sdk or 0), build, abi, avd_name, set_up, instant_ui)
    if kind == "simulator" and (version := re.search(r"/SIM(\d+)/", build)):
        return dataclasses.replace(info, version=version[1])
    return info
