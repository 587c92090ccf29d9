import contextlib
import os
import random
import signal
import sys
import time

import psutil
import pytest

from aw_pipeline.env.launch.fork_server import ForkServer, Job
from aw_pipeline.env.launch.guarded_process import GuardedProcess
from aw_pipeline.env.waits import poll

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="forks are for Linux alone")


def introduce(exit_code):
    import numpy as np

    threads = len(os.listdir(f"/proc/{os.getppid()}/task"))
    print(os.environ["GIVEN"], os.getcwd(), threads, random.random(), np.random.rand(), flush=True)
    return time.sleep(60) if exit_code is None else exit_code


@pytest.fixture
def server():
    preload = ["numpy.random", "aw_pipeline.simulator.__main__", "no_such_module", __name__]
    with contextlib.closing(ForkServer.start(preload, os.environ)) as server:
        yield server


def fork(server, folder, exit_code):
    job = Job("copy", f"{__name__}:introduce", [exit_code], {"GIVEN": "ours"}, str(folder))
    reading_end, writing_end = os.pipe()
    child = GuardedProcess(server.fork(job, [writing_end, 2]), grace_s=30)
    os.close(writing_end)
    with open(reading_end) as output:
        return child, output.readline().split()


def test_each_copy_has_its_own_surroundings_exit_code_and_random_numbers(server, tmp_path):
    (first, said), (second, said_too) = (fork(server, tmp_path, code) for code in (0, 7))
    assert said[:3] == said_too[:3] == ["ours", str(tmp_path), "1"]
    assert said[3] != said_too[3] and said[4] != said_too[4]
    assert [child.process.wait(30) for child in (first, second)] == [0, 7]
    sleeper, _ = fork(server, tmp_path, None)
    assert psutil.Process(sleeper.process.pid).name() == "copy"
    for child in (first, second, sleeper):
        child.stop()
    assert sleeper.process.returncode == -signal.SIGTERM


def test_the_copies_of_a_server_that_was_killed_count_as_killed_and_are_stopped(server, tmp_path):
    sleeper, _ = fork(server, tmp_path, None)
    process = psutil.Process(sleeper.process.pid)
    process.parent().kill()
    assert poll(lambda: not server.is_running, 30)
    late, said = fork(server, tmp_path, 0)
    assert said == []
    for child in (sleeper, late):
        assert child.process.wait(30) == -signal.SIGKILL
        child.stop()
    assert poll(lambda: not process.is_running() or process.status() == "zombie", 30)
