"""`--perform_emulator_setup`, on a factory-fresh phone."""

import dataclasses

import pytest

from aw_pipeline.env import SetupOptions, app_catalog, open_device
from aw_pipeline.env.controls.apps import SNAPSHOTS
from aw_pipeline.env.errors import DeviceChoiceError, DeviceError
from aw_pipeline.env.waits import INSTANT
from aw_pipeline.runner.errors import UsageError
from tests.env.apk_server import write_apks
from tests.env.short_run import play
from tests.env.users_phone import users_phone

QUICK = dataclasses.replace(INSTANT, appear_timeout_s=0.05)


@pytest.fixture(scope="module")
def home(tmp_path_factory):
    return tmp_path_factory.mktemp("home")


@pytest.fixture(scope="module")
def phone(home):
    with users_phone(home, "--factory_fresh") as adb:
        assert adb.shell("whoami") == "shell\n"
        assert adb.shell("pm list packages -3") == ""
        yield adb


@pytest.fixture(scope="module")
def apks(home):
    return write_apks(home / "apks")


def set_up(phone, source, *apps, by_hand=()):
    """Returns the apps that were set up."""
    lines = []
    setup = SetupOptions(str(source), apps, by_hand)
    with open_device(phone.serial, setup=setup, waits=QUICK, on_progress=lines.append):
        return [line[11:].partition(" on ")[0] for line in lines if line.startswith("Setting up")]


def has_snapshot(phone, name):
    return not phone.run(f"[ -d {SNAPSHOTS}/{app_catalog.get_app(name).package} ]").exit_code


def uninstall(phone, *names):
    phone.become_root()
    for name in names:
        phone.run(f"pm uninstall {app_catalog.get_app(name).package}")


def alter(monkeypatch, name, **changes):
    altered = dataclasses.replace(app_catalog.get_app(name), **changes)
    monkeypatch.setitem(app_catalog._BY_NAME, name, altered)


def test_absent_apps_are_named_before_the_first_episode(phone, tmp_path):
    uninstall(phone, "markor")
    with pytest.raises(UsageError, match=r"Not installed on .*: markor.*--perform_emulator_setup"):
        play(tmp_path, device=phone.serial, tasks="MarkorCreateNote")
    assert not list(tmp_path.rglob("episodes/*"))


def test_all_apps_are_set_up_and_a_repeat_resumes_where_it_failed(phone, apk_server):
    uninstall(phone, "markor")
    withheld = apk_server.folder / "net.gsantner.markor_146.apk"
    apk = withheld.read_bytes()
    withheld.unlink()
    with pytest.raises(DeviceError, match=r"^Setting up markor failed: .*HTTP 404[^\n]*$"):
        set_up(phone, apk_server.url)
    assert not has_snapshot(phone, "markor")

    withheld.write_bytes(apk)
    apk_server.requests.clear()
    assert set_up(phone, apk_server.url) == ["markor"]

    assert apk_server.requests == [withheld.name]
    with open_device(phone.serial, waits=QUICK) as env:
        names = [app.name for app in app_catalog.APPS]
        assert env.apps.missing(names) == env.apps.not_set_up(names) == []
        assert env.files.exists(app_catalog.get_app("osmand").data_files[0])
        env.apps.launch("markor")
        assert not env.click_label("NEXT", timeout_s=0)


def test_a_button_that_never_appears_fails_until_the_user_has_clicked(phone, apks, monkeypatch):
    uninstall(phone, "pro expense")
    alter(monkeypatch, "pro expense", first_run=("Get started",))
    for _ in range(2):  # What a failed set-up left is never taken for a prepared app.
        with pytest.raises(DeviceError, match=r"expense failed.*'Get started'.*shows.*'NEXT'"):
            set_up(phone, apks, "pro expense")
    with open_device(phone.serial, waits=QUICK) as env:
        assert env.apps.not_set_up(["pro expense"]) == ["pro expense"]
        env.apps.launch("pro expense")
        assert env.click_label("NEXT")
        assert env.click_label("CONTINUE")

    set_up(phone, apks, "pro expense", by_hand=["pro expense"])

    assert has_snapshot(phone, "pro expense")


def test_a_first_run_that_was_left_unfinished_is_not_saved(phone, apks, monkeypatch):
    uninstall(phone, "markor")
    alter(monkeypatch, "markor", first_run=("NEXT", "NEXT"))
    with pytest.raises(DeviceError, match=r"markor failed: it still shows.*'NEXT'"):
        set_up(phone, apks, "markor")
    assert not has_snapshot(phone, "markor")


def test_a_missing_database_fails_and_is_not_saved(phone, apks, monkeypatch):
    alter(monkeypatch, "tasks", databases=("never.db",))
    with pytest.raises(DeviceError, match=r"tasks failed.*never\.db"):
        set_up(phone, apks, "tasks")
    assert not has_snapshot(phone, "tasks")


def test_a_half_ready_snapshot_from_elsewhere_is_replaced(phone, apks):
    set_up(phone, apks, "contacts")
    with open_device(phone.serial, waits=QUICK) as env:
        env.apps.clear("contacts")
        env.apps.save_snapshot("contacts")
    assert set_up(phone, apks, "contacts") == ["contacts"]
    assert set_up(phone, apks, "contacts") == []


def test_an_apk_that_android_refuses_is_named(phone, tmp_path):
    uninstall(phone, "clipper")
    (write_apks(tmp_path) / "clipper.apk").write_text("damaged")
    with pytest.raises(DeviceError, match=r"refused clipper\.apk.*INSTALL_FAILED"):
        set_up(phone, tmp_path, "clipper")


def test_the_simulated_phone_needs_no_download(apk_server):
    with open_device("sim", setup=SetupOptions(apk_server.url, ["osmand", "markor"])) as env:
        assert not env.apps.not_set_up(["osmand", "markor"])
    assert apk_server.requests == []


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        (SetupOptions(apps=["marker"]), "Did you mean 'markor'"),
        (SetupOptions("/no/such/folder"), "neither a folder nor"),
    ],
)
def test_bad_options_are_refused_before_a_device_starts(options, cause):
    with pytest.raises(DeviceChoiceError, match=cause), open_device("sim", setup=options):
        pass
