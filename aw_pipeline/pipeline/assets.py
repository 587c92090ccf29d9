"""The six assets of an evaluation. They pass data as files, and each is safe to run again."""

import collections
from collections.abc import Iterator
from typing import Any

import dagster as dg

from aw_pipeline.pipeline import checks, task_events, versions
from aw_pipeline.pipeline.columns import table_metadata
from aw_pipeline.pipeline.launchpad import in_dagster_words
from aw_pipeline.pipeline.metadata import table, verdict
from aw_pipeline.pipeline.partitions import by_evaluation
from aw_pipeline.pipeline.resources import Evaluations, failure
from aw_pipeline.results import object_storage, store
from aw_pipeline.results.addresses import url_of, viewer_url
from aw_pipeline.results.home import TABLE_NAMES, EvaluationDir
from aw_pipeline.results.variants import variant
from aw_pipeline.runner.episode.outcome import Stop
from aw_pipeline.runner.evaluation.session import Session
from aw_pipeline.runner.evaluation.task_results import read_task_results
from aw_pipeline.runner.evaluation.unreadable import unreadable_replies

GROUP = "android_world"
_PREVIEW_ROWS = 5
_MAX_NAMED = 250
_DEVICE_COLUMNS = {
    "serial",
    "device_kind",
    "api_level",
    "build",
    "boot_s",
    "ui_tree_source",
    "screenshot_source",
}


@dg.asset(
    partitions_def=by_evaluation,
    group_name=GROUP,
    kinds={"android"},
    check_specs=[checks.DOCTOR],
    metadata=table_metadata("emulators"),
)
def emulators(
    context: dg.AssetExecutionContext, evaluations: dg.ResourceParam[Evaluations]
) -> Iterator[dg.MaterializeResult[None]]:
    """The devices: started or attached, set up if asked, and checked. One row is one device."""
    with evaluations.use(context.partition_key, context.log) as session:
        devices = session.check_devices()
    first = devices[0]
    yield dg.MaterializeResult(
        check_results=[checks.doctor(devices)],
        data_version=versions.of([first.device_kind, first.build, first.version, first.apk_hashes]),
        metadata={
            "dagster/row_count": len(devices),
            "device_kind": first.device_kind,
            "devices": table([device.model_dump(include=_DEVICE_COLUMNS) for device in devices]),
        },
    )


@dg.asset(
    partitions_def=by_evaluation,
    group_name=GROUP,
    kinds={"python"},
    code_version=versions.of_tasks(),
    metadata=table_metadata("task_params"),
)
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
        data_version=versions.of([manifest.seed, instances]),
        metadata={
            "dagster/row_count": instances.total(),
            "tasks": len(instances),
            "suite_family": manifest.suite_family,
            "suite_source": manifest.suite_source,
            "seed": str(manifest.seed),
            "spec_hash": manifest.spec_hash,
            "first_goals": table(preview),
        },
    )


@dg.asset(
    partitions_def=by_evaluation,
    group_name=GROUP,
    deps=[emulators, task_params],
    kinds={"python"},
    metadata=table_metadata("episodes"),
)
def episodes(
    context: dg.AssetExecutionContext, evaluations: dg.ResourceParam[Evaluations]
) -> dg.MaterializeResult[None]:
    """The agent plays every instance that has no score yet. One row is one step.

    Materialize it again to resume. It fails if play cannot go on, as with a wrong key.
    """
    with evaluations.use(context.partition_key, context.log) as session:
        session.write_plan()
        task_events.report_unreported(context, session.evaluation)
        context.log.info(f"Watch the devices at {viewer_url(session.evaluation.home)}")
        played = session.play(
            on_task=lambda task: context.log_event(task_events.materialization(session, task))
        )
        fail_if_halted(session)
        return dg.MaterializeResult(
            data_version=versions.of_episodes(session.evaluation),
            metadata=episodes_metadata(session, played, context.log),
        )


def has_failed(session: Session) -> bool:
    """Whether a fault stopped the play. The cost cap is no fault."""
    return session.halt is not None and session.halt.stop is not Stop.MAX_COST


def fail_if_halted(session: Session) -> None:
    """No later step runs after a failure, so this first writes all that they would have."""
    from aw_pipeline.analysis.outputs import write_outputs

    if session.halt and has_failed(session):
        write_outputs(session.evaluation, session.listener.notice)
        raise failure(session.halt.reason)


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
        metadata["stopped_early"] = in_dagster_words(session.halt.reason)
        log.error(metadata["stopped_early"])
    return metadata


