"""An evaluation's spec: its settings made definite, and a hash of all that affects a score."""

import dataclasses
import functools
import hashlib
import importlib.metadata
import json
import os
import platform
from collections.abc import Callable, Iterator, Mapping, Sequence
from pathlib import Path
from typing import Any

from aw_pipeline.agents.builtin import AgentInfo
from aw_pipeline.agents.loader import canonical_name
from aw_pipeline.agents.notebook import NOTEBOOK
from aw_pipeline.agents.outside import ADB_COMMAND, MCP_CLIENT
from aw_pipeline.env import DeviceChoice, DeviceInfo, choose_devices, device_kind
from aw_pipeline.results import object_storage
from aw_pipeline.results.records import Manifest, PlannedInstance
from aw_pipeline.runner.config.settings import SETUP_SETTINGS, Settings, agent_spec
from aw_pipeline.runner.config.source_files import digest_of, git_state, imported_files
from aw_pipeline.runner.config.step_budget import steps_allowed
from aw_pipeline.runner.errors import UsageError
from aw_pipeline.runner.suites.protocol import SelectedTask, draw_plan, open_suite
from aw_pipeline.runner.suites.reference import REFERENCE
from aw_pipeline.tasks import registry

MAX_EPISODES = 1_000_000
_SCORE_SETTINGS = ("n_task_combinations", "task_random_seed", "fixed_task_seed", "agent_timeout_s")
# Only a running device can say these.
DEVICE_IDENTITY = ("device_kind", "ui_tree_source")
# Compared only if stored: a plan may be older than its first device, and format 1 hashed less.
_MAY_BE_UNKNOWN = (*DEVICE_IDENTITY, "source_files")
_PACKAGES = ("aw-pipeline", "dagster", "adbutils", "android-env", "grpcio", "openai", "pyarrow")


@dataclasses.dataclass(frozen=True)
class Spec:
    """`identity` is flat, so that a difference between two evaluations has a name."""

    settings: Settings
    agent: AgentInfo
    tasks: list[SelectedTask]
    devices: list[DeviceChoice]
    identity: dict[str, Any]
    # The user's own files, each with its hash when the spec was made.
    source_files: Mapping[Path, str] = dataclasses.field(default_factory=dict)

    @property
    def agent_label(self) -> str:
        """The agent's name in the tables, without the folder of a user's file."""
        return Path(self.settings.agent_name).name.removeprefix(f"{NOTEBOOK}:")

    @property
    def n_episodes(self) -> int:
        return len(self.tasks) * self.settings.n_task_combinations

    @property
    def agent_timeout_s(self) -> float | None:
        if self.agent.interactive:
            return None
        return max(self.settings.agent_timeout_s, self.agent.min_act_timeout_s)

    @property
    def step_budget(self) -> str | None:
        """None for the standard budgets."""
        return self.identity.get("step_budget")

    def stored_settings(self) -> dict[str, Any]:
        return self.settings.stored()

    def plan(self) -> Iterator[PlannedInstance]:
        with open_suite(self.settings) as suite:
            for task in self.tasks:
                for planned in draw_plan(
                    suite, self.settings, self.settings.suite_family, task.name
                ):
                    max_steps = steps_allowed(self.step_budget, planned.max_steps)
                    yield planned.model_copy(update={"max_steps": max_steps})

    def manifest(self, device: DeviceInfo | None = None) -> Manifest:
        """The record of this spec. Without a device, it assumes the usual one of those named."""
        kind = device.kind if device else self._expected_kind()
        tree_source = device.ui_tree_source if device else "forwarder"
        identity: dict[str, Any] = self.identity | {
            "device_kind": kind,
            "ui_tree_source": tree_source,
        }
        of_device = {"device_build": device.build, **device.apk_hashes} if device else {}
        return Manifest(
            agent=self.agent_label,
            model=self.agent.model,
            suite_family=self.settings.suite_family,
            suite_source=identity["suite_source"],
            suite_version=identity.get("suite_version"),
            device_kind=kind,
            device_version=(device.version or device.build) if device else None,
            step_budget=self.step_budget,
            seed=self.settings.task_random_seed,
            spec={"settings": self.stored_settings(), "identity": identity},
            spec_hash=hashlib.sha256(json.dumps(identity, sort_keys=True).encode()).hexdigest(),
            versions=_package_versions() | self._git_state | of_device,
        )

    @functools.cached_property
    def _git_state(self) -> dict[str, str]:
        return git_state(next((path.parent for path in self.source_files), Path.cwd()))

    def _expected_kind(self) -> Any:
        settings = self.settings
        first = choose_devices(settings.device, console_port=settings.console_port)[0]
        return self.identity.get("device_kind") or (
            "simulator" if first.source == "sim" else "emulator"
        )


