"""The notifications in the shade. Several of one app fold into a group."""

import dataclasses
import functools
import itertools
from collections.abc import Callable, Sequence

from aw_pipeline.simulator.system.intent import ACTION_MAIN, Intent
from aw_pipeline.simulator.ui.components import app_icon
from aw_pipeline.simulator.ui.content import Icon, Text
from aw_pipeline.simulator.ui.controls import Button
from aw_pipeline.simulator.ui.geometry import Insets, Rect, px
from aw_pipeline.simulator.ui.layout import Aligned, Column, Row, Stack
from aw_pipeline.simulator.ui.notification_center import NotificationCenter, Posted
from aw_pipeline.simulator.ui.scene import Callback, Scene, TouchTarget
from aw_pipeline.simulator.ui.shade.tiles import settings_page
from aw_pipeline.simulator.ui.widget import Widget

_MAX_GROUP_LINES = 5


@dataclasses.dataclass(eq=False)
class _Card(Stack):
    on_swipe: Callback

    def place_content(self, scene: Scene, rect: Rect) -> None:
        scene.touch(TouchTarget(rect, drag_sideways=lambda *points: self.on_swipe()))
        super().place_content(scene, rect)


class NotificationList:
    def __init__(self, center: NotificationCenter, start: Callable[[Intent], object]) -> None:
        self._center, self._start = center, start
        self._expanded: set[tuple[str, ...]] = {center.shown()[0].identity}  # as on Android

    def rows(self) -> list[Widget]:
        shown = self._center.shown()
        rows: list[Widget] = []
        for silent, members in itertools.groupby(shown, lambda one: one.notification.silent):
            section = list(members)
            if silent:
                rows.append(self._silent_header(section))
            for _, of_app in itertools.groupby(section, lambda one: one.package):
                rows += self._cards(list(of_app))
        return [*rows, self._footer(shown)]

    def _cards(self, posted: list[Posted]) -> list[Widget]:
        if len(posted) > 1 and (posted[0].package,) not in self._expanded:
            return [self._group(posted)]
        return [self._single(one) for one in posted]

    def _group(self, posted: list[Posted]) -> Widget:
        key = (posted[0].package,)
        lines = [
            Row(
                [
                    _title(one.notification.title, 14, "notification_title"),
                    _text(one.notification.text, 1, "notification_text", flex=1),
                ],
                gap=4,
                height=px(72),
            )
            for one in posted[:_MAX_GROUP_LINES]
        ]
        count = Text(str(len(posted)), size=12, id="android:id/expand_button_number")
        body = Column([_app_name(posted[0]), *lines], padding=(52, 20, 12, 12), align="start")
        return self._card(posted, body, key, functools.partial(self._expanded.add, key), count)

    def _single(self, posted: Posted) -> Widget:
        notification = posted.notification
        if posted.identity in self._expanded:
            buttons = [
                Button(
                    action.label,
                    style="text",
                    padding=(12, 0),
                    description=action.label,
                    id="android:id/action0",
                    on_click=action.on_click,
                )
                for action in notification.actions
            ]
            parts = [
                _app_name(posted),
                _title(notification.title, 16, "android:id/title"),
                _text(notification.text, 10, "android:id/big_text", margin=(0, 6)),
                Row(buttons),
            ]
            body = Column(parts, padding=(52, 20, 16, 10))
        else:
            parts = [
                _title(notification.title, 14, "android:id/title"),
                _text(notification.text, 1, "android:id/text", margin=(0, 4, 0, 0)),
            ]
            body = Column(parts, padding=(52, 22, 56, 22), align="start")
        return self._card([posted], body, posted.identity, functools.partial(self._open, posted))

    def _card(
        self,
        posted: Sequence[Posted],
        body: Widget,
        key: tuple[str, ...],
        on_click: Callback,
        count: Widget | None = None,
    ) -> Widget:
        is_open = key in self._expanded
        height = 56 if is_open or count else 88
        arrow = Row(
            [count, Icon("chevron-up" if is_open else "chevron-down", size=16)],
            height=height,
            padding=(20, 0),
            cls="Button",
            description="Collapse" if is_open else "Expand",
            id="android:id/expand_button",
            on_click=lambda: self._expanded.symmetric_difference_update({key}),
        )
        icon = Aligned(app_icon(posted[0].icon, posted[0].color, 24), width=56, height=height)
        return _Card(
            [body, Aligned(icon, "start", "start"), Aligned(arrow, "end", "start")],
            functools.partial(self._center.dismiss, posted),
            margin=(0, 0, 0, 2),
            radius=24,
            background="surface",
            on_click=on_click,
        )

    def _open(self, posted: Posted) -> None:
        if posted.package != "android":
            self._center.dismiss([posted])
            self._start(posted.notification.intent or Intent(ACTION_MAIN, package=posted.package))

    def _silent_header(self, section: list[Posted]) -> Widget:
        label = Text("Silent", size=14, weight="Medium", height=48, min_width=58, id="header_label")
        label.on_click = self._manage
        clear = Icon(
            "close",
            width=48,
            height=48,
            description="Clear all silent notifications",
            id="btn_clear_all",
            on_click=lambda: self._center.dismiss(section),
        )
        parts = [label, Widget(flex=1), clear if _can_clear(section) else None]
        return Row(parts, padding=(4, 0), margin=(0, 0, 0, 2))

    def _footer(self, shown: list[Posted]) -> Widget:
        button = functools.partial(Button, style="tonal", background="surface", inset=6)
        manage = button("Manage", description="Manage", id="manage_text", on_click=self._manage)
        clear = button(
            "Clear all",
            description="Clear all notifications.",
            id="dismiss_text",
            on_click=lambda: self._center.dismiss(shown),
        )
        return Row([manage, Widget(flex=1), clear if _can_clear(shown) else None], padding=(16, 12))

    def _manage(self) -> None:
        self._start(settings_page("NOTIFICATION_SETTINGS"))


def _can_clear(posted: list[Posted]) -> bool:
    return not all(one.notification.ongoing for one in posted)


def _app_name(posted: Posted) -> Widget:
    name = Text(posted.app_label, size=12, color="muted", id="android:id/app_name_text")
    return Row([name], margin=(0, 0, 0, 10))


def _title(title: str, size: int, id: str) -> Widget:
    return Text(title, size=size, weight="Medium", lines=1, id=id)


def _text(text: str, lines: int, id: str, flex: float = 0, margin: Insets = 0) -> Widget:
    return Text(text, size=14, color="muted", lines=lines, id=id, flex=flex, margin=margin)
