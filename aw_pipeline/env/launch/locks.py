"""Who may use a device, a port or an AVD, across all processes of this host.

Every lock ends with its process.
"""

import contextlib
import fcntl
import os
import re
import time
from collections.abc import Callable, Iterator
from pathlib import Path

import filelock

from aw_pipeline.env.errors import DeviceError
from aw_pipeline.env.transport.discovery import is_local

# Not $TMPDIR, which differs between the processes that must see each other's locks.
_LOCK_FOLDER = Path("/tmp")
_RETRY_S = 0.5


def device_lock(
    host: str, serial: str, on_wait: Callable[[str], None]
) -> contextlib.AbstractContextManager[None]:
    """Holds the device until the block ends, waiting for it if need be."""
    # The adb server's port is left out: two servers can see one emulator.
    name = serial if is_local(host) else f"{host}-{serial}"
    return _held(name, lambda: on_wait(f"Waiting for {serial}, which another run is using."))


def port_lock(console_port: int) -> contextlib.AbstractContextManager[object]:
    """The lock of the device that will have this port. Raises an OSError if it is taken."""
    return _lock(f"emulator-{console_port}").acquire(blocking=False)


class AvdUse:
    """A lock on an AVD. It starts exclusive if no copy runs, and is shared while ours does."""

    def __init__(self, name: str) -> None:
        # filelock has no shared mode that dies with its process and can be changed in place.
        self._file = os.open(_path(f"{name}-use"), os.O_RDONLY | os.O_CREAT, 0o644)
        try:
            fcntl.flock(self._file, fcntl.LOCK_EX | fcntl.LOCK_NB)
            self.is_sole = True
        except BlockingIOError:
            self.is_sole = False

    def share(self) -> None:
        fcntl.flock(self._file, fcntl.LOCK_SH)

    def close(self) -> None:
        os.close(self._file)


@contextlib.contextmanager
def avd_turn(
    avd_name: str, must_be_sole: Callable[[], bool], on_wait: Callable[[str], None]
) -> Iterator[AvdUse]:
    """One process at a time may change or start an AVD. The caller closes the AvdUse."""
    name, has_said = f"avd-{os.getuid()}-{avd_name}", False
    while True:
        with _held(name, lambda: on_wait(f"Waiting for another copy of {avd_name} to start.")):
            use = AvdUse(name)
            if use.is_sole or not must_be_sole():
                yield use
                return
            use.close()
        # Waits without the lock, so that the other run can still restart its devices.
        if not has_said:
            on_wait(f"Waiting to set up {avd_name}, which another run is using.")
            has_said = True
        time.sleep(_RETRY_S)


@contextlib.contextmanager
def _held(name: str, on_wait: Callable[[], None]) -> Iterator[None]:
    lock = _lock(name)
    try:
        lock.acquire(blocking=False)
    except filelock.Timeout:
        on_wait()
        lock.acquire(poll_interval=0.1)
    except OSError as error:
        raise DeviceError(f"Cannot lock {name}: {error}") from None
    try:
        yield
    finally:
        lock.release()


def _lock(name: str) -> filelock.BaseFileLock:
    return filelock.FileLock(_path(name), mode=0o666, thread_local=False)


def _path(name: str) -> Path:
    safe_name = re.sub(r"[^\w.-]", "_", name)
    return _LOCK_FOLDER / f"aw-pipeline-{safe_name}.lock"
