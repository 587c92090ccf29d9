"""An app's icon, and what a tap or a long press on it does."""

import dataclasses
import functools
from typing import Any

from aw_pipeline.simulator.system.intent import ACTION_MAIN, Intent
from aw_pipeline.simulator.ui import (
    ROUND,
    SYSTEM_THEME,
    Action,
    Activity,
    App,
    Menu,
    Rect,
    Scene,
    Widget,
    dp,
    font,
)

GMAIL = "com.google.android.gm"
GOOGLE = "com.google.android.googlequicksearchbox"
PHOTOS = "com.google.android.apps.photos"
YOUTUBE = "com.google.android.youtube"

_DIAMETER, _LABEL_BELOW = 158, 130


@dataclasses.dataclass(eq=False)
class _AppIcon(Widget):
    """One widget with one node, which keeps the home screen cheap."""

    class_name = "android.widget.TextView"

    app: type[App]
    center_below_top: int
    labelled: bool

    def place_content(self, scene: Scene, rect: Rect) -> None:
        x, y = rect.center[0], rect.top + self.center_below_top
        draw_icon(scene, self.app, x, y, _DIAMETER)
        if self.labelled:
            face, label = font(dp(13.5)), self.app.label
            if face.width(label) > rect.width - dp(8):
                label = face.shorten(label, rect.width - dp(8))
            scene.centered_text(label, x, y + _LABEL_BELOW, face, "text")


def draw_icon(scene: Scene, app: type[App], x: int, y: int, diameter: int) -> None:
    """The system image's apps have a coloured symbol on white; the others, the reverse."""
    fill, ink = ("#ffffff", app.icon_color) if app.in_system_image else (app.icon_color, "#ffffff")
    scene.box(Rect.around(x, y, diameter, diameter), fill, ROUND)
    scene.icon(app.icon, x, y, round(diameter * 0.62), ink)


def launchable(launcher: App) -> dict[str, type[App]]:
    """By package, in the drawer's order."""
    apps = [app for app in launcher.host.installed_apps() if app.in_launcher]
    apps.sort(key=lambda app: (app.label.casefold(), app.package))
    return {app.package: app for app in apps}


def open_app(screen: Activity[App], package: str) -> None:
    start_from_home(screen, Intent(ACTION_MAIN, package=package))


def start_from_home(screen: Activity[App], intent: Intent) -> None:
    """Back from what it starts leads to the home screen, and not to the drawer."""
    screen.app.host.go_home()
    screen.start(intent)


def open_app_info(screen: Activity[App], package: str) -> None:
    action = "android.settings.APPLICATION_DETAILS_SETTINGS"
    start_from_home(screen, Intent(action, f"package:{package}"))


def show_popup(screen: Activity[App], actions: list[Action], **edges: Any) -> None:
    popup = Menu(actions, width=dp(216), item_id="bubble_text", radius=24, **edges)
    popup.own_theme = SYSTEM_THEME
    screen.show(popup)


def app_shortcut(
    screen: Activity[App],
    app: type[App],
    center_below_top: int,
    *,
    labelled: bool = True,
    **widget_args: Any,
) -> Widget:
    def offer() -> None:
        info = functools.partial(open_app_info, screen, app.package)
        pause = Action("Pause app", icon="timer-sand")
        show_popup(screen, [Action("App info", info, "information-outline"), pause])

    return _AppIcon(
        app,
        center_below_top,
        labelled,
        node_text=app.label,
        on_click=functools.partial(open_app, screen, app.package),
        on_long_click=offer,
        **{"description": app.label, **widget_args},
    )
