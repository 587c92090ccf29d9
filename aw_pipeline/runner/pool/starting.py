"""Starts a worker's process: as a copy of the fork server if there is one, else afresh."""

import os
import subprocess
import sys
from collections.abc import Sequence

from aw_pipeline.env.launch.fork_server import ForkServer, Job
from aw_pipeline.env.launch.guarded_process import GuardedProcess
from aw_pipeline.runner.pool.messages import WorkerConfig

_EXIT_GRACE_S = 5.0
_WORKER = "aw_pipeline.runner.pool.worker"
# The worker finds modules exactly where we do, and leaves PYTHONPATH alone for its own children.
_BOOTSTRAP = (
    f"import sys; sys.path[:] = sys.argv[2:]; import {_WORKER} as worker; "
    "worker.main(int(sys.argv[1]))"
)
# None of these may start a thread, open a gRPC channel or load a user's code.
_PRELOAD = (
    _WORKER,
    "aw_pipeline.env.launch.connection",
    "aw_pipeline.tasks.registry:Registry",
    "PIL.Image:preinit",
    "grpc._channel",
    "grpc._server",
)
_PRELOAD_FOR_A_PHONE = (
    "aw_pipeline.env.launch.simulated_phone",
    "aw_pipeline.simulator.__main__",
    "aw_pipeline.simulator.apps:app_classes",
    "aw_pipeline.simulator.ui.fonts:load_common",
)
# Each of NumPy's threads would spin for 2^28 cycles after its import, waiting for work.
_QUIET_BLAS = {"OPENBLAS_THREAD_TIMEOUT": "20"}


def start_fork_server(configs: Sequence[WorkerConfig]) -> ForkServer | None:
    """None for an agent that needs the terminal."""
    if sys.platform != "linux" or not configs or configs[0].interactive:
        return None
    has_phone = any(config.device.source == "sim" for config in configs)
    preload = _PRELOAD + (_PRELOAD_FOR_A_PHONE if has_phone else ())
    return ForkServer.start(preload, _QUIET_BLAS | dict(os.environ))


def start_worker(channel: int, output: int | None, server: ForkServer | None) -> GuardedProcess:
    """Without `output`, it has our own standard streams."""
    variables = _QUIET_BLAS | dict(os.environ)
    if server and server.is_running and output is not None:
        job = Job("aw-worker", f"{_WORKER}:main", [], variables)
        return GuardedProcess(server.fork(job, [output, output, channel]), grace_s=_EXIT_GRACE_S)
    return GuardedProcess(
        [sys.executable, "-c", _BOOTSTRAP, str(channel), *sys.path],
        grace_s=_EXIT_GRACE_S,
        env=variables,
        pass_fds=[channel],
        stdin=None if output is None else subprocess.DEVNULL,
        stdout=output,
        stderr=output,
    )
