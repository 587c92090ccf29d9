"""`avd:NAME`, on a stand-in SDK."""

import hashlib
import json
import os
import shutil
import subprocess
import sys
import threading
import types
import uuid

import psutil
import pytest

from aw_pipeline.env import SetupOptions, device_kind, open_device
from aw_pipeline.env.errors import DeviceChoiceError, DeviceError
from aw_pipeline.env.launch import boot, locks
from aw_pipeline.env.launch.avd import Avd
from aw_pipeline.env.launch.sdk import Sdk
from aw_pipeline.env.setup.downloads import FORWARDER_APK
from aw_pipeline.env.waits import INSTANT, PATIENT, poll
from aw_pipeline.results import store
from aw_pipeline.results.home import Home
from aw_pipeline.runner.thorough_checks import check_thoroughly
from tests.env.stand_in_sdk import write_version
from tests.env.users_phone import is_alive

HOLD_A_COPY = """
import sys
from aw_pipeline.env import provisioning
options = dict(adb_path=None, set_up=None, on_progress=id, on_wait=id)
with provisioning.read_only_copy(sys.argv[1], **options):
    print("started", flush=True)
    sys.stdin.read()
"""


@pytest.fixture
def name():
    """Its own, since the locks of an AVD are shared by the whole host."""
    return f"Test_{uuid.uuid4().hex[:8]}"


def created(name):
    avd = Avd.named(name)
    avd.create_if_missing(Sdk.find(), lambda line: None)
    return avd


def opened(name, **options):
    with open_device(f"avd:{name}", **options) as env:
        return env


def test_from_an_empty_sdk_through_set_up_and_reboots_to_scores(
    aw, sdk, apk_server, tmp_path, monkeypatch
):
    monkeypatch.setenv("STAND_IN_SEED", "12")
    monkeypatch.setenv("STAND_IN_DELAYS_S", "1")
    device = ["--device", "avd:AndroidWorldAvd", "--output_path", tmp_path / "results"]
    flags = [*device, "--agent_name", "reference", "--waits", "react_s=0.1,quiet_s=0.1"]
    set_up = ["--perform_emulator_setup", "--apk_source", apk_server.url]
    set_up += ["--setup_apps", "clock,vlc", "--tasks", "ClockStopWatchRunning,VlcCreatePlaylist"]

    first = aw("run", *flags, *set_up, "--name=first", "--parallel=2").expect(0)

    assert len(sdk.calls("sdkmanager")) == len(sdk.calls("avdmanager")) == 1
    writable, *copies = sdk.calls("emulator")
    assert "-read-only" not in writable["arguments"]
    assert ["-read-only" in copy["arguments"] for copy in copies] == [True, True]
    assert sdk.end_of(writable) < copies[0]["at"]
    assert not first.survivors()
    downloaded = [FORWARDER_APK, "org.videolan.vlc_13050408.apk"]
    assert apk_server.requests == downloaded
    devices = list(store.read_devices(Home.locate(tmp_path / "results").existing("first")))
    assert len(devices) == 2
    for record in devices:
        assert {row["status"] for row in record.health} == {"ok"}
        assert "exact typing" in [row["check"] for row in record.health]

    second = aw("run", *flags, "--name=second", "--tasks=ClockStopWatchRunning").expect(0)

    assert len(sdk.calls("emulator")) == 4
    assert (len(sdk.calls("sdkmanager")), apk_server.requests) == (1, downloaded)
    assert not second.survivors()
    for name, n_episodes in (("first", 2), ("second", 1)):
        evaluation = Home.locate(tmp_path / "results").existing(name)
        statuses = [episode.status for _, episode in store.read_outcomes(evaluation)]
        assert statuses == ["passed"] * n_episodes
        manifest = json.loads(evaluation.manifest_path.read_text())
        assert manifest["device_kind"] == "simulator"
        published = hashlib.sha256((apk_server.folder / downloaded[1]).read_bytes()).hexdigest()
        assert manifest["versions"][downloaded[1]] == published

    with open_device("avd:AndroidWorldAvd", waits=INSTANT) as env:
        findings = {one.check: one for one in check_thoroughly(env, lambda *_: None, reboot=True)}
    assert [findings[check].status for check in ("reboot", "clock", "vlc")] == ["ok"] * 3


