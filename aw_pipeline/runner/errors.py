"""Why an evaluation cannot start."""

from aw_pipeline.agents.errors import AgentConfigError
from aw_pipeline.env.errors import DeviceChoiceError
from aw_pipeline.results.errors import ResultsError
from aw_pipeline.tasks.errors import TaskError
from aw_pipeline.upstream.errors import InstallationError


class UsageError(ValueError):
    """The settings cannot be used, and nothing was played. The message names the remedy."""


# Errors whose messages are written for the user, and which other settings would avoid.
REFUSALS = (
    UsageError,
    AgentConfigError,
    DeviceChoiceError,
    TaskError,
    ResultsError,
    InstallationError,
)
