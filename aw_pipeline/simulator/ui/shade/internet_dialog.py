"""The dialog that the Internet tile opens."""

import functools
from collections.abc import Callable

from aw_pipeline.simulator.system import setting_switches as switches
from aw_pipeline.simulator.system.core import System
from aw_pipeline.simulator.system.intent import Intent
from aw_pipeline.simulator.ui.content import Icon, Text
from aw_pipeline.simulator.ui.controls import Button, Switch
from aw_pipeline.simulator.ui.geometry import Rect, px
from aw_pipeline.simulator.ui.layout import Aligned, Column, Row
from aw_pipeline.simulator.ui.shade.tiles import settings_page
from aw_pipeline.simulator.ui.surface import Overlay
from aw_pipeline.simulator.ui.system_bars import SYSTEM_UI
from aw_pipeline.simulator.ui.theme import SYSTEM_THEME
from aw_pipeline.simulator.ui.widget import ROUND, Widget

_SCANNING = "Apps and services may still look for Wi‑Fi networks while Wi‑Fi is off. Change"


class InternetDialog(Overlay):
    package = SYSTEM_UI
    own_theme = SYSTEM_THEME
    color = "#f8f9fd"
    covers_status_bar = stays_over_apps = True

    def __init__(self, system: System, start: Callable[[Intent], object]) -> None:
        super().__init__()
        self._system, self._start = system, start

    def frame(self, content: Widget, area: Rect) -> Rect:
        """It is centred, so the switches move when Wi-Fi goes on or off."""
        height = 1654 if switches.WIFI.is_on(self._system) else 1290
        return Rect.around(*area.center, 996, height)

    def build(self) -> Widget:
        wifi, airplane = (
            one.is_on(self._system) for one in (switches.WIFI, switches.AIRPLANE_MODE)
        )
        subtitle = "Tap a network to connect" if wifi else "Wi‑Fi is off"
        wifi_row = [
            Text("Wi‑Fi", flex=1, id="wifi_toggle_title"),
            self._switch(switches.WIFI, "Wi‑Fi", "wifi_toggle"),
        ]
        return Column(
            [
                Aligned(
                    Text("Internet", size=24, id="internet_dialog_title"), margin=(0, 24, 0, 4)
                ),
                Aligned(Text(subtitle, size=14, color="muted", id="internet_dialog_subtitle")),
                Widget(height=4, margin=(98, 16), radius=ROUND, background="#dde3ea"),
                None if airplane else self._mobile_network(),
                Row(wifi_row, height=72, padding=(22, 0)),
                self._wifi_network() if wifi else self._scanning_notice(),
                Widget(flex=1),
                self._buttons(airplane),
            ],
            padding=(16, 0),
        )

    def _switch(self, switch: switches.SettingSwitch, description: str, id: str) -> Widget:
        toggle = functools.partial(switch.toggle, self._system)
        return Switch(switch.is_on(self._system), description=description, id=id, on_click=toggle)

    def _mobile_network(self) -> Widget:
        in_use = switches.uses_mobile_data(self._system)
        summary = "Connected / LTE" if in_use else "LTE"
        if not switches.MOBILE_DATA.is_on(self._system):
            summary = "Mobile data won’t auto‑connect"
        texts = [
            Text(switches.CARRIER, id="mobile_title"),
            Text(summary, size=14, color="muted", id="mobile_summary"),
        ]
        return Row(
            [
                Icon("network-strength-4", color="text"),
                Column(texts, flex=1, align="start"),
                Widget(width=1, height=28, background="muted"),
                self._switch(switches.MOBILE_DATA, "Mobile data", "mobile_toggle"),
            ],
            gap=16,
            height=88,
            padding=(22, 0),
            radius=28,
            background="highlight" if in_use else None,
        )

    def _wifi_network(self) -> Widget:
        texts = [
            Text(switches.WIFI_NETWORK, size=14, id="wifi_connected_title"),
            Text("Connected", size=14, color="muted", id="wifi_connected_summary"),
        ]
        return Row(
            [
                Icon("wifi-strength-4", color="text"),
                Column(texts, flex=1, align="start"),
                Icon("cog-outline", color="text"),
            ],
            gap=16,
            height=72,
            padding=(22, 0),
            radius=28,
            background="highlight",
            on_click=lambda: self._start(settings_page("WIFI_SETTINGS")),
        )

    def _scanning_notice(self) -> Widget:
        notice = Text(_SCANNING, size=14, color="muted", id="wifi_scan_notify_text")
        return Column(
            [Icon("information-outline"), notice], gap=22, padding=(22, 16), align="start"
        )

    def _buttons(self, airplane: bool) -> Widget:
        land = Button(
            "Turn off airplane mode",
            style="outlined",
            color="text",
            inset=6,
            id="apm_button",
            on_click=lambda: switches.AIRPLANE_MODE.toggle(self._system),
        )
        done = Button("Done", style="tonal", inset=6, id="done_button", on_click=self.dismiss)
        return Row([land if airplane else None, Widget(flex=1), done], margin=(8, 0, 8, px(47)))
