"""Our end of the bridge: starts AndroidWorld's interpreter, and sends it requests."""

import contextlib
import os
import select
import shutil
import signal
import socket
import subprocess
import tempfile
import time
from pathlib import Path
from typing import IO, Any

from aw_pipeline.agents.errors import ModelFatalError, ModelUnavailableError
from aw_pipeline.agents.redaction import redact
from aw_pipeline.env.errors import ActionError
from aw_pipeline.env.launch.guarded_process import GuardedProcess
from aw_pipeline.upstream import server
from aw_pipeline.upstream.errors import BridgeError, InstallationError, UpstreamError
from aw_pipeline.upstream.server import channel
from aw_pipeline.upstream.server.channel import Blame

TIMEOUT_S = 600.0
_INTERRUPT_S = 3.0
_EXIT_S = 2.0
# Loads the server's folder as a package, with no other code of ours on the import path.
_BOOTSTRAP = """
import importlib, sys, types
if sys.version_info < (3, 11):
    sys.exit("it is Python %d.%d, and AndroidWorld needs 3.11" % sys.version_info[:2])
package = sys.modules["aw_bridge"] = types.ModuleType("aw_bridge")
package.__path__, channel_fd, folder = [sys.argv[1]], int(sys.argv[2]), sys.argv[3]
del sys.argv[1:]
importlib.import_module("aw_bridge.main").serve(channel_fd, folder)
"""
_ERROR_BY_BLAME: dict[str, type[Exception]] = {
    Blame.INSTALLATION: InstallationError,
    Blame.DEVICE: BridgeError,
    Blame.TASK: UpstreamError,
    Blame.ACTION: ActionError,
    Blame.AGENT: UpstreamError,
    Blame.MODEL_UNAVAILABLE: ModelUnavailableError,
    Blame.MODEL_FATAL: ModelFatalError,
}


class Bridge:
    """One process of AndroidWorld's interpreter. What it prints goes to `output`."""

    def __init__(self, python: str, output: IO[bytes] | int = 2) -> None:
        self._folder = Path(tempfile.mkdtemp(prefix="aw-upstream-"))
        self._connection, theirs = socket.socketpair()
        self._owes_a_reply = False
        arguments = [server.__path__[0], str(theirs.fileno()), str(self._folder)]
        with theirs:
            try:
                self._child = GuardedProcess(
                    [python, "-u", "-c", _BOOTSTRAP, *arguments],
                    grace_s=_EXIT_S,
                    stop_signal=signal.SIGCONT,  # The end of the connection already stops it.
                    temporary_folder=self._folder,
                    stdin=subprocess.DEVNULL,
                    stdout=output,
                    stderr=output,
                    pass_fds=[theirs.fileno()],
                    env=_environment(self._folder),
                )
            except OSError as error:
                self._connection.close()
                shutil.rmtree(self._folder)
                raise InstallationError(f"Cannot start {python}: {error.strerror}.") from None
        self._process: subprocess.Popen[bytes] = self._child.process

    def call(self, method: str, timeout_s: float | None = TIMEOUT_S, /, **arguments: Any) -> Any:
        return self.call_for_bytes(method, timeout_s, **arguments)[0]

    def call_for_bytes(
        self, method: str, timeout_s: float | None = TIMEOUT_S, /, **arguments: Any
    ) -> tuple[Any, bytes]:
        """Raises BridgeError if the process dies or hangs; otherwise, by who is to blame."""
        try:
            if self._owes_a_reply:
                self._abandon_last_request()
            self._connection.settimeout(timeout_s)
            channel.send(self._connection, {"method": method, "arguments": arguments})
            self._owes_a_reply = True
            reply, blob = channel.receive(self._connection)
            self._owes_a_reply = False
        except TimeoutError:
            self._process.kill()
            raise BridgeError(f"AndroidWorld's process hung in {method}, and was killed.") from None
        except (EOFError, OSError):
            raise BridgeError(f"AndroidWorld's process {self._cause_of_death()}.") from None
        if "blame" in reply:
            raise _ERROR_BY_BLAME[reply["blame"]](redact(reply["message"]))
        return reply["value"], blob

    def close(self) -> None:
        self._connection.close()
        if self._owes_a_reply:
            self._process.send_signal(signal.SIGINT)
        self._child.stop()

    def _abandon_last_request(self) -> None:
        """An agent's time ran out while we waited. Its step must end before the check begins."""
        deadline = time.monotonic() + _INTERRUPT_S
        # Again and again, for an agent with a bare `except`.
        while not select.select([self._connection], [], [], 0.1)[0]:
            if time.monotonic() > deadline:
                raise TimeoutError
            self._process.send_signal(signal.SIGUSR1)
        channel.receive(self._connection)

    def _cause_of_death(self) -> str:
        code = self._wait_or_kill()
        return f"exited with {code}" if code >= 0 else f"was killed by signal {-code}"

    def _wait_or_kill(self) -> int:
        with contextlib.suppress(subprocess.TimeoutExpired):
            self._process.wait(_EXIT_S)
        self._process.kill()
        return self._process.wait()


def _environment(folder: Path) -> dict[str, str]:
    variables = {
        "GRPC_VERBOSITY": "ERROR",
        **os.environ,
        # Some tasks draw random values while they go through a set.
        "PYTHONHASHSEED": "0",
        "no_grpc_proxy": "localhost,127.0.0.1",
    }
    # AndroidWorld encodes songs with the ffmpeg on PATH.
    if shutil.which("ffmpeg") is None:
        import imageio_ffmpeg

        with contextlib.suppress(RuntimeError):
            (folder / "ffmpeg").symlink_to(imageio_ffmpeg.get_ffmpeg_exe())
            variables["PATH"] = os.pathsep.join([os.environ.get("PATH", os.defpath), str(folder)])
    return variables
