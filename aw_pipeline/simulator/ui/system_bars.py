"""The status bar and the gesture handle, and toasts, which the system draws too."""

import dataclasses
import functools
from collections.abc import Sequence
from typing import NamedTuple

from aw_pipeline.simulator.system import setting_switches as switches
from aw_pipeline.simulator.system.core import System
from aw_pipeline.simulator.ui.components import app_icon
from aw_pipeline.simulator.ui.content import Icon, Text
from aw_pipeline.simulator.ui.geometry import GESTURE_BAR, SCREEN, STATUS_BAR, Rect, dp
from aw_pipeline.simulator.ui.layout import Aligned, Row, Stack
from aw_pipeline.simulator.ui.notification_center import Posted
from aw_pipeline.simulator.ui.scene import Scene, ViewState
from aw_pipeline.simulator.ui.theme import Theme
from aw_pipeline.simulator.ui.widget import ROUND, Widget

SYSTEM_UI = "com.android.systemui"

_CAMERA_HOLE = Rect.around(540, 64, 66, 66)
_MAX_NOTIFICATION_ICONS = 4


class StatusIcon(NamedTuple):
    icon: str
    description: str
    id: str = ""


_MOBILE_DATA = StatusIcon("", "LTE", "mobile_type")


@dataclasses.dataclass(frozen=True)
class Status:
    """All that the status bar shows."""

    time: str
    notifications: tuple[StatusIcon, ...]
    icons: tuple[StatusIcon, ...]


def read_status(system: System, posted: Sequence[Posted] = ()) -> Status:
    now = system.clock.now()
    hour = now.hour if system.settings.get("system", "time_12_24") == "24" else now.hour % 12 or 12
    airplane, wifi = switches.AIRPLANE_MODE.is_on(system), switches.WIFI.is_on(system)
    icons = {
        StatusIcon("minus-circle-outline", "Do Not Disturb"): switches.DO_NOT_DISTURB.is_on(system),
        StatusIcon("wifi-strength-4", "Wifi signal full.", "wifi_combo"): wifi,
        _MOBILE_DATA: switches.uses_mobile_data(system),
        StatusIcon("network-strength-4", "Phone signal full.", "mobile_combo"): not airplane,
        StatusIcon("airplane", "Airplane mode."): airplane,
    }
    shown = tuple(icon for icon, on in icons.items() if on)
    return Status(f"{hour}:{now:%M}", _notification_icons(posted), shown)


def _notification_icons(posted: Sequence[Posted]) -> tuple[StatusIcon, ...]:
    """One for each app. It names the notification, unless it stands for several."""
    icons: dict[str, StatusIcon] = {}
    for one in posted:
        title = "" if one.package in icons else one.notification.title
        icons[one.package] = StatusIcon(one.icon, f"{one.app_label} notification: {title}")
    return tuple(icons.values())[:_MAX_NOTIFICATION_ICONS]


def status_icons(status: Status, color: str, top: int, right: int) -> list[Widget]:
    """The signals, ending at `right`."""
    icons: list[Widget] = []
    for one in reversed(status.icons):
        view: Widget = Icon(one.icon, size=15, color=color)
        width = 44
        if one is _MOBILE_DATA:
            view, width = Text("LTE", size=13, weight="Medium", color=color, node_text=""), 70
        view.cls = "FrameLayout" if one.id.endswith("combo") else "ImageView"
        view.description, view.id = one.description, one.id
        view.at = (right - width, top, right, top + 58)
        icons.insert(0, view)
        right -= width
    return icons


@functools.lru_cache(maxsize=16)
def status_bar(status: Status, on_light: bool) -> Scene:
    color = "#3c3c40" if on_light else "#ffffff"
    clock = Text(status.time, size=14, weight="Medium", color=color, at=(50, 1, 148, 128))
    clock.id, clock.description = "clock", status.time
    notifications = [
        Icon(icon, size=15, color=color, description=text, at=(148 + 58 * n, 1, 206 + 58 * n, 128))
        for n, (icon, text, _) in enumerate(status.notifications)
    ]
    battery = Icon("battery", size=16, color=color, at=(986, 1, 1006, 128))
    battery.cls, battery.id, battery.description = "LinearLayout", "battery", "Battery 100 percent."
    signals = status_icons(status, color, top=35, right=970)
    scene = Scene(SYSTEM_UI, Theme(), ViewState(), STATUS_BAR)
    Stack([clock, *notifications, *signals, battery]).place(scene, STATUS_BAR)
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