@dg.asset(partitions_def=by_evaluation, group_name=GROUP, deps=[episodes], kinds={"ffmpeg"})
def videos(
    context: dg.AssetExecutionContext, evaluations: dg.ResourceParam[Evaluations]
) -> dg.MaterializeResult[None]:
    """One MP4 for each episode: the goal, each screen, where it was touched, and the verdict.

    A lost one is made again if its frames were kept, and is named if not.
    """
    from aw_pipeline.results.video import make_videos

    with evaluations.use(context.partition_key, context.log) as session:
        batch = make_videos(session.existing_evaluation())
        version = versions.of([versions.of_episodes(session.evaluation).value, batch.missing])
    for warning in batch.warnings[:_PREVIEW_ROWS]:
        context.log.warning(warning)
    metadata: dict[str, Any] = {
        "videos": batch.present,
        "not_encoded": len(batch.missing),
        "megabytes": round(batch.size_bytes / 1e6, 2),
        "path": dg.MetadataValue.path(session.evaluation.videos_dir),
    }
    if batch.missing:
        more = len(batch.missing) - _MAX_NAMED
        named = ", ".join(batch.missing[:_MAX_NAMED]) + (f" and {more} more" if more > 0 else "")
        metadata["without_video"] = named
        context.log.warning(f"No video for {named}. `aw replay` makes them anew, with no model.")
    return dg.MaterializeResult(data_version=version, metadata=metadata)


@dg.asset(
    partitions_def=by_evaluation,
    group_name=GROUP,
    deps=[videos],
    kinds={"parquet"},
    metadata=table_metadata("scores"),
)
def scores(
    context: dg.AssetExecutionContext, evaluations: dg.ResourceParam[Evaluations]
) -> dg.MaterializeResult[None]:
    """The five Parquet tables. One row of `scores` is one planned episode, played or not."""
    with evaluations.use(context.partition_key, context.log) as session:
        evaluation = session.existing_evaluation()
        totals = session.write_tables()
        version = versions.of_episodes(evaluation)
    paths = {f"{t}_path": dg.MetadataValue.path(evaluation.table_path(t)) for t in TABLE_NAMES}
    return dg.MaterializeResult(
        data_version=version,
        metadata={
            "dagster/row_count": totals.planned,
            "dagster/column_schema": table_metadata("scores")["dagster/column_schema"],
            "scored": totals.scored,
            **paths,
        },
    )


@dg.asset(
    partitions_def=by_evaluation,
    group_name=GROUP,
    deps=[scores],
    kinds={"html"},
    check_specs=[checks.COVERAGE, checks.NO_REGRESSION],
    metadata=table_metadata("summary"),
)
def summary(
    context: dg.AssetExecutionContext, evaluations: dg.ResourceParam[Evaluations]
) -> Iterator[dg.MaterializeResult[None] | dg.AssetCheckResult]:
    """The success rate with its interval, the verdict on each task, and report.html."""
    from aw_pipeline.analysis.outputs import write_pages
    from aw_pipeline.analysis.summary import summarize

    with evaluations.use(context.partition_key, context.log) as session:
        evaluation = session.existing_evaluation()
        summarized = summarize(evaluation)
        write_pages(evaluation, session.listener.notice)
        totals = summarized.totals
        why_stopped = in_dagster_words(session.halt.reason) if session.halt else ""
        results = [
            checks.coverage(evaluation.name, totals, why_stopped),
            checks.no_regression(evaluation),
        ]
        faults = [unreadable_replies(evaluation), *(r.description for r in results if not r.passed)]
        tasks = _task_table(evaluation)
        if address := session.spec.settings.publish_to:
            object_storage.publish(evaluation, address)
    numbers = {"planned": totals.planned, "scored": totals.scored, "cost_usd": totals.cost_usd}
    if rate := totals.rate:
        numbers |= {"success_rate": rate.value, "ci_low": rate.ci_low, "ci_high": rate.ci_high}
        # Dagster plots each key as one line.
        numbers[f"rate of {variant(summarized.manifest)}"] = rate.value
    yield dg.MaterializeResult(
        metadata={
            "headline": summarized.headline,
            "verdict": " ".join(f"⚠️ {in_dagster_words(fault)}" for fault in faults if fault)
            or f"✅ Complete. {results[1].description}",
            "report": dg.MetadataValue.url(url_of(evaluation.home, evaluation.report_path)),
            "history": dg.MetadataValue.url(url_of(evaluation.home, evaluation.home.history_path)),
            "tasks": tasks,
            "by_app": dg.MetadataValue.md(summarized.markdown()),
            **{name: value for name, value in numbers.items() if value is not None},
            "path": dg.MetadataValue.path(evaluation.report_path),
        }
    )
    yield from results


def _task_table(evaluation: EvaluationDir) -> dg.TableMetadataValue:
    """The tasks that did not pass come first."""
    rows = [{"task": one.task, "status": verdict(one)} for one in read_task_results(evaluation)]
    return table(sorted(rows, key=lambda row: row["status"].startswith("✅"))[:_MAX_NAMED])
