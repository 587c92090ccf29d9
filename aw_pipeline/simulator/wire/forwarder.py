"""The accessibility forwarder: pushes the UI tree to a gRPC server on the host."""

import logging
import math
import threading
import time
from typing import Any

import grpc

from aw_pipeline.simulator.system.core import System
from aw_pipeline.simulator.system.display import Window
from aw_pipeline.simulator.system.forwarder_flags import HOST_LOOPBACK, ForwarderFlags
from aw_pipeline.simulator.system.settings import FORWARDER_PACKAGE, FORWARDER_SERVICE
from aw_pipeline.simulator.wire.forest import encode_forest
from aw_pipeline.simulator.wire.listener import LOOPBACK

_PERIOD_S = 0.1
# A phone without lag pushes before each read, so the pushes in between are only a heartbeat.
_HEARTBEAT_S = 1.0
_DEADLINE_S = 1.0
_SEND_FOREST = "/android_env.A11yService/SendForest"
# A pool of its own keeps a rebuilt channel from inheriting the last one's back-off.
_CHANNEL_OPTIONS = [("grpc.enable_http_proxy", 0), ("grpc.use_local_subchannel_pool", 1)]

_log = logging.getLogger(__name__)


class Forwarder:
    def __init__(self, system: System) -> None:
        self._system = system
        self._pushing = threading.Lock()  # keeps an older forest from arriving after a newer one
        self._stopped = threading.Event()
        self._windows: list[Window] | None = None
        self._forest = b""
        self._channel: Any = None
        self._channel_port = 0
        self._channel_owner: ForwarderFlags | None = None
        self._last_failure = ""
        self._stalled: ForwarderFlags | None = None
        self._stalled_until = 0.0
        self._stall_sends_empty = False
        self._sent_at = -math.inf
        self._thread = threading.Thread(target=self._push_periodically, daemon=True)
        self._thread.start()

    def push(self) -> None:
        """Sends the present tree, if the forwarder is on. Call it without `System.lock`."""
        with self._pushing:
            with self._system.lock:
                flags = self._system.forwarder
                if self._stopped.is_set() or not self._is_on(flags) or not self._refresh_forest():
                    return
            if flags is self._stalled and time.monotonic() < self._stalled_until:
                if self._stall_sends_empty:
                    self._send(flags.port, b"")
                return
            if flags is not self._channel_owner:  # the app has been restarted
                self._disconnect()
                self._channel_owner = flags
            # As in the real app, a new port applies only once the old channel has failed.
            port_changed = self._channel is not None and self._channel_port != flags.port
            if not self._send(flags.port, self._forest) and port_changed:
                self._send(flags.port, self._forest)

    def stall(self, duration_s: float, *, sends_empty: bool) -> None:
        """Sends nothing, or empty forests, until the time is up or the app is restarted."""
        with self._pushing:
            self._stalled, self._stall_sends_empty = self._system.forwarder, sends_empty
            self._stalled_until = time.monotonic() + duration_s

    def close(self) -> None:
        self._stopped.set()
        self._thread.join(2 * _DEADLINE_S)
        self._disconnect()

    def _push_periodically(self) -> None:
        while not self._stopped.wait(_PERIOD_S):
            is_instant = self._system.properties.get("ro.boot.instant_ui") == "1"
            if not is_instant or time.monotonic() - self._sent_at >= _HEARTBEAT_S:
                self.push()

    def _is_on(self, flags: ForwarderFlags) -> bool:
        settings = self._system.settings
        services = (settings.get("secure", "enabled_accessibility_services") or "").split(":")
        return (
            flags.trees_enabled
            and 0 < flags.port < 65536
            and flags.host == HOST_LOOPBACK  # the only address that this phone can reach
            and FORWARDER_SERVICE in services
            and self._system.packages.is_installed(FORWARDER_PACKAGE)
            and self._system.network.is_up
        )

    def _refresh_forest(self) -> bool:
        try:
            windows = self._system.display.windows()
            if windows is not self._windows:
                front = self._system.display.recent_tasks()[0]
                self._forest, self._windows = encode_forest(windows, front), windows
        except Exception as error:
            # One broken screen must not silence the forwarder for good, nor flood the log.
            if repr(error) != self._last_failure:
                _log.exception("The UI tree could not be built")
            self._last_failure = repr(error)
            return False
        return True

    def _send(self, port: int, forest: bytes) -> bool:
        if self._channel is None:
            self._channel = grpc.insecure_channel(f"{LOOPBACK}:{port}", _CHANNEL_OPTIONS)
            self._channel_port, self._call = port, self._channel.unary_unary(_SEND_FOREST)
        try:
            self._call(forest, timeout=_DEADLINE_S)
        except grpc.RpcError:
            self._disconnect()
            return False
        self._sent_at = time.monotonic()
        return True

    def _disconnect(self) -> None:
        channel, self._channel = self._channel, None
        if channel is not None:
            channel.close()
