"""A phone that the user started, with the tokens that a real emulator can demand."""

import json
import os
import subprocess
import sys
from pathlib import Path

import pytest

from aw_pipeline.env import open_device
from aw_pipeline.env.launch.adb_server import find_adb, private_adb_server
from aw_pipeline.env.waits import INSTANT

CALENDAR = "data/data/com.simplemobiletools.calendar.pro"
EVENTS = f"{CALENDAR}/databases/events.db"


@pytest.fixture(scope="module")
def serial(tmp_path_factory):
    home = tmp_path_factory.mktemp("home")
    token_file = home / ".emulator_console_auth_token"
    token_file.write_text("console-secret\n")
    command = [sys.executable, "-m", "aw_pipeline.simulator", "--exit_with_stdin"]
    command += ["--grpc_use_token", "--console_token_file", token_file]
    with private_adb_server() as server, pytest.MonkeyPatch.context() as patch:
        patch.setenv("ANDROID_ADB_SERVER_HOST", server.host)
        patch.setenv("ANDROID_ADB_SERVER_PORT", str(server.port))
        patch.setenv("HOME", str(home))
        patch.setenv("XDG_RUNTIME_DIR", str(home))
        with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE) as phone:
            yield json.loads(phone.stdout.readline())["serial"]


def adb(*arguments):
    return subprocess.check_output([find_adb(), *arguments], text=True, timeout=60)


def test_the_grpc_and_console_tokens_are_found_and_used(serial):
    with open_device(serial, waits=INSTANT) as env:
        assert env.get_state().pixels.any()
        env.sms.receive("5550001111", "hello")
        assert [message.body for message in env.sms.inbox()] == ["hello"]


def test_a_wrong_token_is_named(serial, tmp_path, monkeypatch):
    (advertised,) = Path(os.environ["XDG_RUNTIME_DIR"]).glob("avd/running/*.ini")
    copy = tmp_path / "avd/running" / advertised.name
    copy.parent.mkdir(parents=True)
    copy.write_text(advertised.read_text().replace("grpc.token=", "grpc.token=x"))
    monkeypatch.setenv("XDG_RUNTIME_DIR", str(tmp_path))
    with open_device(serial) as env:
        assert env.info.screenshot_source == "screencap"
        assert "UNAUTHENTICATED" in env.info.fallbacks[0]


def test_the_stock_adb_program_sees_what_the_client_wrote(serial, tmp_path):
    with open_device(serial, waits=INSTANT) as env:
        env.files.write_text(f"{CALENDAR}/files/note.txt", "a note\n")
        columns = env.databases.query(EVENTS, "PRAGMA table_info(events)")
        event = {column["name"]: 0 for column in columns} | {"title": "Sam's lunch"}
        env.databases.insert(EVENTS, "events", [event])

    assert f"{serial}\tdevice" in adb("devices")
    assert "databases" in adb("shell", "ls", f"{CALENDAR}/").split()
    assert "start_ts" in adb("shell", f"sqlite3 {EVENTS} '.schema Events'")
    assert "|Sam's lunch|" in adb("shell", f"sqlite3 {EVENTS} 'SELECT * FROM events;'")
    assert adb("shell", "cat", f"{CALENDAR}/files/note.txt") == "a note\n"
    adb("pull", f"{CALENDAR}/files/note.txt", tmp_path)
    assert (tmp_path / "note.txt").read_text() == "a note\n"
