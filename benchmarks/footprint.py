"""The quick measures: a phone's start and size, a query over a year, the command line's start."""

import sys
import time
from collections.abc import Iterator
from statistics import median

import psutil

from aw_pipeline.env import JSONAction, open_device
from aw_pipeline.env.app_catalog import APPS
from aw_pipeline.env.launch import simulated_phone
from aw_pipeline.results import sql
from aw_pipeline.results.home import Home
from benchmarks import trend_query
from benchmarks.figure import Figure
from benchmarks.runs import AW, Bench, time_command

_REPEATS = 5
_IN_THE_BROWSER = ("chrome", "miniwob")


def one_phone(bench: Bench) -> Iterator[Figure]:
    starts = []
    for _ in range(_REPEATS):
        started = time.perf_counter()
        with simulated_phone.running() as (adb, *_):
            adb.shell("true")
            starts.append(time.perf_counter() - started)
    basis = f"median of {_REPEATS}, with its adb server, until a shell command returns"
    yield Figure("One phone: ready in", median(starts), " s", basis, at_most=1)

    names = [app.name for app in APPS if app.name not in _IN_THE_BROWSER]
    resident = []
    with open_device("sim") as env:
        # Orphans of earlier rows are this process's children too, and may have ended.
        alive = [c for c in psutil.Process().children() if c.status() != psutil.STATUS_ZOMBIE]
        (phone,) = (child for child in alive if "aw_pipeline.simulator" in child.cmdline())
        for name in names * 3:
            env.execute_action(JSONAction("open_app", app_name=name))
            env.get_state()
            resident.append(phone.memory_info().rss / 1e6)
    basis = f"the most while it shows {len(names)} apps three times each"
    yield Figure("One phone: resident memory", max(resident), " MB", basis, at_most=150)


def trend(bench: Bench) -> Iterator[Figure]:
    home = Home.locate(bench.folder / "year")
    trend_query.write_year(home)
    seconds = trend_query.median_seconds(lambda: sql.query(home, trend_query.TREND))
    episodes = trend_query.NIGHTS * trend_query.TASKS * trend_query.INSTANCES
    basis = f"median of 3; {trend_query.NIGHTS} evaluations, {episodes:,} synthetic episodes"
    yield Figure("Trend query", seconds, " s", basis, at_most=2)


def command_line(bench: Bench) -> Iterator[Figure]:
    commands = [(sys.executable, "-c", "import dagster"), (*AW, "--help"), (*AW, "tasks")]
    rounds = [list(map(time_command, commands)) for _ in range(_REPEATS)]
    dagster, *ours = map(median, zip(*rounds, strict=True))
    for command, seconds in zip(commands[1:], ours, strict=True):
        measure = f"`aw {command[-1]}` against `import dagster`"
        basis = f"medians of {_REPEATS}: {seconds:.2f} s against {dagster:.2f} s"
        yield Figure(measure, seconds / dagster, "×", basis, at_most=0.5)
