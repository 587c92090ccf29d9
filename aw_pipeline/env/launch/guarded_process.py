"""A child process that cannot outlive us, even if we are killed with SIGKILL."""

import contextlib
import os
import shutil
import signal
import subprocess
from collections.abc import Sequence
from pathlib import Path
from typing import Any

# When our end of its standard input closes, for whatever reason: signal the child, wait for it,
# kill its process group, and delete its folder. A shell can do so even while the child hangs.
_GUARDIAN = """
read -r _
kill -s "$2" "$1"
n=0; while [ $((n += 1)) -le "$3" ] && kill -0 "$1"; do sleep 0.1; done
kill -s KILL -- "-$1"
[ -z "$4" ] || rm -rf -- "$4" || { sleep 1; rm -rf -- "$4"; }
"""


class GuardedProcess:
    """Runs in a session of its own, so that Ctrl-C reaches us alone and we stop it in order.

    `temporary_folder` is deleted once the child is gone, however it ended.
    """

    def __init__(
        self,
        command: Sequence[str],
        *,
        grace_s: float,
        stop_signal: signal.Signals = signal.SIGTERM,
        temporary_folder: Path | None = None,
        **popen_options: Any,
    ) -> None:
        self._grace_s = grace_s
        self._temporary_folder = temporary_folder
        self._is_gone = False
        self.process = subprocess.Popen(command, start_new_session=True, **popen_options)
        arguments = [self.process.pid, stop_signal.name.removeprefix("SIG"), int(10 * grace_s)]
        arguments.append(temporary_folder or "")
        self._guardian = subprocess.Popen(
            ["/bin/sh", "-c", _GUARDIAN, "aw-guardian", *map(str, arguments)],
            stdin=subprocess.PIPE,
            stdout=subprocess.DEVNULL,
            stderr=subprocess.DEVNULL,
            start_new_session=True,
        )

    def ask_to_stop(self) -> None:
        assert self._guardian.stdin is not None
        self._guardian.stdin.close()

    def stop(self) -> None:
        """Returns once the child, and whatever it left in its process group, is gone."""
        self.ask_to_stop()
        with contextlib.suppress(subprocess.TimeoutExpired):
            self.process.wait(self._grace_s)
        self.kill()

    def kill(self) -> None:
        if self._is_gone:  # The process ids may belong to others by now.
            return
        self._is_gone = True
        _kill_group(self.process)
        if self._temporary_folder:
            shutil.rmtree(self._temporary_folder, ignore_errors=True)
        _kill_group(self._guardian)
        self.ask_to_stop()


def _kill_group(leader: subprocess.Popen[bytes]) -> None:
    with contextlib.suppress(ProcessLookupError, PermissionError):
        os.killpg(leader.pid, signal.SIGKILL)
    leader.wait()
