"""A Python that has done the imports, and forks a copy of itself for each worker and phone.

Copies start at once and share most of their memory. multiprocessing's own fork server would run
the user's main script again, and gives a child neither its own output nor its own session.
"""

import contextlib
import dataclasses
import gc
import os
import pkgutil
import select
import signal
import socket
import subprocess
import sys
import tempfile
from collections.abc import Callable, Mapping, Sequence
from multiprocessing.connection import Connection, Pipe
from pathlib import Path

from aw_pipeline.env.launch.guarded_process import GuardedProcess

_BOOTSTRAP = (
    "import sys; sys.path[:] = sys.argv[3:]; import aw_pipeline.env.launch.fork_server as server; "
    "sys.exit(server.main(int(sys.argv[1]), sys.argv[2].split()))"
)
_MAX_FDS = 8
_FORK_TIMEOUT_S = 120.0


@dataclasses.dataclass(frozen=True)
class Job:
    """`entry` is `module:function`. It gets the arguments, and then any further descriptors."""

    name: str  # as `ps` and `top` show it
    entry: str
    arguments: Sequence[object]
    environment: Mapping[str, str]
    working_dir: str = dataclasses.field(default_factory=os.getcwd)


class ForkServer:
    """For Linux alone: elsewhere the system's libraries do not survive a fork."""

    # In a copy, the server that it came from.
    inherited: "ForkServer | None" = None

    def __init__(self, requests: socket.socket, process: GuardedProcess | None = None) -> None:
        self._requests = requests
        self._process = process

    @classmethod
    def start(cls, preload: Sequence[str], environment: Mapping[str, str]) -> "ForkServer":
        """Does not wait. Each of `preload` is a module, or a `module:function` to call."""
        ours, theirs = socket.socketpair(type=socket.SOCK_SEQPACKET)
        with theirs:
            socket.send_fds(ours, [b"."], [ours.fileno()])  # for its copies to ask with
            arguments = [str(theirs.fileno()), " ".join(preload), *sys.path]
            process = GuardedProcess(
                [sys.executable, "-c", _BOOTSTRAP, *arguments],
                grace_s=0,
                env=environment,
                pass_fds=[theirs.fileno()],
                stdin=subprocess.DEVNULL,
                # Pipes, as its copies get: Python learns only once that a stream cannot seek.
                stdout=subprocess.PIPE,
                stderr=subprocess.STDOUT,
            )
        return cls(ours, process)

    @property
    def is_running(self) -> bool:
        return self._process is None or self._process.process.poll() is None

    def fork(self, job: Job, fds: Sequence[int]) -> Callable[[int], "Forked"]:
        """A starter for `GuardedProcess`. `fds` are standard output, standard error and more."""

        def start(guardian: int) -> Forked:
            ours, theirs = Pipe()
            # If the server has gone, the copy counts as killed.
            with theirs, contextlib.suppress(OSError):
                socket.send_fds(self._requests, [b"."], [theirs.fileno(), guardian, *fds])
                theirs.close()
                ours.send(job)
            return Forked(ours)

        return start

    def close(self) -> None:
        """Stop its copies first."""
        self._requests.close()
        if self._process:
            self._process.kill()
            self._process.process.stdout.close()


class Forked:
    """What `GuardedProcess` needs of a `Popen`. The copy sends its id, and the server its code."""

    def __init__(self, news: Connection) -> None:
        self._news = news
        self._pid = 0
        self.returncode: int | None = None

    @property
    def pid(self) -> int:
        """Waits for the fork. Raises ProcessLookupError if there was none."""
        if not self._pid and self.returncode is None:
            self._hear(_FORK_TIMEOUT_S)
        if not self._pid:
            raise ProcessLookupError
        return self._pid

    def poll(self) -> int | None:
        while self.returncode is None and self._hear(0):
            pass
        return self.returncode

    def wait(self, timeout: float | None = None) -> int:
        while self.returncode is None:
            if not self._hear(timeout):
                raise subprocess.TimeoutExpired("a forked process", timeout or 0)
        return self.returncode

    def _hear(self, timeout_s: float | None) -> bool:
        if not self._news.poll(timeout_s):
            return False
        try:
            kind, number = self._news.recv()
        except (EOFError, OSError):
            kind, number = "code", -signal.SIGKILL
        if kind == "pid":
            self._pid = number
        else:
            self.returncode = number
            self._news.close()
        return True


def main(requests_fd: int, preload: Sequence[str]) -> object:
    """Returns only in a copy, with what its entry returned."""
    gc.disable()
    for name in preload:
        # A copy that needs it meets the same error, where the user can see it.
        with contextlib.suppress(Exception):
            loaded = pkgutil.resolve_name(name)
            if ":" in name:
                loaded()
    gc.freeze()  # A collection would touch every page, and so copy it.
    with socket.socket(fileno=requests_fd) as requests:
        (asking,) = _receive(requests)
        ForkServer.inherited = ForkServer(socket.socket(fileno=asking))
        fds = _serve(requests)
    gc.enable()
    return _become(*fds)


def _serve(requests: socket.socket) -> list[int]:
    """Returns only in a copy, with the descriptors that came with its request."""
    copies: dict[int, Connection] = {}
    woken, waker = socket.socketpair()
    waker.setblocking(False)
    signal.set_wakeup_fd(waker.fileno())
    signal.signal(signal.SIGCHLD, lambda *_: None)
    while True:
        if woken in select.select([woken, requests], [], [])[0]:
            woken.recv(4096)
            _report_exits(copies)
            continue
        fds = _receive(requests)
        if not (pid := os.fork()):
            break
        copies[pid] = Connection(fds[0])
        for fd in fds[1:]:
            os.close(fd)
    signal.signal(signal.SIGCHLD, signal.SIG_DFL)
    signal.set_wakeup_fd(-1)
    woken.close()
    waker.close()
    for news in copies.values():
        news.close()
    return fds


def _receive(requests: socket.socket) -> list[int]:
    fds = socket.recv_fds(requests, 1, _MAX_FDS)[1]
    for fd in fds:
        os.set_inheritable(fd, False)
    return fds


def _report_exits(copies: dict[int, Connection]) -> None:
    while copies and (ended := os.waitpid(-1, os.WNOHANG))[0]:
        if news := copies.pop(ended[0], None):
            with news, contextlib.suppress(OSError):
                news.send(("code", os.waitstatus_to_exitcode(ended[1])))


def _become(news_fd: int, guardian: int, stdout: int, stderr: int, *more: int) -> object:
    os.setsid()
    try:
        with open(guardian, "w") as file:
            print(os.getpid(), file=file)
        with Connection(news_fd) as news:
            news.send(("pid", os.getpid()))
            job: Job = news.recv()
    except (EOFError, OSError):  # Whoever asked has gone.
        return 1
    for standard, given in ((1, stdout), (2, stderr)):
        os.dup2(given, standard)
        os.close(given)
    os.environ.clear()
    os.environ.update(job.environment)
    os.chdir(job.working_dir)
    tempfile.tempdir = None
    with contextlib.suppress(OSError):
        Path("/proc/self/comm").write_text(job.name)
    if generator := sys.modules.get("numpy.random"):  # Python's own is reseeded by the fork.
        generator.seed()
    return pkgutil.resolve_name(job.entry)(*job.arguments, *more)
