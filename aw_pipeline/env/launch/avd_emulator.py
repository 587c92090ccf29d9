"""Runs the SDK's emulator, headless and on free ports, with a private adb server."""

import contextlib
import dataclasses
import os
import shlex
import shutil
import socket
import subprocess
import threading
import time
from collections.abc import Iterator
from pathlib import Path

from aw_pipeline.env.errors import DeviceChoiceError, DeviceError
from aw_pipeline.env.launch import locks
from aw_pipeline.env.launch.adb_server import private_adb_server
from aw_pipeline.env.launch.avd import Avd
from aw_pipeline.env.launch.guarded_process import GuardedProcess
from aw_pipeline.env.launch.sdk import Sdk, last_lines, require_disk_space
from aw_pipeline.env.transport import discovery
from aw_pipeline.env.transport.adb import Adb, AdbServer
from aw_pipeline.env.transport.discovery import LOOPBACK, GrpcEndpoint
from aw_pipeline.env.waits import poll

# Above 5584, where an adb server stops looking: the user's own must not take our emulator over.
_CONSOLE_PORTS = range(5586, 5683, 2)
_FLAGS = "-no-window -no-snapshot -no-boot-anim -memory 2048 -grpc-use-token"
# From this version on, the emulator may wait for an answer to its question about metrics.
_ASKS_ABOUT_METRICS = (34, 2)
_DEPRECATES_INDIRECT_GPU = (36, 4, 9)
_BOOT_GB = 2
_START_TIMEOUT_S = 300.0
_SHUTDOWN_TIMEOUT_S = 60.0


@dataclasses.dataclass(frozen=True)
class Emulator:
    avd: Avd
    adb: Adb
    process: subprocess.Popen[bytes]
    log: Path
    started_at: float

    def check_alive(self) -> None:
        if (code := self.process.poll()) is not None:
            raise DeviceError(
                f"The emulator of {self.avd.name} exited with {code}: "
                f"{last_lines(self.log.read_text(errors='replace'))} (its log is {self.log})"
            )

    def wait_for_grpc(self) -> GrpcEndpoint:
        """The emulator advertises its port and token once it has read and locked the AVD."""

        def advertised() -> GrpcEndpoint | None:
            self.check_alive()
            return discovery.advertised_endpoint(self.adb.serial)

        if endpoint := poll(advertised, _START_TIMEOUT_S):
            return endpoint
        raise DeviceError(f"The emulator of {self.avd.name} did not start; see {self.log}.")

    def power_off(self) -> None:
        """Lets Android shut itself down, which is when it writes permissions to disk."""
        with contextlib.suppress(DeviceError):  # the connection may end before the answer comes
            self.adb.run("sync; svc power shutdown", _SHUTDOWN_TIMEOUT_S)
        with contextlib.suppress(subprocess.TimeoutExpired):
            self.process.wait(_SHUTDOWN_TIMEOUT_S)


@contextlib.contextmanager
def running(sdk: Sdk, avd: Avd, adb_path: str | None, *, writable: bool) -> Iterator[Emulator]:
    """Enters as soon as the process exists. It is stopped even if this process is killed."""
    require_disk_space(avd.folder, max(_BOOT_GB, avd.first_boot_gb()), "the emulator")
    with contextlib.ExitStack() as stack:
        port = _reserve_console_port(stack)
        server = stack.enter_context(private_adb_server(adb_path or str(sdk.adb)))
        # A read-only copy keeps its writes here.
        scratch = avd.folder / f"aw-{port}"
        shutil.rmtree(scratch, ignore_errors=True)
        scratch.mkdir()
        variables = {"ANDROID_ADB_SERVER_PORT": str(server.port), "ANDROID_TMP": str(scratch)}
        log = scratch.with_suffix(".log")
        with log.open("wb") as output:
            child = GuardedProcess(
                _command(sdk, avd, port, writable),
                grace_s=30 if writable else 3,
                temporary_folder=scratch,
                stdin=subprocess.DEVNULL,
                stdout=output,
                stderr=output,
                env=_host_variables() | sdk.variables | avd.variables | variables,
            )
        stack.callback(child.stop)
        stack.enter_context(_kept_listed(server, port))
        yield Emulator(avd, Adb(server, f"emulator-{port}"), child.process, log, time.monotonic())


def _command(sdk: Sdk, avd: Avd, console_port: int, writable: bool) -> list[str]:
    with socket.create_server((LOOPBACK, 0)) as probe:
        grpc_port = probe.getsockname()[1]
    try:
        users_flags = shlex.split(os.environ.get("AW_EMULATOR_FLAGS", ""))
    except ValueError as error:
        raise DeviceChoiceError(f"Cannot read $AW_EMULATOR_FLAGS: {error}.") from None
    version = sdk.emulator_version()
    return [
        *(str(sdk.emulator), "-avd", avd.name, *_FLAGS.split()),
        *("-gpu", "swiftshader" if version >= _DEPRECATES_INDIRECT_GPU else "swiftshader_indirect"),
        *(["-no-metrics"] if version >= _ASKS_ABOUT_METRICS else []),
        *("-port", str(console_port), "-grpc", str(grpc_port)),
        *([] if writable else ["-read-only"]),
        *users_flags,
    ]


def _host_variables() -> dict[str, str]:
    """Our environment, less the variables that name an adb server or a proxy."""
    hidden = (
        *("ADB_SERVER_SOCKET", "ANDROID_ADB_SERVER_ADDRESS", "ANDROID_ADB_SERVER_HOST"),
        *("HTTP_PROXY", "HTTPS_PROXY"),
    )
    return {name: value for name, value in os.environ.items() if name.upper() not in hidden}


def _reserve_console_port(stack: contextlib.ExitStack) -> int:
    for port in _CONSOLE_PORTS:
        with contextlib.ExitStack() as attempt, contextlib.suppress(OSError):
            attempt.enter_context(locks.port_lock(port))
            for needed in (port, port + 1):
                socket.create_server((LOOPBACK, needed)).close()
            stack.push(attempt.pop_all())
            return port
    raise DeviceError(f"No emulator port from {_CONSOLE_PORTS[0]} to {_CONSOLE_PORTS[-1]} is free.")


@contextlib.contextmanager
def _kept_listed(server: AdbServer, console_port: int) -> Iterator[None]:
    """An emulator announces itself only once, and a private server does not scan for it."""
    stopped = threading.Event()

    def watch() -> None:
        while not stopped.wait(1):
            if f"emulator-{console_port}" not in (server.device_states() or {}):
                server.announce_emulator(console_port + 1)

    threading.Thread(target=watch, daemon=True).start()
    try:
        yield
    finally:
        stopped.set()
