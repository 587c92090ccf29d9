"""The home screen, as a new emulator has it. The benchmark's apps are only in the drawer."""

import functools

from aw_pipeline.simulator.apps.launcher.drawer import AppDrawer
from aw_pipeline.simulator.apps.launcher.icons import (
    GMAIL,
    GOOGLE,
    PHOTOS,
    YOUTUBE,
    app_shortcut,
    launchable,
    open_app,
    show_popup,
)
from aw_pipeline.simulator.system.intent import Intent
from aw_pipeline.simulator.ui import (
    APP_AREA,
    ROUND,
    Action,
    Activity,
    App,
    Canvas,
    Icon,
    Pager,
    Rect,
    Scene,
    Stack,
    Text,
    Widget,
    dark_theme,
)

THEME = dark_theme(background="#12131f", bar="#12131f", text="#ffffff")

# By the column that each stands in.
_ON_HOME_SCREEN = {1: GMAIL, 2: PHOTOS, 3: YOUTUBE}
_DOCK = ("com.google.android.dialer", "com.google.android.apps.messaging", "com.android.chrome")
_COLUMN = 252
_SLOPE = [(1080 - 45 * n, 400 + round(0.8 * n * n)) for n in range(25)]


class HomeScreen(Activity[App]):
    edge_to_edge = True

    def build(self) -> Widget:
        apps, today = launchable(self.app), self.system.clock.now()
        date = f"{today:%a, %b} {today.day}"
        shortcuts = [
            app_shortcut(self, apps[name], 103, at=Rect.sized(57 + _COLUMN * n, 1479, 210, 272))
            for n, name in _ON_HOME_SCREEN.items()
            if name in apps
        ]
        glance = Text(date, size=20, at=(99, 292, 1023, 354), description=date, id="date")
        glance.node_clickable = True
        workspace = Pager(
            Stack([glance, *shortcuts]),
            self._on_swipe,
            axis="upright",
            cls="ScrollView",
            id="workspace",
            node_clickable=False,
        )
        return Stack(
            [
                Canvas(_wallpaper),
                Widget(in_tree=False, on_long_click=self._offer_options),
                workspace,
                Widget(at=APP_AREA, description="Home"),
                *self._dock(apps),
                self._search_bar(),
            ]
        )

    def on_back(self) -> None:
        """There is nothing behind the home screen."""

    def _dock(self, apps: dict[str, type[App]]) -> list[Widget]:
        """Its last place is Android's guess at the next app: here, the one used last."""
        used = [task.package for task in self.app.host.recent_tasks()]
        guess = next((name for name in used if name in apps and name not in _DOCK), GMAIL)
        return [
            app_shortcut(
                self,
                apps[name],
                97,
                labelled=False,
                at=Rect.sized(76 + _COLUMN * n, 1873, 173, 195),
                description=("" if name in _DOCK else "Predicted app: ") + apps[name].label,
            )
            for n, name in enumerate((*_DOCK, guess))
            if name in apps
        ]

    def _search_bar(self) -> Widget:
        button = functools.partial(Icon, color="#4285f4", on_click=lambda: open_app(self, GOOGLE))
        return Stack(
            [
                Widget(at=(75, 2140, 1004, 2275), radius=ROUND, background="#f8f9fd"),
                button(
                    "alpha-g",
                    size=44,
                    at=(86, 2144, 212, 2270),
                    description="Google app",
                    id="g_icon",
                ),
                button(
                    "microphone",
                    at=(741, 2125, 867, 2290),
                    description="Voice search",
                    id="mic_icon",
                ),
                button(
                    "camera-outline",
                    at=(867, 2125, 993, 2290),
                    cls="ImageButton",
                    description="Google Lens",
                    id="lens_icon",
                ),
            ],
            at=(75, 2125, 1004, 2290),
            description="Search",
            id="search_container_hotseat",
            on_click=lambda: self.open(AppDrawer(self.app, searching=True)),
            on_long_click=lambda: None,
        )

    def _on_swipe(self, direction: int) -> None:
        if direction > 0:
            self.open(AppDrawer(self.app))
        else:
            self.app.host.open_shade()

    def _offer_options(self) -> None:
        style = functools.partial(self.start, Intent("android.settings.WALLPAPER_SETTINGS"))
        options = [
            Action("Wallpaper & style", style, "palette-outline"),
            Action("Widgets", icon="widgets-outline"),
            Action("Home settings", icon="home-outline"),
        ]
        left, top = self.app.host.last_touch
        show_popup(self, options, left=left, top=top)


def _wallpaper(scene: Scene, rect: Rect) -> None:
    scene.box(Rect(0, 0, 1080, 400), "#8fa3d6")
    scene.polygon([(0, 400), *_SLOPE], "#8fa3d6")
