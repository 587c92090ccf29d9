"""The shade's window. One pull shows four tiles and the notifications; a second, all tiles."""

import functools
import math

from aw_pipeline.simulator.system.core import System
from aw_pipeline.simulator.system.intent import Intent
from aw_pipeline.simulator.system.setting_switches import AIRPLANE_MODE, CARRIER
from aw_pipeline.simulator.ui.brightness import BrightnessSlider
from aw_pipeline.simulator.ui.content import Canvas, Icon, Text
from aw_pipeline.simulator.ui.geometry import SCREEN, Rect
from aw_pipeline.simulator.ui.layout import Row, Stack
from aw_pipeline.simulator.ui.scene import Scene, TouchTarget
from aw_pipeline.simulator.ui.scrolling import Pager, ScrollView
from aw_pipeline.simulator.ui.shade.internet_dialog import InternetDialog
from aw_pipeline.simulator.ui.shade.notification_list import NotificationList
from aw_pipeline.simulator.ui.shade.tiles import INTERNET, Tile, all_tiles, settings_page, tile_view
from aw_pipeline.simulator.ui.surface import Overlay
from aw_pipeline.simulator.ui.system_bars import SYSTEM_UI, read_status, status_icons
from aw_pipeline.simulator.ui.task_stack import TaskStack
from aw_pipeline.simulator.ui.theme import SYSTEM_THEME
from aw_pipeline.simulator.ui.widget import ROUND, Widget

_WHITE = "#ffffff"
_TILES_ON_A_PAGE = 8


class Shade(Overlay):
    package = SYSTEM_UI
    own_theme = SYSTEM_THEME
    color, radius = "#000000", 0
    dims_what_is_below = False
    covers_status_bar = stays_over_apps = True

    def __init__(self, system: System, tasks: TaskStack) -> None:
        super().__init__()
        self.shows_all_tiles = False
        self._system, self._tasks = system, tasks
        self._notifications = NotificationList(tasks.notifications, self._start)
        self._page = 0

    def frame(self, content: Widget, area: Rect) -> Rect:
        return SCREEN

    def build(self) -> Widget:
        parts = self._quick_settings() if self.shows_all_tiles else self._first_pull()
        return Stack([Canvas(self._take_drags), *parts])

    def on_back(self) -> None:
        if self.shows_all_tiles:
            self.shows_all_tiles, self._page = False, 0
        else:
            self.dismiss()

    def _take_drags(self, scene: Scene, rect: Rect) -> None:
        def drag(x1: int, y1: int, x2: int, y2: int) -> None:
            if y2 > y1:
                self.shows_all_tiles = True
            else:
                self.on_back()

        scene.touch(TouchTarget(rect, drag_upright=drag))

    def _first_pull(self) -> list[Widget]:
        rows = self._notifications.rows()
        return [
            *self._header(Rect(50, 0, 150, 126), 14, Rect(171, 31, 481, 94)),
            *self._tiles(all_tiles(self._system)[:4], top=126, height=158),
            Widget(at=(0, 526, 1080, 2500), radius=32, background="background"),
            ScrollView(rows, at=(42, 568, 1038, 2316), id="notification_stack_scroller"),
        ]

    def _quick_settings(self) -> list[Widget]:
        tiles = all_tiles(self._system)
        pages = math.ceil(len(tiles) / _TILES_ON_A_PAGE)

        def turn(direction: int) -> None:
            self._page = min(max(self._page + direction, 0), pages - 1)

        on_page = tiles[self._page * _TILES_ON_A_PAGE :][:_TILES_ON_A_PAGE]
        grid = Stack(self._tiles(on_page, top=525, height=210))
        dots = [
            Widget(width=6, height=6, radius=ROUND, background=color)
            for color in ("highlight" if n == self._page else "#53616b" for n in range(pages))
        ]
        carrier = "Airplane mode" if AIRPLANE_MODE.is_on(self._system) else CARRIER
        return [
            *self._header(Rect(42, 27, 299, 315), 38, Rect(42, 252, 232, 315)),
            Row(
                [Text(carrier, size=14, color=_WHITE, id="qs_carrier_text", selected=True)],
                at=(640, 163, 1027, 214),
                justify="end",
            ),
            BrightnessSlider(self._system, at=(42, 357, 1038, 483)),
            Pager(grid, turn, at=(42, 525, 1038, 1428), id="qs_pager"),
            Row(
                dots,
                gap=4,
                at=(506, 1480, 573, 1501),
                cls="ViewGroup",
                description=f"Page {self._page + 1} of {pages}",
                id="footer_page_indicator",
            ),
            *self._footer(),
        ]

    def _header(self, clock: Rect, clock_size: int, date: Rect) -> list[Widget]:
        status, today = read_status(self._system), self._system.clock.now()
        white = functools.partial(Text, size=14, weight="Medium", color=_WHITE)
        right = 1038 if self.shows_all_tiles else 1027
        battery = Row(
            [Icon("battery", size=15, color=_WHITE), white("100%")],
            at=(right - 133, date.top, right, date.bottom),
            description="Battery 100 percent.",
            id="batteryRemainingIcon",
            leaf=True,
        )
        return [
            Text(
                status.time,
                size=clock_size,
                color=_WHITE,
                at=clock,
                description=status.time,
                id="clock",
            ),
            white(f"{today:%a, %b} {today.day}", at=date, id="date"),
            *status_icons(status, _WHITE, date.top + 3, right - 139),
            battery,
        ]

    def _footer(self) -> list[Widget]:
        edit = Icon("pencil-outline", size=20, color=_WHITE, at=(907, 1428, 1033, 1554))
        edit.description, edit.id, edit.node_clickable = (
            "Edit order of settings.",
            "android:id/edit",
            True,
        )
        gear = Icon("cog-outline", size=20, color=_WHITE, description="Open settings.", id="icon")
        power = Icon("power", size=20, color="text", description="Power menu", id="icon")
        disc = functools.partial(Row, justify="center", radius=ROUND)
        return [
            edit,
            disc(
                [gear],
                at=(807, 2210, 912, 2315),
                background="#2e3133",
                on_click=lambda: self._start(settings_page("SETTINGS")),
            ),
            disc([power], at=(933, 2210, 1038, 2315), background="highlight"),
        ]

    def _tiles(self, tiles: list[Tile], top: int, height: int) -> list[Widget]:
        return [
            tile_view(
                tile,
                Rect.sized(42 + 508 * (n % 2), top + (height + 21) * (n // 2), 487, height),
                functools.partial(self._tap, tile),
                functools.partial(self._open, tile),
            )
            for n, tile in enumerate(tiles)
        ]

    def _tap(self, tile: Tile) -> None:
        if tile.label == INTERNET:
            self._tasks.system_overlays.append(InternetDialog(self._system, self._start))
        elif tile.switch:
            tile.switch.toggle(self._system)
        else:
            self._open(tile)

    def _open(self, tile: Tile) -> None:
        if tile.opens:
            self._start(tile.opens)

    def _start(self, intent: Intent) -> None:
        self._tasks.system_overlays.clear()
        self._tasks.start(intent)
