"""The asset checks. Each evaluation's partition keeps its own verdict."""

import warnings

import dagster as dg

from aw_pipeline.pipeline.metadata import table
from aw_pipeline.pipeline.partitions import by_evaluation
from aw_pipeline.results.home import EvaluationDir
from aw_pipeline.results.records import Device
from aw_pipeline.results.totals import Totals


def _spec(name: str, asset: str, description: str) -> dg.AssetCheckSpec:
    with warnings.catch_warnings(action="ignore", category=dg.PreviewWarning):
        return dg.AssetCheckSpec(
            name, asset=asset, description=description, partitions_def=by_evaluation
        )


DOCTOR = _spec("doctor", "emulators", "Every device passes `aw doctor`'s checks.")
COVERAGE = _spec("coverage", "summary", "Every planned episode has a score.")
NO_REGRESSION = _spec(
    "no_regression",
    "summary",
    "The agent is not significantly worse than in its last comparable run.",
)


def doctor(devices: list[Device]) -> dg.AssetCheckResult:
    rows = [{"serial": device.serial, **row} for device in devices for row in device.health]
    faults = [row for row in rows if row["status"] != "ok"]
    has_failed = any(row["status"] == "failed" for row in faults)
    return dg.AssetCheckResult(
        check_name=DOCTOR.name,
        passed=not faults,
        severity=dg.AssetCheckSeverity.ERROR if has_failed else dg.AssetCheckSeverity.WARN,
        description=" ".join("{check}: {detail}. {remedy}".format(**row) for row in faults)
        or f"All {len(rows)} checks passed.",
        metadata={"findings": table(rows)} if rows else {},
    )


def coverage(name: str, totals: Totals, why_stopped: str) -> dg.AssetCheckResult:
    return dg.AssetCheckResult(
        check_name=COVERAGE.name,
        passed=totals.complete,
        description=f"{totals.scored} of {totals.planned} episodes scored. {why_stopped}".strip(),
        metadata={"evaluation": name, **totals.statuses},
    )


def no_regression(evaluation: EvaluationDir) -> dg.AssetCheckResult:
    from aw_pipeline.analysis.compare import check_regression

    regression = check_regression(evaluation)
    return dg.AssetCheckResult(
        check_name=NO_REGRESSION.name,
        passed=not regression.regressed,
        severity=dg.AssetCheckSeverity.WARN,
        description=regression.description,
        metadata={"evaluation": evaluation.name},
    )
