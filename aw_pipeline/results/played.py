"""One pass over an evaluation's records, from which both its tables and its report are made."""

import contextlib
import os
from collections.abc import Container, Iterator, Sequence
from pathlib import Path
from typing import NamedTuple

from aw_pipeline.results import store
from aw_pipeline.results.failures import FailureKind, failure_kind
from aw_pipeline.results.home import EvaluationDir, episode_stem
from aw_pipeline.results.records import Episode, PlannedInstance
from aw_pipeline.results.stored_steps import StoredStep, read_stored_episode


class Played(NamedTuple):
    """A planned instance, and whatever is stored of its episode."""

    planned: PlannedInstance
    episode: Episode | None = None
    steps: Sequence[StoredStep] = ()
    file: bytes = b""
    failure_kind: FailureKind | None = None
    video: str | None = None  # its path within the evaluation's folder
    has_clean_frames: bool = False

    @property
    def goal(self) -> str | None:
        return (self.episode and self.episode.goal) or self.planned.goal


def read_played(
    evaluation: EvaluationDir, only: Container[tuple[str, int]] | None = None
) -> Iterator[Played]:
    """Each planned instance in the plan's order, one at a time."""
    videos, frames = _names_in(evaluation.videos_dir), _names_in(evaluation.frames_dir)
    for planned in store.read_plan(evaluation):
        if only is not None and planned.key not in only:
            continue
        stored = read_stored_episode(evaluation, planned.key)
        if stored is None:
            yield Played(planned)
            continue
        stem = episode_stem(planned.key)
        yield Played(
            planned,
            *stored,
            failure_kind(planned, stored.episode, stored.steps),
            video=f"videos/{stem}.mp4" if f"{stem}.mp4" in videos else None,
            has_clean_frames=stem in frames,
        )


def _names_in(folder: Path) -> set[str]:
    with contextlib.suppress(OSError):
        return set(os.listdir(folder))
    return set()