Resolver = Callable[[Settings, Mapping[str, Any] | None], Spec]


def resolve(
    settings: Settings,
    stored_identity: Mapping[str, Any] | None = None,
    *,
    with_devices: bool = True,
) -> Spec:
    """Checks all that can be checked before a device starts; raises one of `REFUSALS`.

    With a `stored_identity`, anything that would change a score is refused. Plain settings are
    compared first, since a changed one can make the inherited ones fail in confusing ways.
    """
    settings = _with_command_agent(settings)
    settings = Settings.parse(settings.given() | _with_absolute_paths(settings))
    agent_name = settings.agent_name
    with open_suite(settings) as suite:
        family = suite.family_name(settings.suite_family)
        identity: dict[str, Any] = {
            "agent_name": Path(agent_name).name,
            "suite_source": suite.source,
            **({"suite_version": suite.version} if suite.version else {}),
            "suite_family": family,
            **{key: getattr(settings, key) for key in _SCORE_SETTINGS},
        }
        step_budget = None if settings.step_budget == "1x" else settings.step_budget
        refuse_differences(stored_identity, identity | {"step_budget": step_budget})
        if step_budget:
            identity["step_budget"] = step_budget

        tasks = _in_listed_order(suite.select(family, settings.tasks), settings.tasks or ())
        if not tasks:
            raise UsageError(
                f"The family {family} has no tasks. `aw tasks` lists those that exist."
            )
        if len(tasks) * settings.n_task_combinations > MAX_EPISODES:
            raise UsageError(f"An evaluation has at most {MAX_EPISODES:,} episodes.")
        has_cost_cap = settings.max_cost is not None
        agent = suite.preflight_agent(agent_spec(settings), has_cost_cap=has_cost_cap)
        identity["tasks"] = sorted(task.name for task in tasks)
        identity |= suite.identity(identity["tasks"])
    identity |= {f"agent.{key}": value for key, value in agent.fingerprint.items()}
    del identity["agent.agent"]  # it is `agent_name`
    # A user's agent has no fixed settings, so one that is new must be noticed too.
    identity["agent_settings"] = sorted(agent.fingerprint.keys() - {"agent"})
    names = imported_files(_sources(settings, tasks))
    digests = {path: digest_of(path) for path in names}
    if names:
        identity["source_files"] = sorted(f"{names[path]} {digests[path]}" for path in names)
    identity = json.loads(json.dumps(identity))
    refuse_differences(stored_identity, identity)

    if settings.publish_to:
        object_storage.check_address(settings.publish_to)
    if setup := settings.setup_options():
        setup.check()
    elif unused := [name for name in SETUP_SETTINGS if getattr(settings, name)]:
        raise UsageError(f"--{unused[0]} has no effect without --perform_emulator_setup.")
    definite = {"suite_family": family, "tasks": [task.name for task in tasks]}
    spec = Spec(Settings.parse(settings.given() | definite), agent, tasks, [], identity, digests)
    return add_devices(spec, stored_identity) if with_devices else spec


def add_devices(spec: Spec, stored_identity: Mapping[str, Any] | None = None) -> Spec:
    """Chooses the devices, and refuses those that cannot be used. It starts none."""
    settings, agent_name = spec.settings, spec.settings.agent_name
    devices = choose_devices(
        settings.device,
        console_port=settings.console_port,
        parallel=settings.parallel,
        prefer_emulator=agent_name != REFERENCE,
    )
    if (spec.agent.interactive or agent_name == MCP_CLIENT) and len(devices) > 1:
        raise UsageError(f"{agent_name} plays on one device, and {len(devices)} were named.")
    if settings.sim_faults and any(choice.source != "sim" for choice in devices):
        raise UsageError("--sim_faults needs --device sim, and no other device.")
    identity = spec.identity | {"device_kind": _one_kind(devices, settings.allow_wipe)}
    refuse_differences(stored_identity, identity)
    if not settings.device and settings.console_port is None:
        chosen = {"device": list(dict.fromkeys(map(str, devices)))}
        settings = Settings.parse(settings.given() | chosen)
    return dataclasses.replace(spec, settings=settings, devices=devices, identity=identity)


