"""The settings of an evaluation: the same for flags, a config file and Dagster's Launchpad."""

import difflib
import typing
from collections.abc import Mapping
from typing import Annotated, Any, Self

import pydantic
from pydantic import Field

from aw_pipeline.agents.loader import AgentSpec
from aw_pipeline.env import SetupOptions
from aw_pipeline.env.launch.choice import MAX_PARALLEL
from aw_pipeline.env.waits import Waits, parse_waits
from aw_pipeline.runner.config.sim_faults import check_faults
from aw_pipeline.runner.config.step_budget import check_step_budget
from aw_pipeline.runner.errors import UsageError


def _as_list(value: object) -> object:
    return [value] if isinstance(value, str) else value


def _split_at_commas(items: tuple[str, ...]) -> tuple[str, ...]:
    return tuple(filter(None, (part.strip() for item in items for part in item.split(","))))


def _not_a_truth_value(value: object) -> object:
    if isinstance(value, bool):
        raise ValueError("Input should be a number")
    return value


def _check_waits(items: tuple[str, ...]) -> tuple[str, ...]:
    parse_waits(items)
    return items


def _stripped(text: str) -> str:
    if not text.strip():
        raise ValueError("It is empty; give a value or leave it out")
    return text.strip()


Word = Annotated[str, Field(max_length=4096), pydantic.AfterValidator(_stripped)]
Words = Annotated[tuple[Word, ...], pydantic.BeforeValidator(_as_list)]
CommaList = Annotated[
    tuple[str, ...], pydantic.BeforeValidator(_as_list), pydantic.AfterValidator(_split_at_commas)
]
Whole = Annotated[int, pydantic.BeforeValidator(_not_a_truth_value)]
Amount = Annotated[float, pydantic.BeforeValidator(_not_a_truth_value)]


class CheckedModel(pydantic.BaseModel):
    """Settings as people type them: keys in any case, with hyphens; null means left out."""

    model_config = pydantic.ConfigDict(extra="forbid", frozen=True, allow_inf_nan=False)

    @classmethod
    def parse(cls, given: Mapping[Any, Any]) -> Self:
        """Raises a UsageError that names the first key at fault."""
        fields: dict[str, Any] = {}
        for typed, value in given.items():
            key = "_".join(str(typed).lower().replace("-", " ").split())
            if key not in cls.model_fields:
                close = difflib.get_close_matches(key, cls.model_fields, n=1, cutoff=0.6)
                known = ", ".join(cls.model_fields)
                hint = f"Did you mean {close[0]!r}?" if close else f"The settings are {known}."
                raise UsageError(f"Unknown setting {str(typed)[:100]!r}. {hint}")
            if key in fields:
                raise UsageError(f"The setting {key} is given twice.")
            if value is not None:
                fields[key] = value
        try:
            return cls.model_validate(fields)
        except pydantic.ValidationError as error:
            problem = error.errors()[0]
        message = problem["msg"].removeprefix("Value error, ")
        if problem["type"] == "string_type" and isinstance(problem["input"], int | float):
            message += "; put it in quotes"
        stop = "" if message.endswith((".", "?")) else "."
        raise UsageError(f"{problem['loc'][0]}: {message}{stop}")


