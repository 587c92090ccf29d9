"""The status bar and the gesture handle, and toasts, which the system draws too."""

import dataclasses
import functools
from typing import NamedTuple

from aw_pipeline.simulator.system.core import System
from aw_pipeline.simulator.ui.components import app_icon
from aw_pipeline.simulator.ui.content import Icon, Text
from aw_pipeline.simulator.ui.geometry import GESTURE_BAR, SCREEN, STATUS_BAR, Rect, dp
from aw_pipeline.simulator.ui.layout import Aligned, Row, Stack
from aw_pipeline.simulator.ui.scene import Scene, ViewState
from aw_pipeline.simulator.ui.shade import is_on
from aw_pipeline.simulator.ui.theme import Theme
from aw_pipeline.simulator.ui.widget import ROUND, Widget

SYSTEM_UI = "com.android.systemui"

_CAMERA_HOLE = Rect.around(540, 64, 66, 66)
_MAX_NOTIFICATION_ICONS = 4


class StatusIcon(NamedTuple):
    icon: str
    description: str
    id: str = ""


@dataclasses.dataclass(frozen=True)
class Status:
    """All that the status bar shows."""

    time: str
    notifications: tuple[StatusIcon, ...]
    icons: tuple[StatusIcon, ...]


def read_status(system: System, notifications: tuple[StatusIcon, ...] = ()) -> Status:
    now = system.clock.now()
    hour = now.hour if system.settings.get("system", "time_12_24") == "24" else now.hour % 12 or 12
    airplane = is_on(system, "airplane_mode_on")
    icons = {
        StatusIcon("minus-circle-outline", "Do Not Disturb"): is_on(system, "zen_mode"),
        StatusIcon("wifi-strength-4", "Wifi signal full.", "wifi_combo"): is_on(system, "wifi_on"),
        StatusIcon("signal-cellular-3", "Phone signal full.", "mobile_combo"): not airplane,
        StatusIcon("airplane", "Airplane mode."): airplane,
    }
    shown = tuple(icon for icon, on in icons.items() if on)
    return Status(f"{hour}:{now:%M}", notifications[:_MAX_NOTIFICATION_ICONS], shown)


def status_icons(status: Status, color: str, top: int = 35, right: int = 1006) -> list[Widget]:
    """The signals and the battery, ending at `right`."""
    icons: list[Widget] = []
    left = right - 36 - 44 * len(status.icons)
    for icon, description, id in status.icons:
        bounds = (left, top, left + 44, top + 58)
        icons.append(Icon(icon, size=15, color=color, at=bounds, description=description, id=id))
        icons[-1].cls = "FrameLayout" if id else ""
        left += 44
    battery = Icon("battery", size=16, color=color, at=(right - 20, top - 34, right, top + 93))
    battery.cls, battery.id, battery.description = "LinearLayout", "battery", "Battery 100 percent."
    return [*icons, battery]


@functools.lru_cache(maxsize=16)
def status_bar(status: Status, on_light: bool) -> Scene:
    color = "#3c3c40" if on_light else "#ffffff"
    clock = Text(status.time, size=14, weight="Medium", color=color, at=(50, 1, 148, 128))
    clock.id, clock.description = "clock", status.time
    notifications = [
        Icon(icon, size=15, color=color, description=text, at=(148 + 58 * n, 1, 206 + 58 * n, 128))
        for n, (icon, text, _) in enumerate(status.notifications)
    ]
    scene = Scene(SYSTEM_UI, Theme(), ViewState(), STATUS_BAR)
    Stack([clock, *notifications, *status_icons(status, color)]).place(scene, STATUS_BAR)
    return scene


@functools.cache
def screen_furniture(handle_on_light: bool) -> Scene:
    """The camera's hole and the gesture handle. Neither has a node."""
    scene = Scene(SYSTEM_UI, Theme(), ViewState())
    scene.box(_CAMERA_HOLE, "#000000", ROUND)
    handle = Rect.around(*GESTURE_BAR.center, dp(108), dp(4))
    scene.box(handle, "#5f6064" if handle_on_light else "#ececec", ROUND)
    return scene


def toast_scene(text: str, icon: str, icon_color: str) -> Scene:
    scene = Scene(SYSTEM_UI, Theme(), ViewState())
    parts = [app_icon(icon, icon_color, 24), Text(text, size=14, lines=2)]
    bubble = Row(parts, gap=10, padding=(16, 12), background="#f8f9fd", radius=28, elevation=2)
    Aligned(bubble, y="end", padding=(44, 72)).place(scene, SCREEN)
    return scene
