"""How each task of an evaluation stands, over all its instances."""

import collections
import dataclasses
import itertools
import statistics
from collections.abc import Iterator

from aw_pipeline.results import store
from aw_pipeline.results.home import EvaluationDir
from aw_pipeline.results.records import Episode, EpisodeKey


@dataclasses.dataclass(frozen=True)
class TaskResult:
    """`episodes` has an entry for each planned instance; None where it has not been played."""

    task: str
    episodes: list[Episode | None]

    @classmethod
    def read(cls, evaluation: EvaluationDir, task: str, n_instances: int) -> "TaskResult":
        keys = (EpisodeKey(task, instance) for instance in range(n_instances))
        return cls(task, [store.read_episode(evaluation, key) for key in keys])

    @property
    def played(self) -> list[Episode]:
        return [episode for episode in self.episodes if episode and episode.status != "pending"]

    @property
    def status(self) -> str:
        """For example `passed`, or `2 passed, 1 failed`."""
        statuses = [episode.status if episode else "pending" for episode in self.episodes]
        counts = collections.Counter(statuses).most_common()
        return statuses[0] if len(statuses) == 1 else ", ".join(f"{n} {s}" for s, n in counts)

    @property
    def reason(self) -> str | None:
        """Why the first episode that did not pass did not."""
        return next((e.reason for e in self.played if e.status != "passed" and e.reason), None)

    @property
    def seconds(self) -> float | None:
        duration_s = self.mean("duration_s")
        return None if duration_s is None else round(duration_s, 1)

    def mean(self, field: str) -> float | None:
        """The mean of one of an episode's numbers, over the scored episodes."""
        values = [getattr(episode, field) for episode in self.played if episode.score is not None]
        known = [value for value in values if value is not None]
        return statistics.fmean(known) if known else None


def read_task_results(evaluation: EvaluationDir) -> Iterator[TaskResult]:
    """Every planned task, in the plan's order."""
    outcomes = store.read_outcomes(evaluation)
    for task, of_task in itertools.groupby(outcomes, key=lambda outcome: outcome[0].task):
        yield TaskResult(task, [episode for _, episode in of_task])
