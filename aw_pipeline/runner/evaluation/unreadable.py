"""Notices an evaluation in which the agent could read none of its model's replies."""

from aw_pipeline.results import store
from aw_pipeline.results.home import EvaluationDir

_SHOWN_CHARS = 400


def unreadable_replies(folder: EvaluationDir) -> str | None:
    """What to tell the user, if replies came and not one of them led to an action."""
    reply = None
    for planned in store.read_plan(folder):
        for step in store.read_steps(folder, planned.key):
            if step.action:
                return None
            reply = reply or (step.model_reply if step.error else None)
    if reply is None:
        return None
    shown = " ".join(reply.split())
    if len(shown) > _SHOWN_CHARS:  # The action is usually at the end.
        shown = f"…{shown[-_SHOWN_CHARS:]}"
    advice = "Check that the agent is the one for this model."
    return f"No reply of the model could be read. One was: {shown}\n{advice}"
