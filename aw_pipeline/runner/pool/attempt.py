"""One try at an episode."""

import dataclasses
from datetime import datetime
from typing import TYPE_CHECKING

from aw_pipeline.results.records import PlannedInstance, Step, utc_now
from aw_pipeline.runner.episode.outcome import Outcome, Stop

if TYPE_CHECKING:
    from aw_pipeline.results.frames import FrameRecorder

MAX_OUTPUT_CHARS = 1_000_000


@dataclasses.dataclass
class Attempt:
    """Filled in as news of it arrives. Until it has ended, it counts as interrupted."""

    planned: PlannedInstance
    serial: str
    slot: int = 0  # the device's place in its pool
    outcome: Outcome = dataclasses.field(
        default=Outcome(Stop.INTERRUPTED, "the run was stopped during this episode")
    )
    goal: str | None = None
    steps: list[Step] = dataclasses.field(default_factory=list)
    frames: "FrameRecorder | None" = None
    output: str = ""
    started_at: datetime = dataclasses.field(default_factory=utc_now)
    duration_s: float = 0.0
    died_in_agent: bool = False

    def add_output(self, text: str) -> None:
        """Of too much, the end is kept, where a failure shows."""
        if text:
            self.output = (self.output + text)[-MAX_OUTPUT_CHARS:]
