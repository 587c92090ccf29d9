"""The songs that are lined up, and the place in them."""

from collections.abc import Sequence

from aw_pipeline.simulator.apps.playback import Playhead
from aw_pipeline.simulator.apps.retro_music.store import Song, Store
from aw_pipeline.simulator.system.core import System


class PlayingQueue:
    """Saved on every change. Songs that have been played stay in it."""

    def __init__(self, system: System) -> None:
        self._clock = system.clock
        self._store = Store(system)
        self.songs = self._store.queue()
        self.history: list[Song] = []
        self.index = 0
        self._cue(self.index)

    def current(self) -> Song | None:
        """Moves past the songs that have ended since the last look."""
        while (overrun := self.playhead.overrun) is not None and self.index + 1 < len(self.songs):
            self._cue(self.index + 1)
            self.playhead.play(overrun)
        return self.songs[self.index] if self.songs else None

    def play(self, songs: Sequence[Song], index: int = 0) -> None:
        """Replaces the queue."""
        self.arrange(songs)
        self.skip_to(index)

    def skip_to(self, index: int) -> None:
        if self.songs:
            self._cue(index % len(self.songs))
            self.playhead.play()
            song = self.songs[self.index]
            self.history = [song, *(other for other in self.history if other != song)]

    def append(self, songs: Sequence[Song]) -> None:
        self.arrange([*self.songs, *songs])

    def play_next(self, songs: Sequence[Song]) -> None:
        self.current()
        self.arrange([*self.songs[: self.index + 1], *songs, *self.songs[self.index + 1 :]])

    def arrange(self, songs: Sequence[Song]) -> None:
        """Changes the queue. The current song goes on if it is still there."""
        current = self.current()
        self.songs = list(songs)
        self._store.set_queue(songs)
        if places := [place for place, song in enumerate(songs) if song == current]:
            self.index = min(places, key=lambda place: abs(place - self.index))
        else:
            self._cue(max(min(self.index, len(songs) - 1), 0))

    def _cue(self, index: int) -> None:
        self.index = index
        length = self.songs[index].duration_ms / 1000 if self.songs else 0
        self.playhead = Playhead(self._clock, length)
