from aw_pipeline.simulator.apps import app_classes, google_apps
from aw_pipeline.simulator.apps.launcher import Launcher
from aw_pipeline.simulator.ui import keys

MARKOR, SETTINGS = "net.gsantner.markor", "com.android.settings"


def test_the_benchmarks_apps_are_only_in_the_drawer(handset):
    assert {"Gmail", "Messages"} <= set(handset.labels())
    assert "Markor" not in handset.labels()
    handset.scroll_down()
    assert "SMS Messenger" not in handset.labels()
    handset.scroll_down()
    handset.tap("SMS Messenger")
    assert handset.package == "com.simplemobiletools.smsmessenger"
    handset.back()
    assert "Predicted app: Gmail" in handset.labels()


def test_the_drawers_search_matches_the_start_of_a_word(handset):
    def found(query):
        handset.type("input", query)
        return [node.text for node in handset.nodes() if node.text == node.description != ""]

    handset.tap("Search")
    assert found("ca") == ["Calendar", "Calendar", "Camera"]
    assert found("tracks") == ["OpenTracks"]
    assert found("racks") == found("Simple Gallery Pro") == []


def test_a_long_press_on_an_icon_leads_to_its_app_info(handset):
    handset.open(MARKOR)
    handset.display.key(keys.HOME)
    handset.long_press("Predicted app: Markor")
    handset.tap("App info", "Force stop", "OK")
    assert "Markor" in handset.labels()
    assert MARKOR not in [task.package for task in handset.display.recent_tasks()]


def test_recent_apps_come_back_as_they_were_left_and_can_be_swiped_away(handset):
    handset.open(SETTINGS)
    handset.tap("Battery")
    handset.open(MARKOR)
    handset.display.key(keys.APP_SWITCH)
    handset.back()
    assert handset.package == MARKOR
    handset.display.key(keys.APP_SWITCH)
    handset.scroll_down()
    assert "Markor" not in handset.labels()
    handset.tap("Settings")
    assert "Battery Saver" in handset.labels()
    handset.display.key(keys.APP_SWITCH)
    handset.display.swipe(200, 1200, 900, 1200, 300)
    handset.tap("Clear all")
    assert [task.package for task in handset.display.recent_tasks()] == [Launcher.package]


def test_each_of_googles_apps_shows_its_first_screen(handset):
    apps = [app for app in app_classes() if app.__module__ == google_apps.__name__]
    assert len(apps) == 10
    for app in apps:
        handset.open(app.package)
        assert handset.labels()
        assert handset.package == app.package
        assert handset.frame().size == (1080, 2400)


def test_set_as_default_does_nothing_until_another_sms_app_is_chosen(handset):
    handset.open("com.google.android.apps.messaging")
    handset.tap("Set default SMS app", "Set as default")
    assert "Don’t ask again" not in handset.labels()
    handset.tap("Messages", "Set as default", "Set default SMS app")
    assert "Don’t ask again" in handset.labels()


def test_markor_saves_an_open_note_and_reopens_at_its_files(handset):
    note = "/sdcard/Documents/Markor/plan.txt"
    handset.system.files.write_text(note, "")
    handset.open(MARKOR)
    handset.tap("File plan.txt ")
    handset.type("document__fragment__edit__highlighting_editor", "Row")
    handset.open(MARKOR)
    assert "File plan.txt " in handset.labels()
    assert handset.system.files.read_text(note).strip() == "Row"
