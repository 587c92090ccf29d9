import contextlib
import dataclasses
import os
import subprocess
import sys
import threading

import psutil
import pytest

from aw_pipeline.env import DeviceChoice, choose_devices, device_kind, open_device
from aw_pipeline.env.errors import DeviceChoiceError, DeviceError
from aw_pipeline.env.launch import simulated_phone
from aw_pipeline.env.launch.adb_server import private_adb_server
from aw_pipeline.env.transport.forwarder import Forwarder
from aw_pipeline.env.waits import INSTANT, poll
from tests.env.short_run import play
from tests.env.users_phone import is_alive, users_phone

HOLD_A_PHONE = """
import sys
from aw_pipeline.env import open_device
with open_device("sim") as env:
    print(len(env.get_state().ui_elements), flush=True)
    sys.stdin.read()
"""
# The next app to start fails as SQLite does on a full disk.
DISK_FILLS = """
import sqlite3
from aw_pipeline.simulator.ui import task_stack
def fail(app, intent):
    connection = sqlite3.connect(":memory:")
    connection.executescript("PRAGMA max_page_count = 1; CREATE TABLE t (x)")
task_stack.first_screen = fail
"""


@pytest.fixture(scope="module")
def running_phone():
    """A phone for others to attach to. Its first client lets go, except of the shell."""
    with open_device("sim") as device:
        device.close()
        yield device


@pytest.fixture
def serial(running_phone, monkeypatch):
    monkeypatch.setenv("ANDROID_ADB_SERVER_HOST", "127.0.0.1")
    monkeypatch.setenv("ANDROID_ADB_SERVER_PORT", str(running_phone.adb.server.port))
    monkeypatch.delenv("AW_DEVICE", raising=False)
    return running_phone.info.serial


def chosen(*arguments, **options):
    return [str(choice) for choice in choose_devices(*arguments, **options)]


def test_importing_the_client_loads_no_heavy_library():
    code = "import sys, aw_pipeline.env; print({'grpc', 'adbutils', 'numpy'} & set(sys.modules))"
    assert subprocess.check_output([sys.executable, "-c", code], text=True) == "set()\n"


def test_the_device_rule(running_phone, serial, monkeypatch):
    assert chosen(prefer_emulator=True) == ["sim"]  # it runs another AVD
    monkeypatch.setattr("aw_pipeline.env.launch.choice.DEFAULT_AVD", running_phone.info.avd_name)
    assert chosen() == ["sim"]
    assert chosen(prefer_emulator=True) == [serial]
    assert chosen([" SIM, "], parallel=2, prefer_emulator=True) == ["sim", "sim"]
    assert chosen(["emulator-5556"], console_port=5556, parallel=2) == ["emulator-5556"]
    monkeypatch.setenv("AW_DEVICE", "avd:Pixel,10.0.0.7:5555")
    assert choose_devices() == [
        DeviceChoice("avd", "Pixel"),
        DeviceChoice("serial", "10.0.0.7:5555"),
    ]
    assert chosen(["sim"]) == ["sim"]


def test_without_a_running_emulator_every_agent_gets_the_simulator(serial, monkeypatch):
    with private_adb_server() as server:
        monkeypatch.setenv("ANDROID_ADB_SERVER_PORT", str(server.port))
        assert chosen(prefer_emulator=True) == ["sim"]
    assert chosen(prefer_emulator=True) == ["sim"]
    with pytest.raises(DeviceChoiceError, match="No adb server answers"):
        device_kind(serial)
    assert server.device_states() is None


@pytest.mark.parametrize(
    ("device", "options", "cause"),
    [
        ("two words", {}, "names no device"),
        ("emulator-1", {}, r"no device emulator-1; it has emulator-\d+"),
        ("sim", {"adb_path": "/no/adb"}, "/no/adb is not a program"),
    ],
)
def test_an_unusable_device_is_refused_with_the_cause(serial, device, options, cause):
    with pytest.raises(DeviceChoiceError, match=cause), open_device(device, **options):
        pass


