"""Whole runs on devices that fail."""

import uuid

import pandas as pd
import pytest

from aw_pipeline.results import store
from aw_pipeline.results.home import Home
from aw_pipeline.runner.config.settings import Settings
from aw_pipeline.runner.errors import UsageError
from aw_pipeline.runner.evaluation.session import Session
from aw_pipeline.runner.evaluation.spec import resolve
from aw_pipeline.runner.pool import device_pool
from tests.env.apk_server import serving_apks
from tests.env.stand_in_sdk import StandInSdk
from tests.env.users_phone import users_phone
from tests.runner.samples import PUPPET, episodes_of, sample_settings, statuses_of

BROKEN_DEVICE = """
from aw_pipeline.env.errors import DeviceError
from aw_pipeline.tasks.task_eval import TaskEval

class Doomed(TaskEval):
    template = "Do nothing."

    @classmethod
    def generate_random_params(cls):
        return {}

    def initialize_task(self, env):
        raise DeviceError("the disk is gone")

    def is_successful(self, env):
        return 1.0

    tear_down = initialize_task
"""


def play(settings):
    with Session.open(settings) as session:
        session.play()
    return session


def test_faults_cost_attempts_and_restarts_but_no_verdict(tmp_path):
    settings = {"tasks": "SystemWifiTurnOn", "sim_faults": "crash, LAG,adb_drop", "device": "sim"}
    play(Settings.parse(settings | {"output_path": str(tmp_path)}))
    scores, emulators = (
        pd.read_parquet(Home(tmp_path).table_dir(name)) for name in ("scores", "emulators")
    )
    assert scores[["status", "attempts"]].values.tolist() == [["passed", 3]]
    assert sorted(emulators.restarts) == [0, 1]  # the drop needed none


@pytest.mark.parametrize(
    ("settings", "said"),
    [
        ({"sim_faults": "lag,fire"}, "'fire' is not a fault; use lag"),
        ({"sim_faults": "lag", "device": "avd:Any"}, "--sim_faults needs --device sim"),
    ],
)
def test_a_wrong_use_of_faults_is_refused(settings, said):
    with pytest.raises(UsageError, match=said):
        resolve(Settings.parse(settings | {"tasks": "SystemWifiTurnOn"}))


def test_an_emulator_that_dies_in_episode_3_of_6_and_leaves_lock_files(tmp_path, monkeypatch):
    sdk = StandInSdk(tmp_path)
    for name, value in (sdk.variables | {"SAMPLE_FOLDER": str(tmp_path)}).items():
        monkeypatch.setenv(name, value)
    agent = {"agent_name": PUPPET, "agent_settings": {"C": "kill_emulator_once"}}
    devices = {"device": f"avd:Test_{uuid.uuid4().hex[:8]}", "parallel": 2}
    with serving_apks(tmp_path / "published") as apks:
        set_up = {"perform_emulator_setup": True, "apk_source": apks.url, "setup_apps": "settings"}
        session = play(sample_settings(tmp_path / "home", "ABCDEF", **agent, **devices, **set_up))

    episodes = episodes_of(session.evaluation).values()
    assert [(e.status, e.attempts) for e in episodes] == [("passed", n) for n in (1, 1, 2, 1, 1, 1)]
    assert sum(device.restarts for device in store.read_devices(session.evaluation)) == 1
    assert len(sdk.calls("emulator")) == 4  # one to set up, two copies, and the replacement


def test_a_device_that_boots_but_never_finishes_an_episode_is_given_up(tmp_path, monkeypatch):
    monkeypatch.setattr(device_pool, "MAX_FRUITLESS_RESTARTS", 1)
    (module := tmp_path / "doomed_tasks.py").write_text(BROKEN_DEVICE)
    agent = {"agent_name": "noop", "task_module": str(module), "tasks": "Doomed"}
    with users_phone(tmp_path) as phone:
        for runs in (1, 2):  # A resume adds to the device's restarts.
            session = play(sample_settings(tmp_path / "home", device=phone.serial, **agent))
            assert session.halt.reason.endswith("has failed. The last error: the disk is gone")
            assert list(statuses_of(session.evaluation).values()) == ["infra_error"]
            assert [device.restarts for device in store.read_devices(session.evaluation)] == [runs]
