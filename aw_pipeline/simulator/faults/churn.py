"""Background apps, which keep replacing the files in their folders of shared storage."""

import contextlib
import itertools
import threading
from collections.abc import Iterator

from aw_pipeline.simulator.system.core import System

_CACHE = "/sdcard/Android/data/com.google.android.gms/cache"
_PERIOD_S = 0.5


@contextlib.contextmanager
def churning(system: System) -> Iterator[None]:
    stopped = threading.Event()

    def churn() -> None:
        for number in itertools.count():
            with system.lock, contextlib.suppress(OSError):
                system.files.remove(_CACHE, recursive=True, missing_ok=True)
                system.files.write_text(f"{_CACHE}/{number}.tmp", str(number), parents=True)
            if stopped.wait(_PERIOD_S):
                return

    thread = threading.Thread(target=churn, daemon=True)
    thread.start()
    try:
        yield
    finally:
        stopped.set()
        thread.join(_PERIOD_S)
