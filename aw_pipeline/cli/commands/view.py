"""`aw view`"""

import contextlib
from typing import Annotated

import typer

from aw_pipeline.cli.errors import EXIT_FAILED, CommandError, reporting
from aw_pipeline.cli.options import HostOption, OutputPathOption
from aw_pipeline.cli.signals import stopping_like_ctrl_c
from aw_pipeline.results.errors import ResultsError
from aw_pipeline.results.home import Home


def command(
    name: Annotated[
        str | None, typer.Argument(help="An evaluation. Without one: all, and the live screens.")
    ] = None,
    port: Annotated[
        int | None,
        typer.Option(min=0, max=65535, help="Default: the results folder's own.", metavar="N"),
    ] = None,
    host: HostOption = "127.0.0.1",
    output_path: OutputPathOption = None,
) -> None:
    """Serve reports, videos and the screens of a run that is playing, until Ctrl-C."""
    from aw_pipeline.results.addresses import LOOPBACK, files_port, viewer_is_running

    home = Home.locate(output_path)
    with reporting(ResultsError):
        page = home.relative(home.existing(name).report_path) if name else ""
        if not (home.root / "evaluations").is_dir():
            home.create()
    port = files_port(home) if port is None else port
    if host == LOOPBACK and port and viewer_is_running(home, port):
        print(f"This folder is being served already. Open http://{host}:{port}/{page}")
        return

    from aw_pipeline.serving.loopback import ServingError, serving
    from aw_pipeline.serving.viewer import viewer_app

    with (
        reporting(ServingError),
        contextlib.suppress(KeyboardInterrupt),
        stopping_like_ctrl_c(),
        serving(viewer_app(home), port, host) as server,
    ):
        print(f"Serving {home.root} until Ctrl-C. Open {server.url}/{page}", flush=True)
        server.wait()
        raise CommandError("The server has stopped; its messages above say why.", EXIT_FAILED)
