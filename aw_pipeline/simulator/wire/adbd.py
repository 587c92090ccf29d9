"""The phone's adb daemon: which services it offers, and as which user."""

import functools
import socket
import time
from collections.abc import Callable

from aw_pipeline.simulator.system.core import System
from aw_pipeline.simulator.wire.adb_shell import ShellService, refuse_terminal
from aw_pipeline.simulator.wire.adb_sync import SyncSession
from aw_pipeline.simulator.wire.adb_transport import Service, Stream, Transport
from aw_pipeline.simulator.wire.listener import Listener

# The adb client aborts when a device lacks a feature that it advertises.
_FEATURES = "shell_v2,cmd,fixed_push_mkdir"
_BANNER_PROPERTIES = ("ro.product.name", "ro.product.model", "ro.product.device")


class AdbDaemon:
    def __init__(
        self,
        system: System,
        server: socket.socket,
        push_tree: Callable[[], None],
        *,
        user: str = "root",
    ) -> None:
        self._system = system
        self._user = user
        self.shell = ShellService(system, push_tree)
        self._offline_until = 0.0
        self._listener = Listener(server, self._serve)
        self.port = self._listener.port

    def go_offline(self, duration_s: float) -> None:
        """Drops every connection, and takes no new one for a while."""
        self._offline_until = time.monotonic() + duration_s
        self._listener.drop_connections()

    def close(self) -> None:
        self._listener.close()

    def _serve(self, connection: socket.socket) -> None:
        if time.monotonic() < self._offline_until:
            return
        identity = "".join(f"{key}={self._system.properties[key]};" for key in _BANNER_PROPERTIES)
        Transport(connection, f"device::{identity}features={_FEATURES}", self._find_service).serve()

    def _find_service(self, request: str) -> Service | None:
        head, _, argument = request.partition(":")
        name, *options = head.split(",")
        if name == "shell" and "v2" in options:
            if "pty" in options and not argument:
                return refuse_terminal
            return functools.partial(self.shell.serve_framed, argument, self._user)
        if name in ("shell", "exec"):
            return functools.partial(self.shell.serve_raw, argument, self._user)
        if name == "sync":
            return lambda stream: SyncSession(self._system, self._user, stream).serve()
        if name in ("root", "unroot"):
            return functools.partial(self._restart_as, "root" if name == "root" else "shell")
        return None

    def _restart_as(self, user: str, stream: Stream) -> None:
        if user == self._user:
            state = "is already running" if user == "root" else "not running"
            stream.write(f"adbd {state} as root\n".encode())
            return
        if user == "root" and self._system.properties["ro.debuggable"] != "1":
            stream.write(b"adbd cannot run as root in production builds\n")
            return
        self._user = user
        stream.write(f"restarting adbd as {'root' if user == 'root' else 'non root'}\n".encode())
        stream.close()
        self._listener.drop_connections()  # the client waits for the device to go and come back
