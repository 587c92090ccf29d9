"""Compares a recorded screen with a simulated one."""

import dataclasses
import math

from benchmarks.fidelity.screens import MASK, Element, Screen

NEAR_PX = 60
TARGET = 0.9


@dataclasses.dataclass(frozen=True)
class Share:
    found: int = 0
    total: int = 0

    def __add__(self, other: "Share") -> "Share":
        return Share(self.found + other.found, self.total + other.total)

    def __str__(self) -> str:
        return f"{self.rate:.0%} of {self.total}"

    @property
    def rate(self) -> float:
        return self.found / self.total if self.total else 1


@dataclasses.dataclass(frozen=True)
class Score:
    real: Screen
    simulated: Screen
    labels: Share
    ids: Share
    positions: Share
    misplaced: list[tuple[Element, Element]]

    @property
    def meets_target(self) -> bool:
        return min(self.labels.rate, self.ids.rate, self.positions.rate) >= TARGET

    @property
    def extra_labels(self) -> frozenset[str]:
        return self.simulated.labels - self.real.labels - {MASK}


def best_score(real: Screen, tour: list[Screen]) -> Score:
    """Against the screen of the tour that is most like the recorded one."""
    return max(
        (_score(real, simulated) for simulated in tour),
        key=lambda score: (
            score.meets_target,
            score.labels.found + score.ids.found + score.positions.found,
            -len(score.extra_labels),
        ),
    )


def _score(real: Screen, simulated: Screen) -> Score:
    labels = real.labels - {MASK}
    pairs = _pairs(real, simulated)
    misplaced = [pair for pair in pairs if _distance(*pair) > NEAR_PX]
    return Score(
        real,
        simulated,
        Share(len(labels & simulated.labels), len(labels)),
        Share(len(real.ids & simulated.ids), len(real.ids)),
        Share(len(pairs) - len(misplaced), len(pairs)),
        misplaced,
    )


def _pairs(real: Screen, simulated: Screen) -> list[tuple[Element, Element]]:
    """One to one and nearest first: elements that share a label, then those that share an id."""
    candidates = sorted(
        (not shared, _distance(one, other), row, column)
        for row, one in enumerate(real.elements)
        for column, other in enumerate(simulated.elements)
        if (shared := one.labels & other.labels - {MASK})
        or (one.id == other.id and (one.id or one.labels & other.labels))
    )
    partners: dict[int, int] = {}
    for _, _, row, column in candidates:
        if row not in partners and column not in partners.values():
            partners[row] = column
    return [(real.elements[row], simulated.elements[column]) for row, column in partners.items()]


def _distance(one: Element, other: Element) -> float:
    """Between centres. Masked texts differ in length, so there the top left corners may serve."""
    centres = [((x1 + x2) / 2, (y1 + y2) / 2) for x1, y1, x2, y2 in (one.bounds, other.bounds)]
    if any(MASK in label for label in one.labels):
        return min(math.dist(*centres), math.dist(one.bounds[:2], other.bounds[:2]))
    return math.dist(*centres)
