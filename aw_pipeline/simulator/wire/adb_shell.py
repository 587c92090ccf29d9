"""adb's `shell` and `exec` services: a command line in, its output and exit code out."""

import functools
import logging
import re
import struct
from collections.abc import Callable

import aw_pipeline.simulator.system.commands  # noqa: F401 (adds Android's commands to the shell)
from aw_pipeline.simulator.system import shell
from aw_pipeline.simulator.system.core import System
from aw_pipeline.simulator.system.shell.command import Reader, Writer
from aw_pipeline.simulator.wire.adb_transport import Stream

_PACKET = struct.Struct("<BI")
_STDIN, _STDOUT, _STDERR, _EXIT, _CLOSE_STDIN = range(5)
_MAX_PACKET_BYTES = 1 << 20
_OUTPUT_PACKET_BYTES = 32 << 10

_TAKES_ITS_TIME = re.compile(r"\b(?:sleep|logcat|screenrecord|while|until|sh|reboot)\b")
_SEPARATORS = re.compile(r"[;&|\n]+")
_REDIRECTS_OR_NESTS = re.compile(r"[>`(]")
_ONLY_READS = re.compile(
    r"\s*(?:$|date(?:\s+\+\S+)?\s*$|(?:settings (?:get|list)|am stack list|content query"
    r"|pm (?:list|path)|dumpsys|getprop|wm|ls|cat|stat|grep|head|tail|wc|echo|whoami|id|logcat"
    r"|test|true|\[)(?:\s|$))"
)
# Clients read the tree right after these, and AndroidWorld asks for airplane mode before each read.
_PRECEDES_A_READ = re.compile(
    r"(?:^|[;&|\n])\s*(?:input|am start|monkey|settings get global airplane_mode_on"
    r"|am broadcast .*accessibility_forwarder)"
)

_log = logging.getLogger(__name__)


def only_reads(line: str) -> bool:
    """Whether a command line plainly changes nothing. In doubt, it does not."""
    line = line.replace("2>&1", "").replace("2>/dev/null", "")
    if _REDIRECTS_OR_NESTS.search(line) or not line.strip():
        return False
    return all(_ONLY_READS.match(part) for part in _SEPARATORS.split(line))


class _FramedInput:
    """Standard input, out of the packets of shell protocol 2."""

    def __init__(self, stream: Stream, before_waiting: Callable[[], None]) -> None:
        self._stream = stream
        self._before_waiting = before_waiting
        self._left = 0
        self._ended = False

    def read(self, size: int, /) -> bytes:
        self._before_waiting()
        while not self._left and not self._ended:
            kind, length = _PACKET.unpack(self._stream.read_exactly(_PACKET.size))
            if kind == _STDIN:
                self._left = length
            elif kind == _CLOSE_STDIN or length > _MAX_PACKET_BYTES:
                self._ended = True
            else:  # a change of window size
                self._stream.read_exactly(length)
        data = self._stream.read(min(size, self._left)) if self._left else b""
        self._left -= len(data)
        return data


class _FramedOutput:
    """With `hold`, a script's many small outputs share a packet, and so one acknowledgement."""

    def __init__(self, stream: Stream, *, hold: bool = False) -> None:
        self._stream = stream
        self._limit = _OUTPUT_PACKET_BYTES if hold else 0
        self._held = bytearray()

    def write(self, kind: int, data: bytes) -> None:
        for start in range(0, len(data), _OUTPUT_PACKET_BYTES):
            piece = data[start : start + _OUTPUT_PACKET_BYTES]
            self._held += _PACKET.pack(kind, len(piece)) + piece
        if len(self._held) > self._limit:
            self.flush()

    def flush(self) -> None:
        if held := bytes(self._held):
            self._held.clear()
            self._stream.write(held)


def refuse_terminal(stream: Stream) -> None:
    """The client's terminal is in raw mode: without an echo or Ctrl-C it would seem frozen."""
    advice = b"The simulated phone has no interactive shell. Use `adb shell COMMAND`.\r\n"
    output = _FramedOutput(stream)
    output.write(_STDERR, advice)
    output.write(_EXIT, b"\x01")


class ShellService:
    def __init__(self, system: System, push_tree: Callable[[], None]) -> None:
        self._system = system
        self.push_tree: Callable[[], None] | None = push_tree
        self.before_reply: list[Callable[[str], None]] = []

    def serve_raw(self, line: str, user: str, stream: Stream) -> None:
        """`shell:` and `exec:`, which merge the two outputs and give no exit code."""
        self._run(line, user, stream, stream, stream.write, stream.write)

    def serve_framed(self, line: str, user: str, stream: Stream) -> None:
        """`shell,v2:`."""
        output = _FramedOutput(stream, hold=bool(line) and not _TAKES_ITS_TIME.search(line))
        stdout, stderr = (functools.partial(output.write, kind) for kind in (_STDOUT, _STDERR))
        stdin = _FramedInput(stream, before_waiting=output.flush)
        exit_code = self._run(line, user, stream, stdin, stdout, stderr)
        output.write(_EXIT, bytes([exit_code & 0xFF]))
        output.flush()

    def _run(
        self, line: str, user: str, stream: Stream, stdin: Reader, stdout: Writer, stderr: Writer
    ) -> int:
        try:
            exit_code = shell.run(
                self._system,
                line,
                user=user,
                stdin=stdin,
                stdout=stdout,
                stderr=stderr,
                cancelled=stream.closed,
            )
        except ConnectionError:
            raise
        except Exception as error:
            _log.exception("The command %.200r failed", line)
            stderr(f"The simulated phone failed: {error!r}\n".encode(errors="replace"))
            exit_code = 255
        finally:
            if not only_reads(line):
                with self._system.lock:
                    self._system.changed_from_outside()
        for hook in self.before_reply:
            hook(line)
        if self.push_tree and _PRECEDES_A_READ.search(line):
            self.push_tree()
        return exit_code
