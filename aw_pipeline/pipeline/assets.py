"""The six assets of an evaluation. They pass data as files, and each is safe to run again."""

import collections
from collections.abc import Iterator
from typing import Any

import dagster as dg

from aw_pipeline.pipeline import task_events
from aw_pipeline.pipeline.file_server import url_of
from aw_pipeline.pipeline.partitions import by_evaluation
from aw_pipeline.pipeline.resources import Evaluations
from aw_pipeline.results import store
from aw_pipeline.results.errors import ResultsError
from aw_pipeline.results.home import TABLE_NAMES
from aw_pipeline.results.records import Device
from aw_pipeline.results.totals import Totals
from aw_pipeline.runner.evaluation.session import Session

GROUP = "android_world"
_PREVIEW_ROWS = 5


@dg.asset(
    partitions_def=by_evaluation,
    group_name=GROUP,
    kinds={"android"},
    check_specs=[
        dg.AssetCheckSpec(
            "doctor", asset="emulators", description="Every device passes `aw doctor`'s checks."
        )
    ],
)
def emulators(
    context: dg.AssetExecutionContext, evaluations: dg.ResourceParam[Evaluations]
) -> Iterator[dg.MaterializeResult[None]]:
    """The devices: started or attached, set up if asked, and checked. One row is one device."""
    with evaluations.use(context.partition_key, context.log) as session:
        devices = session.check_devices()
    columns = {
        "serial",
        "device_kind",
        "api_level",
        "build",
        "boot_s",
        "ui_tree_source",
        "screenshot_source",
    }
    yield dg.MaterializeResult(
        check_results=[_doctor(devices)],
        metadata={
            "dagster/row_count": len(devices),
            "device_kind": devices[0].device_kind,
            "devices": _table([device.model_dump(include=columns) for device in devices]),
        },
    )


@dg.asset(partitions_def=by_evaluation, group_name=GROUP, kinds={"python"})
def task_params(
    context: dg.AssetExecutionContext, evaluations: dg.ResourceParam[Evaluations]
) -> dg.MaterializeResult[None]:
    """The plan, drawn from the seed. One row is one task instance, with its goal and params."""
    with evaluations.use(context.partition_key, context.log) as session:
        session.write_plan()
        manifest = store.read_manifest(session.evaluation)
        instances: collections.Counter[str] = collections.Counter()
        preview: list[dict[str, Any]] = []
        for planned in store.read_plan(session.evaluation):
            instances[planned.task] += 1
            if planned.instance == 0 and len(preview) < _PREVIEW_ROWS:
                preview.append(planned.model_dump(include={"task", "goal", "max_steps"}))
    return dg.MaterializeResult(
        metadata={
            "dagster/row_count": instances.total(),
            "tasks": len(instances),
            "suite_family": manifest.suite_family,
            "suite_source": manifest.suite_source,
            "seed": str(manifest.seed),
            "spec_hash": manifest.spec_hash,
            "first_goals": _table(preview),
        }
    )


@dg.asset(
    partitions_def=by_evaluation, group_name=GROUP, deps=[emulators, task_params], kinds={"python"}
)
def episodes(
    context: dg.AssetExecutionContext, evaluations: dg.ResourceParam[Evaluations]
) -> dg.MaterializeResult[None]:
    """The agent plays every instance that is not complete yet. One file is one episode.

    Materialize it again to resume. It succeeds with what it has; `summary` checks the coverage.
    """
    with evaluations.use(context.partition_key, context.log) as session:
        session.write_plan()
        task_events.report_unreported(context, session.evaluation)
        played = session.play(
            on_task=lambda task: context.log_event(task_events.materialization(session, task))
        )
        return dg.MaterializeResult(metadata=episodes_metadata(session, played, context.log))


def episodes_metadata(session: Session, played: int, log: dg.DagsterLogManager) -> dict[str, Any]:
    statuses = collections.Counter[str](
        episode.status if episode else "pending"
        for _, episode in store.read_outcomes(session.evaluation)
    )
    metadata: dict[str, Any] = {
        "agent": session.spec.agent_label,
        "played_in_this_run": played,
        **statuses,
        "path": dg.MetadataValue.path(session.evaluation.episodes_dir),
    }
    if session.halt:
        log.error(session.halt.reason)
        metadata["stopped_early"] = session.halt.reason
    return metadata


@dg.asset(partitions_def=by_evaluation, group_name=GROUP, deps=[episodes], kinds={"ffmpeg"})
def videos(
    context: dg.AssetExecutionContext, evaluations: dg.ResourceParam[Evaluations]
) -> dg.MaterializeResult[None]:
    """One MP4 for each episode: the goal, each screen, where it was touched, and the verdict."""
    from aw_pipeline.results.video import make_videos

    with evaluations.use(context.partition_key, context.log) as session:
        batch = make_videos(session.existing_evaluation())
    for warning in batch.warnings[:_PREVIEW_ROWS]:
        context.log.warning(warning)
    return dg.MaterializeResult(
        metadata={
            "videos": batch.present,
            "not_encoded": len(batch.warnings),
            "megabytes": round(batch.size_bytes / 1e6, 2),
            "path": dg.MetadataValue.path(session.evaluation.videos_dir),
        }
    )


