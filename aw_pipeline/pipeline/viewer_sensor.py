"""Keeps the viewer up beside plain `dagster dev`, whose pages can link to no file."""

import subprocess
import sys

import dagster as dg

from aw_pipeline.env.launch.guarded_process import GuardedProcess
from aw_pipeline.results.addresses import viewer_is_running, viewer_url
from aw_pipeline.results.home import Home

# It ends with the code server, which is the process that evaluates sensors.
_started: list[GuardedProcess] = []


@dg.sensor(minimum_interval_seconds=15, default_status=dg.DefaultSensorStatus.RUNNING)
def report_viewer() -> dg.SkipReason:
    """Serves the reports and videos to which the assets link, unless something else does."""
    home = Home.locate()
    if viewer_is_running(home):
        return dg.SkipReason(f"Reports and videos are served at {viewer_url(home)}")
    if _started and _started[0].process.poll() is None:
        return dg.SkipReason("The viewer is starting.")
    has_failed = bool(_started)
    if has_failed:
        _started.pop().kill()
    command = [sys.executable, "-m", "aw_pipeline", "view", f"--output_path={home.root}"]
    _started.append(
        GuardedProcess(command, grace_s=5, stdin=subprocess.DEVNULL, stdout=subprocess.DEVNULL)
    )
    remedy = (
        " The last one stopped; if its port is taken, set $AW_FILES_PORT." if has_failed else ""
    )
    return dg.SkipReason(f"Starting the viewer at {viewer_url(home)}{remedy}")
