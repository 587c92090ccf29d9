"""Opens MiniWoB++ pages in turn on one simulated phone, and prints its memory as it goes.

python benchmarks/miniwob_memory.py [EPISODES]
"""

import argparse
import collections
import contextlib
import itertools
import sys

import psutil

from aw_pipeline.env import open_device
from aw_pipeline.runner import audit
from aw_pipeline.tasks import instances
from aw_pipeline.tasks.registry import Registry

REPORT_EVERY = 25


def megabytes_by_program() -> dict[str, int]:
    used: collections.Counter[str] = collections.Counter()
    for process in psutil.Process().children(recursive=True):
        with contextlib.suppress(psutil.Error):
            used[process.name()] += process.memory_full_info().pss
    return {name: size >> 20 for name, size in sorted(used.items()) if size >> 20}


def main(episodes: int) -> None:
    pages = itertools.cycle(Registry().select("miniwob"))
    with open_device("sim") as env:
        for number in range(1, episodes + 1):
            task = instances.create_task(next(pages), number)
            if audit.play(task, audit.do_nothing, env).verdict:
                sys.exit(f"Doing nothing scored on {task.name}.")
            if number % REPORT_EVERY == 0 or number == episodes:
                print(number, megabytes_by_program(), flush=True)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("episodes", type=int, nargs="?", default=500)
    main(parser.parse_args().episodes)
