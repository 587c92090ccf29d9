"""Shell commands and file transfer, through an adb server."""

import contextlib
import dataclasses
import os
import re
import socket
import stat
import struct
import time
from collections.abc import Iterator, Mapping, Sequence
from typing import Any

import adbutils

from aw_pipeline.env.device_constants import MAX_TRANSFER_BYTES
from aw_pipeline.env.errors import ConnectionLostError, DeviceChoiceError, DeviceError, ShellError
from aw_pipeline.env.waits import poll

TIMEOUT_S = 30.0
# The host protocol states a request's length in four hexadecimal digits.
MAX_COMMAND_BYTES = 60_000
_INSTALL_TIMEOUT_S = 600.0
_RECONNECT_S = 5.0
_SYNC_CHUNK_BYTES = 64 * 1024
_STDOUT, _STDERR, _EXIT = 1, 2, 3
_FAILURES = (adbutils.AdbError, OSError, EOFError)


class _Connection(adbutils.AdbConnection):  # type: ignore[misc]
    """Unlike adbutils' own: never starts a server, never sleeps, and has Nagle's delay off."""

    def _safe_connect(self) -> socket.socket:
        connection: socket.socket = self._create_socket()
        connection.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
        return connection

    def send_command(self, cmd: str) -> None:
        request = cmd.encode()
        self.conn.sendall(b"%04x%b" % (len(request), request))

    def close(self) -> None:
        self.conn.close()


class AdbServer(adbutils.AdbClient):  # type: ignore[misc]
    """A running adb server. It is never started, stopped or restarted from here."""

    _version: int | None = None

    @classmethod
    def of_user(cls) -> "AdbServer":
        """The server that the user's own `adb` talks to."""
        host = (
            os.environ.get("ANDROID_ADB_SERVER_HOST")
            or os.environ.get("ANDROID_ADB_SERVER_ADDRESS")
            or "127.0.0.1"
        )
        port = os.environ.get("ANDROID_ADB_SERVER_PORT", "").strip() or "5037"
        if address := os.environ.get("ADB_SERVER_SOCKET", "").strip():  # for adb too, it wins
            if not (match := re.fullmatch(r"tcp:(?:\[?(.+?)\]?:)?(\d{1,5})", address)):
                raise DeviceChoiceError(f"ADB_SERVER_SOCKET must be tcp:HOST:PORT: {address!r}.")
            host, port = match[1] or "127.0.0.1", match[2]
        if not (port.isdecimal() and 0 < int(port) < 65536):
            raise DeviceChoiceError(f"ANDROID_ADB_SERVER_PORT must be a port, not {port!r}.")
        return cls(host, int(port))

    def make_connection(self, timeout: float | None = None) -> _Connection:
        connection = _Connection(self.host, self.port)
        connection.conn.settimeout(timeout or TIMEOUT_S)
        return connection

    def server_version(self) -> int:
        # adbutils asks before every command.
        if self._version is None:
            self._version = int(super().server_version())
        return self._version

    def device_states(self) -> dict[str, str] | None:
        """Each serial's state (`device`, `offline`, ...), or None if no server answers."""
        try:
            return {device.serial: device.state for device in self.list()}
        except _FAILURES:
            return None

    def wait_until_listed(self, serial: str) -> bool:
        """Waits out the moment for which a device is unlisted while its adb daemon restarts."""
        return poll(lambda: serial in (self.device_states() or {}), _RECONNECT_S)

    def announce_emulator(self, adb_port: int) -> None:
        """Tells the server to connect to an emulator, as the emulator itself does."""
        with contextlib.suppress(*_FAILURES), self.make_connection() as connection:
            connection.send_command(f"host:emulator:{adb_port}")


@dataclasses.dataclass(frozen=True)
class ShellResult:
    exit_code: int
    stdout: str
    stderr: str


