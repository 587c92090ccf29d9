"""Turns `--sim_faults` into the faults and the seed of one simulated phone."""

import random
from collections.abc import Sequence

FAULTS = ("lag", "a11y_stall", "adb_drop", "crash")
# In inputs. A phone left to its own seed is calm for longer than a short run lasts.
_EARLY_STRIKE_GAP = 2, 4


def check_faults(names: tuple[str, ...]) -> tuple[str, ...]:
    """The named faults in their usual order. Raises ValueError."""
    wanted = {name.lower().replace("-", "_") for name in names}
    if unknown := sorted(wanted.difference(FAULTS)):
        raise ValueError(f"{unknown[0][:40]!r} is not a fault; use {', '.join(FAULTS)}")
    return tuple(name for name in FAULTS if name in wanted)


def phone_faults(faults: Sequence[str], seed: int, slot: int, starts: int) -> tuple[list[str], int]:
    """For the phone in a slot of the pool, after that many earlier starts.

    A run's very first phone meets each fault early, and the crash last.
    """
    draw = random.Random(f"{seed} {slot} {starts}")
    items, at_input = [], 0
    for name in faults:
        if name == "lag" or slot or starts:
            items.append(name)
        else:
            at_input += draw.randint(*_EARLY_STRIKE_GAP)
            items.append(f"{name}:{at_input}")
    return items, draw.getrandbits(32)
