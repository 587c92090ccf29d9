"""Ends the record of a run whose process is gone, which Dagster would show as running for ever.

A run holds a lock on a file of its own. The system frees it on a kill or a reboot.
"""

import contextlib
import fcntl
import os
import socket
import time
from collections.abc import Iterator
from pathlib import Path

import dagster as dg

from aw_pipeline.pipeline.dagster_home import CODE_LOCATION
from aw_pipeline.pipeline.run_tags import add_own_tag, own_tag

_HOST_TAG, _PID_TAG, _KILLED_TAG = "aw/host", "aw/pid", "aw/killed"
_UNFINISHED = [
    dg.DagsterRunStatus.NOT_STARTED,
    dg.DagsterRunStatus.STARTING,
    dg.DagsterRunStatus.STARTED,
    dg.DagsterRunStatus.CANCELING,
]
# How long a run may hold no lock: while it starts, and between its last step and its last event.
_GRACE_S = 40
_IMPORTED_AT = time.time()


def process_tags() -> dict[str, str]:
    """Say which process plays a run of `aw run`."""
    return {_HOST_TAG: socket.gethostname(), _PID_TAG: str(os.getpid())}


@contextlib.contextmanager
def showing_alive(instance: dg.DagsterInstance, run_id: str) -> Iterator[None]:
    """Hold this in the process that runs the steps, or that waits for them."""
    path = _lock_path(instance, run_id)
    path.parent.mkdir(parents=True, exist_ok=True)
    draft = path.with_suffix(".new")
    with draft.open("w") as file:
        fcntl.flock(file, fcntl.LOCK_EX)
        draft.rename(path)  # Only now, so that nobody finds it free.
        try:
            yield
        finally:
            path.with_suffix(".ended").touch()
            path.unlink(missing_ok=True)


def fail_killed_runs(instance: dg.DagsterInstance) -> None:
    for record in instance.get_run_records(dg.RunsFilter(statuses=_UNFINISHED)):
        run = record.dagster_run
        if not _is_dead(instance, record):
            continue
        if run.status is dg.DagsterRunStatus.CANCELING:
            instance.report_run_canceled(run)
        else:
            add_own_tag(instance, run.run_id, _KILLED_TAG, "true")
            instance.report_run_failed(
                run,
                "The run's process was killed, or its machine was restarted. Its finished "
                "episodes are kept: materialize the partition again to resume.",
            )
    _remove_old_locks(instance)


def was_killed(run: dg.DagsterRun) -> bool:
    """Whether the run failed because its process was stopped from outside."""
    was_interrupted = run.tags.get("dagster/failure_reason") == "UNEXPECTED_TERMINATION"
    return run.is_failure and (was_interrupted or own_tag(run, _KILLED_TAG) is not None)


@dg.sensor(minimum_interval_seconds=15, default_status=dg.DefaultSensorStatus.RUNNING)
def killed_runs(context: dg.SensorEvaluationContext) -> dg.SkipReason:
    """Marks a run as failed when its process is gone, as after a restart."""
    fail_killed_runs(context.instance)
    return dg.SkipReason("This sensor launches no runs.")


def _is_dead(instance: dg.DagsterInstance, record: dg.RunRecord) -> bool:
    run = record.dagster_run
    path = _lock_path(instance, run.run_id)
    with contextlib.suppress(FileNotFoundError), path.open() as file:
        try:
            fcntl.flock(file, fcntl.LOCK_SH | fcntl.LOCK_NB)
        except BlockingIOError:
            return False
        if path.exists():  # or else it has just ended in order
            return True
    with contextlib.suppress(FileNotFoundError):
        return time.time() > path.with_suffix(".ended").stat().st_mtime + _GRACE_S
    origin = run.remote_job_origin
    is_ours = _PID_TAG in run.tags or (origin is not None and origin.location_name == CODE_LOCATION)
    # A run that began under this very server may just be slow to start.
    return is_ours and record.update_timestamp.timestamp() < min(
        _IMPORTED_AT, time.time() - _GRACE_S
    )


def _remove_old_locks(instance: dg.DagsterInstance) -> None:
    for path in _lock_path(instance, "any").parent.glob("*"):
        run = instance.get_run_by_id(path.stem)
        if run is None or run.is_finished:
            path.unlink(missing_ok=True)


def _lock_path(instance: dg.DagsterInstance, run_id: str) -> Path:
    return Path(instance.storage_directory()) / "running" / f"{run_id}.lock"
