"""Opens an evaluation and runs the whole job on it, here or on the cluster."""

from collections.abc import Callable
from typing import TYPE_CHECKING, NamedTuple

from aw_pipeline.pipeline.cluster.selection import check_cluster, uses_cluster
from aw_pipeline.runner.config.settings import Settings
from aw_pipeline.runner.evaluation.node import refuse_device_settings, resolve_for_cluster
from aw_pipeline.runner.evaluation.session import Listener, Session
from aw_pipeline.runner.evaluation.spec import Resolver, resolve

if TYPE_CHECKING:
    from aw_pipeline.pipeline.launch import Check


class EndedRun(NamedTuple):
    session: Session
    checks: dict[str, "Check"]  # by name


def run_to_the_end(
    settings: Settings, listener: Listener, on_open: Callable[[Session], None] = lambda _: None
) -> EndedRun:
    if on_cluster := uses_cluster():
        refuse_device_settings(settings)
        check_cluster()
    resolver: Resolver = resolve_for_cluster if on_cluster else resolve
    with Session.open(settings, listener, resolver) as session:
        on_open(session)
        if not on_cluster:
            session.start_devices()  # They boot while Dagster is imported.
        from aw_pipeline.pipeline.launch import launch

        return EndedRun(session, {check.name: check for check in launch(session)})