class Settings(CheckedModel):
    """What to evaluate, and where. Whatever is left out on resume comes from the stored spec."""

    name: Word | None = Field(
        default=None,
        description="The evaluation's name; an existing one resumes. Default: agent and time.",
    )
    checkpoint_dir: Word | None = Field(
        default=None, description="The folder of an evaluation to resume."
    )
    output_path: Word | None = Field(
        default=None, description="The results folder. Default: $AW_HOME, else ./aw_results."
    )

    agent_name: Word = Field(
        default="reference",
        description="reference, noop, random_agent, human_agent, a model agent such as t3a or "
        "m3a, package.module:Class, or path/file.py:Class.",
    )
    agent_command: Word | None = Field(
        default=None,
        description="In place of an agent: a shell command that is run once an episode, reads "
        "$AW_GOAL and drives the device by adb. The last line that it prints is its answer.",
    )
    model: Word | None = Field(default=None, description="The model that a model agent calls.")
    base_url: Word | None = Field(default=None, description="An OpenAI-compatible server.")
    agent_settings: dict[str, pydantic.JsonValue] = Field(
        default={}, description="Passed to the agent's `configure`. Never put a key here."
    )
    agent_timeout_s: Amount = Field(
        default=300.0, gt=0, le=86_400, description="Seconds that the agent may take for one step."
    )
    max_cost: Amount | None = Field(
        default=None, ge=0, description="Stop when the evaluation has cost this many US dollars."
    )

    suite_family: Word = Field(default="android_world", description="The family of tasks.")
    tasks: CommaList | None = Field(
        default=None,
        description="The tasks to run, separated by commas. Default: the whole family.",
    )
    task_module: Words = Field(default=(), description="Modules or .py files of your own tasks.")
    n_task_combinations: Whole = Field(
        default=1, ge=1, le=10_000, description="Instances of each task."
    )
    task_random_seed: Whole = Field(
        default=30, ge=-(2**63), lt=2**63, description="The seed from which instances are drawn."
    )
    fixed_task_seed: bool = Field(
        default=False, description="Give all instances of a task one seed."
    )
    step_budget: Annotated[str, pydantic.BeforeValidator(check_step_budget)] | None = Field(
        default=None,
        description="A factor on each task's step budget, such as 1.5x, or one number of steps "
        "for all. Such a run is never ranked beside standard ones.",
    )
    upstream_python: Word | None = Field(
        default=None, description="A Python that has AndroidWorld installed: run its own tasks."
    )
    upstream_short_sleeps: bool = Field(
        default=False, description="Shorten AndroidWorld's fixed pauses. Simulated phones only."
    )

    device: CommaList = Field(
        default=(),
        description="sim, avd:NAME or an adb serial. Default: $AW_DEVICE, else sim.",
    )
    console_port: Whole | None = Field(
        default=None, ge=1, le=65_534, description="Use the running emulator-N."
    )
    parallel: Whole = Field(
        default=1, ge=1, le=MAX_PARALLEL, description="How many sim or avd: devices to start."
    )
    sim_faults: Annotated[CommaList, pydantic.AfterValidator(check_faults)] = Field(
        default=(),
        description="Seeded faults for sim phones: any of lag, adb_drop, a11y_stall, crash.",
    )
    waits: Annotated[CommaList, pydantic.AfterValidator(_check_waits)] = Field(
        default=(),
        description="How long to wait for the screen: emulator, or changes to an emulator's waits "
        "such as quiet_s=2. Default: what suits the device.",
    )
    adb_path: Word | None = Field(default=None, description="The adb program.")
    perform_emulator_setup: bool = Field(
        default=False, description="Install the apps and grant their permissions first."
    )
    accept_sdk_licenses: bool = Field(
        default=False, description="For set-up: accept the licences of the SDK's packages."
    )
    apk_source: Word | None = Field(
        default=None,
        description="For set-up: a folder of the APKs, or its URL. Default: their publishers.",
    )
    setup_apps: CommaList = Field(
        default=(), description="For set-up: only these apps. Default: all 24."
    )
    setup_by_hand: CommaList = Field(
        default=(), description="For set-up: apps that you have clicked through, saved as they are."
    )
    extra_apks: Words = Field(
        default=(), description="For set-up: APK files to install too, such as ADBKeyboard's."
    )
    allow_wipe: bool = Field(
        default=False, description="Accept a device that is not an emulator. Its data is erased."
    )

    max_attempts: Whole = Field(
        default=3, ge=1, le=100, description="Tries of an episode whose device or set-up fails."
    )
    keep_frames: bool = Field(
        default=False, description="Also keep each step's full-size screenshot."
    )
    publish_to: Word | None = Field(
        default=None, description="Copy tables, report and videos there, such as s3://bucket/aw."
    )

    @classmethod
    def describe(cls, name: str) -> str:
        """What a setting is for, and its default."""
        field = cls.model_fields[name]
        return f"{field.description}{f' Default: {field.default}.' if field.default else ''}"

    def setup_options(self) -> SetupOptions | None:
        if not self.perform_emulator_setup:
            return None
        return SetupOptions(
            self.apk_source,
            self.setup_apps,
            self.setup_by_hand,
            self.accept_sdk_licenses,
            self.extra_apks,
        )

    def device_waits(self) -> Waits | None:
        return parse_waits(self.waits)

    def stored(self, *, only_given: bool = False) -> dict[str, Any]:
        """What a later run of the same evaluation inherits."""
        return self.model_dump(
            mode="json", exclude=_NEVER_STORED, exclude_none=True, exclude_unset=only_given
        )

    def given(self) -> dict[str, Any]:
        """The settings that were not left out, in JSON's types."""
        return self.model_dump(mode="json", exclude_unset=True, exclude_none=True)

    def over(self, earlier: "Settings") -> "Settings":
        """These settings, with whatever they leave out taken from `earlier`."""
        inherited, given = earlier.given(), self.given()
        for group in _ALTERNATIVES:
            if not given.keys().isdisjoint(group):
                inherited = {key: value for key, value in inherited.items() if key not in group}
        if agent_settings := {**earlier.agent_settings, **self.agent_settings}:
            given["agent_settings"] = agent_settings
        return Settings.parse(inherited | given)


SETUP_SETTINGS = ("apk_source", "setup_apps", "setup_by_hand", "accept_sdk_licenses", "extra_apks")
# Said anew each time: where the evaluation is, and what may be done to a device.
_NEVER_STORED = {"name", "checkpoint_dir", "output_path", "perform_emulator_setup", "allow_wipe"}
_NEVER_STORED |= set(SETUP_SETTINGS)
# Two ways to say one thing: giving either replaces both.
_ALTERNATIVES = (("device", "console_port"), ("name", "checkpoint_dir"))
_PLAIN_TYPES = (str, int, float, bool, tuple, dict)


def agent_spec(settings: Settings) -> AgentSpec:
    command = {"command": settings.agent_command} if settings.agent_command else {}
    return AgentSpec(
        settings.agent_name, settings.model, settings.base_url, settings.agent_settings | command
    )


def setting_types() -> dict[str, type]:
    """Each setting's plain type, from which its flag is made."""
    return {name: _plain_type(field.annotation) for name, field in Settings.model_fields.items()}


def _plain_type(annotation: Any) -> type:
    while (origin := typing.get_origin(annotation) or annotation) not in _PLAIN_TYPES:
        annotation = typing.get_args(annotation)[0]  # of `X | None` or `Annotated[X, ...]`
    return typing.cast(type, origin)
