"""Network & internet, and the pages under it."""

import functools

from aw_pipeline.simulator.apps.settings.page_screen import PageScreen
from aw_pipeline.simulator.apps.settings.rows import (
    DIVIDER,
    Custom,
    Entry,
    Footer,
    LocalSwitch,
    MainSwitch,
    Page,
    Preference,
    fact,
    link,
    on_or_off,
    page,
)
from aw_pipeline.simulator.system.setting_switches import (
    AIRPLANE_MODE,
    CARRIER,
    MOBILE_DATA,
    WIFI,
    WIFI_NETWORK,
    SettingSwitch,
    uses_mobile_data,
)
from aw_pipeline.simulator.ui import (
    Action,
    App,
    Column,
    Dialog,
    Row,
    Text,
    Widget,
    progress_bar,
    px,
)

_SIM, _DATA_SAVER = LocalSwitch("sim", True), LocalSwitch("data_saver")
_WAKES_UP = SettingSwitch("global", "wifi_wakeup_enabled", default=True)


def _switch_sim(screen: PageScreen) -> None:
    toggle = functools.partial(_SIM.toggle, screen.system)
    question = f"Turn {'off' if _SIM.is_on(screen.system) else 'on'} {CARRIER}?"
    screen.show(Dialog(question, "", [Action("Cancel"), Action("Yes", toggle)]))


def _data_used(screen: PageScreen) -> Widget:
    small = functools.partial(Text, size=14, color="muted")
    return Column(
        [
            Text("0 B used", size=32, color="primary", id="data_usage_view"),
            progress_bar(0, id="determinateBar"),
            Row([small("0 B", flex=1), small("2.00 GB")]),
            small("2.00 GB data warning", id="data_limits"),
        ],
        gap=10,
        height=px(540),
        padding=(24, 32, 16, 0),
    )


_SIM_PAGE = Page(
    CARRIER,
    lambda app: [
        MainSwitch("Use SIM", _SIM, _switch_sim),
        Custom(_data_used),
        DIVIDER,
        Preference("Calls preference", CARRIER, enabled=False),
        Preference("SMS preference", CARRIER, enabled=False),
        DIVIDER,
        Preference("Mobile data", "Access data using mobile network", switch=MOBILE_DATA),
        Preference(
            "Roaming",
            "Connect to data services when roaming",
            switch=SettingSwitch("global", "data_roaming", default=True),
        ),
        Preference("App data usage", enabled=False),
        Preference("Data warning & limit"),
        Preference("Preferred network type", "LTE (recommended)"),
        Preference("Access Point Names"),
    ],
    Action("SIM name & color", icon="pencil-outline"),
)
_NETWORK_DETAILS = page(
    "Network details",
    fact(WIFI_NETWORK, "Connected"),
    fact("Signal strength", "Excellent"),
    fact("Frequency", "2.4 GHz"),
    fact("Security", "None"),
    Preference("Auto-connect", switch=LocalSwitch("auto_connect", True)),
)
_NETWORK_PREFERENCES = page(
    "Network preferences",
    Preference("Turn on Wi‑Fi automatically", "Near saved networks", switch=_WAKES_UP),
    Preference("Notify for public networks", switch=LocalSwitch("public_networks", True)),
    Preference("Install certificates"),
    Preference("Wi‑Fi Direct"),
)


def _internet(app: App) -> list[Entry | None]:
    system = app.system
    mobile = "Connected / LTE" if uses_mobile_data(system) else "LTE"
    if not MOBILE_DATA.is_on(system):
        mobile = "Mobile data won’t auto‑connect"
    entries: list[Entry | None] = [Custom(lambda screen: Widget(height=px(6)))]
    if AIRPLANE_MODE.is_on(system):
        entries.append(fact("Airplane mode is on", ""))
    else:
        entries += [
            Preference(CARRIER, mobile, "network-strength-4", _SIM_PAGE, gear=True),
            DIVIDER,
        ]
    entries.append(Preference("Wi-Fi", switch=WIFI))
    if wifi := WIFI.is_on(system):
        entries += [
            Preference(WIFI_NETWORK, "Connected", "wifi-strength-4", _NETWORK_DETAILS, gear=True),
            Preference("Add network", icon="plus"),
            DIVIDER,
        ]
    wakes = "turns" if _WAKES_UP.is_on(system) else "doesn't turn"
    saved = page("Saved networks", Preference(WIFI_NETWORK, opens=_NETWORK_DETAILS))
    return [
        *entries,
        link(_NETWORK_PREFERENCES, f"Wi‑Fi {wakes} back on automatically"),
        link(saved, "1 network"),
        Preference("Non-carrier data usage", "0 B used", enabled=False),
        None
        if wifi
        else Footer("Apps and services may still look for networks while Wi‑Fi is off."),
    ]


INTERNET = Page("Internet", _internet, Action("Fix connectivity", icon="wrench-outline"))
_HOTSPOT = page(
    "Hotspot & tethering",
    Preference("Wi‑Fi hotspot", "Not sharing internet or content with other devices"),
    Preference("USB tethering", switch=LocalSwitch("usb_tethering"), enabled=False),
    Preference("Bluetooth tethering", switch=LocalSwitch("bluetooth_tethering")),
)


def _network(app: App) -> list[Entry]:
    system = app.system
    airplane = AIRPLANE_MODE.is_on(system)
    icon, network = "web", "Airplane mode is on" if airplane else "Networks available"
    if WIFI.is_on(system):
        icon, network = "wifi-strength-4", WIFI_NETWORK
    elif uses_mobile_data(system):
        icon, network = "network-strength-4", CARRIER
    saver = page("Data Saver", MainSwitch("Use Data Saver", _DATA_SAVER))
    return [
        link(INTERNET, network, icon),
        Preference("Calls & SMS", CARRIER, "phone-message-outline"),
        DIVIDER,
        Preference("SIMs", CARRIER, "sim-outline", _SIM_PAGE, enabled=not airplane),
        Preference("Airplane mode", icon="airplane", switch=AIRPLANE_MODE),
        link(_HOTSPOT, "Off", "access-point"),
        link(saver, on_or_off(_DATA_SAVER, app), "circle-slice-1"),
        Preference("VPN", "None", "key-outline"),
        Preference("Mobile plan"),
        Preference("Private DNS", "Automatic"),
    ]


NETWORK = Page("Network & internet", _network)
