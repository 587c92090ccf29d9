"""The headline statistic: a success rate averaged over tasks, with its interval and counts."""

import dataclasses
import statistics
from collections import defaultdict
from collections.abc import Iterable

CONFIDENCE = 0.95
_TAIL = (1 - CONFIDENCE) / 2


@dataclasses.dataclass(frozen=True)
class Rate:
    """A mean score and its 95% interval, over `scored` episodes of `tasks` tasks."""

    value: float
    ci_low: float
    ci_high: float
    scored: int
    tasks: int

    def __str__(self) -> str:
        count = f"n={self.scored}"
        if self.tasks < self.scored:  # which explains an interval that is wide for its n
            count += f" on {self.tasks} task{'s' * (self.tasks > 1)}"
        return f"{self.value:.1%} (95% CI {self.ci_low:.1%} to {self.ci_high:.1%}, {count})"


def success_rate(scores: Iterable[tuple[str, float | None]]) -> Rate | None:
    """The mean over tasks of each task's mean score, from (task, score) pairs.

    Null scores are left out, and the rate of no scores is None. Instances of one task tend to
    pass or fail together, so the interval is Korn and Graubard's: Clopper-Pearson, on as many
    independent trials as the spread between tasks says that the episodes are worth.
    """
    by_task: defaultdict[str, list[float]] = defaultdict(list)
    for task, score in scores:
        if score is not None:
            by_task[task].append(score)
    if not by_task:
        return None
    means = [statistics.fmean(task_scores) for task_scores in by_task.values()]
    counts = [len(task_scores) for task_scores in by_task.values()]
    value = statistics.fmean(means)
    low, high = _clopper_pearson(value, _effective_trials(means, counts))
    return Rate(value, low, high, scored=sum(counts), tasks=len(means))


def _effective_trials(means: list[float], counts: list[int]) -> float:
    """At least one per task, and at most what independent episodes would be worth."""
    from scipy.special import stdtrit

    tasks, value = len(means), statistics.fmean(means)
    if tasks == 1 or value in (0, 1):
        return tasks
    most = tasks * float(statistics.harmonic_mean(counts))
    variance = statistics.variance(means) / tasks
    trials = min(most, value * (1 - value) / variance) if variance else most
    # The spread of a few tasks is itself uncertain.
    shrink = (stdtrit(sum(counts) - 1, 1 - _TAIL) / stdtrit(tasks - 1, 1 - _TAIL)) ** 2
    return max(tasks, trials * float(shrink))


def _clopper_pearson(rate: float, trials: float) -> tuple[float, float]:
    from scipy.special import betaincinv

    passes, failures = rate * trials, (1 - rate) * trials
    low = betaincinv(passes, failures + 1, _TAIL) if passes > 0 else 0
    high = betaincinv(passes + 1, failures, 1 - _TAIL) if failures > 0 else 1
    return float(low), float(high)
