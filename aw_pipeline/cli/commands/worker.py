"""`aw worker`."""

import collections
import functools
import os
import re
import socket
from typing import Annotated

import typer

from aw_pipeline.cli.errors import EXIT_FAILED, CommandError, reporting
from aw_pipeline.cli.options import AllowWipeOption, OutputPathOption
from aw_pipeline.cli.setting_flags import parse_flags
from aw_pipeline.runner.config.settings import Settings

_NAME = re.compile(r"[A-Za-z0-9._-]{1,100}")


def command(
    name: Annotated[
        str | None,
        typer.Option(help="Unique in the cluster. Default: host and process id.", metavar="TEXT"),
    ] = None,
    device: Annotated[
        list[str] | None,
        typer.Option(help=f"{Settings.describe('device')} Repeatable.", metavar="TEXT"),
    ] = None,
    console_port: Annotated[
        str | None, typer.Option(help=Settings.describe("console_port"), metavar="N")
    ] = None,
    parallel: Annotated[
        str | None, typer.Option(help=Settings.describe("parallel"), metavar="N")
    ] = None,
    adb_path: Annotated[
        str | None, typer.Option(help=Settings.describe("adb_path"), metavar="TEXT")
    ] = None,
    allow_wipe: AllowWipeOption = False,
    lease_s: Annotated[
        int,
        typer.Option(
            min=5,
            max=3600,
            help="Seconds of silence after which a worker's batch goes to another.",
            metavar="N",
        ),
    ] = 30,
    output_path: OutputPathOption = None,
) -> None:
    """Play batches of episodes for a cluster on this machine's devices, until Ctrl-C.

    Reads $AW_REDIS_URL and $AW_POSTGRES_URL. The results folder must be the shared one.
    """
    from aw_pipeline.env.errors import DeviceError
    from aw_pipeline.pipeline.cluster.selection import EXECUTOR_VARIABLE, check_cluster
    from aw_pipeline.results.home import Home
    from aw_pipeline.runner.errors import REFUSALS
    from aw_pipeline.runner.evaluation.node import Node

    if name is None:
        name = f"{socket.gethostname()}-{os.getpid()}"
    elif not _NAME.fullmatch(name):
        raise CommandError("--name takes up to 100 letters, digits, '.', '_' or '-'.")
    home = Home.locate(output_path)
    flags = {"device": device, "console_port": console_port, "parallel": parallel}
    with reporting(DeviceError, exit_code=EXIT_FAILED), reporting(*REFUSALS):
        settings = parse_flags(flags | {"adb_path": adb_path, "allow_wipe": allow_wipe})
        check_cluster()
        node = Node(name, home, settings)
        home.create()
        # A run from the UI has the worker load the definitions, which read these.
        os.environ.update({EXECUTOR_VARIABLE: "celery", "AW_HOME": str(home.root)})
        from aw_pipeline.pipeline.cluster.worker import serve

        say = functools.partial(print, flush=True)
        counts = collections.Counter(map(str, node.devices))
        devices = ", ".join(f"{count} x {choice}" for choice, count in counts.items())
        say(f"Worker {name} plays on {devices}, into {home.root}.")
        serve(node, lease_s, say)
