"""The system's "Open with" and "Share" sheets."""

import functools
from collections.abc import Callable, Sequence

from aw_pipeline.simulator.ui.app import App
from aw_pipeline.simulator.ui.components import app_icon, divider
from aw_pipeline.simulator.ui.content import Icon, Text
from aw_pipeline.simulator.ui.controls import Button
from aw_pipeline.simulator.ui.geometry import px
from aw_pipeline.simulator.ui.layout import Column, Row, grid_rows
from aw_pipeline.simulator.ui.scene import Callback
from aw_pipeline.simulator.ui.scrolling import Pager
from aw_pipeline.simulator.ui.sheets import BottomSheet
from aw_pipeline.simulator.ui.theme import SYSTEM_THEME
from aw_pipeline.simulator.ui.widget import ROUND, Widget

_LABEL = "android:id/text1"
_FIRST_ROW = 4


class OpenWith(BottomSheet):
    """Takes a tap on the app, and then a button or a second tap.

    If an app was chosen `last`, the buttons are for that one, and a tap opens any other at once.
    """

    own_theme = SYSTEM_THEME

    def __init__(
        self,
        apps: Sequence[type[App]],
        on_choose: Callable[[type[App], bool], object],
        last: type[App] | None = None,
    ) -> None:
        super().__init__(self._rows, padding=0, radius=28)
        self._apps, self._on_choose = apps, on_choose
        self._marked = self._last = last

    def _rows(self) -> list[Widget]:
        buttons = [
            Button(
                label,
                style="text",
                id=f"android:id/{id}",
                enabled=self._marked is not None,
                on_click=functools.partial(self._choose, always),
            )
            for label, id, always in (
                ("Just once", "button_once", False),
                ("Always", "button_always", True),
            )
        ]
        if last := self._last:
            title = Text(f"Open with {last.label}", weight="Medium", id="android:id/title")
            heading = [app_icon(last.icon, last.icon_color, 32), title]
            return [
                Row(heading, gap=16, height=64, padding=(24, 0)),
                Row(buttons, height=px(184), padding=(12, 0), justify="end"),
                divider(),
                Text("Use a different app", size=14, height=px(172), padding=(24, 0)),
                *(self._row(app) for app in self._apps if app is not last),
            ]
        return [
            Text("Open with", weight="Medium", padding=(24, 20), id="android:id/title"),
            divider(),
            *map(self._row, self._apps),
            Row(buttons, height=px(184), padding=(12, 0), justify="end"),
        ]

    def _row(self, app: type[App]) -> Widget:
        return Row(
            [app_icon(app.icon, app.icon_color, 32), Text(app.label, id=_LABEL)],
            gap=16,
            height=56,
            padding=(24, 0),
            background="highlight" if app is self._marked else None,
            on_click=functools.partial(self._mark, app),
        )

    def _mark(self, app: type[App]) -> None:
        marked, self._marked = self._marked, app
        if self._last or marked is app:
            self._choose(always=False)

    def _choose(self, always: bool) -> None:
        if self._marked:
            self.dismiss()
            self._on_choose(self._marked, always)


class ShareSheet(BottomSheet):
    """Shows one row of apps, the system's own first. A swipe up shows them all."""

    own_theme = SYSTEM_THEME

    def __init__(
        self,
        apps: Sequence[type[App]],
        on_choose: Callable[[type[App]], object],
        preview: str,
        copy: Callback | None,
    ) -> None:
        super().__init__(self._rows, radius=28)
        self._apps, self._on_choose, self._preview, self._copy = apps, on_choose, preview, copy
        self._expanded = False

    def build(self) -> Widget:
        return Pager(Column(self._rows()), self._on_swipe, axis="upright")

    def _on_swipe(self, direction: int) -> None:
        self._expanded = True
        if direction < 0:
            self.dismiss()

    def _rows(self) -> list[Widget | None]:
        ranked = sorted(self._apps, key=lambda app: not app.in_system_image)
        more = self._apps if self._expanded and len(ranked) > _FIRST_ROW else []
        chips = [
            _chip("Copy", "content-copy", self.closing(self._copy)) if self._copy else None,
            _chip("Nearby", "swap-horizontal", self.dismiss),
        ]
        handle = Widget(width=24, height=4, radius=ROUND, background="outline")
        preview = Text(self._preview, size=14, lines=2, id="android:id/content_preview_text")
        nobody = Text("No recommended people to share with", size=14, color="muted")
        nobody.id = "android:id/chooser_row_text_option"
        return [
            Row([handle], height=36, justify="center"),
            Row([preview], min_height=20, padding=(24, 0)),
            Row(chips, gap=8, height=84, justify="center"),
            Row([nobody], height=136, justify="center"),
            *grid_rows([self._target(app) for app in ranked[:_FIRST_ROW]], _FIRST_ROW),
            divider() if more else None,
            *grid_rows([self._target(app) for app in more], _FIRST_ROW),
        ]

    def _target(self, app: type[App]) -> Widget:
        return Column(
            [app_icon(app.icon, app.icon_color, 48), Text(app.label, size=12, lines=1, id=_LABEL)],
            gap=10,
            height=124,
            padding=(4, 16, 4, 0),
            align="center",
            on_click=self.closing(functools.partial(self._on_choose, app)),
        )


def _chip(label: str, icon: str, on_click: Callback) -> Widget:
    return Row(
        [Icon(icon, size=18, color="text"), Text(label, size=12, weight="Medium")],
        gap=8,
        height=32,
        padding=(12, 0, 16, 0),
        radius=8,
        border="primary",
        cls="Button",
        node_text=label,
        leaf=True,
        on_click=on_click,
    )
