"""How a run grows with more phones and more episodes."""

import dataclasses
import os
from collections.abc import Iterable, Iterator, Sequence
from statistics import median

import psutil

from benchmarks.figure import Figure
from benchmarks.runs import (
    AW_RUN,
    FOLDER,
    Bench,
    Run,
    RunFailed,
    require_passed,
    watching_memory,
)


def sixteen_phones(bench: Bench) -> Iterator[Figure]:
    # They play about as many steps as the suite has.
    yield _many_phones(bench, bench.phones, wait_s=1, share=14 / 16)


def sixty_four_phones(bench: Bench) -> Iterator[Figure]:
    yield _many_phones(bench, 4 * bench.phones, wait_s=3, share=50 / 64)


def _many_phones(bench: Bench, phones: int, wait_s: int, share: float) -> Figure:
    """Each phone gets as many episodes as the single one plays. The target is a `share` of all."""
    tasks = bench.sample()
    pairs = [[_wait(bench, tasks, n, wait_s) for n in (1, phones)] for _ in range(bench.repeats)]
    if any(many.steps != phones * one.steps for one, many in pairs):
        raise RunFailed("The waiting agent did not take all its steps.")
    one, many = (_Timing.of(side) for side in zip(*pairs, strict=True))
    return Figure(
        f"{phones} phones against 1, an agent that waits {wait_s} s a step",
        phones * one.seconds / many.seconds,
        "×",
        f"{phones * len(tasks)} episodes in {many.seconds:.1f} s against {len(tasks)} in "
        f"{one.seconds:.1f} s; without start-up and report, "
        f"{phones * one.play_s / many.play_s:.1f}×",
        at_least=share * phones,
    )


def one_more_phone(bench: Bench) -> Iterator[Figure]:
    def proportional(process: psutil.Process) -> int:
        is_of_the_run = process.ppid() == os.getpid() or "ffmpeg" in process.name()
        return 0 if is_of_the_run else int(process.memory_full_info().pss)

    few, many, peaks = 2, 2 + bench.phones // 2, []
    for phones in (few, many):
        with watching_memory(proportional) as samples:
            _wait(bench, bench.sample()[:3], phones, wait_s=1)
        peaks.append(max(samples))
    yield Figure(
        "Memory that one more phone adds, with its worker and adb server",
        (peaks[1] - peaks[0]) / (many - few),
        " MB",
        f"proportional set size: {peaks[1]:.0f} MB for {many}, {peaks[0]:.0f} for {few}",
        at_most=100,
    )


def _wait(bench: Bench, tasks: Sequence[str], phones: int, wait_s: int) -> Run:
    agent = f"{FOLDER / 'waiting_agent.py'}:WaitingAgent"
    settings = {"agent_name": agent, "parallel": phones, "n_task_combinations": phones}
    return bench.run(tasks, AW_RUN, {"AW_BENCH_WAIT_S": str(wait_s)}, **settings)


def ten_times_the_episodes(bench: Bench) -> Iterator[Figure]:
    tasks = bench.sample()
    runs: dict[int, list[Run]] = {1: [], 10: []}
    peaks: dict[int, list[float]] = {1: [], 10: []}
    for instances in [*runs] * bench.repeats:
        with watching_memory() as samples:
            runs[instances].append(bench.run(tasks, n_task_combinations=instances))
        peaks[instances].append(max(samples))
    require_passed([*runs[1], *runs[10]])
    few, many = map(_Timing.of, runs.values())
    yield Figure(
        "Ten times the episodes: time",
        many.seconds / few.seconds,
        "×",
        f"{10 * len(tasks)} episodes in {many.seconds:.1f} s against {len(tasks)} in "
        f"{few.seconds:.1f} s; without start-up and report, {many.play_s / few.play_s:.1f}×",
        at_most=11,
    )
    low, high = map(median, peaks.values())
    basis = f"{high:.0f} MB against {low:.0f} MB, all processes"
    yield Figure("Ten times the episodes: peak memory", high / low, "×", basis, at_most=1.3)


@dataclasses.dataclass(frozen=True)
class _Timing:
    seconds: float
    play_s: float

    @classmethod
    def of(cls, repeats: Iterable[Run]) -> "_Timing":
        runs = list(repeats)
        return cls(median(run.seconds for run in runs), median(run.play_s for run in runs))
