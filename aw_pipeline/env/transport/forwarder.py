"""Receives the UI trees that the accessibility forwarder app sends, about ten a second."""

import threading
import time
from concurrent import futures
from typing import Any

import grpc
from android_env.proto.a11y import android_accessibility_forest_pb2

from aw_pipeline.env.transport.adb import Adb
from aw_pipeline.env.transport.discovery import HOST_SEEN_FROM_GUEST, LOOPBACK

PACKAGE = "com.google.androidenv.accessibilityforwarder"
_SERVICE = f"{PACKAGE}/{PACKAGE}.AccessibilityForwarder"
_RECEIVER = f"{PACKAGE}/{PACKAGE}.FlagsBroadcastReceiver"
_BROADCAST = "am broadcast -a accessibility_forwarder.intent.action"
_MAX_TREE_BYTES = 32 * 2**20
# The app sends a tree, waits for our answer, pauses for this long, and builds the next.
PAUSE_S = 0.1


def is_installed(adb: Adb) -> bool:
    return f"package:{PACKAGE}" in adb.shell("pm list packages").split()


class Forwarder:
    """Keeps the newest tree, undecoded: most are never looked at."""

    def __init__(self, adb: Adb) -> None:
        self._adb = adb
        self._arrived = threading.Condition()
        self._newest = b""
        self._arrived_at = self._newest_built_after = time.monotonic()
        self.received = 0
        # The tree that `tree_after` last returned shows the screen as of then, or later.
        self.built_after = 0.0
        handlers = {
            "SendForest": grpc.unary_unary_rpc_method_handler(self._receive),
            "SendEvent": grpc.unary_unary_rpc_method_handler(lambda event, context: b""),
        }
        self._server = grpc.server(
            futures.ThreadPoolExecutor(1, "ui-tree"),  # one thread keeps the trees in order
            [grpc.method_handlers_generic_handler("android_env.A11yService", handlers)],
            options=[
                ("grpc.max_receive_message_length", _MAX_TREE_BYTES),
                ("grpc.so_reuseport", 0),
            ],
        )
        self._port = self._server.add_insecure_port(f"{LOOPBACK}:0")
        self._server.start()

    def enable(self) -> None:
        """Turns the app on and points it here. It forgets both whenever it restarts."""
        self._adb.shell(
            f"settings put secure enabled_accessibility_services {_SERVICE}"
            f" && settings put global no_proxy {HOST_SEEN_FROM_GUEST}:{self._port}"
            f" && {_BROADCAST}.ENABLE_ACCESSIBILITY_TREE_LOGS -n {_RECEIVER}"
            f" && {_BROADCAST}.SET_GRPC --ei port {self._port} -n {_RECEIVER}"
        )

    def restart(self) -> None:
        """For an app that hangs, or that still sends to an earlier client that still listens."""
        self._adb.shell(f"am force-stop {PACKAGE}")
        self.enable()

    def tree_after(self, received: int, timeout_s: float) -> Any | None:
        """The newest forest, once more than `received` have come; None if none does in time."""
        with self._arrived:
            if not self._arrived.wait_for(lambda: self.received > received, timeout_s):
                return None
            encoded, self.built_after = self._newest, self._newest_built_after
        return android_accessibility_forest_pb2.AndroidAccessibilityForest.FromString(encoded)

    def close(self) -> None:
        # Without a grace period, the sender logs an error.
        self._server.stop(grace=1).wait(5)

    def _receive(self, forest: bytes, context: object) -> bytes:
        with self._arrived:
            now = time.monotonic()
            # A tree that arrives sooner than the app's pause was queued behind the last one.
            was_queued = now - self._arrived_at < PAUSE_S
            since = self._newest_built_after if was_queued else self._arrived_at
            self._newest_built_after, self._arrived_at = min(since + PAUSE_S, now), now
            self._newest = forest
            self.received += 1
            self._arrived.notify_all()
        return b""
