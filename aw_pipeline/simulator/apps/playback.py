"""What players and recorders share: a position that runs with the clock, and its controls."""

import functools
from pathlib import Path

from aw_pipeline.simulator.system import codecs
from aw_pipeline.simulator.system.clock import Clock
from aw_pipeline.simulator.system.core import System
from aw_pipeline.simulator.system.display import Bounds
from aw_pipeline.simulator.system.media import read_tags
from aw_pipeline.simulator.ui import Bitmap, Slider


class Playhead:
    """A position in seconds. It starts paused, and stops by itself at `length`."""

    def __init__(self, clock: Clock, length: float) -> None:
        self.length = length
        self._clock = clock
        self._offset = 0.0
        self._since: float | None = None

    @property
    def position(self) -> float:
        return min(self._unbounded(), self.length)

    @property
    def overrun(self) -> float | None:
        """How long ago it played to its end, if it has."""
        beyond = self._unbounded() - self.length
        return beyond if self._since is not None and beyond >= 0 else None

    @property
    def is_playing(self) -> bool:
        return self._since is not None and self.overrun is None

    def play(self, start: float | None = None) -> None:
        """Goes on, from `start` if that is given. At the end, it begins again."""
        if start is None:
            start = self.position if self.position < self.length else 0
        self._offset, self._since = start, self._clock.uptime()

    def pause(self) -> None:
        self._offset, self._since = self.position, None

    def toggle(self) -> None:
        if self.is_playing:
            self.pause()
        else:
            self.play()

    def seek(self, position: float) -> None:
        self._since = self._clock.uptime() if self.is_playing else None
        self._offset = min(max(position, 0), self.length)

    def _unbounded(self) -> float:
        return self._offset + (0 if self._since is None else self._clock.uptime() - self._since)


def length_of(system: System, path: str) -> float:
    """The seconds that a media file lasts; 0 when it does not say."""
    if not system.files.is_file(path):
        return 0
    return int(read_tags(system.files.host_path(path)).get("duration", 0)) / 1000


def video_frame(system: System, path: str, second: int) -> Bitmap | None:
    """None when the file holds no video that can be played."""
    if not system.files.is_file(path):
        return None
    file = system.files.host_path(path)
    return _frame(file, file.stat().st_ctime_ns, second)


@functools.lru_cache(maxsize=32)
def _frame(file: Path, version: int, second: int) -> Bitmap | None:
    try:
        return Bitmap(codecs.decode_frame(file, second))
    except OSError:
        return None


def time_text(seconds: float) -> str:
    """Such as 03:07 or 1:02:45."""
    minutes, second = divmod(int(seconds), 60)
    hours, minute = divmod(minutes, 60)
    return f"{hours}:{minute:02}:{second:02}" if hours else f"{minute:02}:{second:02}"


def seek_bar(playhead: Playhead, id: str, at: Bounds | None = None) -> Slider:
    # Whole seconds, so that the screen is at rest between them.
    done = int(playhead.position) / playhead.length if playhead.length else 0
    return Slider(done, lambda share: playhead.seek(share * playhead.length), id=id, at=at)
