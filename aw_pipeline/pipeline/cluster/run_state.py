"""What the launching process and the workers of one run tell each other through Dagster."""

from pathlib import Path

import dagster as dg

from aw_pipeline.agents.redaction import redact
from aw_pipeline.pipeline.run_tags import add_own_tag, own_tag
from aw_pipeline.runner.episode.outcome import Outcome, Stop

_HALT_TAG = "aw/halt"
_REASON_CHARS = 400


def outputs_dir(instance: dg.DagsterInstance, run_id: str) -> Path:
    """Where steps leave their outputs. It exists while the run holds the evaluation."""
    return Path(instance.storage_directory()) / run_id


def record_halt(instance: dg.DagsterInstance, run_id: str, halt: Outcome) -> None:
    """What stops one worker, such as the cost cap or a wrong key, stops them all."""
    reason = redact(halt.reason)[:_REASON_CHARS]
    add_own_tag(instance, run_id, _HALT_TAG, f"{halt.stop.value}: {reason}")


def read_halt(run: dg.DagsterRun | None) -> Outcome | None:
    if run is None or not (halt := own_tag(run, _HALT_TAG)):
        return None
    stop, _, reason = halt.partition(": ")
    return Outcome(Stop(stop), reason)


def is_over(instance: dg.DagsterInstance, run_id: str) -> bool:
    run = instance.get_run_by_id(run_id)
    return run is None or run.is_finished
