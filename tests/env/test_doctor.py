import dataclasses
import io
import json
import zipfile

import pytest
from PIL import Image

from aw_pipeline.env import app_catalog, open_device
from aw_pipeline.env.controls.snapshots import SNAPSHOTS
from aw_pipeline.env.doctor import app_probes
from aw_pipeline.env.waits import INSTANT
from aw_pipeline.pipeline.launch import launch
from aw_pipeline.runner.config.settings import Settings
from aw_pipeline.runner.evaluation.session import Session
from tests.env.users_phone import users_phone

UNLIKE_ANDROID = """
from aw_pipeline.simulator.wire import screenshots
from aw_pipeline.simulator.ui import keys
reply, type_into = screenshots.ScreenshotEncoder.reply, keys.type_into
screenshots.ScreenshotEncoder.reply = lambda it, frame, wanted: reply(
    it, frame.of(frame.image.rotate(180)), wanted
)
keys.type_into = lambda scene, text: type_into(scene, text.replace("*", ""))

# No sound is recorded, and no stroke reaches a canvas.
from aw_pipeline.simulator.system.files import FileSystem
write = FileSystem.write_bytes
def altered(files, path, data, *rest, **options):
    data = b"" if "/Music/records/" in path else data.replace(b"pen.stroke()", b" " * 12)
    write(files, path, data, *rest, **options)
FileSystem.write_bytes = altered
"""


def by_check(findings):
    return {row["check"]: row for row in findings}


def test_a_healthy_phone_passes_thoroughly_and_no_secret_is_told(aw, tmp_path):
    folder = tmp_path / "hidden-word"
    secrets = {"OPENAI_API_KEY": "sk-secret", "MY_TOKEN": folder.name}
    flags = ["--thorough", "--format=json", "--output_path", folder]
    doctor = aw("doctor", *flags, **secrets).expect(0)
    rows = by_check(json.loads(doctor.out))
    for check in ("disk", "ffmpeg", "Chromium", "root", "apps", "databases", "exact typing"):
        assert rows[check]["status"] == "ok"
    assert "OPENAI_API_KEY" in rows["API keys"]["detail"]
    assert "sk-secret" not in doctor.out
    assert not doctor.survivors()

    names = [app.name for app in app_catalog.APPS]
    assert [rows[name] for name in (*names, "recording", "canvas") if rows[name]["remedy"]] == []
    assert rows["database writes"]["detail"].endswith("on this computer: vlc")
    assert rows["vlc"]["detail"].startswith("VlcCreatePlaylist: set-up")
    with zipfile.ZipFile(folder / "doctor.zip") as report:
        text = report.read("report.json").decode()
        assert len(report.namelist()) == 1 + 2 * len(names)
        assert Image.open(io.BytesIO(report.read("screens/vlc.png"))).size == (1080, 2400)
        assert "org.videolan.vlc" in json.loads(report.read("screens/vlc.json"))["activity"]
    assert "sk-secret" not in text and folder.name not in text
    assert by_check(json.loads(text)["findings"])["vlc"]["seconds"] > 0


@pytest.fixture(scope="module")
def odd_phone(tmp_path_factory):
    with users_phone(tmp_path_factory.mktemp("home"), altered_by=UNLIKE_ANDROID) as phone:
        with open_device(phone.serial) as env:
            env.files.remove(f"{SNAPSHOTS}/org.tasks/databases")
            env.files.write_text("/sdcard/Download/mine.txt", "")
        yield phone


def test_each_fault_is_found_with_a_remedy_and_nothing_is_wiped(aw, odd_phone):
    doctor = aw("doctor", "--device", odd_phone.serial, AW_CHROMIUM="/absent").expect(1)

    assert "Failed: databases, database writes, exact typing, screenshots." in doctor.err
    assert "--perform_emulator_setup" in doctor.out
    assert "warning Chromium" in doctor.out
    assert odd_phone.shell("ls /sdcard/Download; ls /data/local/tmp") == "mine.txt\naw_pipeline\n"


def test_no_sound_and_no_strokes_are_found_and_the_remedies_named(odd_phone):
    with open_device(
        odd_phone.serial, waits=dataclasses.replace(INSTANT, appear_timeout_s=3)
    ) as env:
        recording, canvas = app_probes.run_all(env)
    assert "saved no sound" in recording.detail and "-no-audio" in recording.remedy
    assert "did not reach" in canvas.detail and "accelerated-2d-canvas" in canvas.remedy


def test_the_asset_check_fails_on_a_faulty_device(odd_phone, tmp_path):
    settings = {"device": odd_phone.serial, "output_path": str(tmp_path), "agent_name": "noop"}
    settings |= {"tasks": "TasksDueOnDate", "max_attempts": 1}
    with Session.open(Settings.parse(settings)) as session:
        (check,) = [check for check in launch(session) if check.name == "doctor"]
    assert not check.passed
    assert "org.tasks/databases" in check.description
