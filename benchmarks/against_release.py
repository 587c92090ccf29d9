"""This checkout against the last release, side by side."""

import gzip
import json
import os
import shutil
import sys
import time
from collections.abc import Callable, Iterator, Mapping
from pathlib import Path
from statistics import median
from typing import TypeVar

from playwright.sync_api import sync_playwright

from aw_pipeline.results import store
from aw_pipeline.results.home import EvaluationDir, Home
from benchmarks.figure import Figure
from benchmarks.runs import AW, FOLDER, RELEASE, Bench, RunFailed, measure, require_passed

T = TypeVar("T")
_SHORT_TASK = "OpenAppTaskEval"
_SHORT_REPEATS = 5
_REPORT_INSTANCES = 100


def whole_suite(bench: Bench) -> Iterator[Figure]:
    tasks = bench.sample(every=1)
    ours, theirs = _in_turns(bench, lambda variables: bench.run(tasks, variables=variables))
    require_passed([*ours, *theirs])
    cpu_ms = (median(1000 * run.cpu_s / run.steps for run in side) for side in (ours, theirs))
    yield _ratio("CPU a step, all processes of the suite's `aw run`", *cpu_ms, "ms", 0.6)
    run = ours[0]
    basis = (
        f"{len(run.episodes)} episodes, {run.steps} steps; {RELEASE} takes "
        f"{median(run.seconds for run in theirs):.1f} s for {theirs[0].steps}"
    )
    seconds = median(run.seconds for run in ours)
    yield Figure("`aw run` of the suite on one phone", seconds, " s", basis, at_most=90)
    files = (path for path in run.evaluation.home.root.rglob("*") if path.is_file())
    kilobytes = sum(path.stat().st_size for path in files) / 1000
    basis = f"{kilobytes / 1000:.1f} MB: videos, records, tables, reports and Dagster's history"
    yield Figure("Disk a step", kilobytes / run.steps, " kB", basis, at_most=50)


def one_short_task(bench: Bench) -> Iterator[Figure]:
    sides = _in_turns(
        bench, lambda variables: bench.run([_SHORT_TASK], variables=variables), _SHORT_REPEATS
    )
    require_passed(run for side in sides for run in side)
    seconds = (median(run.seconds for run in side) for side in sides)
    yield _ratio("`aw run` of one short task", *seconds, "s", 0.7)


def resets_and_steps(bench: Bench) -> Iterator[Figure]:
    def play(observed: str, variables: Mapping[str, str] | None = None) -> dict[str, float]:
        # Its references read no pixels, and its pages need no browser.
        tasks = [name for name in bench.sample() if not name.startswith(("Browser", "Sports"))]
        command = [sys.executable, str(FOLDER / "timed_steps.py"), observed, *tasks]
        return dict(json.loads(measure(command, variables).output))

    sides = _in_turns(bench, lambda variables: play("pixels", variables))
    for kind, name, target in (("reset", "A reset", 0.5), ("step", "A step with pixels", 0.6)):
        times = (median(run[kind] for run in side) for side in sides)
        yield _ratio(f"{name}, through Gymnasium", *times, "ms", target)
    bare_ms = median(play("elements")["step"] for _ in range(bench.repeats))
    yield Figure("A step without pixels", bare_ms, " ms", "the mean step", at_most=5)


def large_report(bench: Bench) -> Iterator[Figure]:
    """Both read the same records, which the release has written."""
    played = bench.run(bench.sample(every=1), variables=bench.release).evaluation
    count = _multiply(played)

    def report(variables: Mapping[str, str] | None) -> tuple[float, float]:
        copy = bench.folder / "report"
        shutil.rmtree(copy, ignore_errors=True)
        shutil.copytree(played.home.root, copy, copy_function=os.link)
        cost = measure([*AW, "report", played.name, f"--output_path={copy}"], variables)
        return cost.cpu_s, _seconds_to_open(Home.locate(copy).evaluation(played.name).report_path)

    sides = [[*map(median, zip(*side, strict=True))] for side in _in_turns(bench, report)]
    cpu_s, open_s = zip(*sides, strict=True)
    yield _ratio(f"CPU of `aw report` for {count:,} episodes", *cpu_s, "s", 0.25)
    yield _ratio("Opening its page", *open_s, "s", 0.25)


def _multiply(evaluation: EvaluationDir) -> int:
    """Makes each episode stand for many instances, and returns how many there are now."""
    once = list(store.read_plan(evaluation))
    plan = [p.model_copy(update={"instance": n}) for p in once for n in range(_REPORT_INSTANCES)]
    for planned in plan:
        first = planned.key._replace(instance=0)
        if planned.key == first:
            lines = gzip.decompress(evaluation.episode_path(first).read_bytes())
            continue
        own = lines.replace(b'"instance":0', b'"instance":%d' % planned.instance, 1)
        evaluation.episode_path(planned.key).write_bytes(gzip.compress(own, 3))
        os.link(evaluation.video_path(first), evaluation.video_path(planned.key))
    store.write_plan(evaluation, plan)
    manifest = json.loads(evaluation.manifest_path.read_bytes())
    for section in ("settings", "identity"):
        manifest["spec"][section]["n_task_combinations"] = _REPORT_INSTANCES
    evaluation.manifest_path.write_text(json.dumps(manifest))
    return len(plan)


def _seconds_to_open(page_path: Path) -> float:
    """Until the page has loaded and been drawn."""
    if not (chromium := shutil.which("chromium")):
        raise RunFailed("It needs the program chromium.")
    with sync_playwright() as playwright:
        page = playwright.chromium.launch(executable_path=chromium).new_page()
        started = time.perf_counter()
        page.goto(page_path.as_uri(), timeout=300_000)
        page.evaluate("new Promise((done) => requestAnimationFrame(() => setTimeout(done)))")
        return time.perf_counter() - started


def _in_turns(
    bench: Bench, run: Callable[[Mapping[str, str] | None], T], repeats: int = 0
) -> tuple[list[T], list[T]]:
    """Ours, and the release's."""
    pairs = [(run(None), run(bench.release)) for _ in range(repeats or bench.repeats)]
    return [ours for ours, _ in pairs], [theirs for _, theirs in pairs]


def _ratio(name: str, ours: float, theirs: float, unit: str, target: float) -> Figure:
    basis = f"{ours:.3g} {unit} against {theirs:.3g} {unit} at {RELEASE}"
    return Figure(name, ours / theirs, "×", basis, at_most=target)
