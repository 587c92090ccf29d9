"""Tags that describe one run alone. Re-execute copies a run's tags to the new run."""

import dagster as dg


def add_own_tag(instance: dg.DagsterInstance, run_id: str, key: str, value: str) -> None:
    instance.add_run_tags(run_id, {key: value, f"{key}_of": run_id})


def own_tag(run: dg.DagsterRun, key: str) -> str | None:
    """The tag's value, unless the run has only inherited it."""
    # Version 0.1 did not record whose tag it was.
    owner = run.tags.get(f"{key}_of", run.parent_run_id or run.run_id)
    return run.tags.get(key) if owner == run.run_id else None
