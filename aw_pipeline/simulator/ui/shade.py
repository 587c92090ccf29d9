"""Quick settings, pulled down from the status bar."""

import functools

from aw_pipeline.simulator.system.core import System
from aw_pipeline.simulator.ui.content import Icon, Text
from aw_pipeline.simulator.ui.controls import IconButton, Slider
from aw_pipeline.simulator.ui.geometry import Rect
from aw_pipeline.simulator.ui.layout import Column, Row, grid_rows
from aw_pipeline.simulator.ui.scene import Callback
from aw_pipeline.simulator.ui.scrolling import Pager
from aw_pipeline.simulator.ui.surface import Overlay
from aw_pipeline.simulator.ui.widget import Widget

_TILES = (
    ("Wi-Fi", "wifi", "wifi_on"),
    ("Bluetooth", "bluetooth", "bluetooth_on"),
    ("Do Not Disturb", "minus-circle-outline", "zen_mode"),
    ("Battery Saver", "battery-plus-outline", "low_power"),
)


def is_on(system: System, name: str, namespace: str = "global") -> bool:
    return system.settings.get(namespace, name) not in (None, "0")


def toggle(system: System, name: str, namespace: str = "global") -> None:
    system.settings.put(namespace, name, "0" if is_on(system, name, namespace) else "1")


def brightness(system: System) -> float:
    """From 0 to 1; the setting runs from 1 to 255."""
    return min(max((system.settings.get_int("system", "screen_brightness") - 1) / 254, 0), 1)


def brightness_slider(system: System) -> Widget:
    def change(value: float) -> None:
        system.settings.put("system", "screen_brightness", str(1 + round(value * 254)))

    slider = Slider(
        brightness(system), change, description="Display brightness", id="slider", flex=1
    )
    return Row([Icon("brightness-6"), slider], padding=(16, 8))


class Shade(Overlay):
    package = "com.android.systemui"

    def __init__(self, system: System, open_settings: Callback) -> None:
        super().__init__()
        self._system, self._open_settings = system, open_settings

    def build(self) -> Widget:
        today = self._system.clock.now()
        settings = IconButton(
            "cog-outline", description="Open settings.", on_click=self.closing(self._open_settings)
        )
        content = [
            Row([Text(f"{today:%a, %b} {today.day}", flex=1, padding=(8, 0)), settings]),
            brightness_slider(self._system),
            *grid_rows([self._tile(*tile) for tile in _TILES], 2, gap=8),
            Text("No notifications", size=14, color="muted", align="center", height=240),
        ]
        return Pager(Column(content, padding=16), self._on_swipe, axis="upright")

    def frame(self, content: Widget, area: Rect) -> Rect:
        return area._replace(bottom=area.top + content.measure(area.width)[1])

    def _on_swipe(self, direction: int) -> None:
        if direction > 0:
            self.dismiss()

    def _tile(self, label: str, icon: str, setting: str) -> Widget:
        on = is_on(self._system, setting)
        color = "on_primary" if on else "text"
        texts = [
            Text(label, size=14, weight="Medium", color=color),
            Text("On" if on else "Off", size=13, color=color),
        ]
        return Row(
            [Icon(icon, color=color), Column(texts, flex=1)],
            gap=12,
            height=76,
            padding=(16, 0),
            radius=26,
            background="primary" if on else "background",
            on_click=functools.partial(toggle, self._system, setting),
        )
