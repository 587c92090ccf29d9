"""The home screen and the app drawer."""

from collections.abc import Iterator

from aw_pipeline.simulator.ui import keys
from tests.simulator.handset import Handset

PACKAGE = "com.google.android.apps.nexuslauncher"
# One of the recorded emulators had only these of the benchmark's apps.
_ON_THE_SECOND_EMULATOR = ("AndroidWorld", "Audio Recorder", "Clipper", "Joplin", "Pro Expense")


def tour(phone: Handset) -> Iterator[str]:
    yield "home"
    for package in (
        "com.android.settings",
        "com.simplemobiletools.calendar.pro",
        "net.cozic.joplin",
        "net.gsantner.markor",
    ):
        phone.open(package)
        phone.display.key(keys.HOME)
        yield f"home-after-{package}"
    phone.long_press("Photos")
    yield "icon-popup"
    phone.back()
    phone.display.key(keys.APP_SWITCH)
    yield "recents"
    phone.back()
    phone.scroll_down()
    yield "drawer"
    phone.scroll_down()
    yield "drawer-end"
    phone.tap("input")
    phone.back()
    yield "search"
    for query in ("Markor", "Settings"):
        phone.type("input", query)
        yield f"search-{query}"
    phone.display.key(keys.HOME)
    for app in phone.display.tasks.installed_apps():
        if not (app.in_system_image or app.label in _ON_THE_SECOND_EMULATOR):
            phone.system.packages.uninstall(app.package)
    phone.scroll_down()
    yield "drawer-with-fewer-apps"
    phone.scroll_down()
    yield "drawer-with-fewer-apps-end"
