"""An evaluation as a row of AndroidWorld's public leaderboard."""

from typing import Any

from aw_pipeline.analysis.summary import summarize
from aw_pipeline.results.home import EvaluationDir
from aw_pipeline.results.variants import variant

_TASKS = 116


def leaderboard_row(evaluation: EvaluationDir) -> dict[str, Any]:
    """`note` gives each reason why the figure cannot stand beside the published ones."""
    summary = summarize(evaluation)
    manifest, totals = summary.manifest, summary.totals
    faults = {
        f"played on a {manifest.device_kind} device": manifest.device_kind != "emulator",
        "not AndroidWorld's own tasks": manifest.suite_source != "upstream",
        f"{len(summary.tasks)} tasks of {manifest.suite_family}, not its {_TASKS}": (
            (manifest.suite_family, len(summary.tasks)) != ("android_world", _TASKS)
        ),
        f"{totals.planned - totals.scored} episodes have no score": not totals.complete,
        f"a step budget of {manifest.step_budget}": manifest.step_budget is not None,
        "the agent had a shell": manifest.agent == "adb_command",
    }
    reasons = [reason for reason, holds in faults.items() if holds]
    most = summary.repeats[-1] if summary.repeats else None
    return {
        "release_date": f"{manifest.started_at:%m/%Y}",
        "model": variant(manifest),
        "success_rate_pass_at_1": totals.rate and round(100 * totals.rate.value, 1),
        "number_of_trials": most.k if most else 1,
        "success_rate_pass_at_k": most and round(100 * most.any_pass.value, 1),
        "comparable": not reasons,
        "note": f"Not comparable with the leaderboard: {'; '.join(reasons)}." if reasons else "",
    }
