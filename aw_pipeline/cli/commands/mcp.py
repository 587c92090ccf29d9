"""`aw mcp`."""

import _thread
import importlib.util
import threading
from typing import Any

from aw_pipeline.agents.outside import MCP_CLIENT
from aw_pipeline.cli.errors import CommandError
from aw_pipeline.cli.options import ConfigOption
from aw_pipeline.cli.setting_flags import read_settings, setting_flags
from aw_pipeline.runner.config.settings import Settings


@setting_flags(without=("agent_name", "agent_command", "base_url", "max_cost", "parallel"))
def command(config: ConfigOption = None, **flags: Any) -> None:
    """Run an evaluation whose agent is the MCP client on standard input.

    --model and --agent_settings only label the results.
    """
    if importlib.util.find_spec("mcp") is None:
        raise CommandError("`aw mcp` needs the MCP SDK. In a checkout, run: pip install '.[mcp]'.")
    from aw_pipeline.cli.evaluation import run_evaluation
    from aw_pipeline.runner.outside.remote import listening_for_agents
    from aw_pipeline.serving.mcp_server import Turns, mcp_server

    settings = Settings.parse({"agent_name": MCP_CLIENT}).over(read_settings(flags, config))
    with listening_for_agents() as listener:
        turns, started = Turns(listener), threading.Event()

        def serve() -> None:
            mcp_server(turns, started.set).run("stdio")
            if not turns.is_played_out:  # The client has left; `aw mcp --name` resumes.
                _thread.interrupt_main()

        server = threading.Thread(target=serve, daemon=True)
        server.start()
        started.wait(30)  # A run redirects `sys.stdout` at times, so the server takes it first.
        try:
            run_evaluation(settings, None)
        except CommandError as error:
            turns.end(str(error))
            server.join(5 if turns.has_begun else 0)  # so that a waiting call gets its reply
            raise
        turns.end()
        server.join()
