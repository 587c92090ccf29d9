import io
import random
import socket
import subprocess
from concurrent.futures import ThreadPoolExecutor

import adbutils
import pytest
from PIL import Image

from aw_pipeline.simulator.wire.adb_shell import only_reads

THREE_MEGABYTES = random.Random(0).randbytes(3_000_001)


def test_adb_lists_an_emulator_that_says_what_it_is(phone):
    assert f"emulator-{phone.console_port}\tdevice" in phone.adb("devices").stdout.decode()
    properties = "getprop ro.hardware; getprop ro.kernel.qemu; getprop ro.build.version.sdk"
    assert phone.shell(properties).split() == ["aw_simulator", "1", "33"]


def test_the_two_outputs_and_the_exit_code_stay_apart(phone):
    result = phone.adb("shell", "echo out; echo err >&2; exit 7")
    assert (result.stdout, result.stderr, result.returncode) == (b"out\n", b"err\n", 7)
    assert phone.adb("shell", "no_such_command").returncode == 127


def test_the_first_shell_protocol_merges_the_outputs_in_order(phone):
    device = adbutils.AdbClient("127.0.0.1", phone.adb_server_port).device(phone.serial)
    result = device.shell2("echo 1; echo 2 >&2; echo 3; false")
    assert (result.output, result.returncode) == ("1\n2\n3\n", 1)


def test_a_terminal_is_refused_with_advice_instead_of_left_hanging(phone):
    result = phone.adb("shell", "-tt")
    assert result.returncode == 1
    assert b"adb shell COMMAND" in result.stdout + result.stderr
    assert phone.adb("shell", "-tt", "echo one").stdout == b"one\n"
    assert phone.adb("shell", stdin=b"echo two\n").stdout == b"two\n"


def test_large_binary_data_passes_through_a_command(phone):
    assert phone.adb("shell", "cat", stdin=THREE_MEGABYTES).stdout == THREE_MEGABYTES


def test_exec_out_gives_a_screenshot(phone):
    picture = Image.open(io.BytesIO(phone.adb("exec-out", "screencap", "-p").stdout))
    assert picture.size == (1080, 2400)


def test_commands_run_side_by_side_while_logcat_stays_open(phone):
    with subprocess.Popen(phone.adb_command("logcat", "-v", "epoch", "*:S")) as logcat:
        try:
            with ThreadPoolExecutor(4) as pool:
                answers = list(pool.map(lambda number: phone.shell(f"echo {number}"), range(12)))
            assert answers == [f"{number}\n" for number in range(12)]
            assert phone.adb("logcat", "-b", "all", "-c").returncode == 0
            assert logcat.poll() is None
        finally:
            logcat.kill()


def test_a_folder_is_pushed_and_pulled_unchanged(phone, tmp_path):
    files = {"Sam's Blue, Söng.mp3": THREE_MEGABYTES, "inner/empty": b""}
    (tmp_path / "sent/inner").mkdir(parents=True)
    for name, data in files.items():
        (tmp_path / "sent" / name).write_bytes(data)
    assert phone.adb("push", tmp_path / "sent", "/sdcard/new/folder").returncode == 0
    assert phone.adb("pull", "data/media/0/new/folder", tmp_path / "back").returncode == 0
    assert {name: (tmp_path / "back" / name).read_bytes() for name in files} == files


def test_transfers_fail_with_the_reason(phone, tmp_path):
    missing = phone.adb("pull", "/sdcard/missing", tmp_path)
    assert missing.returncode == 1
    assert b"does not exist" in missing.stdout + missing.stderr

    (tmp_path / "file").write_text("x")
    outside = phone.adb("push", tmp_path / "file", "/sdcard/../../../../escaped")
    assert outside.returncode == 1
    assert b"Read-only file system" in outside.stdout + outside.stderr


def test_no_transfer_leaves_the_phones_folder(phone, tmp_path):
    (secret := tmp_path / "secret").write_text("secret")
    upwards = f"/sdcard{'/..' * 20}{tmp_path}"
    assert phone.adb("pull", f"{upwards}/secret", tmp_path / "pulled").returncode
    phone.adb("push", secret, f"{upwards}/pushed")
    assert list(tmp_path.iterdir()) == [secret]


def test_an_apk_must_name_an_app_that_the_phone_has(phone, tmp_path):
    apk = tmp_path / "app.apk"
    assert phone.adb("uninstall", "ca.zgrs.clipper").returncode == 0
    apk.write_bytes(b"org.example.unknown")
    assert b"INSTALL_FAILED_INVALID_APK" in phone.adb("install", apk).stderr
    assert phone.shell("pm list packages clipper") == ""

    apk.write_bytes(b"ca.zgrs.clipper" + THREE_MEGABYTES)
    assert b"Success" in phone.adb("install", "-r", "-t", "-g", apk).stdout
    assert phone.shell("pm list packages clipper") == "package:ca.zgrs.clipper\n"


def test_adbd_restarts_as_another_user(phone):
    assert phone.adb("root").stdout == b"adbd is already running as root\n"
    try:
        assert phone.adb("unroot").stdout == b"restarting adbd as non root\n"
        assert phone.adb("wait-for-device", "shell", "whoami").stdout == b"shell\n"
        assert b"Permission denied" in phone.adb("shell", "ls /data/data").stderr
    finally:
        assert phone.adb("root").stdout == b"restarting adbd as root\n"
        assert phone.adb("wait-for-device", "shell", "whoami").stdout == b"root\n"


def test_an_unknown_service_or_protocol_is_turned_away(phone):
    assert phone.adb("reboot").returncode == 1
    with socket.create_connection(("127.0.0.1", phone.console_port + 1), 30) as stranger:
        stranger.sendall(b"GET / HTTP/1.1\r\nHost: x\r\n\r\n")
        assert stranger.recv(1) == b""
    assert phone.shell("echo alive") == "alive\n"


@pytest.mark.parametrize(
    ("line", "expected"),
    [
        ("am stack list; settings get global airplane_mode_on", True),
        ("dumpsys input | grep logicalFrame; echo X4EXIT:$?", True),
        ("date +%s", True),
        ("date 1015153423.00", False),
        ("echo x > /sdcard/x", False),
        ("ls && rm x", False),
        ("echo $(rm x)", False),
        ("catalogue", False),
        ("", False),
    ],
)
def test_a_line_only_reads_when_that_is_plain(line, expected):
    assert only_reads(line) == expected
