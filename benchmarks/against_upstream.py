"""Our waits and actions against AndroidWorld's own, on the same tasks, played by `reference`."""

import dataclasses
import os
import uuid
from collections.abc import Collection, Iterator
from statistics import fmean, median

from aw_pipeline.results import store
from benchmarks.faults import timeless_tree
from benchmarks.figure import Figure
from benchmarks.runs import FOLDER, Bench, Run, RunFailed, require_passed, span

# An episode's `seconds`, `steps`, `adb` calls and seconds of `sleep`.
_Costs = dict[str, float]
# With an emulator's waits, which a phone that lags gets.
_MAX_ADB_CALLS = 35


@dataclasses.dataclass(frozen=True)
class _ProbedRun:
    run: Run
    events: list[tuple[float, str, float]]  # see probe/sitecustomize.py

    def passes(self) -> dict[str, _Costs]:
        """By task. An episode that fails may have ended early, or used up its whole budget."""
        costs = {}
        for episode in (episode for episode in self.run.episodes if episode.status == "passed"):
            start, end = span(episode)
            cost = {"seconds": end - start, "steps": episode.n_steps, "adb": 0, "sleep": 0}
            for moment, kind, amount in self.events:
                cost[kind] += amount * (start <= moment <= end)
            costs[episode.task] = cost
        return costs


def without_lag(bench: Bench) -> Iterator[Figure]:
    yield from _compare(_play_pairs(bench), "no lag", target=40)


def with_lag(bench: Bench) -> Iterator[Figure]:
    pairs = _play_pairs(bench, sim_faults="lag")
    yield from _compare(pairs, "lag", target=1.5)
    # A phone without lag is never behind, so what it showed is the truth for each step.
    truth = _trees(_play(bench).run)
    seen = [_trees(ours.run) for ours, _ in pairs]
    stale = sum(trees.get(step) != truth.get(step) for trees in seen for step in {*truth, *trees})
    basis = f"of {sum(map(len, seen))} UI trees, each compared with a run without lag"
    yield Figure("Stale observations of ours, lag", stale, "", basis, at_most=0)


def _play_pairs(bench: Bench, **settings: object) -> list[tuple[_ProbedRun, _ProbedRun]]:
    return [
        (_play(bench, **settings), _play(bench, upstream_python=bench.upstream_python, **settings))
        for _ in range(bench.repeats)
    ]


def _play(bench: Bench, **settings: object) -> _ProbedRun:
    log = bench.folder / f"{uuid.uuid4()}.log"
    import_path = filter(None, [str(FOLDER / "probe"), os.environ.get("PYTHONPATH")])
    variables = {"AW_BENCH_LOG": str(log), "PYTHONPATH": os.pathsep.join(import_path)}
    run = bench.run(bench.sample(), variables=variables, **settings)
    lines = map(str.split, log.read_text().splitlines())
    return _ProbedRun(run, [(float(at), kind, float(amount)) for at, kind, amount in lines])


def _compare(
    pairs: list[tuple[_ProbedRun, _ProbedRun]], phone: str, target: float
) -> Iterator[Figure]:
    require_passed(ours.run for ours, _ in pairs)
    our_runs, their_runs = ([run.passes() for run in side] for side in zip(*pairs, strict=True))
    if not (tasks := {task for run in their_runs for task in run}):
        raise RunFailed("No task passed with AndroidWorld's waits and actions.")
    ours, theirs = _mean_episode(our_runs, tasks), _mean_episode(their_runs, tasks)
    if not (ours["adb"] and theirs["adb"]):
        raise RunFailed("The probe saw no adb calls. Is the adb program called adb?")
    yield Figure(
        f"Episodes an hour against upstream's waits and actions, {phone}",
        theirs["seconds"] / ours["seconds"],
        "×",
        f"{3600 / ours['seconds']:,.0f} against {3600 / theirs['seconds']:,.0f}, on the "
        f"{len(tasks)} tasks that upstream passed (in {sum(map(len, their_runs))} of "
        f"{sum(map(len, our_runs))} episodes); "
        f"{ours['steps']:.1f} and {theirs['steps']:.1f} steps an episode",
        at_least=target,
    )
    # Which tasks upstream passes under lag varies, and long ones would skew a count per episode.
    whole = _mean_episode(our_runs, our_runs[0].keys())
    yield Figure(
        f"adb calls an episode, {phone}",
        whole["adb"],
        "",
        f"all {len(our_runs[0])} tasks, {whole['steps']:.1f} steps an episode; on those that "
        f"upstream passed, {ours['adb']:.0f} against its {theirs['adb']:.0f}",
        at_most=_MAX_ADB_CALLS if phone == "lag" else None,
    )
    yield Figure(
        f"Fixed sleep an episode, {phone}",
        ours["sleep"],
        " s",
        f"upstream: {theirs['sleep']:.1f} s",
    )


def _mean_episode(runs: list[dict[str, _Costs]], tasks: Collection[str]) -> _Costs:
    """The mean over the tasks of each one's median over its passes."""
    by_task = [[run[task] for run in runs if task in run] for task in tasks]
    return {
        name: fmean(median(cost[name] for cost in costs) for costs in by_task)
        for name in by_task[0][0]
    }


def _trees(run: Run) -> dict[tuple[str, int], str]:
    return {
        (episode.task, step.step): timeless_tree(step)
        for episode in run.episodes
        for step in store.read_steps(run.evaluation, episode.key)
    }
