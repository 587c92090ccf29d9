"""The resource that holds an evaluation's lock and its pool of devices for the length of a run."""

import contextlib
import functools
import os
from collections.abc import Callable, Iterator, Mapping
from typing import Any

import dagster as dg

from aw_pipeline.agents.loader import storable_settings
from aw_pipeline.env.errors import DeviceError
from aw_pipeline.pipeline import launchpad
from aw_pipeline.pipeline.dagster_home import WORKING_DIR_VARIABLE
from aw_pipeline.pipeline.killed_runs import showing_alive
from aw_pipeline.results.addresses import viewer_url
from aw_pipeline.results.home import Home
from aw_pipeline.results.records import Episode
from aw_pipeline.runner.config.settings import Settings, agent_spec
from aw_pipeline.runner.errors import REFUSALS
from aw_pipeline.runner.evaluation.evaluation import remember_launch
from aw_pipeline.runner.evaluation.session import Listener, Session
from aw_pipeline.runner.evaluation.spec import resolve

OpenedSession = contextlib.AbstractContextManager[Session]
Opener = Callable[[dg.InitResourceContext, Settings, Listener], OpenedSession]
RESOURCE_KEY = launchpad.UNTYPED_KEY


class _RunLog(Listener):
    def __init__(self, log: dg.DagsterLogManager) -> None:
        self._log = log

    def notice(self, text: str) -> None:
        self._log.warning(launchpad.in_dagster_words(text))

    def playing(self, to_play: int, planned: int) -> None:
        address = viewer_url(Home.locate())
        self._log.info(f"Playing {to_play} of {planned} episodes. Watch them at {address}")

    def episode(self, episode: Episode) -> None:
        if episode.status != "passed":
            reason = launchpad.in_dagster_words(episode.reason or "")
            self._log.info(f"{episode.task} #{episode.instance}: {episode.status}. {reason}")


class Evaluations:
    """Opens an evaluation when a step first asks for it, so any asset can be materialized alone.

    Devices start in the first step that needs them, and stay up for the next.
    """

    def __init__(
        self,
        config: Mapping[str, Any],
        session: Session | None = None,
        open_session: Callable[[Settings, Listener], OpenedSession] | None = None,
    ) -> None:
        self._open = open_session or _open_here
        self._config = {key: value for key, value in config.items() if value != ""}
        self._session = session
        self._opened = contextlib.ExitStack()

    @contextlib.contextmanager
    def use(self, name: str, log: dg.DagsterLogManager) -> Iterator[Session]:
        """Inside the block, an error that was written for users fails the step in those words."""
        try:
            if self._session is None or self._session.evaluation.name != name:
                self.close()  # One at a time: two evaluations may want the same device.
                settings = Settings.parse({**self._config, "name": name})
                if "agent_name" in settings.given():
                    storable_settings(agent_spec(settings))  # It raises if one holds a secret.
                    remember_launch(Home.locate().evaluation(name), settings)
                self._session = self._opened.enter_context(self._open(settings, _RunLog(log)))
            yield self._session
        except (*REFUSALS, DeviceError) as error:
            raise failure(str(error)) from error

    def close(self) -> None:
        self._session = None
        self._opened.close()


def failure(cause: str) -> dg.Failure:
    return dg.Failure(launchpad.in_dagster_words(cause), allow_retries=False)


def resources(
    session: Session | None = None, open_session: Opener | None = None
) -> dict[str, dg.ResourceDefinition]:
    """Everything that the assets need, by key."""
    settings = dg.ResourceDefinition(
        lambda context: context.resource_config,
        config_schema=launchpad.typed_schema(),
        description="The settings of `aw run`. When the evaluation exists, a field that has its "
        "default keeps its stored value. Keys belong in environment variables, never here.",
    )
    evaluations = evaluations_resource(session, open_session, needs={launchpad.TYPED_KEY})
    return {launchpad.TYPED_KEY: settings, RESOURCE_KEY: evaluations}


def evaluations_resource(
    session: Session | None = None,
    open_session: Opener | None = None,
    *,
    needs: set[str] | None = None,
) -> dg.ResourceDefinition:
    """`session` is for a caller that has opened the evaluation already, as `aw run` has."""

    @dg.resource(
        config_schema=dg.Field(launchpad.ANY_KEYS, is_required=False),
        required_resource_keys=needs,
        description="The open evaluation and its devices. Its config takes the fields of "
        "`settings` as a config file does, untyped.",
    )
    def evaluations(context: dg.InitResourceContext) -> Iterator[Evaluations]:
        run, instance = context.run, context.instance
        config = launchpad.given_settings(run.run_config) if run else context.resource_config
        opener = open_session and functools.partial(open_session, context)
        with contextlib.ExitStack() as stack:
            if run and instance and not open_session:  # On a cluster, the executor does this.
                stack.enter_context(showing_alive(instance, run.run_id))
            stack.enter_context(contextlib.chdir(os.environ.get(WORKING_DIR_VARIABLE, os.curdir)))
            yield stack.enter_context(
                contextlib.closing(Evaluations(config or {}, session, opener))
            )

    return evaluations


def _open_here(settings: Settings, listener: Listener) -> OpenedSession:
    """The devices are chosen only when a step needs them."""
    return Session.open(settings, listener, functools.partial(resolve, with_devices=False))
