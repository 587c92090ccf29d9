"""The settings of `aw run` as Dagster's run config, and its remedies in Dagster's words."""

import re
from collections.abc import Mapping
from typing import Any

import dagster as dg

from aw_pipeline.runner.config.settings import Settings, setting_types
from aw_pipeline.runner.config.sim_faults import FAULTS

TYPED_KEY = "settings"
# Version 0.1's place for the same settings. It takes them as a config file does, in any form.
UNTYPED_KEY = "evaluations"
# In Dagster the partition names the evaluation, and $AW_HOME the results folder.
_NOT_IN_LAUNCHPAD = ("name", "checkpoint_dir", "output_path")
_FAMILIES = ("android_world", "android", "information_retrieval", "miniwob", "miniwob_subset")
_CHOICES: dict[str, Any] = {
    "suite_family": dg.Enum("Family", [dg.EnumValue(name) for name in _FAMILIES]),
    "sim_faults": [dg.Enum("Fault", [dg.EnumValue(name) for name in FAULTS])],
}
ANY_KEYS: Any = dg.Permissive()  # type: ignore[no-untyped-call]
_CONTAINERS: dict[type, Any] = {tuple: [str], dict: ANY_KEYS}
# Code is left as it is; a flag takes its value along, where that is one of these.
_FLAG = re.compile(r"`[^`]*`|--(?P<name>[a-z_]+)(?: (?P<value>sim|[A-Z]{1,8}\b|[a-z_]+=\S*\w))?")


def typed_schema() -> dict[str, dg.Field]:
    """Dagster checks the types, and `Settings` the values."""
    fields = {}
    for name, plain in setting_types().items():
        if name in _NOT_IN_LAUNCHPAD:
            continue
        kind = _CHOICES.get(name) or _CONTAINERS.get(plain, plain)
        default = _shown_default(name)
        fields[name] = dg.Field(
            dg.Noneable(kind) if default is None else kind,
            default_value=default,
            description=Settings.model_fields[name].description,
        )
    return fields


def run_config(settings: Settings) -> dict[str, Any]:
    """The settings as the job `evaluate` takes them."""
    config = {key: value for key, value in settings.given().items() if key not in _NOT_IN_LAUNCHPAD}
    return {"resources": {UNTYPED_KEY: {"config": config}}}


def given_settings(config: Mapping[str, Any]) -> dict[str, Any]:
    """The settings in a run's config.

    A field that still has its default counts as left out, so that a resume from an untouched
    Launchpad goes on with the evaluation's own settings.
    """
    resources = config.get("resources") or {}
    untyped, typed = (
        (resources.get(key) or {}).get("config") or {} for key in (UNTYPED_KEY, TYPED_KEY)
    )
    given = {name: value for name, value in untyped.items() if value != ""}
    return given | {name: value for name, value in typed.items() if value != _shown_default(name)}


def in_dagster_words(message: str) -> str:
    """Speaks of partitions and the run config, where a message speaks of flags."""

    def reworded(match: re.Match[str]) -> str:
        name, value = match["name"], match["value"]
        if name in _NOT_IN_LAUNCHPAD:
            return "$AW_HOME" if name == "output_path" else "partition key"
        if name not in Settings.model_fields:
            return match[0]
        if value and "=" in value:
            value = "{" + value.replace("=", ": ", 1) + "}"
        return f"`{name}: {value}` in the run config" if value else f"`{name}` in the run config"

    return message if "`aw worker`" in message else _FLAG.sub(reworded, message)


def _shown_default(name: str) -> Any:
    if setting_types()[name] is tuple:
        return []
    if name in ("model", "base_url"):  # The Launchpad hides a field whose default is null.
        return ""
    return Settings.model_fields[name].default
