"""From `avd:NAME` to a running copy of it, however many processes ask at once.

Episodes are played on read-only copies, which drop their writes. Set-up therefore has the AVD to
itself, in one writable boot.
"""

import contextlib
import time
from collections.abc import Callable, Iterator
from pathlib import Path

from aw_pipeline.env.errors import DeviceChoiceError, DeviceError
from aw_pipeline.env.launch import avd_emulator, locks
from aw_pipeline.env.launch.avd import Avd
from aw_pipeline.env.launch.avd_emulator import Emulator
from aw_pipeline.env.launch.sdk import Sdk
from aw_pipeline.env.waits import poll

# Takes a starting emulator, sets it up, and returns the kind of device that it proved to be.
SetUp = Callable[[Emulator], str]
_EXIT_WAIT_S = 5.0


def expected_kind(name: str) -> str:
    """Checks the SDK and the AVD without a boot. Returns the device kind at the last set-up."""
    Sdk.find()
    avd = Avd.named(name)
    avd.check()
    return _set_up_marker(avd).read_text().strip() if _set_up_marker(avd).exists() else "emulator"


@contextlib.contextmanager
def read_only_copy(
    name: str,
    *,
    adb_path: str | None,
    set_up: SetUp | None,
    on_progress: Callable[[str], None],
    on_wait: Callable[[str], None],
    accept_licenses: bool = False,
) -> Iterator[Emulator]:
    """Installs, creates and sets up as needed. The copy is still booting when this enters."""
    asked_at = time.time()
    sdk, avd = Sdk.find(), Avd.named(name)
    avd.check()

    def needs_setup() -> bool:
        # Copies that are started together share the set-up of whichever came first.
        is_fresh = _set_up_marker(avd).exists() and _set_up_marker(avd).stat().st_mtime >= asked_at
        return set_up is not None and not is_fresh

    with contextlib.ExitStack() as stack:
        with locks.avd_turn(name, needs_setup, on_wait) as use:
            stack.callback(use.close)
            avd.create_if_missing(sdk, on_progress, accept_licenses=accept_licenses)
            if use.is_sole:
                _refuse_other_users(avd, writing=needs_setup())
            avd.remove_stale_locks()
            if set_up and needs_setup():
                on_progress(f"Booting {name} to set it up.")
                _set_up_writable(sdk, avd, adb_path, set_up)
            use.share()
            on_progress(f"Booting a read-only copy of {name}.")
            copy = stack.enter_context(avd_emulator.running(sdk, avd, adb_path, writable=False))
            copy.wait_for_grpc()  # staggers the copies, which would race for the AVD's files
        yield copy


def _set_up_writable(sdk: Sdk, avd: Avd, adb_path: str | None, set_up: SetUp) -> None:
    with avd_emulator.running(sdk, avd, adb_path, writable=True) as emulator:
        try:
            kind = set_up(emulator)
        except (DeviceError, DeviceChoiceError):
            emulator.power_off()  # keeps the apps that did succeed
            raise
        emulator.power_off()
    avd.remove_stale_locks()
    _set_up_marker(avd).write_text(f"{kind}\n")


def _refuse_other_users(avd: Avd, *, writing: bool) -> None:
    def in_the_way() -> list[str]:
        return [
            f"emulator-{keys.get('port.serial')}"
            for keys in avd.running_copies()
            if writing or "-read-only" not in keys.get("cmdline", "")
        ]

    # The copies of a run that was just killed take a moment to go.
    poll(lambda: not in_the_way(), _EXIT_WAIT_S)
    if serials := in_the_way():
        raise DeviceChoiceError(
            f"{avd.name} is already running as {serials[0]}. "
            f"Use --device {serials[0]}, or close that emulator."
        )


def _set_up_marker(avd: Avd) -> Path:
    return avd.folder / "aw-set-up"
