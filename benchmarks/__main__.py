"""Measures each speed target and prints the table: `make bench`. See docs/performance.md."""

import argparse
import compileall
import os
import platform
import shutil
import sys
import tempfile
import time
from collections.abc import Callable, Iterator
from pathlib import Path

import aw_pipeline
from benchmarks import against_release, against_upstream, footprint, prompt_disk, throughput
from benchmarks.figure import Figure
from benchmarks.runs import Bench, RunFailed

# The quickest first.
ROWS: dict[str, Callable[[Bench], Iterator[Figure]]] = {
    "cli": footprint.command_line,
    "phone": footprint.one_phone,
    "trend": footprint.trend,
    "prompts": prompt_disk.long_episodes,
    "scale": throughput.ten_times_the_episodes,
    "short": against_release.one_short_task,
    "gym": against_release.resets_and_steps,
    "memory": throughput.one_more_phone,
    "suite": against_release.whole_suite,
    "report": against_release.large_report,
    "phones": throughput.sixteen_phones,
    "fleet": throughput.sixty_four_phones,
    "upstream": against_upstream.without_lag,
    "lag": against_upstream.with_lag,
}
_NEED_UPSTREAM = ("upstream", "lag")


def _parse() -> argparse.Namespace:
    parser = argparse.ArgumentParser(prog="python -m benchmarks", description=__doc__)
    parser.add_argument("--rows", help=f"any of {','.join(ROWS)}; default: all that can run")
    parser.add_argument("--upstream_python", help="a Python that has AndroidWorld installed")
    parser.add_argument("--repeats", type=int, default=3, help="of each pair of long runs")
    parser.add_argument("--tasks", help="replaces each row's own sample, for a quick try")
    parser.add_argument(
        "--phones", type=int, default=16, help="the row fleet has four times as many"
    )
    flags = parser.parse_args()
    runnable = [row for row in ROWS if flags.upstream_python or row not in _NEED_UPSTREAM]
    flags.rows = _names(flags.rows.lower()) if flags.rows else runnable
    for row in flags.rows:
        if row not in ROWS:
            parser.error(f"{row!r} is not a row; use {', '.join(ROWS)}")
        if row not in runnable:
            parser.error(f"the row {row} needs --upstream_python")
    if flags.repeats < 1 or flags.phones < 2:
        parser.error("--repeats is at least 1, and --phones at least 2")
    return flags


def _names(text: str) -> list[str]:
    return text.replace(",", " ").split()


def main() -> int:
    flags = _parse()
    # As after an installation, also where Python is told not to keep bytecode.
    compileall.compile_dir(aw_pipeline.__path__[0], quiet=2)
    print(
        f"Simulated phones on {os.cpu_count()} cores ({platform.machine()}, {platform.system()}), "
        f"Python {platform.python_version()}. These are not a real emulator's figures.\n"
        f"Each pair of long runs is played {flags.repeats} times; --repeats changes that.\n"
    )
    print("| Measure | Result | Target | Verdict | From | Load |\n|---|---|---|---|---|---|")
    started, failures = time.monotonic(), 0
    folder = Path(tempfile.mkdtemp(prefix="aw-bench-"))
    tasks = _names(flags.tasks or "")
    bench = Bench(folder, flags.upstream_python, flags.repeats, tasks, flags.phones)
    try:
        for row in flags.rows:
            load = os.getloadavg()[0]
            try:
                for figure in ROWS[row](bench):
                    print(f"| {' | '.join(figure.cells())} | {load:.1f} |", flush=True)
            except RunFailed as error:
                print(f"The row {row} was not measured. {error}", file=sys.stderr)
                failures += 1
    finally:
        shutil.rmtree(folder, ignore_errors=True)
    print(f"\nTook {(time.monotonic() - started) / 60:.1f} minutes.")
    return int(failures > 0)


if __name__ == "__main__":
    sys.exit(main())
