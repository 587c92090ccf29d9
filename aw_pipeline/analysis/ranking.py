"""Several evaluations side by side, each tested against the first."""

import statistics
from collections import defaultdict
from collections.abc import Sequence
from typing import Any

from aw_pipeline.analysis.compare import compare
from aw_pipeline.analysis.estimates import SIGNIFICANCE
from aw_pipeline.results import store
from aw_pipeline.results.home import EvaluationDir
from aw_pipeline.results.totals import count_totals
from aw_pipeline.results.variants import variant


def compare_many(first: EvaluationDir, others: Sequence[EvaluationDir]) -> list[dict[str, Any]]:
    """One row for each. `p_holm` is corrected for the number of comparisons."""
    comparisons = [compare(first, other) for other in others]
    corrected = holm([comparison.difference.p_value for comparison in comparisons])
    tests: list[dict[str, Any]] = [
        {
            "pairs": comparison.pairs,
            "difference": comparison.difference.value,
            "p_value": comparison.difference.p_value,
            "p_holm": p_holm,
            "regressed": p_holm < SIGNIFICANCE and comparison.difference.value < 0,
        }
        for comparison, p_holm in zip(comparisons, corrected, strict=True)
    ]
    untested = dict.fromkeys(tests[0]) if tests else {}
    return [
        rate_row(evaluation) | test
        for evaluation, test in zip([first, *others], [untested, *tests], strict=True)
    ]


def rate_row(evaluation: EvaluationDir) -> dict[str, Any]:
    manifest, totals = (
        store.read_manifest(evaluation),
        count_totals(store.read_outcomes(evaluation)),
    )
    return {
        "evaluation": evaluation.name,
        "variant": variant(manifest),
        "device_kind": manifest.device_kind,
        "suite_source": manifest.suite_source,
        "scored": totals.scored,
        "planned": totals.planned,
        "success_rate": totals.rate and totals.rate.value,
        "ci_low": totals.rate and totals.rate.ci_low,
        "ci_high": totals.rate and totals.rate.ci_high,
    }


def holm(p_values: Sequence[float]) -> list[float]:
    """Holm's step-down correction, which holds however the tests depend on each other."""
    corrected, floor = [1.0] * len(p_values), 0.0
    for rank, index in enumerate(sorted(range(len(p_values)), key=p_values.__getitem__)):
        floor = corrected[index] = max(floor, min(1.0, (len(p_values) - rank) * p_values[index]))
    return corrected


Instance = tuple[str, int, int]  # task, number and seed


def rank_alike(scores: dict[str, dict[Instance, float]], least_overlap: float) -> list[str]:
    """The evaluations that scored nearly the same instances as the widest one, best first.

    They are ordered by the instances that all of them scored, as a paired comparison is.
    """
    widest = max(scores.values(), key=lambda own: len({task for task, _, _ in own}), default={})
    alike = [
        name
        for name, own in scores.items()
        if own and len(own.keys() & widest) >= least_overlap * len(own.keys() | widest)
    ]
    shared = set(widest).intersection(*(scores[name] for name in alike))

    def rate(name: str) -> float:
        by_task = defaultdict(list)
        for instance in shared or scores[name]:
            by_task[instance[0]].append(scores[name][instance])
        return statistics.fmean(map(statistics.fmean, by_task.values()))

    return sorted(alike, key=rate, reverse=True)
