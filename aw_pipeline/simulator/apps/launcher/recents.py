"""The recent apps: a card for each task, the latest at the right."""

import functools

from aw_pipeline.simulator.apps.launcher.icons import draw_icon, open_app_info, show_popup
from aw_pipeline.simulator.ui import (
    SYSTEM_THEME,
    Action,
    Activity,
    App,
    Bitmap,
    Button,
    Canvas,
    Pager,
    Rect,
    Scene,
    Stack,
    Text,
    Theme,
    TouchTarget,
    Widget,
)
from aw_pipeline.simulator.ui.composition import picture_of

_CARD = Rect(162, 316, 918, 1996)
_CARD_STEP = 798


class Recents(Activity[App]):
    edge_to_edge = True

    def __init__(self, app: App, came_from: str) -> None:
        super().__init__(app)
        self._came_from = came_from
        self._centered = 0
        self._pictures: dict[str, Bitmap] = {}

    @property
    def theme(self) -> Theme:
        return SYSTEM_THEME

    def build(self) -> Widget:
        screens = self.app.host.background_screens()
        leave = Widget(in_tree=False, background="#dde3ea", on_click=self.finish)
        if not screens:
            empty = Text("No recent items", color="muted", align="center", in_tree=False)
            return Stack([leave, empty], description="No recent items", id="overview_panel")
        self._centered = min(max(self._centered, 0), len(screens))
        cards = [
            self._card(package, screen, _CARD.moved(_CARD_STEP * (self._centered - n), 0))
            for n, (package, screen) in enumerate(screens.items())
            if abs(self._centered - n) <= 1
        ]
        button = functools.partial(Button, style="tonal", background="surface")
        if self._centered == len(screens):
            clear = button("Clear all", at=(400, 1093, 680, 1219), id="clear_all")
            clear.on_click = functools.partial(self._close, *screens)
            buttons = [clear]
        else:
            buttons = [
                button("Screenshot", at=(217, 2060, 561, 2186), id="action_screenshot"),
                button("Select", at=(603, 2060, 863, 2186), id="action_select"),
            ]
            for inert in buttons:
                inert.on_click = lambda: None
        return Pager(Stack([leave, *cards, *buttons]), self._turn, id="overview_panel")

    def on_back(self) -> None:
        self._switch_to(self._came_from)

    def _card(self, package: str, screen: Activity[App], bounds: Rect) -> Widget:
        app = type(self.app.host.process(package))
        if package not in self._pictures:
            self._pictures[package] = Bitmap(picture_of(screen).reduce(2))
        icon = Rect.around(bounds.center[0], bounds.top - 100, 116, 116)

        def draw(scene: Scene, rect: Rect) -> None:
            def drag(x1: int, y1: int, x2: int, y2: int) -> None:
                (self._close if y2 < y1 else self._switch_to)(package)

            scene.bitmap(self._pictures[package], bounds)
            draw_icon(scene, app, *icon.center, icon.width)
            scene.touch(TouchTarget(bounds, drag_upright=drag))

        def offer() -> None:
            info = functools.partial(open_app_info, self, package)
            show_popup(self, [Action("App info", info, "information-outline")])

        return Stack(
            [
                Canvas(draw),
                Widget(at=bounds, id="snapshot"),
                Widget(at=icon, id="icon", on_click=offer),
            ],
            at=bounds._replace(top=icon.top),
            description=app.label,
            id="task",
            on_click=functools.partial(self._switch_to, package),
            on_long_click=offer,
        )

    def _turn(self, direction: int) -> None:
        self._centered -= direction

    def _switch_to(self, package: str) -> None:
        self.finish()
        self.app.host.bring_back(package)

    def _close(self, *packages: str) -> None:
        for package in packages:
            self.system.force_stop(package)
        if not self.app.host.background_screens():
            self.finish()