def refuse_differences(stored: Mapping[str, Any] | None, wanted: Mapping[str, Any]) -> None:
    """Raises unless every entry of `wanted` is as it was when the evaluation began."""
    if stored is None:
        return
    differences = [
        _describe(key, stored.get(key), value)
        # The files come first, since their names say more than a hash that they have changed.
        for key, value in sorted(wanted.items(), key=lambda entry: entry[0] != "source_files")
        if stored.get(key) != value and (key in stored or key not in _MAY_BE_UNKNOWN)
    ]
    if differences:
        raise UsageError(
            f"Cannot resume: {differences[0]}.\n"
            "Leave that as it was to resume, or start another evaluation under a new --name."
        )


def _describe(key: str, was: Any, now: Any) -> str:
    if isinstance(was, list) and isinstance(now, list) and key in ("tasks", "agent_settings"):
        changes = [f"add {name}" for name in now if name not in was]
        changes += [f"drop {name}" for name in was if name not in now]
        more = f" and {len(changes) - 3} more" if len(changes) > 3 else ""
        return f"{key} would {', '.join(changes[:3])}{more}"
    if key == "source_files":
        changed = sorted({entry.rpartition(" ")[0] for entry in set(was) ^ set(now)})
        more = f" and {len(changed) - 3} more" if len(changed) > 3 else ""
        return f"your code has changed, in {', '.join(changed[:3])}{more}"
    return f"{key} was {str(was)[:100]}, and is now {str(now)[:100]}"


def _with_command_agent(settings: Settings) -> Settings:
    if settings.agent_command is None:
        return settings
    if settings.given().get("agent_name", ADB_COMMAND) != ADB_COMMAND:
        raise UsageError("--agent_command is the agent, so leave --agent_name out.")
    return Settings.parse(settings.given() | {"agent_name": ADB_COMMAND})


def _sources(settings: Settings, tasks: Sequence[SelectedTask]) -> list[str]:
    words = (word.strip("'\"") for word in (settings.agent_command or "").split())
    scripts = [os.path.abspath(word) for word in words if word.endswith(".py")]
    of_agent = [settings.agent_name.rpartition(":")[0], *filter(os.path.isfile, scripts)]
    sources = [*of_agent, *(source for task in tasks for source in task.sources)]
    return list(dict.fromkeys(filter(None, sources)))


def _in_listed_order(tasks: list[SelectedTask], listed: Sequence[str]) -> list[SelectedTask]:
    places = {name.lower(): place for place, name in reversed(list(enumerate(listed)))}
    return sorted(tasks, key=lambda task: places.get(task.name.lower(), 0))


def _one_kind(devices: list[DeviceChoice], allow_wipe: bool) -> str:
    kinds = {
        choice: device_kind(choice, allow_wipe=allow_wipe) for choice in dict.fromkeys(devices)
    }
    if len(set(kinds.values())) > 1:
        listed = ", ".join(f"{choice} ({kind})" for choice, kind in kinds.items())
        raise UsageError(f"The devices are of different kinds, so would not score alike: {listed}.")
    return kinds[devices[0]]


def _with_absolute_paths(settings: Settings) -> dict[str, Any]:
    """So that a resume from another folder finds the same files."""
    paths = {
        "agent_name": canonical_name(settings.agent_name),
        "task_module": [_anchored(module) for module in settings.task_module],
    }
    if settings.upstream_python:
        from aw_pipeline.upstream.installation import find_interpreter

        paths["upstream_python"] = find_interpreter(settings.upstream_python)
    return paths


def _anchored(task_module: str) -> str:
    is_file = registry.is_file(task_module)
    return str(Path(os.path.expanduser(task_module)).resolve()) if is_file else task_module


def _package_versions() -> dict[str, str]:
    versions = {"python": platform.python_version()}
    for package in _PACKAGES:
        try:
            versions[package] = importlib.metadata.version(package)
        except importlib.metadata.PackageNotFoundError:
            versions[package] = "not installed"
    return versions
