"""How long to wait for a device. The waits are chosen when the device is opened."""

import dataclasses
import re
import time
from collections.abc import Callable, Sequence
from typing import TypeVar

T = TypeVar("T")


@dataclasses.dataclass(frozen=True)
class Waits:
    """All in seconds. The deadlines cost nothing while the device keeps up."""

    # An input's effect has begun to show by then, in both tree and pixels.
    react_s: float
    # A screen that stayed the same for this long has settled. Zero: screens never lag.
    quiet_s: float
    # A screen on which only numbers or pixels move, like a stopwatch, is taken after this long.
    ticking_s: float = 1.2
    # Any other that never stops, or never finishes loading, is taken as it is after this long.
    settle_limit_s: float = 6.0
    # The forwarder is revived after this much silence.
    tree_timeout_s: float = 5.0
    # Between episodes, a running emulator gets this long to come back on adb.
    reconnect_s: float = 30.0
    # Deadline for what happens in the background: a message arrives, a button appears.
    appear_timeout_s: float = 10.0
    # How long a check waits for what an app may still be finishing, such as sending a message.
    late_result_s: float = 5.0
    # The length of the `wait` action.
    pause_s: float = 1.0
    # The longest that an app's splash screen is waited out.
    splash_limit_s: float = 30.0
    # After a boot, the guest's network and the first UI tree get this long.
    first_tree_s: float = 120.0


# A simulated phone without faults has drawn its next screen before a command returns.
INSTANT = Waits(react_s=0.0, quiet_s=0.0, late_result_s=0.0)
# AndroidWorld wants a second of stillness, and no emulator has been measured to justify less.
PATIENT = Waits(react_s=0.6, quiet_s=1.0)
_MAX_WAIT_S = 3600


def parse_waits(items: Sequence[str]) -> Waits | None:
    """An emulator's waits, changed by each `NAME=SECONDS`. None without items."""
    names = [field.name for field in dataclasses.fields(Waits)]
    changes = {}
    for item in items:
        name, _, seconds = (part.strip() for part in item.lower().partition("="))
        if (name, seconds) == ("emulator", ""):
            continue
        if name not in names:
            raise ValueError(
                f"{name[:40]!r} is not a wait; use emulator, or NAME=SECONDS for {', '.join(names)}"
            )
        if not re.fullmatch(r"\d*\.?\d+", seconds) or float(seconds) > _MAX_WAIT_S:
            raise ValueError(f"{name} needs 0 to {_MAX_WAIT_S} seconds, as in {name}=1.5")
        changes[name] = float(seconds)
    return dataclasses.replace(PATIENT, **changes) if items else None


def poll(probe: Callable[[], T], timeout_s: float) -> T:
    """Calls `probe` until its result is true or time is up, and returns the last result."""
    deadline = time.monotonic() + timeout_s
    pause = 0.005
    while not (result := probe()) and time.monotonic() < deadline:
        time.sleep(pause)
        pause = min(pause * 1.5, 0.25)
    return result
