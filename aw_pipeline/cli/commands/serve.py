"""`aw serve`."""

import contextlib
import sys
from typing import Annotated, Any

import typer

from aw_pipeline.cli.errors import EXIT_FAILED, CommandError, reporting
from aw_pipeline.cli.options import ConfigOption, HostOption
from aw_pipeline.cli.setting_flags import AGENT_SETTINGS, read_settings, setting_flags
from aw_pipeline.cli.signals import stopping_like_ctrl_c
from aw_pipeline.env.errors import DeviceError
from aw_pipeline.runner.errors import REFUSALS

_UNUSED = {*AGENT_SETTINGS, "parallel", "max_attempts", "checkpoint_dir"}


@setting_flags(without=_UNUSED - {"model", "agent_settings"})
def command(
    port: Annotated[
        int, typer.Option(min=0, max=65535, help="0 takes a free one.", metavar="N")
    ] = 5000,
    host: HostOption = "127.0.0.1",
    config: ConfigOption = None,
    **flags: Any,
) -> None:
    """Serve one device through the routes of AndroidWorld's HTTP server, until Ctrl-C.

    What clients play is recorded as an evaluation, which --model and --agent_settings label. As
    in AndroidWorld's server, the first suite has seed 42 and two instances of each task.
    """
    from aw_pipeline.serving.http_routes import http_app
    from aw_pipeline.serving.loopback import ServingError, serving
    from aw_pipeline.serving.served_device import ServedDevice

    settings = read_settings(flags, config)
    with (
        reporting(ServingError, *REFUSALS),
        reporting(DeviceError, exit_code=EXIT_FAILED),
        contextlib.suppress(KeyboardInterrupt),
        stopping_like_ctrl_c(),
        contextlib.closing(ServedDevice(settings, _notify)) as device,
        serving(http_app(device), port, host) as server,
    ):
        adb = device.start()
        print(f"Serving {adb.serial} until Ctrl-C, at {server.url}")
        print(f"adb reaches it as: adb -P {adb.server.port} -s {adb.serial}", flush=True)
        server.wait()
        raise CommandError("The server has stopped; its messages above say why.", EXIT_FAILED)


def _notify(text: str) -> None:
    print(text, file=sys.stderr, flush=True)
