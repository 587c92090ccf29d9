"""A schedule for each nightly agent, and the sensor that sees each night through."""

import time
from collections.abc import Iterator
from datetime import timedelta
from zoneinfo import ZoneInfo

import dagster as dg

from aw_pipeline.pipeline import night_report
from aw_pipeline.pipeline.job import evaluate
from aw_pipeline.pipeline.killed_runs import was_killed
from aw_pipeline.pipeline.launchpad import run_config
from aw_pipeline.pipeline.nightly_config import Nightly, NightlyAgent
from aw_pipeline.pipeline.partitions import EVALUATION
from aw_pipeline.pipeline.run_tags import add_own_tag, own_tag
from aw_pipeline.results.home import Home
from aw_pipeline.results.retention import prune_pictures
from aw_pipeline.runner.evaluation.evaluation import remember_launch

NIGHT_TAG = "aw/night"
_FOLLOW_UP_TAG = "aw/follow_up"
_RECENT_RUNS = 100
# A restart costs a night none of its retries. This many are no accident.
_MAX_KILLS = 10


def schedules(nightly: Nightly) -> list[dg.ScheduleDefinition]:
    """Each is off until it is switched on in the UI."""
    return [_schedule(label, agent, nightly) for label, agent in nightly.agents.items()]


def _schedule(label: str, agent: NightlyAgent, nightly: Nightly) -> dg.ScheduleDefinition:
    zone = agent.timezone or nightly.timezone

    @dg.schedule(
        name=f"nightly_{label}",
        job=evaluate,
        cron_schedule=agent.cron or nightly.cron,
        execution_timezone=zone,
        description=f"Evaluates {agent.agent_name} once a day, as DATE-{label}.",
    )
    def night(context: dg.ScheduleEvaluationContext) -> dg.RunRequest | dg.SkipReason:
        name = f"{context.scheduled_execution_time.astimezone(ZoneInfo(zone)):%Y-%m-%d}-{label}"
        # A run key holds for one tick only, and a cron expression may tick twice in a day.
        if context.instance.get_runs_count(dg.RunsFilter(tags={NIGHT_TAG: name})):
            return dg.SkipReason(f"{name} has been launched already.")
        remember_launch(Home.locate().evaluation(name), agent.settings())
        context.instance.add_dynamic_partitions(EVALUATION, [name])
        return dg.RunRequest(
            run_key=name,
            partition_key=name,
            run_config=run_config(agent.settings()),
            tags={NIGHT_TAG: name},
        )

    return night


def freshness_policy(nightly: Nightly) -> dg.FreshnessPolicy | None:
    """Warns when a night's results are half a day late, and fails a period after that."""
    if "agents" not in nightly.model_fields_set:  # Without a file, no night is expected.
        return None
    dates = [(agent.cron or nightly.cron).split()[2:] for agent in nightly.agents.values()]
    if ["*", "*", "*"] in dates:
        period = timedelta(days=1)
    elif ["*", "*"] in [fields[:2] for fields in dates]:
        period = timedelta(weeks=1)
    else:
        return None
    late = period + timedelta(hours=12)
    return dg.FreshnessPolicy.time_window(fail_window=late + period, warn_window=late)


def follow_up_sensor(nightly: Nightly) -> dg.SensorDefinition:
    @dg.sensor(
        job=evaluate, minimum_interval_seconds=15, default_status=dg.DefaultSensorStatus.RUNNING
    )
    def nightly_follow_up(context: dg.SensorEvaluationContext) -> Iterator[dg.RunRequest]:
        """Resumes an incomplete night; then reports a failure or regression, and prunes videos."""
        home = Home.locate()
        for name, records in _open_nights(context.instance).items():
            latest, run = records[0], records[0].dagster_run
            evaluation = home.evaluation(name)
            kills = min(_MAX_KILLS, sum(was_killed(record.dagster_run) for record in records))
            may_retry = len(records) - kills <= nightly.retries
            if run.status is dg.DagsterRunStatus.CANCELED:  # A person stopped it.
                outcome = "canceled"
            elif may_retry and (not run.is_success or night_report.is_resumable(evaluation)):
                wait_s = 0 if was_killed(run) else nightly.retry_after_s
                if time.time() >= (latest.end_time or 0) + wait_s:
                    yield dg.RunRequest(
                        run_key=f"{name}-retry-{len(records)}",
                        partition_key=name,
                        run_config=run.run_config,
                        tags={NIGHT_TAG: name},
                    )
                continue
            else:
                report = night_report.report_on(evaluation, run_succeeded=run.is_success)
                outcome = report.event
                if failure := night_report.send_if_bad(report):
                    context.log.error(failure)
                    outcome += ", webhook failed"
                if nightly.keep_videos_days is not None:
                    for warning in prune_pictures(home, nightly.keep_videos_days).warnings:
                        context.log.warning(warning)
            add_own_tag(context.instance, run.run_id, _FOLLOW_UP_TAG, outcome)

    return nightly_follow_up


def _open_nights(instance: dg.DagsterInstance) -> dict[str, list[dg.RunRecord]]:
    """The runs, newest first, of each night whose last run has ended and awaits its follow-up."""
    nights: dict[str, list[dg.RunRecord]] = {}
    recent = instance.get_run_records(dg.RunsFilter(job_name=evaluate.name), limit=_RECENT_RUNS)
    for record in recent:
        if name := record.dagster_run.tags.get(NIGHT_TAG):
            nights.setdefault(name, []).append(record)
    return {
        name: records
        for name, records in nights.items()
        if (last := records[0].dagster_run).is_finished and not own_tag(last, _FOLLOW_UP_TAG)
    }
