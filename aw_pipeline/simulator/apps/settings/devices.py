"""Connected devices, and the pages under it."""

from aw_pipeline.simulator.apps.settings.page_screen import PageScreen
from aw_pipeline.simulator.apps.settings.rows import (
    DIVIDER,
    Category,
    Entry,
    Footer,
    MainSwitch,
    Page,
    Preference,
    fact,
    link,
    page,
)
from aw_pipeline.simulator.system.setting_switches import BLUETOOTH
from aw_pipeline.simulator.ui import App


def device_name(app: App) -> str:
    return app.system.settings.get("global", "device_name") or ""


def _turn_bluetooth_on(screen: PageScreen) -> None:
    if not BLUETOOTH.is_on(screen.system):
        BLUETOOTH.toggle(screen.system)


_PAIRING = Page(
    "Pair new device",
    lambda app: [fact("Device name", device_name(app)), Category("Available devices")],
)


def _pair_new_device(app: App) -> Entry:
    summary = "" if BLUETOOTH.is_on(app.system) else "Bluetooth will turn on to pair"
    return Preference(_PAIRING.title, summary, "plus", _PAIRING, action=_turn_bluetooth_on)


def _bluetooth(app: App) -> list[Entry]:
    named: list[Entry] = [fact("Device name", device_name(app)), DIVIDER]
    return [
        MainSwitch("Use Bluetooth", BLUETOOTH),
        *(named if BLUETOOTH.is_on(app.system) else []),
        _pair_new_device(app),
        Footer("While Bluetooth is on, this device can talk to Bluetooth devices near it."),
    ]


_CONNECTION_PREFERENCES = page(
    "Connection preferences",
    link(Page("Bluetooth", _bluetooth), icon="bluetooth"),
    Preference("Cast", "Not connected", "cast"),
    Preference("Printing", "1 print service on", "printer"),
    Preference("Chromebook", "Your phone is not linked to a Chromebook", "devices"),
    Preference("Nearby Share", "Share files with nearby devices", "swap-horizontal"),
    Preference("Android Auto", "Use apps on your car screen", "car-outline"),
)


def _connected_devices(app: App) -> list[Entry]:
    is_on = BLUETOOTH.is_on(app.system)
    visible = f"Visible as “{device_name(app)}” to other devices"
    return [
        _pair_new_device(app),
        Category("Saved devices"),
        Preference(
            "See all",
            "" if is_on else "Bluetooth will turn on",
            "chevron-right",
            Page("Saved devices"),
            action=_turn_bluetooth_on,
        ),
        DIVIDER,
        link(_CONNECTION_PREFERENCES, "Bluetooth, Android Auto"),
        Footer(visible if is_on else "Turn on Bluetooth to connect to other devices."),
    ]


CONNECTED_DEVICES = Page("Connected devices", _connected_devices)
