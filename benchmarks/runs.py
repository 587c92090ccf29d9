"""Times whole commands, each in a results folder of its own, and reads what they recorded."""

import compileall
import contextlib
import ctypes
import dataclasses
import functools
import io
import os
import subprocess
import sys
import tarfile
import tempfile
import threading
import time
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from pathlib import Path
from typing import NamedTuple

import psutil

from aw_pipeline.results import store
from aw_pipeline.results.home import EvaluationDir, Home
from aw_pipeline.results.records import Episode
from aw_pipeline.tasks.registry import Registry

FOLDER = Path(__file__).parent
AW = (sys.executable, "-P", "-m", "aw_pipeline")
AW_RUN = (*AW, "run")
_TIMEOUT_S = 3600
_MEMORY_PERIOD_S = 0.5
_SET_CHILD_SUBREAPER = 36
RELEASE = "444d56d"


class RunFailed(Exception):
    """A run that did not do all its work, so that its time would mean nothing."""


class Cost(NamedTuple):
    seconds: float
    cpu_s: float  # of the command and all that it started
    output: str


@dataclasses.dataclass(frozen=True)
class Run:
    evaluation: EvaluationDir
    episodes: list[Episode]
    seconds: float  # of the whole command
    cpu_s: float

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

    @functools.cached_property
    def release(self) -> dict[str, str]:
        """The variables under which a command is that of the last release."""
        command = ["git", "-C", str(FOLDER.parent), "archive", RELEASE, "aw_pipeline"]
        archive = subprocess.run(command, capture_output=True, timeout=60)
        if archive.returncode:
            raise RunFailed(f"It needs a git checkout that has commit {RELEASE}.")
        folder = self.folder / "release"
        with tarfile.open(fileobj=io.BytesIO(archive.stdout)) as files:
            files.extractall(folder, filter="data")
        compileall.compile_dir(folder, quiet=2)
        return {"PYTHONPATH": str(folder)}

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
        cost = measure([*command, f"--output_path={home.root}", *flags], variables)
        evaluation = home.evaluation("bench")
        episodes = [episode for _, episode in store.read_outcomes(evaluation) if episode]
        if len(list(evaluation.videos_dir.glob("*.mp4"))) != len(episodes):
            raise RunFailed("An episode has no video.")
        return Run(evaluation, episodes, cost.seconds, cost.cpu_s)


def require_passed(runs: Iterable[Run]) -> None:
    if failed := {one.task for run in runs for one in run.episodes if one.status != "passed"}:
        raise RunFailed(f"The reference did not pass {', '.join(sorted(failed))}.")


def span(episode: Episode) -> tuple[float, float]:
    """Its start and end, in seconds since the epoch."""
    start = episode.started_at.timestamp()
    return start, start + (episode.duration_s or 0)


def time_command(command: Sequence[str], variables: Mapping[str, str] | None = None) -> float:
    return measure(command, variables).seconds


def measure(command: Sequence[str], variables: Mapping[str, str] | None = None) -> Cost:
    if prctl := getattr(ctypes.CDLL(None), "prctl", None):
        prctl(_SET_CHILD_SUBREAPER, 1, 0, 0, 0)  # so that orphans count too
    started, cpu_before = time.perf_counter(), _cpu_of_children()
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
    seconds = time.perf_counter() - started
    return Cost(seconds, _cpu_of_children() - cpu_before, done.stdout)


def _cpu_of_children() -> float:
    with contextlib.suppress(ChildProcessError):
        while os.waitpid(-1, os.WNOHANG)[0]:
            pass
    return os.times().children_user + os.times().children_system


def _resident(process: psutil.Process) -> int:
    return int(process.memory_info().rss)


@contextlib.contextmanager
def watching_memory(size: Callable[[psutil.Process], int] = _resident) -> Iterator[list[float]]:
    """Fills the list with samples of the megabytes of all that this process starts."""
    samples: list[float] = []
    done = threading.Event()

    def watch() -> None:
        while not done.wait(_MEMORY_PERIOD_S):
            resident = 0
            for child in psutil.Process().children(recursive=True):
                with contextlib.suppress(psutil.Error):
                    resident += size(child)
            samples.append(resident / 1e6)

    watcher = threading.Thread(target=watch)
    watcher.start()
    try:
        yield samples
    finally:
        done.set()
        watcher.join()
