"""Shows a run's progress on standard error: a live bar in a terminal, plain lines in a log."""

import contextlib
import sys

from rich import progress
from rich.console import Console
from rich.text import Text

from aw_pipeline.cli.printing import printable
from aw_pipeline.results.records import Episode
from aw_pipeline.runner.evaluation.session import Listener

_BAR_CELLS = 20
_REASON_CHARS = 160


def short_reason(reason: str | None) -> str:
    words = " ".join((reason or "").split())
    return words if len(words) <= _REASON_CHARS else f"{words[:_REASON_CHARS]}…"


class ProgressDisplay(Listener):
    """Set `live` to False when something else, such as a person playing, uses the terminal."""

    def __init__(self) -> None:
        self.live = sys.stderr.isatty()
        self._bar: progress.Progress | None = None
        self._done = self._planned = 0

    def notice(self, text: str) -> None:
        if self._bar:
            self._bar.console.print(Text(printable(text)))
        else:
            with contextlib.suppress(OSError):  # A closed log must not end the evaluation.
                print(printable(text), file=sys.stderr, flush=True)

    def playing(self, to_play: int, planned: int) -> None:
        self._done, self._planned = planned - to_play, planned
        if self._done:
            self.notice(f"Resuming: {self._done} of {planned} episodes are done already.")
        if self.live:
            self._bar = progress.Progress(
                progress.BarColumn(),
                progress.MofNCompleteColumn(),
                progress.TimeElapsedColumn(),
                progress.TextColumn("left:"),
                progress.TimeRemainingColumn(),
                progress.TextColumn("{task.description}", markup=False),
                console=Console(stderr=True),
                refresh_per_second=2,
                speed_estimate_period=3600,  # an episode can take minutes
                redirect_stdout=False,
            )
            self._bar.add_task("", total=planned, completed=self._done)
            self._bar.start()

    def episode(self, episode: Episode) -> None:
        self._done += 1
        line = f"{episode.task} #{episode.instance} {episode.status}"
        if episode.status != "passed" and episode.reason:
            line += f": {short_reason(episode.reason)}"
        if self._bar is None:
            filled = _BAR_CELLS * self._done // self._planned
            self.notice(f"[{'#' * filled:.<{_BAR_CELLS}}] {self._done}/{self._planned} {line}")
            return
        self._bar.update(self._bar.task_ids[0], advance=1, description=printable(episode.task))
        if episode.status != "passed":
            self.notice(line)

    def close(self) -> None:
        if self._bar:
            self._bar.stop()
            self._bar = None