class Adb:
    """One device on an adb server. A request that reached the device is never sent again."""

    def __init__(self, server: AdbServer, serial: str) -> None:
        self.server = server
        self.serial = serial
        self._device = server.device(serial)
        self.requests = 0
        self._missing_since: float | None = None

    def shell(self, command: str, timeout_s: float = TIMEOUT_S) -> str:
        """Returns the command's standard output; raises ShellError on a non-zero exit."""
        result = self.run(command, timeout_s)
        if result.exit_code:
            raise ShellError(command, result.exit_code, result.stderr + result.stdout)
        return result.stdout

    def run(self, command: str, timeout_s: float = TIMEOUT_S) -> ShellResult:
        """Runs a command, whatever its exit status."""
        if not command.strip() or "\0" in command:
            raise ValueError("A shell command can neither be empty nor hold a NUL character.")
        if (size := len(command.encode())) > MAX_COMMAND_BYTES:
            raise ValueError(f"The command has {size} bytes; the limit is {MAX_COMMAND_BYTES}.")
        streams = {_STDOUT: bytearray(), _STDERR: bytearray()}
        # adbutils' shell2 reports a lost connection as an exit status, and has no overall deadline.
        with self._service(f"shell,v2,raw:{command}", f"`{command[:80]}`") as connection:
            deadline = time.monotonic() + timeout_s
            while (left_s := deadline - time.monotonic()) > 0:
                connection.conn.settimeout(left_s)
                stream, length = struct.unpack("<BI", connection.read_exact(5))
                payload = connection.read_exact(length)
                if stream == _EXIT:
                    return ShellResult(payload[0], *map(_text, streams.values()))
                _collect(streams[stream], payload)
            raise TimeoutError

    def exec(self, command: str, stdin: bytes = b"", timeout_s: float = TIMEOUT_S) -> bytes:
        """Binary data in and out, but no exit status. `timeout_s` limits each silence."""
        output = bytearray()
        with self._service(f"exec:{command}", f"`{command[:80]}`") as connection:
            connection.conn.settimeout(timeout_s)
            connection.conn.sendall(stdin)
            while chunk := connection.conn.recv(2**20):
                _collect(output, chunk)
        return bytes(output)

    def install(self, apk: bytes, flags: str = "") -> str:
        """Streams an APK as `adb install` does, and returns Android's verdict."""
        command = " ".join(filter(None, ["cmd package install", flags, f"-S {len(apk)}"]))
        return _text(self.exec(command, apk, _INSTALL_TIMEOUT_S)).strip()

    def push(self, data: bytes, path: str, mtime: int) -> None:
        """Writes a file and the folders above it. (adbutils' push cannot set the time.)"""
        self.push_many({path: data}, mtime)

    def push_many(self, files: Mapping[str, bytes], mtime: int) -> None:
        """`push` for each path and its content, over one connection."""
        for path, data in files.items():
            if (size := len(data)) > MAX_TRANSFER_BYTES:
                raise ValueError(f"{path} has {size} bytes; the limit is {MAX_TRANSFER_BYTES}.")
        with self._service("sync:", f"Writing {', '.join(files)[:200]}") as connection:
            send = connection.conn.sendall
            for path, data in files.items():
                send(_sync_packet(b"SEND", f"{path},{stat.S_IFREG | 0o666}".encode()))
                for start in range(0, len(data), _SYNC_CHUNK_BYTES):
                    send(_sync_packet(b"DATA", data[start : start + _SYNC_CHUNK_BYTES]))
                send(struct.pack("<4sI", b"DONE", mtime))
                kind, reason = _read_sync_packet(connection)
                if kind != b"OKAY":
                    raise DeviceError(f"Cannot write {path} on {self.serial}: {_text(reason)}")

    def pull(self, path: str) -> bytes | None:
        """A file's content, or None if there is no such file."""
        return self.pull_many([path])[0]

    def pull_many(self, paths: Sequence[str]) -> list[bytes | None]:
        """`pull` for each path in turn, over one connection."""
        contents: list[bytes | None] = []
        while len(contents) < len(paths):
            with self._service("sync:", f"Reading {paths[len(contents)]}") as connection:
                for path in paths[len(contents) :]:
                    # Asking first saves a new connection, since a failed read ends this one.
                    if len(contents) + 1 < len(paths) and not _exists(connection, path):
                        contents.append(None)
                        continue
                    contents.append(self._receive(connection, path))
                    if contents[-1] is None:  # adbd hangs up after any failure
                        break
        return contents

    def _receive(self, connection: Any, path: str) -> bytes | None:
        content = bytearray()
        connection.conn.sendall(_sync_packet(b"RECV", path.encode()))
        while True:
            kind, payload = _read_sync_packet(connection)
            if kind == b"DONE":
                return bytes(content)
            if kind == b"DATA":
                _collect(content, payload)
            elif b"No such file" in payload:
                return None
            else:
                raise DeviceError(f"Cannot read {path} on {self.serial}: {_text(payload)}")

    def become_root(self) -> None:
        """Restarts the device's adb daemon as root, unless it is root already."""
        if self._is_root():
            return
        with self._service("root:", "`adb root`") as connection:
            reply = connection.read_until_close().strip()
        if "cannot" in reply:
            raise DeviceChoiceError(
                f"{self.serial} gives no root access ({reply}). "
                "Use a google_apis system image, not a Play Store one."
            )
        if not poll(self._is_root, 2 * TIMEOUT_S):
            raise DeviceError(f"{self.serial} did not come back as root after `adb root`.")

    def _is_root(self) -> bool:
        try:
            return self.shell("whoami").strip() == "root"
        except DeviceError:
            return False  # the daemon is restarting

    @contextlib.contextmanager
    def _service(self, request: str, what: str) -> Iterator[Any]:
        self.requests += 1
        try:
            with self._reach_device() as connection:
                connection.send_command(request)
                connection.check_okay()
                yield connection
        except (adbutils.AdbTimeout, TimeoutError):
            raise DeviceError(f"{what} timed out on {self.serial}.") from None
        except _FAILURES as error:
            message = f"{what} failed: cannot reach {self.serial} ({error})."
            raise ConnectionLostError(message) from None

    def _reach_device(self) -> Any:
        # Nothing has been sent to the device yet, so waiting out a brief drop repeats nothing.
        while True:
            try:
                connection = self._device.open_transport(timeout=TIMEOUT_S)
            except _FAILURES:
                # Counted across requests, so that a dead device costs this wait only once.
                self._missing_since = self._missing_since or time.monotonic()
                if time.monotonic() > self._missing_since + _RECONNECT_S:
                    raise
                time.sleep(0.05)
            else:
                self._missing_since = None
                return connection


def _text(output: bytes | bytearray) -> str:
    return output.decode(errors="replace").replace("\r\n", "\n")


def _collect(received: bytearray, payload: bytes) -> None:
    received += payload
    if len(received) > MAX_TRANSFER_BYTES:
        raise DeviceError(f"The device sent more than the limit of {MAX_TRANSFER_BYTES} bytes.")


def _exists(connection: Any, path: str) -> bool:
    connection.conn.sendall(_sync_packet(b"STAT", path.encode()))
    _, mode, _, _ = struct.unpack("<4sIII", connection.read_exact(16))
    return bool(mode)


def _sync_packet(kind: bytes, payload: bytes) -> bytes:
    return struct.pack("<4sI", kind, len(payload)) + payload


def _read_sync_packet(connection: Any) -> tuple[bytes, bytes]:
    kind, length = struct.unpack("<4sI", connection.read_exact(8))
    return kind, connection.read_exact(length) if kind in (b"DATA", b"FAIL") else b""
