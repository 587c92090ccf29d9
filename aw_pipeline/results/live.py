"""What each device shows right now. It is written only while somebody looks."""

import base64
import contextlib
import os
import time
from pathlib import Path

import msgspec

from aw_pipeline.results.atomic import write_atomically
from aw_pipeline.results.home import Home

_WATCHED_FOR_S = 10
# A device that was killed cannot take its last screen away.
_STALE_AFTER_S = 600
_STEPS_SHOWN = 5


class LiveScreen(msgspec.Struct):
    title: str
    goal: str = ""
    steps: list[str] = []
    jpeg_base64: str = ""


class LiveFeed:
    """One episode. No fault here may cost the episode anything."""

    def __init__(self, home: Home, title: str) -> None:
        self._watched = _folder(home) / "watched"
        self._path = _folder(home) / f"{os.uname().nodename}-{os.getpid()}.json"
        self.screen = LiveScreen(title)

    def show(self, jpeg: bytes) -> None:
        with contextlib.suppress(OSError):
            if time.time() - self._watched.stat().st_mtime < _WATCHED_FOR_S:
                self.screen.jpeg_base64 = base64.b64encode(jpeg).decode()
                del self.screen.steps[:-_STEPS_SHOWN]
                write_atomically(self._path, msgspec.json.encode(self.screen))

    def close(self) -> None:
        with contextlib.suppress(OSError):
            self._path.unlink()


def watch(home: Home) -> list[LiveScreen]:
    """The screens so far. Devices write theirs from their next step on."""
    screens = []
    with contextlib.suppress(OSError):  # A folder that is read-only has no run either.
        _folder(home).mkdir(exist_ok=True)
        (_folder(home) / "watched").touch()
    for path in sorted(_folder(home).glob("*.json")):
        with contextlib.suppress(OSError, msgspec.DecodeError):  # Its episode has just ended.
            if time.time() - path.stat().st_mtime < _STALE_AFTER_S:
                screens.append(msgspec.json.decode(path.read_bytes(), type=LiveScreen))
    return screens


def _folder(home: Home) -> Path:
    return home.root / ".live"
