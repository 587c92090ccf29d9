"""Dagster builds executors and resources anew from a job's name. This is how they find us."""

import contextvars

from aw_pipeline.runner.evaluation.node import Node
from aw_pipeline.runner.evaluation.session import Session

# Within `aw run`, which holds the evaluation's lock already, and shows a progress bar.
launching_session = contextvars.ContextVar[Session | None]("launching_session", default=None)
# Within a step that `aw worker` runs.
serving_node = contextvars.ContextVar[Node | None]("serving_node", default=None)
