"""A phone that the user started, on an adb server that the environment names."""

import contextlib
import json
import subprocess
import sys

import psutil
import pytest

from aw_pipeline.env.launch.adb_server import private_adb_server
from aw_pipeline.env.transport.adb import Adb

_START = """
import sys
from aw_pipeline.simulator.__main__ import main
from aw_pipeline.simulator.system.properties import BOOT_PROPERTIES as properties
exec(sys.argv[1])
sys.exit(main(sys.argv[2:]))
"""


@contextlib.contextmanager
def users_phone(home, *flags, altered_by=""):
    """Yields its Adb, which also has `grpc_port`. `altered_by` runs in its process first."""
    command = [sys.executable, "-c", _START, altered_by, "--exit_with_stdin", *flags]
    with private_adb_server() as server, pytest.MonkeyPatch.context() as patch:
        patch.delenv("ADB_SERVER_SOCKET", raising=False)
        patch.setenv("ANDROID_ADB_SERVER_HOST", server.host)
        patch.setenv("ANDROID_ADB_SERVER_PORT", str(server.port))
        patch.setenv("XDG_RUNTIME_DIR", str(home))
        patch.setenv("XDG_CACHE_HOME", str(home / "cache"))
        with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE) as phone:
            address = json.loads(phone.stdout.readline())
            adb = Adb(server, address["serial"])
            adb.grpc_port = address["grpc_port"]
            yield adb


def is_alive(process):
    try:
        return process.status() != psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return False
