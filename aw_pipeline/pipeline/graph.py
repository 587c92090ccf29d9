"""Assembles the assets, the job and their automation."""

import warnings

import dagster as dg

from aw_pipeline.pipeline.assets import summary
from aw_pipeline.pipeline.job import PIPELINE, evaluate
from aw_pipeline.pipeline.killed_runs import killed_runs
from aw_pipeline.pipeline.nightly import follow_up_sensor, freshness_policy, schedules
from aw_pipeline.pipeline.nightly_config import Nightly
from aw_pipeline.pipeline.replay import refresh_after_replay, task_result
from aw_pipeline.pipeline.resources import resources
from aw_pipeline.pipeline.task_events import tasks_outside_evaluations
from aw_pipeline.pipeline.viewer_sensor import report_viewer
from aw_pipeline.runner.evaluation.session import Session


def pipeline_definitions(session: Session | None = None) -> dg.Definitions:
    """`session` is an evaluation that the caller has opened already."""
    return dg.Definitions(
        assets=[*PIPELINE, task_result],
        jobs=[evaluate],
        resources=resources(session),
        # Devices work side by side inside `episodes`; a process for each step would only add
        # seconds, and could not hand running devices from one step to the next.
        executor=dg.in_process_executor,
    )


def with_automation(pipeline: dg.Definitions, nightly: Nightly) -> dg.Definitions:
    """Adds what Dagster's daemon runs."""
    automation = dg.Definitions(
        schedules=schedules(nightly),
        sensors=[
            refresh_after_replay,
            follow_up_sensor(nightly),
            killed_runs,
            tasks_outside_evaluations,
            report_viewer,
        ],
    )
    if policy := freshness_policy(nightly):
        with warnings.catch_warnings(action="ignore", category=dg.PreviewWarning):
            pipeline = pipeline.map_asset_specs(
                func=lambda spec: (
                    spec.replace_attributes(freshness_policy=policy)
                    if spec.key == summary.key
                    else spec
                )
            )
    return dg.Definitions.merge(pipeline, automation)