def test_two_users_of_one_device_take_turns_and_leave_it_running(running_phone, serial):
    events, waiting = [], threading.Event()

    def second_user():
        with open_device(serial, on_wait=lambda line: waiting.set()):
            events.append("second has it")

    with open_device(serial) as first:
        assert (first.info.kind, first.info.api_level) == ("simulator", 33)
        assert first.waits == INSTANT
        second = threading.Thread(target=second_user)
        second.start()
        assert waiting.wait(60)
        first.apps.launch("settings")
        assert "Search settings" in [e.text for e in first.get_state(True).ui_elements]
        events.append("first is done")
    second.join(60)
    assert events == ["first is done", "second has it"]
    assert running_phone.shell("echo on") == "on\n"


def test_the_ui_tree_is_taken_over_from_a_client_that_still_listens(running_phone, serial):
    with contextlib.closing(Forwarder(running_phone.adb)) as earlier_client:
        earlier_client.enable()
        assert earlier_client.tree_after(0, timeout_s=30)
        with open_device(serial, waits=dataclasses.replace(INSTANT, tree_timeout_s=0.3)) as device:
            assert device.get_ui_elements()


def test_sigkill_leaves_not_even_a_hung_phone_and_a_dead_proxy_is_not_used(tmp_path, dead_proxy):
    variables = {"TMPDIR": str(tmp_path), "no_proxy": "", "NO_PROXY": ""}
    variables |= dict.fromkeys(["http_proxy", "https_proxy", "grpc_proxy"], dead_proxy)
    with subprocess.Popen(
        [sys.executable, "-c", HOLD_A_PHONE],
        stdin=subprocess.PIPE,
        stdout=subprocess.PIPE,
        env=os.environ | variables,
    ) as owner:
        assert int(owner.stdout.readline()) > 0
        children = psutil.Process(owner.pid).children(recursive=True)
        assert "adb" in [child.name() for child in children]
        assert list(tmp_path.iterdir())
        next(one for one in children if "aw_pipeline.simulator" in one.cmdline()).suspend()
        owner.kill()

    assert poll(lambda: not any(map(is_alive, children)), 60)
    assert list(tmp_path.iterdir()) == []


def test_a_dead_phone_fails_its_health_check(monkeypatch):
    monkeypatch.setattr("aw_pipeline.env.transport.adb._RECONNECT_S", 0.1)
    with open_device("sim") as device:
        device.check_health()
    with pytest.raises(DeviceError, match="cannot reach emulator-"):
        device.check_health()


def phone_process():
    (phone,) = (
        child
        for child in psutil.Process().children()
        if "aw_pipeline.simulator" in child.cmdline()
        and child.environ()["TMPDIR"].startswith(os.environ["TMPDIR"])
    )
    return phone


@pytest.mark.parametrize("mishap", ["suspend", "kill"])
def test_a_phone_that_hangs_or_is_killed_leaves_no_process_or_folder(tmp_path, monkeypatch, mishap):
    monkeypatch.setenv("TMPDIR", str(tmp_path))
    monkeypatch.setattr("tempfile.tempdir", None)
    with simulated_phone.running():
        phone = phone_process()
        assert list(tmp_path.iterdir())
        getattr(phone, mishap)()
    assert not is_alive(phone)
    assert list(tmp_path.iterdir()) == []


def test_a_full_disk_on_the_host_is_an_infra_error_and_not_an_app_that_crashed(tmp_path):
    with users_phone(tmp_path, altered_by=DISK_FILLS) as phone:
        _, episodes = play(
            tmp_path, device=phone.serial, tasks="ContactsAddContact", max_attempts=1
        )
    (episode,) = episodes.values()
    assert (episode.status, episode.score) == ("infra_error", None)
    assert "am start" in episode.reason
