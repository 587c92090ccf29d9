"""A child process that cannot outlive us, even if we are killed with SIGKILL."""

import contextlib
import os
import shutil
import signal
import subprocess
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Any, Protocol

# It reads the child's id. When our end of its standard input then closes, for whatever reason:
# signal the child, wait for it, kill its process group, and delete its folder. A shell can do so
# even while the child hangs.
_GUARDIAN = """
if read -r pid; then
    read -r _
    kill -s "$1" "$pid"
    n=0; while [ $((n += 1)) -le "$2" ] && kill -0 "$pid"; do sleep 0.1; done
    kill -s KILL -- "-$pid"
fi
[ -z "$3" ] || rm -rf -- "$3" || { sleep 1; rm -rf -- "$3"; }
"""


class Process(Protocol):
    @property
    def pid(self) -> int: ...

    def poll(self) -> int | None: ...

    def wait(self, timeout: float | None = None) -> int: ...


# Starts a process, which leads a session and writes its id to the descriptor given.
Starter = Callable[[int], Process]


class GuardedProcess:
    """Runs in a session of its own, so that Ctrl-C reaches us alone and we stop it in order.

    `temporary_folder` is deleted once the child is gone, however it ended.
    """

    def __init__(
        self,
        command: Sequence[str] | Starter,
        *,
        grace_s: float,
        stop_signal: signal.Signals = signal.SIGTERM,
        temporary_folder: Path | None = None,
        **popen_options: Any,
    ) -> None:
        self._grace_s = grace_s
        self._temporary_folder = temporary_folder
        self._is_gone = False
        arguments = [
            stop_signal.name.removeprefix("SIG"),
            int(10 * grace_s),
            temporary_folder or "",
        ]
        self._guardian = subprocess.Popen(
            ["/bin/sh", "-c", _GUARDIAN, "aw-guardian", *map(str, arguments)],
            stdin=subprocess.PIPE,
            stdout=subprocess.DEVNULL,
            stderr=subprocess.DEVNULL,
            start_new_session=True,
        )
        assert self._guardian.stdin is not None
        to_guardian = self._guardian.stdin.fileno()
        try:
            if callable(command):
                self.process: Any = command(to_guardian)
            else:
                self.process = subprocess.Popen(command, start_new_session=True, **popen_options)
                os.write(to_guardian, b"%d\n" % self.process.pid)
        except BaseException:
            self._guardian.communicate()
            raise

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


def _kill_group(leader: Process) -> None:
    with contextlib.suppress(ProcessLookupError, PermissionError):
        os.killpg(leader.pid, signal.SIGKILL)
    leader.wait()
