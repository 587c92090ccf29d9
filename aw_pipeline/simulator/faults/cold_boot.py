"""The seeded troubles of an emulator that has just booted on a slow host."""

import contextlib
import random
import sqlite3
import threading
import time
from collections.abc import Callable

from aw_pipeline.simulator.faults.error_dialog import ErrorDialogDisplay
from aw_pipeline.simulator.system.core import System
from aw_pipeline.simulator.system.settings import FORWARDER_PACKAGE

NETWORK_DELAY_S = 5.0, 30.0
LATE_ROWS_DELAY_S = 5.0, 8.0
_FORWARDER_CRASHES_AFTER_S = 0.2
# Calendar writes its default event type in the background, and only when its database is new.
_LATE_TABLES = {"com.simplemobiletools.calendar.pro": "event_types"}


class ColdBoot:
    def __init__(self, system: System, seed: int) -> None:
        self._system = system
        self._random = draw = random.Random(f"cold boot {seed}")
        self._timers: list[threading.Timer] = []
        system.display = self._dialogs = ErrorDialogDisplay(system)
        system.network.comes_up_at = time.monotonic() + draw.uniform(*NETWORK_DELAY_S)
        system.databases.on_create = self._hold_back_first_rows
        if draw.random() < 0.5:
            self._dialogs.show("System UI isn't responding")
        self._forwarder_will_crash = draw.random() < 0.5
        system.settings.observe(
            "secure", "enabled_accessibility_services", self._on_forwarder_start
        )

    def close(self) -> None:
        for timer in self._timers:
            timer.cancel()

    def _on_forwarder_start(self, services: str | None) -> None:
        def crash() -> None:
            self._system.force_stop(FORWARDER_PACKAGE)
            self._dialogs.show("Accessibility Forwarder keeps stopping")

        if services and self._forwarder_will_crash:
            self._forwarder_will_crash = False
            self._later(_FORWARDER_CRASHES_AFTER_S, crash)

    def _hold_back_first_rows(self, package: str, database: sqlite3.Connection) -> None:
        table = _LATE_TABLES.get(package)
        if not database.execute("SELECT 1 FROM sqlite_master WHERE name = ?", [table]).fetchall():
            return
        rows = [tuple(row) for row in database.execute(f"SELECT * FROM {table}")]
        database.execute(f"DELETE FROM {table}")
        file = database.execute("PRAGMA database_list").fetchone()["file"]
        stops = self._system.databases.stops
        stops_before = stops[package]

        def write() -> None:
            if stops[package] != stops_before:  # the app was stopped first
                return
            # Its own connection may have been opened anew by now.
            with contextlib.closing(sqlite3.connect(file, isolation_level=None)) as connection:
                for row in rows:
                    marks = ", ".join("?" * len(row))
                    connection.execute(f"INSERT OR IGNORE INTO {table} VALUES ({marks})", row)

        self._later(self._random.uniform(*LATE_ROWS_DELAY_S), write)

    def _later(self, delay_s: float, action: Callable[[], None]) -> None:
        def run() -> None:
            with self._system.lock:
                action()

        self._timers.append(timer := threading.Timer(delay_s, run))
        timer.start()
