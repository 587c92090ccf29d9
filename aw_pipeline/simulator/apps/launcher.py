"""The home screen and the app drawer."""

from aw_pipeline.simulator.system.intent import ACTION_MAIN, Intent
from aw_pipeline.simulator.ui import (
    ROUND,
    Activity,
    App,
    Canvas,
    Column,
    Icon,
    ListView,
    Pager,
    Rect,
    Row,
    Scene,
    Stack,
    Text,
    TextValue,
    Theme,
    Widget,
    app_icon,
    dark_theme,
    dp,
    empty_state,
    grid_rows,
    search_pill,
)

_DOCK = ("Phone", "SMS Messenger", "Chrome", "Camera")
_ON_HOME_SCREEN = ("Clock", "Contacts", "Files", "Settings")


class Launcher(App):
    package = "com.google.android.apps.nexuslauncher"
    label = "Pixel Launcher"
    main_activity = "com.google.android.apps.nexuslauncher.NexusLauncherActivity"
    icon = "home"
    icon_color = "#1a73e8"
    theme = dark_theme(background="#27456b", bar="#27456b", text="#ffffff", on_bar="#ffffff")
    in_system_image = True
    in_launcher = False

    def launch(self, intent: Intent) -> Activity[App]:
        return HomeScreen(self)

    def launchable(self) -> list[type[App]]:
        return [app for app in self.host.installed_apps() if app.in_launcher]

    def shortcut(self, app: type[App], *, labelled: bool = True) -> Widget:
        def open_app() -> None:
            self.host.go_home()
            self.host.start(Intent(ACTION_MAIN, package=app.package))

        label = Text(app.label, size=12, lines=1) if labelled else None
        return Column(
            [app_icon(app.icon, app.icon_color, 54), label],
            gap=6,
            padding=(2, 12),
            align="center",
            description=app.label,
            on_click=open_app,
        )


class HomeScreen(Activity[Launcher]):
    def build(self) -> Widget:
        today = self.system.clock.now()
        apps = {app.label: app for app in self.app.launchable()}
        shortcuts = [self.app.shortcut(apps[name]) for name in _ON_HOME_SCREEN if name in apps]
        dock = [self.app.shortcut(apps[name], labelled=False) for name in _DOCK if name in apps]
        search = Row(
            [Icon("magnify", color="text"), Text("Search apps")],
            gap=12,
            height=52,
            padding=(18, 0),
            margin=(8, 12),
            radius=ROUND,
            background="#16283f",
            on_click=lambda: self.open(AppDrawer(self.app, searching=True)),
        )
        content = [
            Text(f"{today:%a, %b} {today.day}", size=24, padding=(16, 40), id="date"),
            Widget(flex=1),
            *grid_rows(shortcuts, 4),
            *grid_rows(dock, 4),
            search,
        ]
        page = Stack([Canvas(_wallpaper), Column(content, padding=(12, 0))])
        return Pager(page, self._on_swipe, axis="upright", id="workspace")

    def on_back(self) -> None:
        """There is nothing behind the home screen."""

    def _on_swipe(self, direction: int) -> None:
        if direction > 0:
            self.open(AppDrawer(self.app))


class AppDrawer(Activity[Launcher]):
    def __init__(self, app: Launcher, *, searching: bool = False) -> None:
        super().__init__(app)
        self._query = TextValue()
        if searching:
            self.focus(self._query)

    @property
    def theme(self) -> Theme:
        return dark_theme()

    def build(self) -> Widget:
        wanted = self._query.text.strip().casefold()
        apps = [app for app in self.app.launchable() if wanted in app.label.casefold()]
        grid = ListView(grid_rows([self.app.shortcut(app) for app in apps], 4), padding=(8, 0))
        search = search_pill(self._query, "Search apps", id="input")
        return Column([search, grid if apps else empty_state("No apps found")])


def _wallpaper(scene: Scene, rect: Rect) -> None:
    scene.box(Rect.around(rect.right - dp(40), dp(270), dp(340), dp(340)), "#31588a", ROUND)
    scene.box(Rect.around(dp(50), dp(450), dp(220), dp(220)), "#3f6ea5", ROUND)
