import json

import pytest

from aw_pipeline.env import open_device
from aw_pipeline.env.controls.snapshots import SNAPSHOTS
from aw_pipeline.pipeline.launch import launch
from aw_pipeline.runner.config.settings import Settings
from aw_pipeline.runner.evaluation.session import Session
from tests.env.users_phone import users_phone

UNLIKE_ANDROID = """
from aw_pipeline.simulator.wire import screenshots
from aw_pipeline.simulator.ui import keys
reply, type_into = screenshots.ScreenshotEncoder.reply, keys.type_into
screenshots.ScreenshotEncoder.reply = lambda it, frame, *rest: reply(it, frame.rotate(180), *rest)
keys.type_into = lambda scene, text: type_into(scene, text.replace("*", ""))
"""


def by_check(findings):
    return {row["check"]: row for row in findings}


def test_a_healthy_phone_passes_and_no_key_is_printed(aw):
    doctor = aw("doctor", "--format=json", OPENAI_API_KEY="sk-secret").expect(0)
    rows = by_check(json.loads(doctor.out))
    for check in ("disk", "ffmpeg", "Chromium", "root", "apps", "databases", "exact typing"):
        assert rows[check]["status"] == "ok"
    assert "OPENAI_API_KEY" in rows["API keys"]["detail"]
    assert "sk-secret" not in doctor.out
    assert not doctor.survivors()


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


def test_the_asset_check_fails_on_a_faulty_device(odd_phone, tmp_path):
    settings = {"device": odd_phone.serial, "output_path": str(tmp_path), "agent_name": "noop"}
    settings |= {"tasks": "TasksDueOnDate", "max_attempts": 1}
    with Session.open(Settings.parse(settings)) as session:
        (check,) = [check for check in launch(session) if check.name == "doctor"]
    assert not check.passed
    assert "org.tasks/databases" in check.description
