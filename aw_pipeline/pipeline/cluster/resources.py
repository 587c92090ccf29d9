"""The resource `evaluations` inside a worker, where it outlives the step."""

import contextlib
from collections.abc import Iterator
from typing import ClassVar

import dagster as dg

from aw_pipeline.pipeline.cluster import run_state
from aw_pipeline.pipeline.cluster.selection import ClusterError
from aw_pipeline.pipeline.resources import Evaluations, evaluations_resource
from aw_pipeline.runner.config.settings import Settings
from aw_pipeline.runner.errors import UsageError
from aw_pipeline.runner.evaluation.coordinator import refuse_device_settings
from aw_pipeline.runner.evaluation.session import Listener, Session
from aw_pipeline.runner.evaluation.station import Station


class WorkerEvaluations(Evaluations):
    # Set by `aw worker`: Dagster builds its resources anew for each step.
    station: ClassVar[Station | None] = None

    def __init__(self, context: dg.InitResourceContext) -> None:
        super().__init__(context.resource_config)
        assert context.instance is not None and context.run is not None
        self._instance, self._run = context.instance, context.run

    @contextlib.contextmanager
    def _open(self, settings: Settings, listener: Listener) -> Iterator[Session]:
        if (station := self.station) is None:
            raise UsageError("Steps on a cluster need a worker that `aw worker` has started.")
        refuse_device_settings(settings)
        outputs = run_state.outputs_dir(self._instance, self._run.run_id)
        if not (outputs.is_relative_to(station.home.root) and outputs.is_dir()):
            raise ClusterError(
                f"Its results folder, {station.home.root}, is not the one of this run. "
                "Share one folder, at the same path on every machine."
            )
        with station.lend(self._run.run_id, settings) as session:
            session.listener, session.halt = listener, run_state.read_halt(self._run)
            try:
                yield session
            finally:
                session.listener = Listener()


def worker_evaluations_resource() -> dg.ResourceDefinition:
    local = evaluations_resource()

    @dg.resource(config_schema=local.config_schema.as_field(), description=local.description)
    def evaluations(context: dg.InitResourceContext) -> Iterator[Evaluations]:
        with contextlib.closing(WorkerEvaluations(context)) as resource:
            yield resource

    return evaluations
