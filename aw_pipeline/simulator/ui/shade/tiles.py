"""The tiles of quick settings."""

import dataclasses

from aw_pipeline.simulator.system import setting_switches as switches
from aw_pipeline.simulator.system.core import System
from aw_pipeline.simulator.system.intent import ACTION_MAIN, Intent
from aw_pipeline.simulator.system.setting_switches import SettingSwitch
from aw_pipeline.simulator.ui.content import Icon, Text
from aw_pipeline.simulator.ui.geometry import Rect
from aw_pipeline.simulator.ui.layout import Column, Row
from aw_pipeline.simulator.ui.scene import Callback
from aw_pipeline.simulator.ui.widget import Widget


@dataclasses.dataclass(frozen=True)
class Tile:
    label: str
    icon: str
    description: str
    is_on: bool | None = None  # None when it is no switch
    switch: SettingSwitch | None = None  # what a tap turns over
    opens: Intent | None = None  # by a long press, and by a tap when it is no switch
    detail: str = ""  # by default, On or Off
    has_arrow: bool = False

    @property
    def is_available(self) -> bool:
        return bool(self.switch or self.opens)


def settings_page(name: str) -> Intent:
    return Intent(f"android.settings.{name}")


INTERNET = "Internet"
_CLOCK = Intent(ACTION_MAIN, package="com.google.android.deskclock")


def all_tiles(system: System) -> list[Tile]:
    def switch(label: str, icon: str, setting: SettingSwitch, page: str, said: str = "") -> Tile:
        return Tile(label, icon, said or label, setting.is_on(system), setting, settings_page(page))

    def unavailable(label: str, icon: str) -> Tile:
        return Tile(label, icon, label, detail="Unavailable")

    quiet = "Do Not Disturb., " if switches.DO_NOT_DISTURB.is_on(system) else "Do Not Disturb."
    return [
        _internet(system),
        switch("Bluetooth", "bluetooth", switches.BLUETOOTH, "BLUETOOTH_SETTINGS", "Bluetooth."),
        Tile("Flashlight", "flashlight", "", detail="Camera in use"),
        switch(
            "Do Not Disturb",
            "minus-circle-outline",
            switches.DO_NOT_DISTURB,
            "ZEN_MODE_SETTINGS",
            quiet,
        ),
        Tile(
            "Alarm",
            "alarm",
            "Alarm, No alarm set",
            opens=_CLOCK,
            detail="No alarm set",
            has_arrow=True,
        ),
        switch("Airplane mode", "airplane", switches.AIRPLANE_MODE, "AIRPLANE_MODE_SETTINGS"),
        unavailable("Device controls", "home-outline"),
        switch(
            "Auto-rotate",
            "screen-rotation",
            switches.AUTO_ROTATE,
            "DISPLAY_SETTINGS",
            "Auto-rotate screen",
        ),
        switch("Battery Saver", "battery-plus", switches.BATTERY_SAVER, "BATTERY_SAVER_SETTINGS"),
        unavailable("Screen Cast", "cast"),
        unavailable("Screen record", "record-circle-outline"),
        unavailable("Nearby Share", "swap-horizontal"),
        unavailable("Scan QR code", "qrcode-scan"),
        switch("Location", "map-marker-outline", switches.LOCATION, "LOCATION_SOURCE_SETTINGS"),
        unavailable("Hotspot", "access-point"),
        switch("Dark theme", "circle-half-full", switches.DARK_THEME, "DISPLAY_SETTINGS"),
        switch(
            "Color inversion", "invert-colors", switches.COLOR_INVERSION, "ACCESSIBILITY_SETTINGS"
        ),
    ]


def _internet(system: System) -> Tile:
    icon, network, description = "web-off", "No networks available", INTERNET
    if switches.WIFI.is_on(system):
        icon, network = "wifi-strength-4", switches.WIFI_NETWORK
        description = f"{INTERNET},{network}"
    elif switches.uses_mobile_data(system):
        icon, network = "network-strength-4", f"{switches.CARRIER}, LTE"
    is_on = switches.WIFI.is_on(system) or not switches.AIRPLANE_MODE.is_on(system)
    page = settings_page("WIFI_SETTINGS")
    return Tile(INTERNET, icon, description, is_on, opens=page, detail=network, has_arrow=True)


def tile_view(tile: Tile, bounds: Rect, on_click: Callback, on_long_click: Callback) -> Widget:
    """A low tile, as above the notifications, has no second line."""
    fill, ink = ("highlight", "#191c1e") if tile.is_on else ("#2e3133", "#f0f1f3")
    if not tile.is_available:
        fill, ink = "#101213", "#5b5e60"
    state = "" if tile.is_on is None else "On" if tile.is_on else "Off"
    texts = [Text(tile.label, size=14, weight="Medium", color=ink, lines=1)]
    if bounds.height > 200:
        texts.append(Text(tile.detail or state, size=14, color=ink, lines=1))
    return Row(
        [
            Icon(tile.icon, size=20, color=ink),
            Column(texts, flex=1),
            Icon("chevron-right", size=20, color=ink) if tile.has_arrow else None,
        ],
        at=bounds,
        gap=10,
        padding=(16, 0),
        radius=28,
        background=fill,
        cls="Switch" if state else "LinearLayout",
        description=tile.description,
        node_text=state,
        node_checked=tile.is_on,
        leaf=True,
        on_click=on_click if tile.is_available else None,
        on_long_click=on_long_click if state else None,
    )
