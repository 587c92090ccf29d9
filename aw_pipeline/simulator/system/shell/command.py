"""How a shell command is declared, and what it is given.

    @command("whoami")
    def whoami(call: Call) -> None:
        call.print(call.user)

A command returns its exit code (`None` is 0) or raises `CommandError`. It exists once its module
has been imported.
"""

from __future__ import annotations

import contextlib
import threading
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Protocol, TypeVar

from aw_pipeline.simulator.system.files import FileSystem

if TYPE_CHECKING:
    from aw_pipeline.simulator.system.core import System

MAX_STREAM_BYTES = 256 << 20

Writer = Callable[[bytes], object]


class Reader(Protocol):
    def read(self, size: int, /) -> bytes:
        """Up to `size` bytes; none at the end of the input."""


class CommandError(Exception):
    """Ends a command with `name: message` on standard error."""

    def __init__(self, message: str, exit_code: int = 1) -> None:
        super().__init__(message)
        self.exit_code = exit_code


def encode(text: str) -> bytes:
    return text.encode(errors="surrogateescape")


def decode(data: bytes) -> str:
    return data.decode(errors="surrogateescape")


@dataclass
class Call:
    """One run of one command."""

    name: str
    args: list[str]  # without the name
    system: System
    user: str  # "root" or "shell"
    files: FileSystem  # with this user's rights and working folder
    stdin: Reader
    stdout: Writer
    stderr: Writer
    cancelled: threading.Event  # set when the client has gone
    spawn: Callable[[list[str], str], int]  # runs (argv, user); only from an unlocked command
    failed: bool = False  # makes the exit code 1 where the command returns none
    _held_back: list[tuple[Writer, bytes]] | None = field(default=None, init=False)

    def write(self, data: str | bytes) -> None:
        self._send(self.stdout, data)

    def write_error(self, data: str | bytes) -> None:
        self._send(self.stderr, data)

    def print(self, line: str = "") -> None:
        self.write(line + "\n")

    def print_error(self, line: str) -> None:
        self.write_error(line + "\n")

    def warn(self, message: str) -> None:
        """Reports a failure that does not stop the command."""
        self.print_error(f"{self.name}: {message}")
        self.failed = True

    @contextlib.contextmanager
    def reporting(self, subject: str) -> Iterator[None]:
        """Turns a file error into toybox's `name: subject: reason`, and goes on."""
        try:
            yield
        except ConnectionError:
            raise
        except OSError as error:
            self.warn(f"{subject}: {error.strerror}")

    def read_stdin(self, size: int | None = None) -> bytes:
        """`size` bytes, fewer if the input ends first; by default all of it."""
        wanted = MAX_STREAM_BYTES + 1 if size is None else min(size, MAX_STREAM_BYTES + 1)
        data = bytearray()
        with self.unlocked():
            while len(data) < wanted and (
                chunk := self.stdin.read(min(wanted - len(data), 1 << 20))
            ):
                data += chunk
        if len(data) > MAX_STREAM_BYTES:
            raise CommandError(f"input is over {MAX_STREAM_BYTES >> 20} MiB")
        return bytes(data)

    def sleep(self, seconds: float) -> None:
        """Waits without `System.lock`, and no longer than the client stays."""
        with self.unlocked():
            self.cancelled.wait(min(seconds, threading.TIMEOUT_MAX))

    @contextlib.contextmanager
    def locked(self) -> Iterator[None]:
        """Holds `System.lock`. Output waits meanwhile, so a slow client cannot stall the phone."""
        self._held_back = []
        try:
            with self.system.lock:
                yield
        finally:
            self._flush()

    @contextlib.contextmanager
    def unlocked(self) -> Iterator[None]:
        """Lets go of `System.lock`, if this command holds it."""
        if self._held_back is None:
            yield
            return
        self.system.lock.release()
        try:
            self._flush()
            yield
        finally:
            self.system.lock.acquire()
            self._held_back = []

    def _send(self, writer: Writer, data: str | bytes) -> None:
        if not data:
            return
        if isinstance(data, str):
            data = encode(data)
        if self._held_back is None:
            writer(data)
        else:
            self._held_back.append((writer, data))

    def _flush(self) -> None:
        held_back, self._held_back = self._held_back or [], None
        start = 0
        for end in range(1, len(held_back) + 1):
            # Each write can cost a round trip to the client, so neighbours go out together.
            if end == len(held_back) or held_back[end][0] is not held_back[start][0]:
                held_back[start][0](b"".join(data for _, data in held_back[start:end]))
                start = end


Handler = Callable[[Call], int | None]
_Handler = TypeVar("_Handler", bound=Handler)


@dataclass(frozen=True)
class Command:
    handler: Handler
    locked: bool

    def run(self, call: Call) -> int:
        try:
            with call.locked() if self.locked else contextlib.nullcontext():
                status = self.handler(call)
            return int(call.failed) if status is None else status
        except CommandError as error:
            call.warn(str(error))
            return error.exit_code
        except ConnectionError:
            raise
        except OSError as error:
            call.warn(f"{error.filename}: {error.strerror}")
            return 1


COMMANDS: dict[str, Command] = {}


def command(*names: str, locked: bool = True) -> Callable[[_Handler], _Handler]:
    """Declares a command. It runs under `System.lock` unless `locked` is false."""

    def register(handler: _Handler) -> _Handler:
        COMMANDS.update(dict.fromkeys(names, Command(handler, locked)))
        return handler

    return register
