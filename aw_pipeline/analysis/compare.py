"""Compares two evaluations on the instances that both have scored."""

import dataclasses
import hashlib
import json
from collections import defaultdict
from collections.abc import Iterator, Mapping
from typing import Any

import pydantic

from aw_pipeline.analysis.estimates import SIGNIFICANCE, Difference, paired_difference
from aw_pipeline.results import store
from aw_pipeline.results.errors import ResultsError
from aw_pipeline.results.home import EvaluationDir
from aw_pipeline.results.records import EpisodeKey, Manifest
from aw_pipeline.results.variants import variant

_BASELINES_TRIED = 10
_TASKS_NAMED = 5

# An instance is the same if its task, number, seed and parameters are.
_Scores = dict[tuple[EpisodeKey, bytes], float]


class IncomparableError(ResultsError):
    """Two evaluations cannot be compared."""


@dataclasses.dataclass(frozen=True)
class Change:
    """An instance that scored differently in A and in B."""

    task: str
    instance: int
    score_a: float
    score_b: float


@dataclasses.dataclass(frozen=True)
class Comparison:
    """B against A. `other_differences` maps each setting that differs to its two values."""

    a: str
    b: str
    suite_source: str
    device_kind: str
    pairs: int
    unpaired_a: int
    unpaired_b: int
    difference: Difference
    gained: tuple[Change, ...]
    lost: tuple[Change, ...]
    other_differences: Mapping[str, tuple[Any, Any]]

    @property
    def significant(self) -> bool:
        return self.difference.p_value < SIGNIFICANCE

    @property
    def regressed(self) -> bool:
        return self.significant and self.difference.value < 0

    @property
    def verdict(self) -> str:
        if not self.significant:
            return f"No significant change from {self.a}"
        return f"{'Worse' if self.regressed else 'Better'} than {self.a}"

    @property
    def evidence(self) -> str:
        d = self.difference
        p_value = "p < 0.001" if d.p_value < 0.001 else f"p = {d.p_value:.3g}"
        return (
            f"{100 * d.value:+.1f} points (95% CI {100 * d.ci_low:+.1f} to "
            f"{100 * d.ci_high:+.1f}, {p_value}, n={self.pairs} paired); "
            f"{len(self.lost)} lost, {len(self.gained)} gained"
        )

    def as_dict(self) -> dict[str, Any]:
        """What `aw compare --format json` prints."""
        return {
            "a": self.a,
            "b": self.b,
            "suite_source": self.suite_source,
            "device_kind": self.device_kind,
            "pairs": self.pairs,
            "unpaired_a": self.unpaired_a,
            "unpaired_b": self.unpaired_b,
            "difference": self.difference.value,
            "ci_low": self.difference.ci_low,
            "ci_high": self.difference.ci_high,
            "p_value": self.difference.p_value,
            "regressed": self.regressed,
            "gained": [dataclasses.asdict(change) for change in self.gained],
            "lost": [dataclasses.asdict(change) for change in self.lost],
            "other_differences": {
                name: {"a": a, "b": b} for name, (a, b) in self.other_differences.items()
            },
        }


@dataclasses.dataclass(frozen=True)
class RegressionVerdict:
    """An evaluation against the last comparable one; `comparison` is None if there is none."""

    comparison: Comparison | None

    @property
    def regressed(self) -> bool:
        return self.comparison is not None and self.comparison.regressed

    @property
    def description(self) -> str:
        if self.comparison is None:
            return "No earlier evaluation of this agent has these instances."
        text = f"{self.comparison.verdict}: {self.comparison.evidence}."
        if tasks := list(dict.fromkeys(change.task for change in self.comparison.lost)):
            more = f" and {len(tasks) - _TASKS_NAMED} more" if len(tasks) > _TASKS_NAMED else ""
            text += f" Lost on {', '.join(tasks[:_TASKS_NAMED])}{more}."
        was, now = self.comparison.other_differences.get("device_version", (None, None))
        if was and now:
            text += f" The device's version changed from {was} to {now}."
        return text


