"""A progress bar that shows in a terminal and in a notebook alike."""

import sys
from typing import NoReturn

from tqdm import tqdm

from aw_pipeline.results.records import Episode
from aw_pipeline.runner.evaluation.listener import Listener


class ProgressBar(Listener):
    def __init__(self, *, shown: bool) -> None:
        self._shown = shown
        self._bar: tqdm[NoReturn] | None = None
        self._passed = 0

    def notice(self, text: str) -> None:
        tqdm.write(text, file=sys.stderr)

    def playing(self, to_play: int, planned: int) -> None:
        done = planned - to_play
        self._bar = tqdm(total=planned, initial=done, unit="episode", disable=not self._shown)

    def episode(self, episode: Episode) -> None:
        if self._bar is not None:
            self._passed += episode.status == "passed"
            self._bar.set_postfix(passed=self._passed, refresh=False)
            self._bar.update()

    def close(self) -> None:
        if self._bar is not None:
            self._bar.close()
