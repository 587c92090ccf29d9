"""A Redis and a Postgres of the test's own, on free loopback ports."""

import contextlib
import os
import pwd
import shutil
import signal
import socket
import subprocess
import tempfile
from pathlib import Path

import psycopg2
import pytest
import redis

from tests.runner.samples import wait_for

PASSWORD = "hunter2-of-the-services"


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as server:
        return server.getsockname()[1]


@contextlib.contextmanager
def running_services():
    """Yields the environment variables that name them."""
    with contextlib.ExitStack() as stack:
        # Not pytest's folder, which only its owner may enter.
        folder = Path(stack.enter_context(tempfile.TemporaryDirectory(prefix="aw-services-")))
        yield {
            "AW_REDIS_URL": _start_redis(stack, folder),
            "AW_POSTGRES_URL": _start_postgres(stack, folder),
        }


def _start_redis(stack, folder):
    port = free_port()
    command = [_program("redis-server"), "--bind", "127.0.0.1", "--port", str(port)]
    server = _start(stack, [*command, "--requirepass", PASSWORD, "--save", ""], cwd=folder)
    url = f"redis://:{PASSWORD}@127.0.0.1:{port}/0"
    with redis.Redis.from_url(url) as client:
        _wait_until_up(server, client.ping, redis.ConnectionError)
    return url


def _start_postgres(stack, folder):
    options = {"cwd": folder}
    if os.getuid() == 0:  # Postgres refuses to run as root.
        nobody = pwd.getpwnam("nobody")
        os.chown(folder, nobody.pw_uid, nobody.pw_gid)
        options |= {"user": nobody.pw_uid, "group": nobody.pw_gid, "extra_groups": []}
    initdb = [_program("initdb"), "--no-sync", "--auth=trust", "--username=aw", "--no-locale"]
    subprocess.run(
        [*initdb, "--encoding=UTF8", "data"],
        check=True,
        timeout=120,
        stdout=subprocess.DEVNULL,
        **options,
    )
    port = free_port()
    command = [_program("postgres"), "-D", "data", "-F", "-h", "127.0.0.1", "-p", str(port)]
    server = _start(stack, [*command, "-k", ""], **options)
    url = f"postgresql://aw:{PASSWORD}@127.0.0.1:{port}/postgres"
    _wait_until_up(server, lambda: psycopg2.connect(url).close(), psycopg2.OperationalError)
    return url


def _program(name):
    debian = sorted(Path("/usr/lib/postgresql").glob(f"*/bin/{name}"))
    found = shutil.which(name) or (debian and debian[-1])
    if not found:
        pytest.skip(f"needs {name}: apt install redis-server postgresql")
    return found


def _start(stack, command, **options):
    server = subprocess.Popen(command, stdout=subprocess.DEVNULL, **options)
    stack.callback(server.wait, 60)
    stack.callback(server.send_signal, signal.SIGINT)
    return server


def _wait_until_up(server, probe, not_yet):
    def is_up():
        assert server.poll() is None, f"{server.args[0]} has exited"
        with contextlib.suppress(not_yet):
            probe()
            return True
        return False

    wait_for(is_up)
