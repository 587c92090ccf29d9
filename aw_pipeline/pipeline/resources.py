"""The resource that holds an evaluation's lock and its pool of devices for the length of a run."""

import contextlib
import functools
import os
from collections.abc import Callable, Iterator, Mapping
from typing import Any

import dagster as dg

from aw_pipeline.env.errors import DeviceError
from aw_pipeline.pipeline.dagster_home import WORKING_DIR_VARIABLE
from aw_pipeline.results.records import Episode
from aw_pipeline.runner.config.settings import Settings
from aw_pipeline.runner.errors import REFUSALS
from aw_pipeline.runner.evaluation.session import Listener, Session
from aw_pipeline.runner.evaluation.spec import resolve

OpenedSession = contextlib.AbstractContextManager[Session]
RESOURCE_KEY = "evaluations"
# In Dagster the partition names the evaluation, and $AW_HOME the results folder.
_NOT_IN_LAUNCHPAD = ("name", "checkpoint_dir", "output_path")
# A resume must tell a setting that is left out from one that differs, so the Launchpad cannot
# show the real defaults; and it hides those that are null.
_LEFT_OUT = ""


class _RunLog(Listener):
    def __init__(self, log: dg.DagsterLogManager) -> None:
        self._log = log

    def notice(self, text: str) -> None:
        self._log.warning(text)

    def playing(self, to_play: int, planned: int) -> None:
        self._log.info(f"Playing {to_play} of {planned} episodes.")

    def episode(self, episode: Episode) -> None:
        if episode.status != "passed":
            self._log.info(
                f"{episode.task} #{episode.instance}: {episode.status}. {episode.reason}"
            )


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
        self._config = {key: value for key, value in config.items() if value != _LEFT_OUT}
        self._session = session
        self._opened = contextlib.ExitStack()

    @contextlib.contextmanager
    def use(self, name: str, log: dg.DagsterLogManager) -> Iterator[Session]:
        """Inside the block, an error that was written for users fails the step in those words."""
        try:
            if self._session is None or self._session.evaluation.name != name:
                self.close()  # One at a time: two evaluations may want the same device.
                settings = Settings.parse({**self._config, "name": name})
                self._session = self._opened.enter_context(self._open(settings, _RunLog(log)))
            yield self._session
        except (*REFUSALS, DeviceError) as error:
            raise dg.Failure(str(error), allow_retries=False) from error

    def close(self) -> None:
        self._session = None
        self._opened.close()


def _open_here(settings: Settings, listener: Listener) -> OpenedSession:
    """The devices are chosen only when a step needs them."""
    return Session.open(settings, listener, functools.partial(resolve, with_devices=False))


def evaluations_resource(
    session: Session | None = None,
    open_session: Callable[[dg.InitResourceContext, Settings, Listener], OpenedSession]
    | None = None,
) -> dg.ResourceDefinition:
    """`session` is for a caller that has opened the evaluation already, as `aw run` has."""

    @dg.resource(
        config_schema=_launchpad_schema(),
        description="The settings of `aw run`. What is empty has its default or, when the "
        "evaluation exists, its stored value. Keys belong in environment variables, never here.",
    )
    def evaluations(context: dg.InitResourceContext) -> Iterator[Evaluations]:
        opener = open_session and functools.partial(open_session, context)
        with (
            contextlib.chdir(os.environ.get(WORKING_DIR_VARIABLE, os.curdir)),
            contextlib.closing(Evaluations(context.resource_config, session, opener)) as resource,
        ):
            yield resource

    return evaluations


def run_config(settings: Settings) -> dict[str, Any]:
    """The settings as the job `evaluate` takes them."""
    config = {key: value for key, value in settings.given().items() if key not in _NOT_IN_LAUNCHPAD}
    return {"resources": {RESOURCE_KEY: {"config": config}}}


def _launchpad_schema() -> dict[str, dg.Field]:
    """Dagster checks the keys, and `Settings` the values."""
    return {
        name: dg.Field(dg.Any, default_value=_LEFT_OUT, description=Settings.describe(name))
        for name in Settings.model_fields
        if name not in _NOT_IN_LAUNCHPAD
    }
