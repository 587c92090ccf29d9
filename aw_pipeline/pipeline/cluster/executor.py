"""Dagster's Celery executor, with what the process that launched the run must do meanwhile."""

import contextlib
import shutil
import signal
import threading
import time
import warnings
from collections.abc import Callable, Iterator
from typing import Any

import dagster as dg
import redis
from dagster_celery import celery_executor

from aw_pipeline.pipeline.cluster import heartbeats, run_state
from aw_pipeline.pipeline.cluster.selection import ClusterError
from aw_pipeline.pipeline.cluster.surroundings import launching_session
from aw_pipeline.pipeline.killed_runs import showing_alive
from aw_pipeline.pipeline.partitions import by_evaluation
from aw_pipeline.results import store
from aw_pipeline.results.home import EvaluationDir, Home
from aw_pipeline.results.records import EpisodeKey
from aw_pipeline.runner.evaluation.claim import claim
from aw_pipeline.runner.evaluation.publisher import publishing
from aw_pipeline.runner.evaluation.session import Listener

NO_WORKER_TIMEOUT_S = 600.0
_WATCH_INTERVAL_S = 2.0
_SPLIT, _PLAY, _GATHER = (f"episodes.{name}" for name in ("split_batches", "play", "gather"))


class ClusterExecutor(dg.Executor):
    """Holds the evaluation's lock, keeps its tables fresh, and fails if no worker is alive."""

    def __init__(self, celery: Any) -> None:
        self._celery = celery

    @property
    def retries(self) -> Any:
        return self._celery.retries

    def app_args(self) -> Any:
        """dagster-celery's loop asks this of the run's executor."""
        return self._celery.app_args()

    def execute(self, plan_context: Any, execution_plan: Any) -> Iterator[dg.DagsterEvent]:
        instance, run = plan_context.instance, plan_context.dagster_run
        session = launching_session.get()
        notify = session.listener.notice if session else plan_context.log.warning
        # dagster-celery declares its task anew for each step.
        warnings.filterwarnings("ignore", message=".*execute_plan")
        with contextlib.ExitStack() as stack:
            stack.enter_context(showing_alive(instance, run.run_id))
            if session:
                evaluations = [session.evaluation]
            else:
                named = map(Home.locate().evaluation, _evaluation_names(instance, run))
                evaluations = [stack.enter_context(claim(each, notify)) for each in named]
            outputs = run_state.outputs_dir(instance, run.run_id)
            outputs.mkdir(parents=True, exist_ok=True)
            stack.callback(shutil.rmtree, outputs, ignore_errors=True)
            timed_out = stack.enter_context(_watching_workers(notify))
            progress = _Progress(evaluations[0], session.listener if session else Listener())
            stack.callback(progress.close)
            events: Any = self._celery.execute(plan_context, execution_plan)
            for event in stack.enter_context(contextlib.closing(events)):
                yield event
                if _is_interruption(event):
                    # Celery would wait for the steps. Workers drop those of a run that is over.
                    if timed_out.is_set():
                        minutes = f"{NO_WORKER_TIMEOUT_S / 60:g} minutes"
                        raise ClusterError(f"No worker for {minutes}. Start one, and resume.")
                    raise dg.DagsterExecutionInterruptedError
                progress.follow(event)


@dg.executor(name="celery", requirements=dg.multiple_process_executor_requirements())
def cluster_executor(context: dg.InitExecutorContext) -> ClusterExecutor:
    """Sends each step to a worker that `aw worker` has started."""
    # Not through the run's config, which is stored: the addresses may hold passwords.
    config: Any = heartbeats.celery_options() | {"retries": {"enabled": {}}}
    create: Any = celery_executor.executor_creation_fn
    return ClusterExecutor(create(context._replace(executor_config=config)))


class _Progress:
    """Tells a listener of each batch, and refreshes the tables while batches are played."""

    def __init__(self, evaluation: EvaluationDir, listener: Listener) -> None:
        self._evaluation = evaluation
        self._listener = listener
        self._to_play = 0
        self._playing = contextlib.ExitStack()

    def follow(self, event: dg.DagsterEvent) -> None:
        from aw_pipeline.results.tables import write_tables

        step = (event.step_key or "").partition("[")[0]
        if step == _SPLIT and event.is_successful_output:
            self._to_play += _metadata(event, "episodes")
        elif step == _SPLIT and event.is_step_success and self._to_play:
            self._listener.playing(self._to_play, sum(1 for _ in store.read_plan(self._evaluation)))
            self._playing.callback(write_tables, self._evaluation)
            self._playing.enter_context(publishing(self._evaluation))
        elif step == _PLAY and event.is_successful_output:
            for key in _metadata(event, "played"):
                if episode := store.read_episode(self._evaluation, EpisodeKey(*key)):
                    self._listener.episode(episode)
        elif step == _GATHER:
            self.close()

    def close(self) -> None:
        self._playing.close()


@contextlib.contextmanager
def _watching_workers(notify: Callable[[str], None]) -> Iterator[threading.Event]:
    """Says who comes and goes. If none is alive for too long, sets the event and interrupts."""
    done, timed_out = threading.Event(), threading.Event()

    def watch() -> None:
        known: dict[str, int] | None = None
        last_seen = time.monotonic()
        while True:
            try:
                live = heartbeats.live_workers()
            except redis.RedisError:
                live = {}
            for name in sorted(live.keys() - (known or {})):
                notify(f"Worker {name} has {live[name]} device{'s' * (live[name] != 1)}.")
            for name in sorted((known or {}).keys() - live):
                notify(f"Worker {name} is gone; what it had not finished goes to another.")
            if live:
                last_seen = time.monotonic()
            elif known != live:
                notify("Waiting for a worker. Start one with `aw worker`.")
            elif time.monotonic() - last_seen > NO_WORKER_TIMEOUT_S:
                timed_out.set()
                signal.raise_signal(signal.SIGINT)  # the one thing that Celery's loop listens to
                return
            known = live
            if done.wait(_WATCH_INTERVAL_S):
                return

    thread = threading.Thread(target=watch, daemon=True)
    thread.start()
    try:
        yield timed_out
    finally:
        done.set()
        thread.join()


def _evaluation_names(instance: dg.DagsterInstance, run: dg.DagsterRun) -> list[str]:
    """A key of `task_result` is `evaluation|task`, and one run may have a range of them."""
    if key := run.tags.get("dagster/partition"):
        return [key.partition("|")[0]]
    names = by_evaluation.get_partition_keys(dynamic_partitions_store=instance)
    first, last = (
        names.index(run.tags[f"dagster/asset_partition_range_{end}"].partition("|")[0])
        for end in ("start", "end")
    )
    return list(names[first : last + 1])


def _is_interruption(event: dg.DagsterEvent) -> bool:
    return event.is_engine_event and "steps_interrupted" in event.engine_event_data.metadata


def _metadata(event: dg.DagsterEvent, name: str) -> Any:
    return event.step_output_data.metadata[name].value
