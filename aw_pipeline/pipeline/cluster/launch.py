"""Launches the job `evaluate` on the workers, and waits for it."""

from typing import Any

import dagster as dg
import kombu.exceptions
import redis
from dagster_postgres.utils import DagsterPostgresException

from aw_pipeline.pipeline.assets import has_failed
from aw_pipeline.pipeline.cluster import run_state
from aw_pipeline.pipeline.cluster.graph import evaluate_job
from aw_pipeline.pipeline.cluster.selection import ClusterError
from aw_pipeline.pipeline.cluster.surroundings import launching_session
from aw_pipeline.runner.evaluation.session import Session


def execute_on_cluster(
    session: Session, instance: dg.DagsterInstance, run_config: dict[str, Any], tags: dict[str, str]
) -> dg.JobExecutionResult:
    """Raises a ClusterError that names the worker, if a step fails."""
    earlier = launching_session.set(session)
    try:
        result = dg.execute_job(
            dg.reconstructable(evaluate_job),
            instance,
            run_config=run_config,
            tags=tags | {"dagster/partition": session.evaluation.name},
            raise_on_error=True,
        )
    except (redis.RedisError, kombu.exceptions.OperationalError) as error:
        raise ClusterError(f"Redis has failed: {error} Mend it, and resume.") from error
    except DagsterPostgresException as error:
        raise ClusterError("Postgres does not answer. Mend it, and resume.") from error
    except dg.DagsterSubprocessError as error:
        cause = error.subprocess_error_infos[0].message.strip()
        raise ClusterError(f"A worker could not run a step. {cause}") from error
    finally:
        launching_session.reset(earlier)
    session.halt = run_state.read_halt(instance.get_run_by_id(result.run_id))
    if not has_failed(session):
        _raise_first_failure(result)
    return result


def _raise_first_failure(result: dg.JobExecutionResult) -> None:
    worker = None
    for event in result.all_events:
        if event.is_engine_event and "Celery worker" in event.engine_event_data.metadata:
            worker = str(event.engine_event_data.metadata["Celery worker"].value).partition("@")[2]
        elif event.is_step_failure:
            failure = event.step_failure_data
            words = failure.user_failure_data and failure.user_failure_data.description
            cause = words or failure.error_display_string.strip()
            raise ClusterError(f"The step {event.step_key} failed on the worker {worker}. {cause}")
