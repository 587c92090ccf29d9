import pytest

from aw_pipeline.env import app_catalog, perform_setup
from aw_pipeline.env.controls.apps import SNAPSHOTS
from aw_pipeline.env.errors import DeviceError

SETTINGS = app_catalog.get_app("settings")


def test_apps_are_found_by_alias_package_or_prefix():
    assert len({app.package for app in app_catalog.APPS}) == 24
    assert app_catalog.get_app(" Simple Calendar") is app_catalog.get_app("simple calendar pro")
    assert app_catalog.get_app("net.gsantner.markor") is app_catalog.match_app("Markor notes")
    with pytest.raises(ValueError, match="Did you mean 'markor'"):
        app_catalog.get_app("marker")


def test_restoring_stops_the_app_and_undoes_changes_to_its_data(env):
    kept, added = f"{SETTINGS.data_dir}/files/kept", f"{SETTINGS.data_dir}/.added"
    env.files.write_text(kept, "saved")
    env.apps.save_snapshot("settings")
    env.files.write_text(kept, "changed")
    env.files.write_text(added, "")
    env.apps.launch("settings")

    env.apps.restore_snapshot("settings")

    assert env.foreground_package != SETTINGS.package
    assert env.files.read_text(kept) == "saved"
    assert not env.files.exists(added)
    env.files.remove(kept)
    env.apps.save_snapshot("settings")


def test_without_a_snapshot_restoring_fails_and_deletes_nothing(env):
    kept = f"{SETTINGS.data_dir}/kept"
    env.files.remove(f"{SNAPSHOTS}/{SETTINGS.package}")
    env.files.write_text(kept, "")
    with pytest.raises(DeviceError, match=r"settings is not set up.*--perform_emulator_setup"):
        env.apps.restore_snapshot("settings")
    assert env.files.exists(kept)

    env.files.remove(kept)
    env.apps.save_missing_snapshots()
    env.apps.restore_snapshot("settings")


def test_removing_recent_tasks_closes_apps(env):
    env.apps.launch("settings")
    assert env.foreground_package == SETTINGS.package
    env.apps.remove_recent_tasks()
    assert "launcher" in env.foreground_package


def test_an_absent_app_is_named(env):
    assert env.apps.missing(["settings", "com.example.absent"]) == ["com.example.absent"]
    with pytest.raises(DeviceError, match=r"Cannot launch com\.example\.absent"):
        env.apps.launch("com.example.absent")


def test_setup_clicks_through_first_run_screens(env):
    env.apps.clear("clipper")
    env.apps.launch("clipper")
    assert "Continue" in [element.text for element in env.get_ui_elements()]

    assert perform_setup(env, ["Clipper", "settings"]) == ["clipper"]

    env.apps.launch("clipper")
    assert not {"Continue", "OK"} & {element.text for element in env.get_ui_elements()}
    env.reset(go_home=True)