def test_an_arm_host_gets_arm_files_and_its_copies_keep_nothing(sdk, apk_server, name, monkeypatch):
    monkeypatch.setattr("platform.machine", lambda: "arm64")
    avd = created(name)
    (avd.folder / "hardware-qemu.ini.lock").write_text("999999999\0")  # of a killed emulator
    setup = SetupOptions(apk_server.url, apps=["vlc"])

    with open_device(f"avd:{name}", setup=setup, waits=INSTANT) as env:
        assert env.apps.missing(["vlc", "markor"]) == ["markor"]
        env.files.write_text("/sdcard/Download/passing.txt", "")

    assert "google_apis;arm64-v8a" in sdk.calls("avdmanager")[0]["arguments"][-1]
    assert apk_server.requests == [FORWARDER_APK, "org.videolan.vlc_13050407.apk"]
    with open_device(f"avd:{name}") as env:
        assert env.waits == PATIENT
        assert not env.files.exists("/sdcard/Download/passing.txt")
        assert not env.apps.not_set_up(["vlc"])
        assert [copy["port.serial"] for copy in avd.running_copies()] == [env.info.serial[-4:]]
    assert not [path for path in avd.folder.glob("aw-*") if path.is_dir()]


def test_a_licence_is_never_accepted_for_the_user(sdk, name):
    shutil.rmtree(sdk.licence.parent)
    with pytest.raises(DeviceChoiceError, match=r"not been accepted.*sdkmanager.* --licenses"):
        opened(name)
    assert not sdk.licence.exists()

    lines = []
    Sdk.find().install_missing(lines.append, with_image=True, accept_licenses=True)
    assert "you accept its license terms" in lines[-1]


def test_an_older_emulator_gets_the_flags_that_it_knows(sdk, name):
    created(name)
    write_version(sdk.root / "emulator", "33.1.24")
    with pytest.raises(DeviceChoiceError, match=f"{name} lacks.*--perform_emulator_setup"):
        opened(name)
    assert "swiftshader_indirect" in sdk.calls("emulator")[0]["arguments"]


@pytest.mark.parametrize("size", ["10G", "10240 MB", "10737418240"])
def test_the_first_boot_needs_room_for_the_data_partition(sdk, name, monkeypatch, size):
    avd = created(name)
    assert avd.first_boot_gb() < 8
    config = avd.folder / "config.ini"
    config.write_text(config.read_text().replace("=6G", f"={size}"))
    monkeypatch.setattr("shutil.disk_usage", lambda _: types.SimpleNamespace(free=9 * 2**30))
    with pytest.raises(DeviceChoiceError, match=r"has 9\.0 GB free, and the emulator needs 12 GB"):
        opened(name)


def test_a_boot_that_never_completes_mentions_acceleration(sdk, name, monkeypatch):
    monkeypatch.setenv("STAND_IN_BOOT_S", "1000")
    monkeypatch.setattr(boot, "BOOT_TIMEOUT_S", 0.5)
    with pytest.raises(DeviceError, match=r"did not boot.*hardware acceleration"):
        opened(name)
    assert not psutil.pid_exists(sdk.calls("emulator")[0]["pid"])


def test_an_emulator_that_exits_is_quoted_and_the_doctor_finds_why(aw, sdk, name, monkeypatch):
    monkeypatch.setenv("STAND_IN_NO_KVM", "/dev/kvm is not found")
    with pytest.raises(DeviceError, match=r"exited with 1.*requires hardware acceleration"):
        opened(name)

    doctor = aw("doctor", "--device", f"avd:{name}", "--format", "json").expect(1)

    (failed,) = [row for row in json.loads(doctor.out) if row["status"] == "failed"]
    assert failed["check"] == "acceleration"
    assert "/dev/kvm is not found" in failed["detail"]
    assert failed["remedy"]


