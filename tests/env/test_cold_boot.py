"""Set-up and the first look, on a phone with the troubles of an emulator that has just booted."""

import dataclasses
import functools

import pytest

from aw_pipeline.env import SetupOptions, open_device
from aw_pipeline.env.controls import snapshots
from aw_pipeline.env.errors import DeviceChoiceError
from aw_pipeline.env.launch import boot
from aw_pipeline.env.waits import INSTANT, poll
from aw_pipeline.tasks import instances
from aw_pipeline.tasks.isolation import clean_slate, side_effects
from aw_pipeline.tasks.registry import Registry
from tests.env.apk_server import write_apks
from tests.env.users_phone import users_phone

# Shorter than the network's delay, even four times over.
WAITS = dataclasses.replace(INSTANT, tree_timeout_s=0.5)
DELAYS = """
from aw_pipeline.simulator.faults import cold_boot
cold_boot.NETWORK_DELAY_S, cold_boot.LATE_ROWS_DELAY_S = (4, 4), (1, 1)
"""
# With a dialog at boot, a forwarder that crashes, and Chrome's newer first page.
SEED = 12
APPS = ["chrome", "clock", "contacts", "files", "markor", "osmand", "simple calendar pro"]
APPS += ["simple gallery pro", "simple sms messenger", "vlc"]
CALENDAR = "/data/data/com.simplemobiletools.calendar.pro/databases/events.db"
MAP = "/sdcard/Android/data/net.osmand/files/Liechtenstein_europe.obf"


@pytest.fixture(scope="module")
def setup(tmp_path_factory):
    return SetupOptions(str(write_apks(tmp_path_factory.mktemp("apks"))), APPS)


@pytest.fixture(scope="module")
def opened(tmp_path_factory, setup):
    """Opens the phone, which has been set up."""
    home = tmp_path_factory.mktemp("home")
    with users_phone(home, "--factory_fresh", f"--seed={SEED}", altered_by=DELAYS) as phone:
        assert phone.run("ip route get 10.0.2.2").exit_code
        assert "isn't responding" in phone.shell(
            "uiautomator dump /sdcard/d.xml; cat /sdcard/d.xml"
        )
        with open_device(phone.serial, setup=setup, waits=WAITS) as env:
            assert env.info.ui_tree_source == "forwarder"
        yield functools.partial(open_device, phone.serial, waits=WAITS, needed_apps=APPS)


def labels_at_start(env, app):
    env.apps.restore_snapshot(app)
    env.apps.launch(app)
    return {element.text for element in env.get_ui_elements()}


def user_ids(env):
    """A package gets a new one each time that it is installed."""
    return env.shell("pm list packages -U")


def test_set_up_gets_past_whichever_screens_show_and_waits_for_late_rows(opened):
    with opened() as env:
        assert env.apps.not_set_up(APPS) == []
        assert not labels_at_start(env, "chrome") & {"Use without an account", "No thanks"}
        for package in ("net.gsantner.markor", "org.videolan.vlc"):
            assert "allow" in env.shell(f"appops get {package} MANAGE_EXTERNAL_STORAGE")
        env.apps.restore_snapshot("simple calendar pro")
        assert env.databases.query(CALENDAR, "SELECT id FROM event_types") == [{"id": 1}]


def test_apps_that_churn_their_own_files_neither_fail_a_task_nor_count_as_side_effects(opened):
    task = instances.create_task(Registry([]).get("FilesDeleteFile"), 1)
    with opened(needed_apps=["files"]) as env:
        instances.set_up(task, env)
        before = side_effects.capture(env)
        cache = functools.partial(env.files.list, "/sdcard/Android/data", digests=True)
        earlier = {entry.path for entry in cache()}
        assert poll(lambda: earlier - {entry.path for entry in cache()}, 30)
        env.files.remove(f"/sdcard/{task.params['subfolder']}/{task.params['file_name']}")
        assert instances.check(task, env) == 1
        assert side_effects.capture(env).files.keys() < before.files.keys()


def test_the_map_comes_back_after_androidworld_has_wiped_it(opened):
    with opened() as env:
        the_map = env.files.read_bytes(MAP)
        for put_back in (
            env.apps.put_back_files,
            lambda: clean_slate.before_task(env, ["osmand"]),
        ):
            env.shell("find /storage/emulated/0/ -mindepth 1 -type f -delete; true")
            put_back()
            assert env.files.read_bytes(MAP) == the_map


def test_a_reboot_keeps_our_snapshots_and_apps_from_elsewhere_are_not_installed_again(
    opened, setup
):
    with opened() as env:
        env.apps.prepare_for_upstream()
        assert env.files.is_dir(f"{snapshots.UPSTREAM_SNAPSHOTS}/org.videolan.vlc")
        hashes = env.info.apk_hashes
        boot.reboot(env)
        assert not env.files.exists(snapshots.UPSTREAM_SNAPSHOTS)
        assert env.apps.not_set_up(APPS) == []
        # Now it is as AndroidWorld, or version 0.1, leaves an emulator after a reboot.
        env.files.remove(snapshots.SNAPSHOTS)
        env.apps.clear("contacts")
        env.apps.launch("clock")
        assert env.click_label("Stopwatch") and env.click_label("Start")
        installed = user_ids(env)

    with opened() as env:
        assert hashes and env.info.apk_hashes == hashes
        assert env.apps.not_set_up(APPS) == ["contacts"]
        env.apps.launch("clock")
        assert env.click_label("Stopwatch") and not env.click_label("Pause", timeout_s=0)
        env.files.remove(snapshots.SNAPSHOTS)
    with opened(setup=setup) as env:
        assert env.apps.not_set_up(APPS) == []
        assert user_ids(env) == installed


def test_only_an_app_that_is_needed_fails_the_set_up(opened, tmp_path):
    lines, no_apks = [], SetupOptions(str(tmp_path))
    with opened(setup=no_apks, needed_apps=["markor"], on_progress=lines.append):
        assert any(line.startswith("Setting up joplin failed") for line in lines)
    refused = pytest.raises(DeviceChoiceError, match=r"^Setting up joplin failed[^\n]*$")
    with refused, opened(setup=SetupOptions(str(tmp_path), ["joplin"])):
        pass
