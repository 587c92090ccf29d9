"""Times whole commands, each in a results folder of its own, and reads what they recorded."""

import contextlib
import dataclasses
import os
import subprocess
import sys
import tempfile
import threading
import time
from collections.abc import Iterable, Iterator, Mapping, Sequence
from pathlib import Path

import psutil

from aw_pipeline.results import store
from aw_pipeline.results.home import EvaluationDir, Home
from aw_pipeline.results.records import Episode
from aw_pipeline.tasks.registry import Registry

FOLDER = Path(__file__).parent
AW = (sys.executable, "-m", "aw_pipeline")
AW_RUN = (*AW, "run")
BARE_RUNNER = (sys.executable, str(FOLDER / "bare_runner.py"))
_TIMEOUT_S = 3600
_MEMORY_PERIOD_S = 0.5


class RunFailed(Exception):
    """A run that did not do all its work, so that its time would mean nothing."""


@dataclasses.dataclass(frozen=True)
class Run:
    evaluation: EvaluationDir
    episodes: list[Episode]
    seconds: float  # of the whole command

    @property
    def play_s(self) -> float:
        """From the first episode's start to the last one's end."""
        starts, ends = zip(*map(span, self.episodes), strict=True)
        return float(max(ends) - min(starts))

    @property
    def steps(self) -> int:
        return sum(episode.n_steps for episode in self.episodes)


@dataclasses.dataclass(frozen=True)
class Bench:
    folder: Path
    upstream_python: str | None
    repeats: int
    tasks: Sequence[str]
    phones: int

    def sample(self, every: int = 15) -> Sequence[str]:
        """Evenly spaced tasks of the suite, by name, so that nobody picks the flattering ones."""
        names = sorted(task.name for task in Registry().select("android_world", None))
        return self.tasks or names[::every]

    def run(
        self,
        tasks: Sequence[str],
        command: Sequence[str] = AW_RUN,
        variables: Mapping[str, str] | None = None,
        **settings: object,
    ) -> Run:
        home = Home.locate(tempfile.mkdtemp(dir=self.folder))
        settings |= {"tasks": ",".join(tasks), "device": "sim", "name": "bench"}
        flags = [f"--{name}={value}" for name, value in settings.items()]
        seconds = time_command([*command, f"--output_path={home.root}", *flags], variables)
        evaluation = home.evaluation("bench")
        episodes = [episode for _, episode in store.read_outcomes(evaluation) if episode]
        if len(list(evaluation.videos_dir.glob("*.mp4"))) != len(episodes):
            raise RunFailed("An episode has no video.")
        return Run(evaluation, episodes, seconds)


def require_passed(runs: Iterable[Run]) -> None:
    if failed := {one.task for run in runs for one in run.episodes if one.status != "passed"}:
        raise RunFailed(f"The reference did not pass {', '.join(sorted(failed))}.")


def span(episode: Episode) -> tuple[float, float]:
    """Its start and end, in seconds since the epoch."""
    start = episode.started_at.timestamp()
    return start, start + (episode.duration_s or 0)


def time_command(command: Sequence[str], variables: Mapping[str, str] | None = None) -> float:
    started = time.perf_counter()
    try:
        done = subprocess.run(
            command,
            stdin=subprocess.DEVNULL,
            capture_output=True,
            text=True,
            env={**os.environ, **(variables or {})},
            timeout=_TIMEOUT_S,
        )
    except subprocess.TimeoutExpired:
        raise RunFailed(f"A command took over {_TIMEOUT_S} s.") from None
    if done.returncode:
        raise RunFailed(f"A command exited with {done.returncode}: {done.stderr.strip()[-600:]}")
    return time.perf_counter() - started


@contextlib.contextmanager
def watching_memory() -> Iterator[list[float]]:
    """Fills the list with samples of the resident megabytes of all that this process starts."""
    samples: list[float] = []
    done = threading.Event()

    def watch() -> None:
        while not done.wait(_MEMORY_PERIOD_S):
            resident = 0
            for child in psutil.Process().children(recursive=True):
                with contextlib.suppress(psutil.Error):
                    resident += child.memory_info().rss
            samples.append(resident / 1e6)

    watcher = threading.Thread(target=watch)
    watcher.start()
    try:
        yield samples
    finally:
        done.set()
        watcher.join()
