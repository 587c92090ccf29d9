"""Dialogs, menus, bottom sheets and drawers. Open one with `Activity.show`."""

import dataclasses
import functools
from collections.abc import Callable, Sequence

from aw_pipeline.simulator.ui.content import Icon, Text
from aw_pipeline.simulator.ui.controls import Button, Checkbox, RadioButton
from aw_pipeline.simulator.ui.geometry import Rect, dp
from aw_pipeline.simulator.ui.layout import Column, Row
from aw_pipeline.simulator.ui.scene import Callback
from aw_pipeline.simulator.ui.scrolling import ListView, ScrollView
from aw_pipeline.simulator.ui.surface import Overlay
from aw_pipeline.simulator.ui.text_field import TextField
from aw_pipeline.simulator.ui.text_value import TextValue
from aw_pipeline.simulator.ui.widget import Widget

Body = Callable[[], Sequence[Widget | None]]


@dataclasses.dataclass(frozen=True)
class Action:
    """A button of a dialog or an app bar, or an entry of a menu."""

    label: str
    on_click: Callback | None = None
    icon: str | None = None
    checked: bool | None = None


class Dialog(Overlay):
    """`body` is a message, or a function that builds the content. Every button dismisses it."""

    def __init__(self, title: str, body: str | Body, buttons: Sequence[Action] = ()) -> None:
        super().__init__()
        self._title, self._body, self._buttons = title, body, buttons

    def build(self) -> Widget:
        body = [Text(self._body)] if isinstance(self._body, str) else self._body()
        buttons = [
            Button(action.label, style="text", on_click=self.closing(action.on_click))
            for action in self._buttons
        ]
        return Column(
            [
                Text(self._title, size=22, lines=3, id="alertTitle") if self._title else None,
                ScrollView(body) if self._body else None,
                Row(buttons, justify="end") if buttons else None,
            ],
            gap=16,
            padding=(24, 24, 24, 16),
        )


def confirm_dialog(
    title: str, message: str, on_confirm: Callback, yes: str = "OK", no: str = "Cancel"
) -> Dialog:
    return Dialog(title, message, [Action(no), Action(yes, on_confirm)])


def text_dialog(
    title: str,
    on_done: Callable[[str], object],
    *,
    text: str = "",
    hint: str,
    yes: str = "OK",
) -> Dialog:
    """Asks for one line. The field is focused and its text selected; Enter does not confirm."""
    value = TextValue(text, selected=True)
    dialog = Dialog(
        title,
        lambda: [TextField(value, hint, style="underlined")],
        [Action("Cancel"), Action(yes, lambda: on_done(value.text))],
    )
    dialog.focus(value)
    return dialog


def choice_dialog(
    title: str, options: Sequence[str], chosen: int | None, on_choose: Callable[[int], object]
) -> Dialog:
    """Radio buttons; a tap chooses and dismisses."""

    def rows() -> list[Widget]:
        return [
            Row(
                [RadioButton(index == chosen), Text(option, flex=1)],
                gap=8,
                min_height=48,
                on_click=dialog.closing(functools.partial(on_choose, index)),
            )
            for index, option in enumerate(options)
        ]

    dialog = Dialog(title, rows)
    return dialog


class Menu(Overlay):
    """A popup menu that opens where the screen was touched."""

    dims_what_is_below = False
    radius = 6

    def __init__(self, actions: Sequence[Action]) -> None:
        super().__init__()
        self._actions = actions

    def build(self) -> Widget:
        return ListView([action_row(self, action) for action in self._actions], padding=(0, 6))

    def frame(self, content: Widget, area: Rect) -> Rect:
        widest = max(Text(action.label).measure(dp(240))[0] for action in self._actions)
        decorated = any(action.icon or action.checked is not None for action in self._actions)
        width = max(widest + dp(92 if decorated else 40), dp(180))
        height = min(content.measure(width)[1], area.height - dp(16))
        x, y = self.opened_at
        left = min(max(x - width // 2, dp(6)), area.right - width - dp(6))
        top = min(max(y - dp(24), area.top), area.bottom - height - dp(8))
        return Rect.sized(left, top, width, height)


class BottomSheet(Overlay):
    """Slides over the lower part of the screen. Use `closing` for handlers that dismiss it."""

    radius = 20

    def __init__(self, body: Body) -> None:
        super().__init__()
        self._body = body

    def build(self) -> Widget:
        return ScrollView(self._body(), padding=(0, 16))

    def frame(self, content: Widget, area: Rect) -> Rect:
        return area._replace(top=max(area.bottom - content.measure(area.width)[1], area.top))


class Drawer(Overlay):
    """The navigation drawer."""

    radius = 0

    def __init__(self, title: str, actions: Sequence[Action]) -> None:
        super().__init__()
        self._title, self._actions = title, actions

    def build(self) -> Widget:
        heading = Text(self._title, size=22, padding=(16, 24))
        return ListView([heading, *(action_row(self, action) for action in self._actions)])

    def frame(self, content: Widget, area: Rect) -> Rect:
        return area._replace(right=dp(304))


def action_row(overlay: Overlay, action: Action) -> Widget:
    """An entry of a menu, drawer or sheet, which dismisses the overlay when it is chosen."""
    return Row(
        [
            Icon(action.icon) if action.icon else None,
            Text(action.label, flex=1, lines=1, id="title"),
            None if action.checked is None else Checkbox(action.checked),
        ],
        gap=16,
        height=48,
        padding=(16, 0),
        on_click=overlay.closing(action.on_click),
    )
