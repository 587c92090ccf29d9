import contextlib
import os
import signal
import socket
import subprocess

import adbutils
import grpc
import pytest
from android_env.proto import emulator_controller_pb2 as messages
from google.protobuf.empty_pb2 import Empty

from aw_pipeline.env.transport.adb import AdbServer
from aw_pipeline.env.waits import poll
from tests.simulator.wire.phone_process import TIMEOUT_S, PhoneProcess, launch

WAYS_TO_STOP = {
    "SIGTERM": lambda phone: phone.process.terminate(),
    "SIGINT": lambda phone: phone.process.send_signal(signal.SIGINT),
    "stdin": lambda phone: phone.process.stdin.close(),
    "console": lambda phone: phone.adb("emu", "kill"),
}


@contextlib.contextmanager
def adb_server_on(port):
    command = [adbutils.adb_path(), "-L", f"tcp:{port}", "server", "nodaemon"]
    no_scanning = {"ADB_EMU": "0", "ADB_MDNS": "0", "ADB_USB": "0"}
    with subprocess.Popen(command, env=os.environ | no_scanning) as server:
        try:
            yield AdbServer("127.0.0.1", port)
        finally:
            server.kill()


@pytest.mark.parametrize("way", WAYS_TO_STOP)
def test_it_exits_cleanly_and_leaves_no_file(adb_server_port, tmp_path, way):
    with PhoneProcess(tmp_path, adb_server_port) as phone:
        assert list(tmp_path.glob("aw-phone-*"))
        assert phone.discovery_entries()
        WAYS_TO_STOP[way](phone)
        assert phone.process.wait(TIMEOUT_S) == 0
    assert [*tmp_path.glob("aw-phone-*"), *tmp_path.rglob("pid_*")] == []


def test_it_finds_an_adb_server_that_starts_late_or_restarts(tmp_path):
    with socket.create_server(("127.0.0.1", 0)) as probe:
        port = probe.getsockname()[1]
    with PhoneProcess(tmp_path, port) as phone:
        for _ in range(2):
            with adb_server_on(port) as server:
                assert poll(lambda: server.device_states() == {phone.serial: "device"}, TIMEOUT_S)
                assert phone.shell("echo back") == "back\n"


def test_a_token_guards_grpc_and_a_named_folder_is_kept(adb_server_port, tmp_path):
    flags = ("--grpc_use_token", "--data_dir", tmp_path / "data")
    with PhoneProcess(tmp_path, adb_server_port, *flags) as phone:
        for metadata in ([], [("authorization", "Bearer wrong")]):
            with pytest.raises(grpc.RpcError) as caught:
                phone.controller.getStatus(Empty(), metadata=metadata, timeout=TIMEOUT_S)
            assert caught.value.code() == grpc.StatusCode.UNAUTHENTICATED
        phone.shell("echo kept > /sdcard/note.txt")
        bearer = [("authorization", f"Bearer {phone.discovery_entries()['grpc.token']}")]
        shut_down = messages.VmRunState(state="SHUTDOWN")
        phone.controller.setVmState(shut_down, metadata=bearer, timeout=TIMEOUT_S)
        assert phone.process.wait(TIMEOUT_S) == 0
    assert (tmp_path / "data/storage/emulated/0/note.txt").read_text() == "kept\n"


@pytest.mark.parametrize("flag", ["--console_port", "--grpc_port"])
def test_a_busy_port_is_named_in_one_line(adb_server_port, tmp_path, flag):
    with socket.create_server(("127.0.0.1", 0)) as busy:
        port = busy.getsockname()[1]
        process = launch(tmp_path, adb_server_port, flag, port)
        output, error = process.communicate(timeout=TIMEOUT_S)
    assert (process.returncode, output, error.count("\n")) == (2, "", 1)
    assert f"port {port}" in error
    assert "Address already in use" in error


def test_a_damaged_saved_state_is_named_in_one_line_and_kept(adb_server_port, tmp_path):
    saved = tmp_path / "phone/data/system/saved_state.json"
    saved.parent.mkdir(parents=True)
    saved.write_text("{")
    process = launch(tmp_path, adb_server_port, "--factory_fresh", "--data_dir", tmp_path / "phone")
    output, error = process.communicate(timeout=TIMEOUT_S)
    assert (process.returncode, output, error.count("\n")) == (2, "", 1)
    assert f"{saved} is damaged" in error
    assert saved.read_text() == "{"
