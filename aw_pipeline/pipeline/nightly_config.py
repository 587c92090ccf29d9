"""The file that says which agents are evaluated each night."""

import os
import re
import zoneinfo
from collections.abc import Iterator
from pathlib import Path
from typing import Annotated, Any

import pydantic
from pydantic import Field

from aw_pipeline.agents.errors import AgentConfigError
from aw_pipeline.agents.loader import storable_settings
from aw_pipeline.env.errors import DeviceError
from aw_pipeline.results.home import Home
from aw_pipeline.runner.config.config_file import read_config
from aw_pipeline.runner.config.settings import (
    Amount,
    CheckedModel,
    Settings,
    Whole,
    Word,
    agent_spec,
)
from aw_pipeline.runner.errors import REFUSALS, UsageError
from aw_pipeline.runner.evaluation.spec import resolve

NIGHTLY_VARIABLE = "AW_NIGHTLY"
# A label is part of a schedule's name and of each evaluation's.
_LABEL = re.compile(r"[A-Za-z0-9][A-Za-z0-9_]{0,59}")
_SET_BY_THE_SCHEDULE = {"name", "checkpoint_dir", "output_path"}


def _known_zone(name: str) -> str:
    by_lower_case = {zone.lower(): zone for zone in zoneinfo.available_timezones()}
    if name.lower() not in by_lower_case:
        raise ValueError(f"{name!r} is not a time zone such as UTC or Europe/Berlin")
    return by_lower_case[name.lower()]


def _valid_cron(cron: str) -> str:
    import dagster as dg  # slow, and `aw ui` has no other need of it

    try:
        dg.ScheduleDefinition(name="probe", job_name="probe", cron_schedule=cron)
    except dg.DagsterInvalidDefinitionError:
        raise ValueError(f'{cron!r} is not a cron expression such as "0 2 * * *"') from None
    return cron


Zone = Annotated[Word, pydantic.AfterValidator(_known_zone)]
Cron = Annotated[Word, pydantic.AfterValidator(_valid_cron)]


class NightlyAgent(Settings):
    """The settings of `aw run`, and this agent's own time if it has one."""

    cron: Cron | None = None
    timezone: Zone | None = None

    def settings(self) -> Settings:
        given = self.given()
        return Settings.parse({key: given[key] for key in given if key in Settings.model_fields})


class Nightly(CheckedModel):
    agents: dict[str, NightlyAgent] = {"reference": NightlyAgent()}
    cron: Cron = "0 2 * * *"
    timezone: Zone = "UTC"
    retries: Whole = Field(default=2, ge=0, le=20)
    retry_after_s: Amount = Field(default=600, ge=0, le=86_400)
    keep_videos_days: Whole | None = Field(default=None, ge=1, le=36_500)

    def obstacles(self) -> Iterator[str]:
        """What would stop each agent if its night began now, such as a missing key."""
        for label, agent in self.agents.items():
            try:
                resolve(agent.settings())
            except (*REFUSALS, DeviceError) as error:
                yield f"nightly_{label} could not run now: {error}"

    @pydantic.field_validator("agents", mode="before")
    @classmethod
    def _parse_agents(cls, agents: Any) -> dict[str, NightlyAgent]:
        if not isinstance(agents, dict) or not agents:
            raise ValueError("List each agent as `label:`, with its settings indented below")
        return {str(label): _agent(str(label), fields) for label, fields in agents.items()}


def _agent(label: str, fields: Any) -> NightlyAgent:
    if not _LABEL.fullmatch(label):
        raise ValueError(f"A label has up to 60 letters, digits and '_', unlike {label[:80]!r}")
    if not isinstance(fields, dict | None):
        raise ValueError(f"{label}: Its settings go on indented lines of `setting: value`")
    try:
        agent = NightlyAgent.parse(fields or {})
        storable_settings(agent_spec(agent))  # Dagster stores the config of each run.
    except (UsageError, AgentConfigError) as error:
        raise ValueError(f"{label}: {error}") from None
    if taken := _SET_BY_THE_SCHEDULE.intersection(agent.given()):
        raise ValueError(f"{label}: The schedule chooses {min(taken)}; leave it out")
    if "agent_name" in agent.given():
        return agent
    return NightlyAgent.parse({**agent.given(), "agent_name": label})


def nightly_path(home: Home) -> Path | None:
    """$AW_NIGHTLY, else nightly.yaml in the results folder if there is one."""
    if named := os.environ.get(NIGHTLY_VARIABLE):
        return Path(named)
    return path if (path := home.root / "nightly.yaml").exists() else None


def read_nightly(path: Path | None) -> Nightly:
    """With no file, there is one schedule, of the reference agent."""
    return Nightly() if path is None else read_config(path, Nightly)
