"""Scores the simulated phone against recorded screens. See docs/simulator.md."""

import argparse
import collections
import importlib
import pkgutil
import sys
import tempfile
from pathlib import Path
from types import ModuleType

from benchmarks.fidelity import apps
from benchmarks.fidelity.scoring import Score, Share, best_score
from benchmarks.fidelity.screens import (
    MASK,
    Screen,
    recorded_screen,
    recorded_steps,
    simulated_screen,
)
from tests.simulator.handset import Handset


def main() -> int:
    known = [module.name for module in pkgutil.iter_modules(apps.__path__)]
    parser = argparse.ArgumentParser("python -m benchmarks.fidelity", description=__doc__)
    parser.add_argument("recordings", type=Path, help="the folder that holds elements/*.jsonl")
    parser.add_argument("--apps", nargs="+", choices=known, default=known)
    parser.add_argument("--details", action="store_true", help="list each difference")
    parser.add_argument("--pictures", type=Path, help="save each toured screen in this folder")
    args = parser.parse_args()
    steps = collections.defaultdict(list)
    for name, step in recorded_steps(args.recordings):
        steps[step["package"]].append((name, step))
    if not steps:
        parser.error(f"{args.recordings / 'elements'} holds no recorded steps.")

    scores: dict[str, list[Score]] = {}
    for name in args.apps:
        app = importlib.import_module(f"{apps.__name__}.{name}")
        tour = _tour(app, name, args.pictures)
        recorded = [recorded_screen(app, *step) for step in steps.pop(app.PACKAGE, [])]
        distinct = {(screen.labels, screen.ids): screen for screen in reversed(recorded)}
        scores[name] = [best_score(screen, tour) for screen in reversed(distinct.values())]
        for score in scores[name] if args.details else []:
            _print_details(score)
    everything = [score for of_app in scores.values() for score in of_app]
    print("| App | Screens on target | Labels | Ids | Positions | Extra labels |")
    print("|---|---|---|---|---|---|")
    for name, of_app in {**scores, "all": everything}.items():
        if of_app:
            _print_row(name, of_app)
    if args.apps == known and steps:
        print("\nRecorded, but not scored:", ", ".join(sorted(map(str, steps))))
    return 0 if all(score.meets_target for score in everything) else 1


def _tour(app: ModuleType, name: str, pictures: Path | None) -> list[Screen]:
    screens = []
    with tempfile.TemporaryDirectory() as folder:
        phone = Handset(Path(folder) / "phone")
        try:
            for stop in app.tour(phone):
                phone.nodes()  # fails if an app has crashed
                screens.append(simulated_screen(app, stop, phone.display.windows()))
                if pictures:
                    pictures.mkdir(parents=True, exist_ok=True)
                    phone.frame().save(pictures / f"{name}-{stop}.png", compress_level=1)
        finally:
            for installed in phone.display.tasks.installed_apps():
                phone.system.force_stop(installed.package)
            phone.system.close()
    return screens


def _print_row(name: str, scores: list[Score]) -> None:
    cells = [
        name,
        f"{sum(score.meets_target for score in scores)} of {len(scores)}",
        sum((score.labels for score in scores), Share()),
        sum((score.ids for score in scores), Share()),
        sum((score.positions for score in scores), Share()),
        sum(len(score.extra_labels) for score in scores),
    ]
    print("|", " | ".join(map(str, cells)), "|")


def _print_details(score: Score) -> None:
    real, simulated = score.real, score.simulated
    print(
        f"{'ok  ' if score.meets_target else 'MISS'} {real.name} as {simulated.name!r}:",
        f"labels {score.labels}, ids {score.ids}, positions {score.positions}",
    )
    for title, names in (
        ("missing labels", real.labels - simulated.labels - {MASK}),
        ("missing ids", real.ids - simulated.ids),
        ("extra labels", score.extra_labels),
    ):
        if names:
            print(f"       {title}: {sorted(names)}")
    for wanted, found in score.misplaced:
        name = min(wanted.labels, default=wanted.id)
        print(f"       {name!r} is at {found.bounds}, not {wanted.bounds}")


if __name__ == "__main__":
    sys.exit(main())
