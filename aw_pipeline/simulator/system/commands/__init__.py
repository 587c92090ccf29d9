"""Android's own shell commands. Importing this package adds them to the shell."""

from aw_pipeline.simulator.system.commands import (
    activity,
    capture,
    content,
    date,
    device,
    dumpsys,
    input_events,
    input_methods,
    package,
    settings,
    switches,
)

__all__ = [
    "activity",
    "capture",
    "content",
    "date",
    "device",
    "dumpsys",
    "input_events",
    "input_methods",
    "package",
    "settings",
    "switches",
]