def compare(a: EvaluationDir, b: EvaluationDir) -> Comparison:
    """B minus A. Raises IncomparableError unless they share a suite source, device and instance."""
    manifest_a, manifest_b = store.read_manifest(a), store.read_manifest(b)
    for setting in ("suite_source", "device_kind"):
        value_a, value_b = getattr(manifest_a, setting), getattr(manifest_b, setting)
        if value_a != value_b:
            raise IncomparableError(
                f"Cannot compare {a.name} with {b.name}: {setting} is {value_a} in one and "
                f"{value_b} in the other, and scores do not carry over between them."
            )
    has_params = not (manifest_a.is_imported or manifest_b.is_imported)
    scores_a, scores_b = _scores(a, has_params), _scores(b, has_params)
    paired = [
        Change(*identity[0], scores_a[identity], score_b)
        for identity, score_b in scores_b.items()
        if identity in scores_a
    ]
    if not paired:
        seeds = f" Their seeds are {manifest_a.seed} and {manifest_b.seed}."
        raise IncomparableError(
            f"{a.name} and {b.name} have no scored instance in common."
            f"{seeds if manifest_a.seed != manifest_b.seed else ''} "
            "Run both with the same --tasks and --task_random_seed."
        )
    changes_by_task = defaultdict(list)
    for pair in paired:
        changes_by_task[pair.task].append(pair.score_b - pair.score_a)
    return Comparison(
        a=a.name,
        b=b.name,
        suite_source=manifest_a.suite_source,
        device_kind=manifest_a.device_kind,
        pairs=len(paired),
        unpaired_a=len(scores_a) - len(paired),
        unpaired_b=len(scores_b) - len(paired),
        difference=paired_difference(changes_by_task),
        gained=tuple(pair for pair in paired if pair.score_b > pair.score_a),
        lost=tuple(pair for pair in paired if pair.score_b < pair.score_a),
        other_differences=dict(_differences(_settings(manifest_a), _settings(manifest_b))),
    )


def check_regression(evaluation: EvaluationDir) -> RegressionVerdict:
    """Compares with the last earlier evaluation of the same variant, seed, suite and device.

    One with the very same spec is preferred.
    One that covers under half of the episodes, as a spot check does, is a last resort.
    """
    best = None
    for baseline in _baselines(evaluation)[:_BASELINES_TRIED]:
        try:
            comparison = compare(baseline, evaluation)
        except ResultsError:  # nothing in common, or damaged: an older one may serve
            continue
        if comparison.pairs >= comparison.unpaired_b:
            return RegressionVerdict(comparison)
        if best is None or comparison.pairs > best.pairs:
            best = comparison
    return RegressionVerdict(best or _exported_comparison(evaluation))


def comparison_json(comparison: Comparison) -> bytes:
    return pydantic.TypeAdapter(Comparison).dump_json(comparison)


def _exported_comparison(evaluation: EvaluationDir) -> Comparison | None:
    path = evaluation.comparison_path
    if not path.exists():
        return None
    try:
        return pydantic.TypeAdapter(Comparison).validate_json(path.read_bytes())
    except pydantic.ValidationError as error:
        raise ResultsError(f"{path} is damaged. Delete it, or unpack it again.") from error


def _baselines(evaluation: EvaluationDir) -> list[EvaluationDir]:
    own = store.read_manifest(evaluation)
    ranked = []
    for other in map(evaluation.home.evaluation, evaluation.home.names()):
        try:
            manifest = store.read_manifest(other)
        except ResultsError:
            continue
        if manifest.started_at < own.started_at and _lineage(manifest) == _lineage(own):
            ranked.append((manifest.spec_hash == own.spec_hash, manifest.started_at, other.name))
    return [evaluation.home.evaluation(name) for *_, name in sorted(ranked, reverse=True)]


def _lineage(m: Manifest) -> tuple[object, ...]:
    return variant(m), m.seed, m.suite_family, m.suite_source, m.device_kind


def _scores(evaluation: EvaluationDir, with_params: bool) -> _Scores:
    scores = {}
    for planned, episode in store.read_outcomes(evaluation):
        if episode is not None and episode.score is not None:
            drawn = json.dumps([planned.seed, with_params and planned.params], sort_keys=True)
            scores[planned.key, hashlib.sha256(drawn.encode()).digest()] = episode.score
    return scores


def _settings(manifest: Manifest) -> dict[str, Any]:
    """The spec's sections repeat some settings, so they are merged to name each once."""
    settings: dict[str, Any] = {}
    for name, value in manifest.spec.items():
        settings |= value if isinstance(value, dict) else {name: value}
    return {
        "device_version": manifest.known_device_version,
        **settings,
        "versions": manifest.versions,
    }


def _differences(
    a: Mapping[str, Any], b: Mapping[str, Any], prefix: str = ""
) -> Iterator[tuple[str, tuple[Any, Any]]]:
    for name in sorted(a.keys() | b.keys()):
        value_a, value_b = a.get(name), b.get(name)
        if isinstance(value_a, dict) and isinstance(value_b, dict):
            yield from _differences(value_a, value_b, f"{prefix}{name}.")
        elif name.startswith("task.") and None in (value_a, value_b):
            continue  # `tasks` already says that only one of them has it
        elif value_a != value_b:
            yield f"{prefix}{name}", (value_a, value_b)
