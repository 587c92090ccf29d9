"""An agent whose decisions are made in the process that launched the run."""

import contextlib
import os
import tempfile
from collections.abc import Iterator
from multiprocessing.connection import Client, Listener
from pathlib import Path

from aw_pipeline.agents.base import Agent, Observation
from aw_pipeline.env.errors import ActionError
from aw_pipeline.env.json_action import JSONAction
from aw_pipeline.runner.errors import UsageError

_SOCKET_VARIABLE = "AW_REMOTE_AGENT_SOCKET"


@contextlib.contextmanager
def listening_for_agents() -> Iterator[Listener]:
    """Each connection brings one observation, and waits for its action.

    The socket's folder is this user's alone, since what passes through it is pickled.
    """
    with tempfile.TemporaryDirectory(prefix="aw-") as folder:
        os.environ[_SOCKET_VARIABLE] = address = str(Path(folder, "agent"))
        try:
            with Listener(address) as listener:
                yield listener
        finally:
            del os.environ[_SOCKET_VARIABLE]


class RemoteAgent(Agent):
    def __init__(self) -> None:
        if _SOCKET_VARIABLE not in os.environ:
            raise UsageError("An MCP client plays this evaluation. Resume it with `aw mcp`.")

    def act(self, observation: Observation) -> JSONAction:
        with Client(os.environ[_SOCKET_VARIABLE]) as connection:
            connection.send(observation)
            reply: JSONAction | ActionError = connection.recv()
        if isinstance(reply, ActionError):
            raise reply
        return reply
