"""Finds a running emulator's gRPC port and token in the file that it advertises them in."""

import contextlib
import dataclasses
import os
import socket
import tempfile
from collections.abc import Iterator
from pathlib import Path

LOOPBACK = "127.0.0.1"
HOST_SEEN_FROM_GUEST = "10.0.2.2"
# The usual launch is `emulator -grpc 8554` on console port 5554.
_USUAL_GRPC_OFFSET = 3000


@dataclasses.dataclass(frozen=True)
class GrpcEndpoint:
    host: str
    port: int
    token: str | None = dataclasses.field(default=None, repr=False)
    # A folder that both sides can reach, for screenshots. Only a simulated phone is given one.
    shared_folder: Path | None = None


def is_local(host: str) -> bool:
    return host in (LOOPBACK, "localhost", "::1")


def console_port(serial: str) -> int | None:
    port = serial.removeprefix("emulator-")
    return int(port) if port != serial and port.isdecimal() else None


def find_grpc_endpoint(host: str, serial: str) -> GrpcEndpoint | None:
    """Where the emulator says it listens, or else where it usually does."""
    console = console_port(serial)
    if console is None:
        return None
    usual = console + _USUAL_GRPC_OFFSET
    if not is_local(host):
        return GrpcEndpoint(host, usual)
    if advertised := advertised_endpoint(serial):
        return advertised
    # If another emulator has that port, we would get its screenshots.
    is_anothers = any(keys.get("grpc.port") == str(usual) for keys in advertisements())
    return None if is_anothers else GrpcEndpoint(LOOPBACK, usual)


def advertised_endpoint(serial: str) -> GrpcEndpoint | None:
    for keys in advertisements():
        port = keys.get("grpc.port", "")
        if f"emulator-{keys.get('port.serial')}" == serial and port.isdecimal():
            return GrpcEndpoint(_loopback_of(int(port)), int(port), keys.get("grpc.token"))
    return None


def advertisements() -> Iterator[dict[str, str]]:
    """What each of this user's running emulators says about itself."""
    folders = [
        os.environ.get("XDG_RUNTIME_DIR"),
        f"/run/user/{os.getuid()}",
        os.environ.get("ANDROID_EMULATOR_HOME"),
        *(
            Path(os.environ[variable], below)
            for variable in ("ANDROID_PREFS_ROOT", "ANDROID_SDK_HOME")
            if os.environ.get(variable)
            for below in ("", ".android")
        ),
        Path.home() / ".android",
        Path.home() / "Library/Caches/TemporaryItems",
        Path(tempfile.gettempdir()) / f"android-{os.environ.get('USER', '')}",
    ]
    for folder in dict.fromkeys(map(Path, filter(None, folders))):
        for path in Path(folder, "avd/running").glob("pid_*.ini"):
            pid = path.stem.split("_")[1]
            if pid.isdecimal() and is_running(int(pid)):  # a killed emulator leaves its file
                yield read_ini(path)


def read_ini(path: Path) -> dict[str, str]:
    """The SDK's `key=value` files, which have no sections. A missing file is empty."""
    try:
        lines = path.read_text(encoding="utf-8-sig", errors="replace").splitlines()
    except OSError:
        return {}
    pairs = (line.partition("=") for line in lines)
    return {key.strip(): value.strip() for key, _, value in pairs}


def is_running(pid: int) -> bool:
    try:
        os.kill(pid, 0)
    except (OSError, OverflowError):
        return False
    return True


def _loopback_of(port: int) -> str:
    """With a token, some versions of the emulator listen on IPv6's loopback alone."""
    for host in (LOOPBACK, "::1"):
        with contextlib.suppress(OSError, OverflowError), socket.create_connection((host, port), 2):
            return host
    return LOOPBACK
