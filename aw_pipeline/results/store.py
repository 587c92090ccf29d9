"""Writes and reads an evaluation's records. These files are the record; all else is derived."""

import contextlib
import gzip
import json
import logging
import zlib
from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path
from typing import TYPE_CHECKING, TypeVar

from aw_pipeline.results.atomic import atomic_path, write_atomically
from aw_pipeline.results.errors import DamagedFileError, ResultsError, WriteError
from aw_pipeline.results.home import EvaluationDir
from aw_pipeline.results.prompt_deltas import with_deltas, with_whole_prompts
from aw_pipeline.results.records import (
    FORMAT_VERSION,
    Device,
    Episode,
    EpisodeKey,
    Manifest,
    PlannedInstance,
    Step,
)

if TYPE_CHECKING:
    from aw_pipeline.results.frames import FrameRecorder

logger = logging.getLogger(__name__)
_Number = TypeVar("_Number", int, float)
_REPLAY = "Delete it, and resume the evaluation to play that episode again."
_REDRAW = "Delete it, and resume the evaluation to draw it again."
_RESTORE = "Restore it from a backup, or start an evaluation under a new name."


def write_manifest(evaluation: EvaluationDir, manifest: Manifest) -> None:
    text = manifest.model_dump_json(indent=2) + "\n"
    write_atomically(evaluation.manifest_path, text.encode())


def read_manifest(evaluation: EvaluationDir) -> Manifest:
    path = evaluation.manifest_path
    with _reading(path, _RESTORE):
        fields = json.loads(path.read_bytes())
        if (version := fields["format_version"]) > FORMAT_VERSION:
            raise ResultsError(
                f"{path} has format version {version}, and this aw_pipeline reads up to "
                f"{FORMAT_VERSION}. Upgrade aw_pipeline."
            )
        return Manifest.model_validate(fields)


def write_plan(evaluation: EvaluationDir, instances: Iterable[PlannedInstance]) -> None:
    with atomic_path(evaluation.plan_path) as temporary, temporary.open("wb") as file:
        file.writelines(instance.json_line() for instance in instances)


def read_plan(evaluation: EvaluationDir) -> Iterator[PlannedInstance]:
    """The planned instances in their order; none if the plan has not been written yet."""
    path = evaluation.plan_path
    if not path.exists():
        return
    count = 0
    with _reading(path, _REDRAW), path.open(encoding="utf-8-sig") as lines:
        for line in filter(str.strip, lines):
            count += 1
            yield PlannedInstance.model_validate_json(line)
    if (expected := _episodes_in_spec(evaluation)) not in (None, count):
        raise DamagedFileError(f"{path} is damaged: it has {count} of {expected} lines. {_REDRAW}")


def _episodes_in_spec(evaluation: EvaluationDir) -> int | None:
    """None for an evaluation whose plan was not drawn from its spec, such as an imported one."""
    if not evaluation.manifest_path.exists():
        return None
    spec = read_manifest(evaluation).spec
    identity = spec.get("identity", {})
    if not {"tasks", "n_task_combinations"} <= identity.keys() & spec.get("settings", {}).keys():
        return None
    return len(identity["tasks"]) * int(identity["n_task_combinations"])


def write_device(evaluation: EvaluationDir, device: Device) -> None:
    """Records a device, replacing any earlier record of the same serial."""
    write_atomically(evaluation.device_path(device.serial), device.json_line())


def read_devices(evaluation: EvaluationDir) -> list[Device]:
    devices = []
    for path in sorted(evaluation.devices_dir.glob("*.json")):
        with _reading(path, "Delete it; no score depends on it."):
            devices.append(Device.model_validate(json.loads(path.read_bytes())))
    return devices


def write_episode(
    evaluation: EvaluationDir,
    episode: Episode,
    steps: Sequence[Step] = (),
    frames: "FrameRecorder | None" = None,
) -> Episode:
    """Stores an episode in place of any earlier one, and returns it with its totals filled in."""
    from aw_pipeline.results.frames import remove_pictures  # Pillow is slow to import

    episode = _with_totals(episode, steps)
    with atomic_path(evaluation.episode_path(episode.key)) as temporary:
        temporary.write_bytes(_episode_file(episode, steps))
        # In this order, a kill at any point cannot pair one attempt with another's pictures.
        remove_pictures(evaluation, episode.key)
    if frames is not None:
        try:
            frames.save(evaluation, episode.key)
        except WriteError as error:
            logger.warning("%s #%d may have no video. %s", *episode.key, error)
    return episode


def amend_episode(evaluation: EvaluationDir, episode: Episode) -> None:
    """Rewrites an episode's summary. Its steps and pictures stay."""
    steps = read_steps(evaluation, episode.key)
    content = _episode_file(_with_totals(episode, steps), steps)
    write_atomically(evaluation.episode_path(episode.key), content)


def read_episode(evaluation: EvaluationDir, key: EpisodeKey) -> Episode | None:
    """How the episode ended, or None if it has not been played."""
    path = evaluation.episode_path(key)
    if not path.exists():
        return None
    with _reading(path, _REPLAY), gzip.open(path) as lines:
        return Episode.model_validate_json(lines.readline())


def read_steps(evaluation: EvaluationDir, key: EpisodeKey) -> list[Step]:
    path = evaluation.episode_path(key)
    if not path.exists():
        return []
    with _reading(path, _REPLAY):
        lines = gzip.decompress(path.read_bytes()).splitlines()
        return with_whole_prompts(Step.model_validate_json(line) for line in lines[1:])


def read_outcomes(evaluation: EvaluationDir) -> Iterator[tuple[PlannedInstance, Episode | None]]:
    """Each planned instance with its episode, if it has one."""
    for planned in read_plan(evaluation):
        yield planned, read_episode(evaluation, planned.key)


def needs_playing(episode: Episode | None) -> bool:
    """Whether a resume plays it: it has no score. The cause of a skip may have gone too."""
    return episode is None or episode.score is None


def completed_keys(evaluation: EvaluationDir) -> set[EpisodeKey]:
    """The episodes that a resume leaves alone."""
    outcomes = read_outcomes(evaluation)
    return {planned.key for planned, episode in outcomes if not needs_playing(episode)}


def known_sum(values: Iterable[_Number | None]) -> _Number | None:
    """The sum of the values that are known; None, not 0, if none is."""
    known = [value for value in values if value is not None]
    return sum(known) if known else None


def _episode_file(episode: Episode, steps: Sequence[Step]) -> bytes:
    # The summary comes first, so that reading it does not mean reading the steps.
    lines = b"".join(record.json_line() for record in (episode, *with_deltas(steps)))
    return gzip.compress(lines, compresslevel=3, mtime=0)


def _with_totals(episode: Episode, steps: Sequence[Step]) -> Episode:
    return episode.model_copy(
        update={
            "n_steps": len(steps),
            "input_tokens": known_sum(step.input_tokens for step in steps),
            "output_tokens": known_sum(step.output_tokens for step in steps),
            "cost_usd": known_sum([episode.earlier_cost_usd, *(step.cost_usd for step in steps)]),
        }
    )


@contextlib.contextmanager
def _reading(path: Path, remedy: str) -> Iterator[None]:
    try:
        yield
    except (gzip.BadGzipFile, zlib.error, EOFError, ValueError, KeyError, TypeError) as error:
        raise DamagedFileError(f"{path} is damaged. {remedy}") from error
    except OSError as error:
        raise ResultsError(f"Cannot read {path}: {error.strerror}.") from error
