"""A private adb server for the devices that we start, so that the user's own is left alone."""

import contextlib
import os
import shutil
import socket
import subprocess
from collections.abc import Iterator

import adbutils

from aw_pipeline.env.errors import DeviceChoiceError, DeviceError
from aw_pipeline.env.launch.guarded_process import GuardedProcess
from aw_pipeline.env.transport.adb import AdbServer
from aw_pipeline.env.transport.discovery import LOOPBACK
from aw_pipeline.env.waits import poll

_START_TIMEOUT_S = 20.0
# The private server must not find, and so take over, the user's emulators and phones.
_NO_DISCOVERY = {
    "ADB_EMU": "0",
    "ADB_LOCAL_TRANSPORT_MAX_PORT": "0",
    "ADB_MDNS": "0",
    "ADB_MDNS_AUTO_CONNECT": "0",
    "ADB_USB": "0",
}


@contextlib.contextmanager
def private_adb_server(adb_path: str | None = None) -> Iterator[AdbServer]:
    """An adb server on a free loopback port, which knows only the phones that announce to it."""
    binary = find_adb(adb_path)
    with socket.create_server((LOOPBACK, 0)) as probe:
        port = probe.getsockname()[1]
    server = AdbServer(LOOPBACK, port)
    command = [binary, "-L", f"tcp:{port}", "server", "nodaemon"]
    quiet = subprocess.DEVNULL
    child = GuardedProcess(
        command, grace_s=0, stdin=quiet, stdout=quiet, stderr=quiet, env=os.environ | _NO_DISCOVERY
    )
    try:
        if not poll(lambda: server.device_states() is not None, _START_TIMEOUT_S):
            raise DeviceError(f"The adb server did not start; try `{' '.join(command)}`.")
        yield server
    finally:
        child.kill()


def find_adb(adb_path: str | None = None) -> str:
    """The named adb program, else the one on PATH, else the one that adbutils ships."""
    if adb_path:
        if found := shutil.which(os.path.expanduser(adb_path)):
            return found
        raise DeviceChoiceError(f"--adb_path {adb_path} is not a program.")
    try:
        return str(adbutils.adb_path())
    except adbutils.AdbError:
        raise DeviceError(
            "No adb program was found. Install Android's platform-tools (`apt install adb`, "
            "`brew install android-platform-tools`), or pass --adb_path."
        ) from None
