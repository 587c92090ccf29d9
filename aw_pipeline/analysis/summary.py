"""An evaluation's statistics: the headline, and the rate by app, difficulty, tag and task."""

import base64
import dataclasses
from collections import defaultdict
from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import NamedTuple

from aw_pipeline.analysis.chart import rates_png
from aw_pipeline.analysis.estimates import Repeats, repeats
from aw_pipeline.results import store
from aw_pipeline.results.home import EvaluationDir
from aw_pipeline.results.rates import Rate, success_rate
from aw_pipeline.results.records import Episode, Manifest, PlannedInstance
from aw_pipeline.results.totals import Totals, count_totals
from aw_pipeline.results.variants import variant
from aw_pipeline.results.wording import as_markdown

_Outcomes = Sequence[tuple[PlannedInstance, Episode | None]]
_DIFFICULTY_ORDER = {"easy": 0, "medium": 1, "hard": 2}
_REPEAT_COUNTS = (1, 2, 3, 5, 10, 20, 50, 100)


class Outcome(NamedTuple):
    """The little of an episode that statistics need."""

    instance: int
    status: str
    score: float | None = None
    n_steps: int = 0
    duration_s: float | None = None
    cost_usd: float | None = None


@dataclasses.dataclass(frozen=True)
class TaskSummary:
    task: str
    apps: tuple[str, ...]
    difficulty: str | None
    tags: tuple[str, ...]
    solved_at_start: bool
    outcomes: list[Outcome]

    @property
    def scored(self) -> list[Outcome]:
        return [outcome for outcome in self.outcomes if outcome.score is not None]

    def mean(self, measure: str) -> float | None:
        """The mean of one of `Outcome`'s numbers over the scored episodes."""
        total = store.known_sum(getattr(outcome, measure) for outcome in self.scored)
        return None if total is None else total / len(self.scored)


@dataclasses.dataclass(frozen=True)
class PerSuccess:
    """What all scored episodes took, divided by the number that passed."""

    steps: float | None = None
    seconds: float | None = None
    cost_usd: float | None = None


@dataclasses.dataclass(frozen=True)
class Summary:
    name: str
    manifest: Manifest
    totals: Totals
    tasks: Sequence[TaskSummary]
    by_app: Mapping[str, Rate]
    by_difficulty: Mapping[str, Rate]
    by_tag: Mapping[str, Rate]
    repeats: Sequence[Repeats]
    per_success: PerSuccess

    @property
    def variant(self) -> str:
        return variant(self.manifest)

    @property
    def headline(self) -> str:
        """One line, which never gives the rate without its interval, coverage and origin."""
        manifest, totals = self.manifest, self.totals
        floor = "" if totals.noop_rate is None else f"; doing nothing scores {totals.noop_rate:.1%}"
        return (
            f"{manifest.agent} on the {manifest.device_kind}, {manifest.suite_source} tasks: "
            f"{totals.rate or 'no score yet'}; "
            f"{totals.scored} of {totals.planned} episodes scored, "
            f"{totals.statuses['passed']} passed{floor}"
        )

    def markdown(self) -> str:
        """The headline, a chart by app and a table by difficulty, for Dagster's asset page."""
        parts = [f"**{as_markdown(self.headline)}**"]
        if self.by_app:
            chart = base64.b64encode(rates_png(self.by_app)).decode()
            parts.append(f"![Success rate by app](data:image/png;base64,{chart})")
        if self.by_difficulty:
            rows = (
                f"| {as_markdown(name)} | {rate} |" for name, rate in self.by_difficulty.items()
            )
            parts.append("\n".join(["| Difficulty | Success rate |", "|---|---|", *rows]))
        return "\n\n".join(parts)


def summarize(evaluation: EvaluationDir, outcomes: _Outcomes | None = None) -> Summary:
    """Reads the evaluation's records as they are now, unless the caller has done so."""
    outcomes = outcomes or list(store.read_outcomes(evaluation))
    tasks = _task_summaries(outcomes)
    passes = {task.task: [o.status == "passed" for o in task.scored] for task in tasks}
    most_instances = max(map(len, passes.values()), default=0)
    counts = sorted({*_REPEAT_COUNTS, most_instances}) if most_instances > 1 else []
    by_difficulty = _rates_by(tasks, lambda task: [task.difficulty])
    return Summary(
        name=evaluation.name,
        manifest=store.read_manifest(evaluation),
        totals=count_totals(outcomes),
        tasks=tasks,
        by_app=_rates_by(tasks, lambda task: task.apps),
        by_difficulty=dict(
            sorted(by_difficulty.items(), key=lambda item: _DIFFICULTY_ORDER.get(item[0], 3))
        ),
        by_tag=_rates_by(tasks, lambda task: task.tags),
        repeats=list(filter(None, (repeats(passes, k) for k in counts))),
        per_success=_per_success([outcome for task in tasks for outcome in task.scored]),
    )


def _task_summaries(outcomes: _Outcomes) -> list[TaskSummary]:
    tasks: dict[str, TaskSummary] = {}
    for planned, episode in outcomes:
        outcome = Outcome(planned.instance, "pending")
        if episode is not None:
            outcome = Outcome(*(getattr(episode, field) for field in Outcome._fields))
        tasks.setdefault(planned.task, _without_outcomes(planned)).outcomes.append(outcome)
    return list(tasks.values())


def _without_outcomes(p: PlannedInstance) -> TaskSummary:
    return TaskSummary(p.task, p.apps, p.difficulty, p.tags, p.solved_at_start, outcomes=[])


def _rates_by(
    tasks: Iterable[TaskSummary], groups_of: Callable[[TaskSummary], Iterable[str | None]]
) -> dict[str, Rate]:
    """Best first. A task counts in each of its groups."""
    scores: defaultdict[str, list[tuple[str, float | None]]] = defaultdict(list)
    for task in tasks:
        for group in set(filter(None, groups_of(task))):
            scores[group] += [(task.task, outcome.score) for outcome in task.outcomes]
    rates = [(group, rate) for group in scores if (rate := success_rate(scores[group]))]
    return dict(sorted(rates, key=lambda item: (-item[1].value, item[0])))


def _per_success(scored: Sequence[Outcome]) -> PerSuccess:
    passed = sum(outcome.status == "passed" for outcome in scored)
    if not passed:
        return PerSuccess()
    sums = (
        store.known_sum(getattr(outcome, measure) for outcome in scored)
        for measure in ("n_steps", "duration_s", "cost_usd")
    )
    return PerSuccess(*(None if total is None else total / passed for total in sums))
