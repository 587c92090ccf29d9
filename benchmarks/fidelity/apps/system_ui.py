"""The shade and the brightness dialog."""

from collections.abc import Iterator

from tests.simulator.handset import Handset

PACKAGE = "com.android.systemui"
# Which notifications there are differs from emulator to emulator.
DATA_IDS = ("app_name_text", "big_text", "notification_text", "notification_title", "text", "title")
# An emulator's signal wanders, and whether it has internet depends on its host.
DATA = r"^(Phone|Wifi) .*(bars?|signal full)\..*|^No internet$|^LTE$|(?<=notification:).*"


def tour(phone: Handset) -> Iterator[str]:
    for radio, quiet in (("0", "0"), ("1", "1"), ("1", "0")):
        phone.system.settings.put("global", "bluetooth_on", radio)
        phone.system.settings.put("global", "zen_mode", quiet)
        yield from _both_pulls(phone, f"bluetooth-{radio}-quiet-{quiet}")
    phone.pull_shade()
    phone.tap("Internet,AndroidWifi")
    yield "internet"
    phone.tap("wifi_toggle")
    yield "internet-wifi-off"
    phone.tap("Done")
    phone.back()
    yield from _both_pulls(phone, "wifi-off")
    phone.system.settings.put("global", "wifi_on", 1)
    phone.system.sms.receive("+12025550143", "The parcel is in the shed.")
    yield from _both_pulls(phone, "message")
    phone.system.sms.receive("+12025550178", "Lunch at noon?")
    yield from _both_pulls(phone, "messages")
    phone.open("com.android.settings")
    phone.scroll_down()
    phone.tap("Display", "Brightness level")
    yield "brightness"


def _both_pulls(phone: Handset, name: str) -> Iterator[str]:
    phone.pull_shade()
    yield name
    phone.tap("expand_button")
    yield f"{name}-toggled"
    phone.pull_shade()
    yield f"{name}-quick-settings"
    phone.back()
    phone.back()
