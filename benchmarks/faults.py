"""Compares the same episodes with and without faults: `python benchmarks/faults.py`.

A phone without faults is never behind, so its screens are the truth for each step. Exits with 1
if a verdict differs, an episode is lost, or an observation is stale or shows an app loading.
"""

import argparse
import collections
import re
import statistics
import subprocess
import sys
from collections.abc import Iterator
from typing import Any

import numpy as np
import numpy.typing as npt

from aw_pipeline.results import store, storyboard, video
from aw_pipeline.results.home import EvaluationDir
from aw_pipeline.results.records import EpisodeKey, Step
from aw_pipeline.runner.config.settings import Settings
from aw_pipeline.runner.config.sim_faults import FAULTS
from aw_pipeline.runner.evaluation.session import Listener, Session

# The slower run takes longer by the phone's clock too.
_CLOCK_READING = re.compile(r"\d+(:\d\d)+(\.\d+)?")
# The phone in a video, below its status bar. Compression moves a grey level by less than 48.
_SCREEN = np.s_[:, 48:, :360]
_VISIBLE_CHANGE = 48
_FAILURES = (
    "lost",
    "other verdict",
    "loading screen",
    "splash screen",
    "stale tree",
    "stale pixels",
)


class _Notices(Listener):
    def notice(self, text: str) -> None:
        print(text, file=sys.stderr)


def play(**settings: Any) -> EvaluationDir:
    with Session.open(Settings.parse({"device": "sim", **settings}), _Notices()) as session:
        session.play()
        video.make_videos(session.evaluation)
    return session.evaluation


def findings(calm: EvaluationDir, faulty: EvaluationDir) -> Iterator[tuple[str, str]]:
    """The kind and the place of each difference."""
    for planned, episode in store.read_outcomes(faulty):
        truth, place = store.read_episode(calm, planned.key), f"{planned.task} {planned.instance}"
        if truth is None or episode is None or episode.status in ("pending", "infra_error"):
            yield "lost", place
            continue
        if (episode.status, episode.score) != (truth.status, truth.score):
            yield "other verdict", f"{place}: {truth.status}, then {episode.status}"
        if episode.n_steps != truth.n_steps:
            yield "other length", f"{place}: {truth.n_steps} steps, then {episode.n_steps}"
        if episode.n_steps and truth.n_steps:
            for kind, step in _differing_steps(calm, faulty, planned.key):
                yield kind, f"{place}, step {step}"


def _differing_steps(
    calm: EvaluationDir, faulty: EvaluationDir, key: EpisodeKey
) -> Iterator[tuple[str, int]]:
    true_trees, trees = (
        [timeless_tree(s) for s in store.read_steps(run, key)] for run in (calm, faulty)
    )
    true_frames, frames = (_screens(run, key) for run in (calm, faulty))
    for step, (true_tree, tree) in enumerate(zip(true_trees, trees, strict=False)):
        if "android.widget.ProgressBar" in tree and "android.widget.ProgressBar" not in true_tree:
            yield "loading screen", step
        elif _shows_an_app(true_tree) and not _shows_an_app(tree):
            yield "splash screen", step
        elif tree != true_tree:
            yield "stale tree" if step and tree == trees[step - 1] else "other tree", step
        elif distance := _distance(frames[step], true_frames[step]):
            is_old = step and _distance(frames[step], true_frames[step - 1]) < distance
            yield "stale pixels" if is_old else "other pixels", step


def _shows_an_app(tree: str) -> bool:
    """An app's empty first frame has one element, with no label."""
    return sum("com.android.systemui" not in line for line in tree.splitlines()) > 1


def timeless_tree(step: Step) -> str:
    def timeless(element: dict[str, Any]) -> str:
        if not _CLOCK_READING.search(repr(element)):
            return repr(element)
        return _CLOCK_READING.sub("TIME", repr(element | {"bbox_pixels": None}))

    return "\n".join(map(timeless, step.ui_elements))


def _screens(run: EvaluationDir, key: EpisodeKey) -> npt.NDArray[np.uint8]:
    """The video has one picture for each step."""
    decode = [video.find_ffmpeg()[0], "-i", f"file:{run.video_path(key)}"]
    decode += ["-f", "rawvideo", "-pix_fmt", "gray", "-"]
    pictures = subprocess.run(decode, capture_output=True, check=True, timeout=300).stdout
    return np.frombuffer(pictures, np.uint8).reshape(-1, *storyboard.SIZE[::-1])[_SCREEN]


def _distance(first: npt.NDArray[np.uint8], second: npt.NDArray[np.uint8]) -> int:
    return int((abs(first.astype(np.int16) - second) > _VISIBLE_CHANGE).sum())


def print_totals(run: EvaluationDir) -> None:
    outcomes = [(planned, episode) for planned, episode in store.read_outcomes(run) if episode]
    waits = [step.device_s or 0 for p, _ in outcomes for step in store.read_steps(run, p.key)]
    statuses = collections.Counter(episode.status for _, episode in outcomes)
    attempts = collections.Counter(episode.attempts for _, episode in outcomes)
    print(
        f"{run.name}: {dict(statuses)}; episodes by attempts {dict(sorted(attempts.items()))}; "
        f"{sum(device.restarts for device in store.read_devices(run))} restarts; "
        f"{len(waits)} observations; median {statistics.median(waits):.2f} s a step"
    )


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--tasks", help="default: the whole suite")
    parser.add_argument("--n_task_combinations", default=3)
    parser.add_argument("--output_path", default="aw_results/faults", help="running again resumes")
    parser.add_argument("--sim_faults", default=",".join(FAULTS))
    parser.add_argument("--parallel", default=10, help="phones with faults, which mostly wait")
    shared = vars(parser.parse_args())
    with_faults = {name: shared.pop(name) for name in ("sim_faults", "parallel")}
    faulty = play(name="faulty", **shared, **with_faults)
    calm = play(name="calm", parallel=2, **shared)

    counts = collections.Counter(dict.fromkeys(_FAILURES, 0))
    for kind, place in findings(calm, faulty):
        counts[kind] += 1
        print(f"{kind}: {place}")
    print_totals(calm)
    print_totals(faulty)
    print(", ".join(f"{kind}: {count}" for kind, count in counts.items()))
    return int(any(counts[kind] for kind in _FAILURES))


if __name__ == "__main__":
    sys.exit(main())
