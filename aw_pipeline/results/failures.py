"""Why an episode failed, read from its record with no model."""

import enum
from collections import Counter
from collections.abc import Sequence

from aw_pipeline.results.records import Episode, PlannedInstance, compact_json
from aw_pipeline.results.stored_steps import StoredStep

_REPEATS = 3
_LAST_STEPS = 8


class FailureKind(enum.StrEnum):
    """The values of `failure_kind`. docs/results.md defines them."""

    CRASHED = "crashed"
    NEVER_DECLARED = "never_declared"
    GAVE_UP = "gave_up"
    WRONG_ANSWER = "wrong_answer"
    CLAIMED_DONE = "claimed_done"
    TASK_ENDED = "task_ended"
    UNREADABLE_REPLIES = "unreadable_replies"
    REPEATED_ACTION = "repeated_action"
    OUT_OF_STEPS = "out_of_steps"


def failure_kind(
    planned: PlannedInstance, episode: Episode, steps: Sequence[StoredStep]
) -> FailureKind | None:
    """The first kind that fits; None if the episode passed or has no score."""
    if episode.status == "agent_error":
        return FailureKind.CRASHED
    if episode.status != "failed" or episode.stop_reason is None:  # An import does not say why.
        return None
    if episode.check_score == 1:
        return FailureKind.NEVER_DECLARED
    if episode.stop_reason == "agent_gave_up":
        return FailureKind.GAVE_UP
    if episode.stop_reason == "agent_done":
        answered = _gave_an_answer(planned, episode, steps)
        return FailureKind.WRONG_ANSWER if answered else FailureKind.CLAIMED_DONE
    if episode.stop_reason == "task_ended":
        return FailureKind.TASK_ENDED
    if _is_mostly_unreadable(steps):
        return FailureKind.UNREADABLE_REPLIES
    return FailureKind.REPEATED_ACTION if _ends_in_a_loop(steps) else FailureKind.OUT_OF_STEPS


def _gave_an_answer(
    planned: PlannedInstance, episode: Episode, steps: Sequence[StoredStep]
) -> bool:
    if any(step.action_type == "answer" for step in steps):
        return True
    # Many models end every task with a remark, which is an answer only if something was asked.
    was_asked = "information_retrieval" in planned.tags or "the answer" in (episode.reason or "")
    return was_asked and any(
        step.action and step.action_type == "status" and step.action.get("text") for step in steps
    )


def _is_mostly_unreadable(steps: Sequence[StoredStep]) -> bool:
    unreadable = [step.action is None and bool(step.error) for step in steps]
    return 2 * sum(unreadable) > len(steps) or unreadable[-_REPEATS:] == [True] * _REPEATS


def _ends_in_a_loop(steps: Sequence[StoredStep]) -> bool:
    last = [step for step in steps[-_LAST_STEPS:] if step.action]
    seen = Counter((compact_json(step.action), bytes(step.ui_elements)) for step in last)
    if max(seen.values(), default=0) >= _REPEATS:
        return True
    # Typing the same text again changes the screen, and is a loop. Scrolling on is not.
    ending = [step.action for step in last if step.action_type not in ("scroll", "swipe")]
    return bool(last) and ending[-_REPEATS:] == [last[-1].action] * _REPEATS
