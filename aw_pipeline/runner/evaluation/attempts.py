"""Turns an attempt into its episode's record, without losing a result or a cost."""

import contextlib

from aw_pipeline.agents.redaction import redact
from aw_pipeline.results import store
from aw_pipeline.results.home import EvaluationDir
from aw_pipeline.results.records import Episode, EpisodeKey
from aw_pipeline.runner.episode.outcome import Stop
from aw_pipeline.runner.pool.attempt import Attempt

_ROUNDING_USD = 1e-9


def record_attempt(
    folder: EvaluationDir, attempt: Attempt, *, charged_usd: float = 0.0, replace: bool = False
) -> Episode:
    """A scored episode gives way only to another scored one, and only if `replace` is set.

    `charged_usd` is what the ledger holds for the episode: also calls that no step recorded.
    """
    episode = _episode_of(attempt)
    _append_to_log(folder, attempt, episode)
    earlier = store.read_episode(folder, episode.key)
    own_usd = store.known_sum(step.cost_usd for step in attempt.steps) or 0.0
    earlier_usd = earlier and earlier.cost_usd
    if charged_usd - own_usd > (earlier_usd or 0.0) + _ROUNDING_USD:
        earlier_usd = charged_usd - own_usd
    if earlier and _stands(earlier, episode, replace):
        record_cost(folder, episode.key, (earlier_usd or 0.0) + own_usd)
        return episode if replace else earlier
    history: dict[str, object] = {"earlier_cost_usd": earlier_usd}
    if earlier:
        summary = f"{earlier.status}: {earlier.reason or earlier.stop_reason}"
        history["attempts"] = earlier.attempts + 1
        history["earlier_errors"] = (*earlier.earlier_errors, summary)
    episode = episode.model_copy(update=history)
    return store.write_episode(folder, episode, attempt.steps, attempt.frames)


def record_cost(folder: EvaluationDir, key: EpisodeKey, total_usd: float) -> None:
    """Raises the episode's cost to that total. One that has no record becomes `pending`."""
    episode = store.read_episode(folder, key) or Episode(
        task=key.task, instance=key.instance, status="pending", stop_reason=Stop.INTERRUPTED.value
    )
    if (missing_usd := total_usd - (episode.cost_usd or 0.0)) > _ROUNDING_USD:
        update = {"earlier_cost_usd": (episode.earlier_cost_usd or 0.0) + missing_usd}
        store.amend_episode(folder, episode.model_copy(update=update))


def _stands(earlier: Episode, newer: Episode, replace: bool) -> bool:
    if store.needs_playing(earlier):
        return earlier.status == newer.status == "skipped" and earlier.reason == newer.reason
    return store.needs_playing(newer) or not replace


def _episode_of(attempt: Attempt) -> Episode:
    outcome = attempt.outcome
    return Episode(
        task=attempt.planned.task,
        instance=attempt.planned.instance,
        status=outcome.status,
        score=outcome.score,
        check_score=outcome.check_score,
        stop_reason=outcome.stop.value,
        reason=redact(outcome.reason) or None,
        side_effects=outcome.side_effects,
        goal=attempt.goal,
        serial=attempt.serial,
        started_at=attempt.started_at,
        duration_s=attempt.duration_s,
    )


def _append_to_log(folder: EvaluationDir, attempt: Attempt, episode: Episode) -> None:
    if not (text := attempt.output + attempt.outcome.traceback):
        return
    path = folder.log_path(episode.key)
    heading = f"--- {episode.started_at:%Y-%m-%d %H:%M:%S} UTC: {episode.status}"
    with contextlib.suppress(OSError):  # The episode matters more than its log.
        path.parent.mkdir(exist_ok=True)
        with path.open("a", encoding="utf-8", errors="replace") as log:
            log.write(f"{heading}\n{redact(text).rstrip()}\n")
