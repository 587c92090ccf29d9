import random

from aw_pipeline.simulator.ui import Rect, keys
from tests.simulator.apps.test_every_app import random_input

NUMBER = "+12025550143"


def status_bar(handset):
    return [node.description for node in handset.nodes("system")]


def test_brightness_needs_a_second_pull_and_back_undoes_each(handset):
    handset.display.swipe(540, 1200, 540, 2400, 300)  # anywhere on the home screen
    assert "Display brightness" not in handset.labels()
    handset.pull_shade()
    handset.display.swipe(600, 420, 0, 420, 300)
    assert handset.system.settings.get("system", "screen_brightness") == "1"
    handset.back()
    assert "Manage" in handset.labels()
    handset.back()
    assert "Gmail" in handset.labels()


def test_the_internet_tile_opens_a_dialog_and_other_tiles_switch(handset):
    settings = handset.system.settings
    handset.pull_shade()
    handset.tap("Bluetooth.", "Internet,AndroidWifi")
    assert (settings.get("global", "bluetooth_on"), settings.get("global", "wifi_on")) == ("0", "1")
    handset.tap("wifi_toggle", "Done")
    assert settings.get("global", "wifi_on") == "0"
    assert not handset.find("Bluetooth.").checked


def test_the_shade_stays_over_a_started_app_but_not_over_a_tiles_page(handset):
    handset.pull_shade()
    handset.open("net.gsantner.markor")
    handset.long_press("Bluetooth.")
    assert "Connected devices" in handset.labels()
    assert handset.system.settings.get("global", "bluetooth_on") == "1"


def test_a_received_text_has_an_icon_and_a_notification_that_opens_it(handset):
    icon = f"SMS Messenger notification: {NUMBER}"
    assert icon not in status_bar(handset)
    handset.system.sms.receive(NUMBER, "Lunch at noon?")
    assert icon in status_bar(handset)
    handset.pull_shade()
    handset.tap("Lunch at noon?")
    assert handset.find("thread_message_body").text == "Lunch at noon?"
    assert icon not in status_bar(handset)
    handset.display.key(keys.HOME)
    handset.system.sms.receive(NUMBER, "Or at one?")
    assert icon in status_bar(handset)
    handset.system.force_stop("com.simplemobiletools.smsmessenger")
    assert icon not in status_bar(handset)


def test_notifications_of_one_app_fold_and_stay_dismissed(handset):
    handset.system.sms.receive(NUMBER, "One")
    handset.system.sms.receive("+12025550178", "Two")
    handset.pull_shade()
    assert handset.find("expand_button_number").text == "2"
    handset.tap("Expand")
    x, y = Rect(*handset.find("Two").bounds).center
    handset.display.swipe(x, y, 1000, y, 300)
    assert "Two" not in handset.labels()
    handset.tap("Clear all")
    handset.system.sms.receive(NUMBER, "Three")
    shown = {"One", "Two", "Three", "Serial console enabled"} & set(handset.labels())
    assert shown == {"Three", "Serial console enabled"}


def test_random_input_on_the_systems_screens_crashes_nothing(handset):
    draw = random.Random(0)
    handset.system.sms.receive(NUMBER, "One")
    for step in range(240):
        if step % 6 == 0:
            handset.display.key(draw.choice([keys.HOME, keys.APP_SWITCH, *[keys.NOTIFICATION] * 2]))
        random_input(handset, draw)
        if step % 20 == 0:
            assert handset.frame().size == (1080, 2400)
    assert handset.display.tasks.crashes == []
