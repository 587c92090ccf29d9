"""What the pool and a worker say to each other.

The pool sends a WorkerConfig, then one PlannedInstance at a time. The worker answers the first
with Ready or WorkerFailure, and each instance with Began, its AgentTurns and Steps, and Finished.
"""

import dataclasses
from collections.abc import Mapping
from pathlib import Path
from typing import TYPE_CHECKING

from aw_pipeline.env.device_info import DeviceInfo
from aw_pipeline.env.doctor.findings import Finding
from aw_pipeline.env.launch.choice import DeviceChoice
from aw_pipeline.results.home import EvaluationDir
from aw_pipeline.runner.config.settings import Settings
from aw_pipeline.runner.episode.outcome import Outcome

if TYPE_CHECKING:
    from aw_pipeline.results.frames import FrameRecorder


@dataclasses.dataclass(frozen=True)
class WorkerConfig:
    """All that a worker needs to start."""

    settings: Settings
    device: DeviceChoice
    app_names: tuple[str, ...]
    agent_timeout_s: float | None
    interactive: bool
    ledger_path: Path
    evaluation: EvaluationDir
    source_files: Mapping[Path, str] = dataclasses.field(default_factory=dict)
    agent_runs_upstream: bool = False
    is_restart: bool = False
    serial_prefix: str = ""  # tells apart the devices of several machines
    # The device's place in the pool, and how many workers have had it before this one.
    slot: int = 0
    earlier_starts: int = 0


@dataclasses.dataclass(frozen=True)
class Notice:
    """A line for the user."""

    text: str


@dataclasses.dataclass(frozen=True)
class Waiting(Notice):
    """Another run holds the device."""


@dataclasses.dataclass(frozen=True)
class Examined:
    """What `aw doctor`'s checks found on the device."""

    serial: str
    findings: tuple[Finding, ...]


@dataclasses.dataclass(frozen=True)
class Ready:
    device: DeviceInfo


@dataclasses.dataclass(frozen=True)
class WorkerFailure:
    """The worker cannot start, or cannot go on. After a refusal, trying again is of no use."""

    reason: str
    is_refusal: bool


@dataclasses.dataclass(frozen=True)
class Finished:
    """`device_fault` says why the device must be restarted before it plays again."""

    outcome: Outcome
    frames: "FrameRecorder | None" = None
    device_fault: str | None = None