def test_a_full_disk_is_named_before_anything_is_installed_or_booted(sdk, name, monkeypatch):
    def expect_refusal():
        with monkeypatch.context() as patch:
            patch.setattr("shutil.disk_usage", lambda _: types.SimpleNamespace(free=100 * 2**20))
            with pytest.raises(DeviceChoiceError, match=r"has 0\.1 GB free"):
                opened(name)

    expect_refusal()
    assert not sdk.calls("sdkmanager")
    created(name)
    expect_refusal()
    assert not sdk.calls("emulator")


@pytest.mark.parametrize(
    "image",
    [
        "android-33/default/x86_64/",
        "android-33/google_atd/x86_64/",
        "android-34/google_apis/x86_64/",
        "android-33/google_apis_playstore/x86_64/",
    ],
)
def test_an_avd_of_another_image_is_refused_without_a_boot(sdk, name, image):
    elsewhere = sdk.avd_home.parent / "moved.avd"
    elsewhere.mkdir()
    sdk.avd_home.mkdir()
    (sdk.avd_home / f"{name}.ini").write_text(f"\ufeffpath={elsewhere}\r\n")
    (elsewhere / "config.ini").write_text(f"\r\nimage.sysdir.1=system-images/{image}\r\n")
    with pytest.raises(DeviceChoiceError, match=f"uses system-images/{image}"):
        device_kind(f"avd:{name}")


@pytest.mark.parametrize("place", ["Android/Sdk", "Library/Android/sdk"])
def test_the_sdk_is_found_where_android_studio_puts_it(tmp_path, monkeypatch, place):
    monkeypatch.setenv("HOME", str(tmp_path))
    monkeypatch.delenv("ANDROID_SDK_ROOT", raising=False)
    monkeypatch.setenv("ANDROID_HOME", str(tmp_path / "absent"))
    (tmp_path / place).mkdir(parents=True)
    with pytest.raises(DeviceChoiceError, match=r"ANDROID_HOME is .*absent"):
        Sdk.find()
    monkeypatch.delenv("ANDROID_HOME")
    assert Sdk.find().root == tmp_path / place
    with pytest.raises(DeviceChoiceError, match="Command-line Tools"):
        Sdk.find().install_missing(print, with_image=True)


def test_an_avd_that_the_user_is_running_is_left_alone(sdk, name, tmp_path, monkeypatch):
    monkeypatch.setattr("aw_pipeline.env.launch.provisioning._EXIT_WAIT_S", 0)
    lock = created(name).folder / "multiinstance.lock"
    lock.touch()
    advertisement = tmp_path / f"avd/running/pid_{os.getpid()}.ini"
    advertisement.parent.mkdir(parents=True)
    advertisement.write_text(f"avd.id={name}\nport.serial=5554\n")
    with pytest.raises(DeviceChoiceError, match="Use --device emulator-5554"):
        opened(name)
    assert lock.exists()


def test_set_up_waits_for_other_runs_and_does_not_keep_them_from_restarting(name):
    waiting, events = threading.Event(), []

    def set_up():
        with locks.avd_turn(name, lambda: True, lambda line: waiting.set()) as use:
            events.append("set-up")
            use.close()

    with locks.avd_turn(name, lambda: False, id) as playing:
        playing.share()
    thread = threading.Thread(target=set_up)
    thread.start()
    assert waiting.wait(60)
    with locks.avd_turn(name, lambda: False, id) as replacement:
        events.append("replacement")
        replacement.close()
    playing.close()
    thread.join(60)
    assert events == ["replacement", "set-up"]


def test_sigkill_of_its_owner_stops_the_emulator(sdk, name):
    command = [sys.executable, "-c", HOLD_A_COPY, name]
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE) as owner:
        assert owner.stdout.readline() == b"started\n"
        children = psutil.Process(owner.pid).children(recursive=True)
        assert sdk.calls("emulator")[0]["pid"] in [child.pid for child in children]
        owner.kill()
    assert poll(lambda: not any(map(is_alive, children)), 60)
