"""Looks like an adb server that has one device, and sees each request on its way there."""

import contextlib
import re
import select
import socket
import socketserver
import threading
from collections.abc import Callable, Iterator

from aw_pipeline.env.transport.adb import TIMEOUT_S, Adb
from aw_pipeline.env.transport.discovery import LOOPBACK

# Entered with each command before it is sent, and left when it has ended.
Watcher = Callable[[str], contextlib.AbstractContextManager[None]]

_CHUNK_BYTES = 256 * 1024
_OF_THE_SERVER = ("host:version", "host:host-features")
_TRANSPORT = re.compile(
    r"host:(?:transport(?:-any|-local|:(?P<old>.+))|(?P<id>tport):(?:any|local|serial:(?P<new>.+)))"
)
_OF_THE_DEVICE = re.compile(
    r"host(?:-local|-serial:(?P<serial>.+?))?:"
    r"(?P<what>features|get-\w+|wait-for-.+|(?:kill)?forward:.+)"
)
_COMMAND = re.compile(r"(?:shell(?:,[^:]*)?|exec):(.*)", re.DOTALL)
_PUSH = re.compile(rb"(?:SEND|SND2)....(/[^,\0-\x1f]{1,1000})", re.DOTALL)
# These would take the device away from the episode.
_REFUSED = ("reboot:", "unroot:", "tcpip:", "usb:")


@contextlib.contextmanager
def relaying(adb: Adb, watch: Watcher) -> Iterator[int]:
    """Yields the relay's port on loopback. Its connections are cut when the block ends."""
    open_sockets: set[socket.socket] = set()

    class Handler(socketserver.BaseRequestHandler):
        def handle(self) -> None:
            open_sockets.add(self.request)
            try:
                self.request.settimeout(TIMEOUT_S)
                with contextlib.suppress(OSError, ValueError):
                    _serve(self.request, adb, watch)
            finally:
                open_sockets.discard(self.request)

    with socketserver.ThreadingTCPServer((LOOPBACK, 0), Handler) as server:
        server.daemon_threads, server.block_on_close = True, False
        threading.Thread(target=server.serve_forever, args=(0.02,), daemon=True).start()
        try:
            yield server.server_address[1]
        finally:
            server.shutdown()
            for connection in list(open_sockets):
                with contextlib.suppress(OSError):
                    connection.shutdown(socket.SHUT_RDWR)


def _serve(client: socket.socket, adb: Adb, watch: Watcher) -> None:
    request = _read_request(client)
    with socket.create_connection((adb.server.host, adb.server.port), TIMEOUT_S) as server:
        if request in _OF_THE_SERVER:
            server.sendall(_framed(request))
            _pump(client, server)
        elif request in ("host:devices", "host:devices-l"):
            server.sendall(_framed(request))
            _read(server, 4)
            lines = _read_request(server).splitlines(keepends=True)
            own = "".join(line for line in lines if line.split()[0] == adb.serial)
            client.sendall(b"OKAY" + _framed(own))
        elif request == "host:kill":
            client.sendall(b"OKAY")
        elif (named := _OF_THE_DEVICE.fullmatch(request)) and named["serial"] in (None, adb.serial):
            server.sendall(_framed(f"host-serial:{adb.serial}:{named['what']}"))
            _pump(client, server)
        elif (named := _TRANSPORT.fullmatch(request)) and (
            (named["old"] or named["new"]) in (None, adb.serial)
        ):
            prefix = "host:tport:serial:" if named["id"] else "host:transport:"
            server.sendall(_framed(prefix + adb.serial))
            client.sendall(status := _read(server, 4))
            if status != b"OKAY":
                _pump(client, server)
                return
            client.sendall(_read(server, 8 if named["id"] else 0))
            _serve_device(client, server, watch)
        else:
            _refuse(client, f"this server has only {adb.serial}, and does not offer {request[:80]}")


def _serve_device(client: socket.socket, server: socket.socket, watch: Watcher) -> None:
    request = _read_request(client)
    if request.startswith(_REFUSED):
        _refuse(client, f"{request.partition(':')[0]} is not allowed during an episode")
    elif request == "sync:":
        server.sendall(_framed(request))

        def note_pushes(chunk: bytes) -> None:
            if push := _PUSH.match(chunk):
                with watch(f"adb push {push[1].decode(errors='replace').removesuffix('SND2')}"):
                    pass

        _pump(client, server, note_pushes)
    else:
        command = _COMMAND.fullmatch(request)
        with watch((command[1] or "adb shell") if command else f"adb {request}"):
            server.sendall(_framed(request))
            _pump(client, server)


def _pump(
    client: socket.socket, server: socket.socket, on_sent: Callable[[bytes], None] | None = None
) -> None:
    """Copies both ways until either side hangs up, which is how adb ends a service."""
    while True:
        for source in select.select([client, server], [], [])[0]:
            if not (chunk := source.recv(_CHUNK_BYTES)):
                return
            if on_sent and source is client:
                on_sent(chunk)
            (server if source is client else client).sendall(chunk)


def _refuse(client: socket.socket, reason: str) -> None:
    client.sendall(b"FAIL" + _framed(reason))


def _framed(text: str) -> bytes:
    payload = text.encode(errors="surrogateescape")
    return b"%04x%b" % (len(payload), payload)


def _read_request(source: socket.socket) -> str:
    return _read(source, int(_read(source, 4), 16)).decode(errors="surrogateescape")


def _read(source: socket.socket, size: int) -> bytes:
    data = b""
    while len(data) < size:
        if not (chunk := source.recv(size - len(data))):
            raise ConnectionError("The other side hung up.")
        data += chunk
    return data
