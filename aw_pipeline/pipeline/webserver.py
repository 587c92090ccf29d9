"""Runs Dagster's UI and daemon on a results folder."""

import contextlib
import os
import signal
import socket
import subprocess
import sys
import time
from collections.abc import Iterator
from pathlib import Path

from aw_pipeline.env.launch.guarded_process import GuardedProcess
from aw_pipeline.pipeline.dagster_home import CODE_LOCATION, WORKING_DIR_VARIABLE
from aw_pipeline.pipeline.launch import open_instance
from aw_pipeline.pipeline.nightly_config import NIGHTLY_VARIABLE
from aw_pipeline.results.addresses import LOOPBACK
from aw_pipeline.results.home import Home
from aw_pipeline.runner.errors import UsageError

_EXIT_GRACE_S = 20.0


@contextlib.contextmanager
def running(home: Home, port: int, nightly: Path | None) -> Iterator["subprocess.Popen[bytes]"]:
    """`dagster dev` on loopback, which ends when the block or this process does."""
    try:
        socket.create_server((LOOPBACK, port)).close()
    except OSError as error:
        cause = os.strerror(error.errno or 0)
        raise UsageError(f"Cannot use port {port}: {cause}. Choose another --port.") from None
    with open_instance(home) as instance:  # A fault is one line here, and a traceback there.
        dagster_home = instance.root_directory
    variables = {
        "AW_HOME": str(home.root),
        "DAGSTER_HOME": dagster_home,
        WORKING_DIR_VARIABLE: str(Path.cwd()),
    }
    if nightly is not None:
        variables[NIGHTLY_VARIABLE] = str(nightly.expanduser().resolve())
    # Its one warning advises `dg dev`, which is another package.
    command = [sys.executable, "-W", "ignore", "-m", "dagster", "dev", "--log-level", "warning"]
    command += ["--code-server-log-level", "warning", "--module-name", CODE_LOCATION]
    command += ["--host", LOOPBACK, "--port", str(port)]
    dagster = GuardedProcess(
        command,
        grace_s=_EXIT_GRACE_S,
        stop_signal=signal.SIGINT,
        # Elsewhere, it would let a .env file overrule DAGSTER_HOME.
        cwd=dagster_home,
        stdin=subprocess.DEVNULL,
        env=os.environ | variables,
    )
    try:
        yield dagster.process
    finally:
        dagster.stop()


def wait_until_serving(dagster: "subprocess.Popen[bytes]", port: int) -> bool:
    """False if Dagster has stopped instead."""
    while dagster.poll() is None:
        with contextlib.suppress(OSError), socket.create_connection((LOOPBACK, port), timeout=1):
            return True
        time.sleep(0.2)
    return False
