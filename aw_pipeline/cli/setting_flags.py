"""Gives a command one flag for each setting, so that flags, files and the UI cannot drift apart."""

import inspect
from collections.abc import Callable, Collection, Mapping
from pathlib import Path
from typing import Annotated, Any, TypeVar

import typer

from aw_pipeline.cli.errors import reporting
from aw_pipeline.runner.config.settings import Settings, setting_types
from aw_pipeline.runner.errors import UsageError

AGENT_SETTINGS = (
    *("agent_name", "agent_command", "model", "base_url"),
    *("agent_settings", "agent_timeout_s", "max_cost"),
)
_Command = TypeVar("_Command", bound=Callable[..., None])
_METAVARS = {str: "TEXT", int: "N", float: "NUMBER", tuple: "TEXT", dict: "KEY=VALUE"}


def setting_flags(without: Collection[str] = ()) -> Callable[[_Command], _Command]:
    """The flags arrive in the command's `**flags`, as typed; None if they were left out."""

    def add_flags(command: _Command) -> _Command:
        own = [p for p in inspect.signature(command).parameters.values() if p.kind != p.VAR_KEYWORD]
        flags = [
            _parameter(*setting) for setting in setting_types().items() if setting[0] not in without
        ]
        parameters = [*flags, *(p.replace(kind=p.KEYWORD_ONLY) for p in own)]
        command.__signature__ = inspect.Signature(parameters)  # type: ignore[attr-defined]
        command.__annotations__ = {parameter.name: parameter.annotation for parameter in parameters}
        return command

    return add_flags


with_setting_flags = setting_flags()


def read_settings(flags: Mapping[str, Any], config: Path | None) -> Settings:
    """The flags, over the config file if there is one."""
    from aw_pipeline.runner.config.config_file import read_config

    with reporting(UsageError):
        settings = parse_flags(flags)
        return settings.over(read_config(config, Settings)) if config else settings


def parse_flags(flags: Mapping[str, Any]) -> Settings:
    given = {name: value for name, value in flags.items() if value != []}
    if pairs := given.get("agent_settings"):
        given["agent_settings"] = agent_settings = {}
        for key, value in map(_key_and_value, pairs):
            if key in agent_settings:
                raise UsageError(f"--agent_settings gives {key} twice.")
            agent_settings[key] = value
    return Settings.parse(given)


def _parameter(name: str, kind: type) -> inspect.Parameter:
    help_text = Settings.describe(name)
    annotation: Any
    if kind is bool:
        annotation = Annotated[bool | None, typer.Option(f"--{name}/--no{name}", help=help_text)]
    elif kind in (tuple, dict):
        option = typer.Option(f"--{name}", help=f"{help_text} Repeatable.", metavar=_METAVARS[kind])
        annotation = Annotated[list[str] | None, option]
    else:
        option = typer.Option(f"--{name}", help=help_text, metavar=_METAVARS[kind])
        annotation = Annotated[str | None, option]
    return inspect.Parameter(
        name, inspect.Parameter.KEYWORD_ONLY, default=None, annotation=annotation
    )


def _key_and_value(pair: str) -> tuple[str, Any]:
    from aw_pipeline.runner.config.config_file import parse_value

    key, equals, value = pair.partition("=")
    if not (equals and key.strip()):
        raise UsageError("--agent_settings takes KEY=VALUE, such as history_length=10.")
    return key.strip(), parse_value(value)
