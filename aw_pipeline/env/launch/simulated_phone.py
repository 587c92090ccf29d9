"""Starts a simulated phone and a private adb server for it. Both end when this process does.

Each child watches a pipe that only this process holds open, so even SIGKILL stops them.
"""

import contextlib
import json
import os
import select
import shutil
import socket
import subprocess
import sys
from collections.abc import Iterator, Sequence
from pathlib import Path

import adbutils

from aw_pipeline.env.errors import DeviceChoiceError, DeviceError
from aw_pipeline.env.transport.adb import Adb, AdbServer
from aw_pipeline.env.transport.discovery import LOOPBACK, GrpcEndpoint
from aw_pipeline.env.waits import poll

_START_TIMEOUT_S = 60.0
_STOP_TIMEOUT_S = 10.0
_STOP_WHEN_STDIN_CLOSES = '"$@" >/dev/null 2>&1 & read -r _; kill -9 $! 2>/dev/null; wait'
# The private server must not find, and so take over, the user's emulators and phones.
_NO_DISCOVERY = {
    "ADB_EMU": "0",
    "ADB_LOCAL_TRANSPORT_MAX_PORT": "0",
    "ADB_MDNS": "0",
    "ADB_MDNS_AUTO_CONNECT": "0",
    "ADB_USB": "0",
}


@contextlib.contextmanager
def running(
    adb_path: str | None = None, faults: Sequence[str] = (), seed: int = 0
) -> Iterator[tuple[Adb, GrpcEndpoint]]:
    """A fresh phone on free ports."""
    command = [sys.executable, "-P", "-m", "aw_pipeline.simulator", "--exit_with_stdin"]
    command += ["--console_port", "0", "--grpc_port", "0"]
    if faults:
        command += ["--faults", ",".join(faults), "--seed", str(seed)]
    # The phone must be this copy of the package, however this copy was found.
    import_path = [str(Path(__file__).parents[3]), os.environ.get("PYTHONPATH")]
    with private_adb_server(adb_path) as server:
        variables = {
            "ANDROID_ADB_SERVER_HOST": LOOPBACK,
            "ANDROID_ADB_SERVER_PORT": str(server.port),
            "PYTHONPATH": os.pathsep.join(filter(None, import_path)),
        }
        with _child(command, variables) as phone:
            ready = json.loads(_ready_line(phone))
            serial = ready["serial"]
            if not poll(lambda: serial in (server.device_states() or {}), _START_TIMEOUT_S):
                raise DeviceError("The simulated phone did not register with its adb server.")
            yield Adb(server, serial), GrpcEndpoint(LOOPBACK, ready["grpc_port"])


@contextlib.contextmanager
def private_adb_server(adb_path: str | None = None) -> Iterator[AdbServer]:
    """An adb server on a free loopback port, which knows only the phones that announce to it."""
    binary = find_adb(adb_path)
    with socket.create_server((LOOPBACK, 0)) as probe:
        port = probe.getsockname()[1]
    server = AdbServer(LOOPBACK, port)
    serve = [binary, "-L", f"tcp:{port}", "server", "nodaemon"]
    with _child(["/bin/sh", "-c", _STOP_WHEN_STDIN_CLOSES, "sh", *serve], _NO_DISCOVERY):
        if not poll(lambda: server.device_states() is not None, _START_TIMEOUT_S / 3):
            raise DeviceError(f"The adb server did not start; try `{' '.join(serve)}`.")
        yield server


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


@contextlib.contextmanager
def _child(command: list[str], variables: dict[str, str]) -> Iterator[subprocess.Popen[bytes]]:
    # In its own session, Ctrl-C reaches us alone and we can still use the child to clean up.
    with subprocess.Popen(
        command,
        stdin=subprocess.PIPE,
        stdout=subprocess.PIPE,
        env=os.environ | variables,
        start_new_session=True,
    ) as process:
        try:
            yield process
        finally:
            try:
                process.communicate(timeout=_STOP_TIMEOUT_S)  # closes its standard input
            except subprocess.TimeoutExpired:
                os.killpg(process.pid, 9)


def _ready_line(phone: subprocess.Popen[bytes]) -> bytes:
    assert phone.stdout is not None
    if not select.select([phone.stdout], [], [], _START_TIMEOUT_S)[0]:
        raise DeviceError(f"The simulated phone did not start within {_START_TIMEOUT_S:.0f} s.")
    if line := phone.stdout.readline():
        return line
    raise DeviceError("The simulated phone stopped as it started; its error output says why.")
