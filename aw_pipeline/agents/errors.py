"""The failures that are not an agent's fault, each of which the episode loop treats differently.

Anything else that `act` raises is an `agent_error`, except `ActionError`, which costs a step.
"""


class AgentConfigError(ValueError):
    """The agent cannot be built as asked. A usage error: nothing is played."""


class ModelUnavailableError(RuntimeError):
    """The model service still failed after its retries. The episode is an `infra_error`."""


class ModelFatalError(RuntimeError):
    """No step can succeed: a wrong key, no quota, an unknown model. The run stops, unscored."""


class ModelRejectedError(ModelFatalError):
    """The server rejected a worker's first call. It is fatal unless other calls have succeeded."""


class BudgetExhaustedError(RuntimeError):
    """The cost cap is reached. The run stops, and the episode stays `pending`."""
