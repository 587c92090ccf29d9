"""Makes an evaluation from a folder of AndroidWorld's checkpoint files."""

import hashlib
import shutil
from collections.abc import Callable, Sequence
from pathlib import Path

from aw_pipeline.results import store
from aw_pipeline.results.errors import ResultsError
from aw_pipeline.results.home import EvaluationDir
from aw_pipeline.results.records import DeviceKind, Episode, EpisodeKey, Manifest, PlannedInstance
from aw_pipeline.runner.evaluation import claim
from aw_pipeline.runner.evaluation.checkpoints import Checkpoint, read_checkpoints
from aw_pipeline.tasks.instances import instance_seed
from aw_pipeline.tasks.registry import Registry
from aw_pipeline.tasks.task_eval import TaskEval

_ENDING = ".pkl.gz"
_SUITE_SEEDS_TRIED = range(10_000)
_UNKNOWN_SEED = -1


def import_checkpoints(
    folder: Path, evaluation: EvaluationDir, device_kind: DeviceKind, notify: Callable[[str], None]
) -> int:
    """Reads one file at a time, and returns how many were damaged."""
    files = sorted(path for path in folder.glob("*") if path.name.lower().endswith(_ENDING))
    if not files:
        raise ResultsError(f"{folder} holds no {_ENDING} file. Name the folder of one run.")
    evaluation.home.create()
    if evaluation.name.lower() in map(str.lower, evaluation.home.names()):
        raise ResultsError(f"{evaluation.name} exists already. Choose another --name.")
    with claim.claim(evaluation, notify):
        found: dict[EpisodeKey, Checkpoint] = {}
        damaged = [path for path in files if not _store(path, evaluation, found, notify)]
        if not found:
            shutil.rmtree(evaluation.path, ignore_errors=True)
            raise ResultsError(f"No file in {folder} could be read.")
        manifest = _manifest(list(found.values()), folder, device_kind)
        for path in damaged:  # They count as missing coverage, so the rate cannot rise unseen.
            stem = path.name[: -len(_ENDING)]
            task, _, number = stem.rpartition("_")
            key = EpisodeKey(task, int(number)) if number.isdecimal() else EpisodeKey(stem, 0)
            lost = Episode(**key._asdict(), status="infra_error", reason=f"{path.name} is damaged")
            if key not in found:
                found[key] = Checkpoint(store.write_episode(evaluation, lost))
        namesakes = {task.name: task for task in Registry().tasks}
        plan = (_planned(found[k], manifest.seed, namesakes.get(k.task)) for k in sorted(found))
        store.write_plan(evaluation, plan)
        store.write_manifest(evaluation, manifest)
    return len(damaged)


def _store(
    path: Path,
    evaluation: EvaluationDir,
    found: dict[EpisodeKey, Checkpoint],
    notify: Callable[[str], None],
) -> bool:
    try:
        checkpoints = list(read_checkpoints(path))
    except ResultsError as error:
        notify(str(error))
        return False
    for one in checkpoints:
        episode = store.write_episode(evaluation, one.episode, one.steps, one.frames)
        found[episode.key] = Checkpoint(episode, one.seed, one.agent)
    return True


def _manifest(checkpoints: Sequence[Checkpoint], folder: Path, device_kind: DeviceKind) -> Manifest:
    first = next((one for one in checkpoints if one.seed is not None), checkpoints[0])
    seeds = (n for n in _SUITE_SEEDS_TRIED if instance_seed(n, *first.episode.key) == first.seed)
    started_at = min(one.episode.started_at for one in checkpoints)
    is_miniwob = first.episode.task.lower().startswith("miniwob")
    return Manifest(
        agent=first.agent or "unknown",
        suite_family="miniwob" if is_miniwob else "android_world",
        suite_source="upstream",
        device_kind=device_kind,
        seed=next(seeds, _UNKNOWN_SEED),
        spec={"imported_from": folder.name},
        spec_hash=hashlib.sha256(f"{folder.name} {started_at}".encode()).hexdigest(),
        started_at=started_at,
    )


def _planned(
    checkpoint: Checkpoint, suite_seed: int, namesake: type[TaskEval] | None
) -> PlannedInstance:
    """A checkpoint has no params, budget or labels. Our task of that name has the labels."""
    labels = namesake or TaskEval
    episode, seed = checkpoint.episode, checkpoint.seed
    return PlannedInstance(
        **episode.key._asdict(),
        seed=instance_seed(suite_seed, *episode.key) if seed is None else seed,
        goal=episode.goal,
        params={},
        max_steps=episode.n_steps,
        apps=tuple(namesake.app_names) if namesake else (),
        difficulty=labels.difficulty,
        tags=tuple(labels.tags),
        solved_at_start=labels.solved_at_start,
    )
