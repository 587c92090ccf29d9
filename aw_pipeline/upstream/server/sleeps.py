"""Shortens the pauses in which AndroidWorld waits for a device, for a phone that never lags."""

import sys
import time
from typing import Any

# Long enough that two files still differ in their times.
SHORT_SLEEP_S = 0.01
# The SMS app sorts by whole seconds, so a pause between two messages must outlast one.
_SMS_TASKS, _SMS_SLEEP_S = "android_world.task_evals.single.sms", 1.05
# Not the agents, whose pauses are for model servers, nor the retries for a missing UI tree.
_SHORTENED = (
    "android_env.components.adb_controller",
    "android_env.wrappers.",
    "android_world.agents.base_agent",
    "android_world.env.actuation",
    "android_world.env.adb_utils",
    "android_world.env.interface",
    "android_world.env.tools",
    "android_world.task_evals.",
    "android_world.utils.",
)


class _HurriedTime:
    def __init__(self, longest_s: float) -> None:
        self._longest_s = longest_s

    def __getattr__(self, name: str) -> Any:
        return getattr(time, name)

    def sleep(self, seconds: float) -> None:
        time.sleep(min(seconds, self._longest_s))


def shorten() -> None:
    for name, module in list(sys.modules.items()):
        if name.startswith(_SHORTENED) and vars(module).get("time") is time:
            vars(module)["time"] = _HurriedTime(
                _SMS_SLEEP_S if name == _SMS_TASKS else SHORT_SLEEP_S
            )
