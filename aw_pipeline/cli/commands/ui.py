"""`aw ui`."""

import contextlib
import sys
from pathlib import Path
from typing import Annotated

import typer

from aw_pipeline.cli.errors import EXIT_FAILED, CommandError, reporting
from aw_pipeline.cli.options import OutputPathOption
from aw_pipeline.cli.signals import stopping_like_ctrl_c


def command(
    port: Annotated[
        int, typer.Option(min=1, max=65535, help="The port, on 127.0.0.1.", metavar="N")
    ] = 3000,
    nightly: Annotated[
        Path | None,
        typer.Option(
            help="The agents to schedule. Default: $AW_NIGHTLY, else nightly.yaml in the results "
            "folder.",
            metavar="FILE",
        ),
    ] = None,
    output_path: OutputPathOption = None,
) -> None:
    """Serve Dagster's UI and run its schedules, until Ctrl-C."""
    from aw_pipeline.pipeline import nightly_config, webserver
    from aw_pipeline.pipeline.cluster.selection import check_cluster, uses_cluster
    from aw_pipeline.results.addresses import LOOPBACK, files_port, viewer_is_running
    from aw_pipeline.results.home import Home
    from aw_pipeline.runner.errors import REFUSALS
    from aw_pipeline.serving.viewer import serving_folder

    home = Home.locate(output_path)
    nightly = nightly or nightly_config.nightly_path(home)
    with stopping_like_ctrl_c(), contextlib.ExitStack() as stack:
        with reporting(*REFUSALS):
            if uses_cluster():
                check_cluster()
            if nightly is not None:
                for obstacle in nightly_config.read_nightly(nightly).obstacles():
                    print(f"warning: {obstacle}", file=sys.stderr)
            home.create()
            dagster = stack.enter_context(webserver.running(home, port, nightly))
        print(f"Starting Dagster on {home.root} ...", flush=True)
        try:
            if not viewer_is_running(home):
                stack.enter_context(serving_folder(home))
        except OSError:
            print(
                f"Links to reports and videos may not work: port {files_port(home)} "
                "is taken. Free it, or set AW_FILES_PORT for both `aw run` and `aw ui`.",
                file=sys.stderr,
            )
        if webserver.wait_until_serving(dagster, port):
            print(f"Open http://{LOOPBACK}:{port} in a browser.", flush=True)
        dagster.wait()
    raise CommandError("Dagster has stopped; its messages above say why.", EXIT_FAILED)
