"""A Celery worker that runs one step at a time on its node's devices."""

import contextlib
import json
import logging
import threading
from collections.abc import Callable, Iterator
from typing import Any

import celery
import dagster as dg
from celery import signals
from celery.exceptions import Ignore
from celery.worker import state
from dagster_celery.executor import CeleryExecutor
from dagster_celery.make_app import make_app
from dagster_celery.tasks import create_task

from aw_pipeline.pipeline.cluster import heartbeats, run_state
from aw_pipeline.pipeline.cluster.selection import ClusterError
from aw_pipeline.pipeline.cluster.surroundings import serving_node
from aw_pipeline.pipeline.launch import open_instance
from aw_pipeline.runner.evaluation.node import Node

logger = logging.getLogger(__name__)

_HEARTBEAT_S = 1.0


def serve(node: Node, lease_s: int, say: Callable[[str], None]) -> None:
    """Works until a signal, or raises a ClusterError once every device has failed."""
    with open_instance(node.home) as instance, contextlib.closing(node):
        _CeleryWorker(node, instance, lease_s, say).serve()
    if node.failure:
        raise ClusterError(node.failure)


class _CeleryWorker:
    def __init__(
        self,
        node: Node,
        instance: dg.DagsterInstance,
        lease_s: int,
        say: Callable[[str], None],
    ) -> None:
        self._node = node
        self._instance = instance
        self._lease_s = lease_s
        self._say = say
        self._redis = heartbeats.connect()
        self._delivery_tag: str | None = None

    def serve(self) -> None:
        options = heartbeats.celery_options(visibility_timeout=self._lease_s)
        executor = CeleryExecutor.for_cli(**options)  # type: ignore[no-untyped-call]
        app = make_app(executor.app_args())  # type: ignore[no-untyped-call]
        task = type("Step", (celery.Task,), {"before_start": staticmethod(self._before_step)})
        create_task(app, base=task)  # type: ignore[no-untyped-call]
        signals.task_received.connect(self._on_received)
        signals.task_postrun.connect(self._after_step)
        signals.worker_ready.connect(self._on_ready)
        signals.worker_shutting_down.connect(self._on_signal)
        worker = app.Worker(
            hostname=f"aw@{self._node.name}",
            # In a thread, a step leaves the main one free to requeue the steps of dead workers,
            # and Dagster leaves the signals to Celery.
            pool="threads",
            concurrency=1,
            without_gossip=True,
            without_mingle=True,
            without_heartbeat=True,
            redirect_stdouts=False,
            quiet=True,
            loglevel="WARNING",
        )
        try:
            with _repeating(self._renew), _repeating(self._end_finished_run):
                worker.start()
        finally:
            with contextlib.suppress(Exception):  # The entry lapses by itself.
                heartbeats.leave(self._redis, self._node.name)

    def _on_ready(self, **_: Any) -> None:
        self._say("Ready.")

    def _on_received(self, request: Any, **_: Any) -> None:
        self._delivery_tag = request.message.delivery_tag

    def _before_step(self, _task_id: str, _arguments: Any, options: dict[str, Any]) -> None:
        serving_node.set(self._node)  # Celery calls this in the thread that runs the step.
        step: Any = dg.deserialize_value(json.dumps(options["execute_step_args_packed"]))
        if (run := self._instance.get_run_by_id(step.run_id)) is None:
            return  # It has another Postgres; the step will say so.
        if run.is_finished:
            raise Ignore
        name = run.tags.get("dagster/partition", run.run_id)
        self._say(f"{name}: {step.step_keys_to_execute[0]}")

    def _after_step(self, **_: Any) -> None:
        self._delivery_tag = None
        if self._node.failure:  # With no device, it would only fail the batches of others.
            state.should_stop = 1

    def _on_signal(self, **_: Any) -> None:
        self._node.is_closing = True

    def _renew(self) -> None:
        name, n_devices = self._node.name, len(self._node.devices)
        heartbeats.renew(self._redis, name, n_devices, self._lease_s, self._delivery_tag)

    def _end_finished_run(self) -> None:
        if (run_id := self._node.run_id) and run_state.is_over(self._instance, run_id):
            self._node.end_run(run_id)


@contextlib.contextmanager
def _repeating(chore: Callable[[], None]) -> Iterator[None]:
    """Does the chore every second in a thread, through any outage of a service."""
    done = threading.Event()

    def repeat() -> None:
        has_warned = False
        while True:
            try:
                chore()
                has_warned = False
            except Exception as error:
                if not has_warned:
                    logger.warning("Trying again every second: %s", error)
                has_warned = True
            if done.wait(_HEARTBEAT_S):
                return

    thread = threading.Thread(target=repeat, daemon=True)
    thread.start()
    try:
        yield
    finally:
        done.set()
        thread.join()
