"""Notices an evaluation in which the agent could read none of its model's replies."""

from aw_pipeline.results import store
from aw_pipeline.results.home import EvaluationDir
from aw_pipeline.results.records import Step

_SHOWN_CHARS = 400
_REPLIES_TRIED = 20


def unreadable_replies(folder: EvaluationDir) -> str | None:
    """What to tell the user, if replies came and not one of them led to an action."""
    failed: list[Step] = []
    for planned, episode in store.read_outcomes(folder):
        steps = store.read_steps(folder, planned.key) if episode else []
        if any(step.action for step in steps):
            return None
        # An episode without a score ended on another fault than its reply's.
        for step in steps[:-1] if store.needs_playing(episode) else steps:
            if step.error and step.model_reply is not None and len(failed) < _REPLIES_TRIED:
                failed.append(step)
    if not failed:
        return None
    example = next((step for step in failed if step.model_reply), failed[0])
    shown = " ".join((example.model_reply or "(empty)").split())
    if len(shown) > _SHOWN_CHARS:  # The action is usually at the end.
        shown = f"…{shown[-_SHOWN_CHARS:]}"
    replies = [step.model_reply or "" for step in failed]
    return (
        f"No reply of the model could be read. One was: {shown}\n"
        f"The agent said: {(example.error or '')[:_SHOWN_CHARS]}\n"
        f"{_advice(replies, store.read_manifest(folder).agent)}"
    )


def _advice(replies: list[str], agent: str) -> str:
    from aw_pipeline.agents.resemblance import agents_that_read  # It imports every agent.

    if others := [name for name in agents_that_read(replies) if name != agent]:
        return f"The replies resemble the format of: {', '.join(others)}. Try that --agent_name."
    return "They resemble no other built-in format. Check the model, and the agent's settings."