@dg.asset(partitions_def=by_evaluation, group_name=GROUP, deps=[videos], kinds={"parquet"})
def scores(
    context: dg.AssetExecutionContext, evaluations: dg.ResourceParam[Evaluations]
) -> dg.MaterializeResult[None]:
    """The five Parquet tables. One row of `scores` is one planned episode, played or not."""
    from aw_pipeline.results.schemas import SCHEMAS

    with evaluations.use(context.partition_key, context.log) as session:
        evaluation = session.existing_evaluation()
        totals = session.write_tables()
    columns = [dg.TableColumn(field.name, str(field.type)) for field in SCHEMAS["scores"]]
    paths = {f"{t}_path": dg.MetadataValue.path(evaluation.table_path(t)) for t in TABLE_NAMES}
    return dg.MaterializeResult(
        metadata={
            "dagster/row_count": totals.planned,
            "dagster/column_schema": dg.TableSchema(columns),
            "scored": totals.scored,
            **paths,
        }
    )


@dg.asset(
    partitions_def=by_evaluation,
    group_name=GROUP,
    deps=[scores],
    kinds={"html"},
    check_specs=[
        dg.AssetCheckSpec(
            "coverage", asset="summary", description="Every planned episode has a score."
        ),
        dg.AssetCheckSpec(
            "no_regression",
            asset="summary",
            description="The agent is not significantly worse than in its last comparable run.",
        ),
    ],
)
def summary(
    context: dg.AssetExecutionContext, evaluations: dg.ResourceParam[Evaluations]
) -> Iterator[dg.MaterializeResult[None] | dg.AssetCheckResult]:
    """The success rate with its interval, and report.html. The links work while `aw ui` runs."""
    from aw_pipeline.analysis.compare import check_regression
    from aw_pipeline.analysis.history import write_history
    from aw_pipeline.analysis.report import write_report
    from aw_pipeline.analysis.summary import summarize

    with evaluations.use(context.partition_key, context.log) as session:
        evaluation = session.existing_evaluation()
        summarized = summarize(evaluation)
        report, history = write_report(evaluation), evaluation.home.history_path
        try:
            write_history(evaluation.home)
        except ResultsError as error:  # Another evaluation's damaged file must not fail this one.
            session.listener.notice(f"{history.name} is out of date. {error}")
        regression = check_regression(evaluation)
    totals = summarized.totals
    numbers = {"planned": totals.planned, "scored": totals.scored, "cost_usd": totals.cost_usd}
    if rate := totals.rate:
        numbers |= {"success_rate": rate.value, "ci_low": rate.ci_low, "ci_high": rate.ci_high}
    yield dg.MaterializeResult(
        metadata={
            "headline": summarized.headline,
            "report": dg.MetadataValue.url(url_of(evaluation.home, report)),
            "history": dg.MetadataValue.url(url_of(evaluation.home, history)),
            "by_app": dg.MetadataValue.md(summarized.markdown()),
            **{name: value for name, value in numbers.items() if value is not None},
            "path": dg.MetadataValue.path(report),
        }
    )
    yield _coverage(evaluation.name, totals, session.halt.reason if session.halt else "")
    yield dg.AssetCheckResult(
        check_name="no_regression",
        passed=not regression.regressed,
        severity=dg.AssetCheckSeverity.WARN,
        description=regression.description,
        metadata={"evaluation": evaluation.name},
    )


def _doctor(devices: list[Device]) -> dg.AssetCheckResult:
    rows = [{"serial": device.serial, **row} for device in devices for row in device.health]
    faults = [row for row in rows if row["status"] != "ok"]
    has_failed = any(row["status"] == "failed" for row in faults)
    return dg.AssetCheckResult(
        check_name="doctor",
        passed=not faults,
        severity=dg.AssetCheckSeverity.ERROR if has_failed else dg.AssetCheckSeverity.WARN,
        description=" ".join("{check}: {detail}. {remedy}".format(**row) for row in faults)
        or f"All {len(rows)} checks passed.",
        metadata={"findings": _table(rows)} if rows else {},
    )


def _coverage(name: str, totals: Totals, why_stopped: str) -> dg.AssetCheckResult:
    return dg.AssetCheckResult(
        check_name="coverage",
        passed=totals.complete,
        description=f"{totals.scored} of {totals.planned} episodes scored. {why_stopped}".strip(),
        metadata={"evaluation": name, **totals.statuses},
    )


def _table(rows: list[dict[str, Any]]) -> dg.TableMetadataValue:
    """Cells are text, so that a column with a gap still has one type."""
    return dg.MetadataValue.table(
        [dg.TableRecord({name: _cell(value) for name, value in row.items()}) for row in rows],
        dg.TableSchema([dg.TableColumn(name) for name in rows[0]]),
    )


def _cell(value: object) -> str:
    return "" if value is None else f"{value:.1f}" if isinstance(value, float) else str(value)
