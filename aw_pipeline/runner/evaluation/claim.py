"""Finds an evaluation's folder, and keeps it to one run at a time."""

import contextlib
import itertools
from collections.abc import Callable, Iterator

import filelock

from aw_pipeline.results.home import EvaluationDir, Home, default_name
from aw_pipeline.results.records import utc_now
from aw_pipeline.runner.config.settings import Settings
from aw_pipeline.runner.errors import UsageError


def named_evaluation(settings: Settings) -> EvaluationDir | None:
    """The evaluation that the settings name, if they name one. It need not exist yet."""
    if settings.checkpoint_dir is None:
        return (
            Home.locate(settings.output_path).evaluation(settings.name) if settings.name else None
        )
    evaluation = EvaluationDir.at(settings.checkpoint_dir)
    if settings.name not in (None, evaluation.name):
        raise UsageError("--name and --checkpoint_dir name different evaluations; give one.")
    if evaluation.manifest_path.exists() or "agent_name" in settings.given():
        return evaluation
    # With nothing to resume and no agent named, the path is more likely mistyped than new.
    return evaluation.home.existing(evaluation.name)


@contextlib.contextmanager
def claim(evaluation: EvaluationDir, notify: Callable[[str], None]) -> Iterator[EvaluationDir]:
    """Holds the evaluation until the block ends or this process dies, waiting if need be."""
    lock = _lock_of(evaluation)
    if not _try_to_acquire(lock):
        notify(f"Waiting for the evaluation {evaluation.name}, which another run is using.")
        lock.acquire(poll_interval=0.1)
    try:
        yield evaluation
    finally:
        lock.release()


@contextlib.contextmanager
def claim_new(home: Home, agent: str) -> Iterator[EvaluationDir]:
    """Holds an evaluation named after the agent and the time, which no other run has taken."""
    stem = default_name(agent, utc_now())
    for number in itertools.count(1):
        evaluation = home.evaluation(stem if number == 1 else f"{stem}-{number}")
        lock = _lock_of(evaluation)
        if _try_to_acquire(lock):
            try:
                if not evaluation.path.exists():
                    yield evaluation
                    return
            finally:
                lock.release()


def _lock_of(evaluation: EvaluationDir) -> filelock.BaseFileLock:
    evaluation.home.create()
    path = evaluation.home.root / ".locks" / f"{evaluation.name}.lock"
    return filelock.FileLock(path, thread_local=False)


def _try_to_acquire(lock: filelock.BaseFileLock) -> bool:
    try:
        lock.acquire(blocking=False)
    except filelock.Timeout:
        return False
    except OSError as error:
        raise UsageError(f"Cannot lock {lock.lock_file}: {error.strerror}.") from None
    return True
