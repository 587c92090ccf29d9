"""What Dagster adds, and how a run grows with more phones and more episodes."""

import dataclasses
from collections.abc import Iterable, Iterator
from statistics import median

from benchmarks.figure import Figure
from benchmarks.runs import (
    BARE_RUNNER,
    FOLDER,
    Bench,
    Run,
    RunFailed,
    require_passed,
    watching_memory,
)

_PHONES_TARGET = 12 / 16  # of a perfect speed-up


def dagster_and_disk(bench: Bench) -> Iterator[Figure]:
    tasks = bench.sample(every=1)
    pairs = [(bench.run(tasks), bench.run(tasks, BARE_RUNNER)) for _ in range(bench.repeats)]
    require_passed(run for pair in pairs for run in pair)
    full, bare = (median(run.seconds for run in side) for side in zip(*pairs, strict=True))
    run = pairs[0][0]
    size = f"{len(run.episodes)} episodes, {run.steps} steps"
    yield Figure("`aw run` of the suite on one phone", full, " s", size, at_most=90)
    basis = f"{full:.1f} s against {bare:.1f} s"
    yield Figure("The same against the bare runner", full / bare, "×", basis, at_most=1.15)
    files = (path for path in run.evaluation.home.root.rglob("*") if path.is_file())
    kilobytes = sum(path.stat().st_size for path in files) / 1000
    basis = f"{kilobytes / 1000:.1f} MB: videos, records, tables, reports and Dagster's history"
    yield Figure("Disk a step", kilobytes / run.steps, " kB", basis, at_most=50)


def many_phones(bench: Bench) -> Iterator[Figure]:
    """Each phone gets as many episodes as the single one plays."""
    tasks = bench.sample()  # 16 phones then play about as many steps as the suite has
    agent = f"{FOLDER / 'waiting_agent.py'}:WaitingAgent"
    pairs = [
        [
            bench.run(tasks, agent_name=agent, parallel=phones, n_task_combinations=phones)
            for phones in (1, bench.phones)
        ]
        for _ in range(bench.repeats)
    ]
    if any(many.steps != bench.phones * one.steps for one, many in pairs):
        raise RunFailed("The waiting agent did not take all its steps.")
    one, many = (_Timing.of(side) for side in zip(*pairs, strict=True))
    yield Figure(
        f"{bench.phones} phones against 1, an agent that waits 1 s a step",
        bench.phones * one.seconds / many.seconds,
        "×",
        f"{bench.phones * len(tasks)} episodes in {many.seconds:.1f} s against {len(tasks)} in "
        f"{one.seconds:.1f} s",
        at_least=_PHONES_TARGET * bench.phones,
    )
    yield Figure(
        "The same without start-up and report",
        bench.phones * one.play_s / many.play_s,
        "×",
        f"{many.play_s:.1f} s against {one.play_s:.1f} s",
        at_least=_PHONES_TARGET * bench.phones,
    )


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
