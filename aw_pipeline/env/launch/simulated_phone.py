"""Starts a simulated phone. It ends, and its files go, when this process does."""

import contextlib
import json
import os
import select
import shutil
import subprocess
import sys
import tempfile
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import BinaryIO

from aw_pipeline.env.errors import DeviceError
from aw_pipeline.env.launch.adb_server import private_adb_server
from aw_pipeline.env.launch.fork_server import ForkServer, Job
from aw_pipeline.env.launch.guarded_process import GuardedProcess
from aw_pipeline.env.transport.adb import Adb
from aw_pipeline.env.transport.discovery import LOOPBACK, GrpcEndpoint
from aw_pipeline.env.waits import poll

_MODULE = "aw_pipeline.simulator"
_START_TIMEOUT_S = 60.0
_STOP_TIMEOUT_S = 2.0
_MEMORY_DISK, _MEMORY_DISK_ROOM = "/dev/shm", 2 << 30


@contextlib.contextmanager
def running(
    adb_path: str | None = None, faults: Sequence[str] = (), seed: int = 0
) -> Iterator[tuple[Adb, GrpcEndpoint]]:
    """A fresh phone on free ports."""
    flags = ["--console_port", "0", "--grpc_port", "0"]
    if faults:
        flags += ["--faults", ",".join(faults), "--seed", str(seed)]
    # The phone must be this copy of the package, however this copy was found.
    import_path = [str(Path(__file__).parents[3]), os.environ.get("PYTHONPATH")]
    with private_adb_server(adb_path) as server, contextlib.ExitStack() as stack:
        folder = _make_folder()
        variables = os.environ | {
            "ANDROID_ADB_SERVER_HOST": LOOPBACK,
            "ANDROID_ADB_SERVER_PORT": str(server.port),
            "PYTHONPATH": os.pathsep.join(filter(None, import_path)),
            "TMPDIR": str(folder),  # for its storage, and its browser's profile
        }
        reading_end, writing_end = os.pipe()
        output = stack.enter_context(open(reading_end, "rb"))
        with open(writing_end, "wb"):
            stack.callback(_start(flags, variables, folder, writing_end).stop)
        ready = json.loads(_ready_line(output))
        serial = ready["serial"]
        if not poll(lambda: serial in (server.device_states() or {}), _START_TIMEOUT_S):
            raise DeviceError("The simulated phone did not register with its adb server.")
        yield Adb(server, serial), GrpcEndpoint(LOOPBACK, ready["grpc_port"], shared_folder=folder)


def _start(
    flags: list[str], variables: dict[str, str], folder: Path, stdout: int
) -> GuardedProcess:
    if server := ForkServer.inherited:
        job = Job("aw-phone", f"{_MODULE}.__main__:main", [flags], variables)
        starter = server.fork(job, [stdout, 2])
        return GuardedProcess(starter, grace_s=_STOP_TIMEOUT_S, temporary_folder=folder)
    return GuardedProcess(
        [sys.executable, "-P", "-m", _MODULE, *flags],
        grace_s=_STOP_TIMEOUT_S,
        temporary_folder=folder,
        stdin=subprocess.DEVNULL,
        stdout=stdout,
        env=variables,
    )


def _make_folder() -> Path:
    """In memory, unless the user has named a place or memory is short."""
    in_memory = (
        "TMPDIR" not in os.environ
        and os.access(_MEMORY_DISK, os.W_OK)
        and shutil.disk_usage(_MEMORY_DISK).free > _MEMORY_DISK_ROOM
    )
    try:
        return Path(tempfile.mkdtemp(prefix="aw-phone-", dir=_MEMORY_DISK if in_memory else None))
    except OSError as error:
        raise DeviceError(f"Cannot make a folder for the simulated phone: {error}.") from None


def _ready_line(output: BinaryIO) -> bytes:
    if not select.select([output], [], [], _START_TIMEOUT_S)[0]:
        raise DeviceError(f"The simulated phone did not start within {_START_TIMEOUT_S:.0f} s.")
    if line := output.readline():
        return line
    raise DeviceError("The simulated phone stopped as it started; its error output says why.")
