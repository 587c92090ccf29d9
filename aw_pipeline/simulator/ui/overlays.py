"""Dialogs, and the actions that dialogs, bars and menus offer. Open one with `Activity.show`."""

import dataclasses
import functools
from collections.abc import Callable, Sequence

from aw_pipeline.simulator.ui.content import Text
from aw_pipeline.simulator.ui.controls import Button, RadioButton
from aw_pipeline.simulator.ui.geometry import Insets
from aw_pipeline.simulator.ui.layout import Column, Row
from aw_pipeline.simulator.ui.scene import Callback
from aw_pipeline.simulator.ui.scrolling import ScrollView
from aw_pipeline.simulator.ui.surface import Overlay
from aw_pipeline.simulator.ui.text_field import TextField
from aw_pipeline.simulator.ui.text_value import TextValue
from aw_pipeline.simulator.ui.theme import Theme, current_theme
from aw_pipeline.simulator.ui.widget import Widget

Body = Callable[[], Sequence[Widget | None]]

_NEUTRAL = "android:id/button3"
_BUTTON_IDS = ("android:id/button1", "android:id/button2", _NEUTRAL)
# For each style: the button bar's padding, the gap between buttons, and their height.
_BUTTON_BARS = {
    "appcompat": ((12, 4), 0, 54),
    "material2": ((8, 2), 8, 48),
    "material3": ((24, 14), 8, 48),
}


@dataclasses.dataclass(frozen=True)
class Action:
    """A button of a dialog or an app bar, or an entry of a menu."""

    label: str
    on_click: Callback | None = None
    icon: str | None = None
    checked: bool | None = None
    _: dataclasses.KW_ONLY
    id: str = ""
    enabled: bool = True
    radio: bool = False  # shows `checked` as a radio button
    submenu: Sequence["Action"] = ()
    keeps_open: bool = False  # choosing it does not dismiss its dialog or menu
    color: str = ""

    def handler(self, overlay: Overlay) -> Callback:
        if self.keeps_open:
            return self.on_click or (lambda: None)
        return overlay.closing(self.on_click)


class Dialog(Overlay):
    """An alert dialog. `body` is a message, or a function that builds the content.

    The last button is the positive one, the one before it the negative, and a third the neutral.
    """

    def __init__(
        self,
        title: str,
        body: str | Body,
        buttons: Sequence[Action] = (),
        *,
        width: int | None = None,
        body_padding: Insets = (24, 8),
        theme: Theme | None = None,
    ) -> None:
        super().__init__()
        self._title, self._body, self._buttons = title, body, buttons
        self._body_padding = body_padding
        self.width, self.own_theme = width, theme

    def build(self) -> Widget:
        modern = current_theme().is_material3
        title = Text(
            self._title,
            size=24 if modern else 20,
            weight="Regular" if modern else "Medium",
            lines=3,
            margin=(24, 18, 24, 0),
            id="alertTitle",
        )
        return Column([title if self._title else None, self._content(), self._button_bar()])

    def _content(self) -> Widget | None:
        if not isinstance(self._body, str):
            return ScrollView([Column(self._body(), padding=self._body_padding)])
        if not self._body:
            return None
        modern = current_theme().is_material3
        message = Text(
            self._body,
            size=14 if modern else 16,
            color="muted" if modern else "text",
            padding=(24, 0),
            margin=(0, 8 if self._title and not modern else 18, 0, 0),
            id="android:id/message",
        )
        return ScrollView([message], min_height=48)

    def _button_bar(self) -> Widget:
        if not self._buttons:
            return Widget(height=8)
        padding, gap, height = _BUTTON_BARS[current_theme().style]
        buttons = [
            Button(
                action.label,
                style="text",
                color=action.color,
                id=action.id or _BUTTON_IDS[min(len(self._buttons) - 1 - position, 2)],
                enabled=action.enabled,
                height=height,
                min_width=64,
                padding=(12, 0),
                on_click=action.handler(self),
            )
            for position, action in enumerate(self._buttons)
        ]
        neutral = [button for button in buttons if button.id == _NEUTRAL]
        others = [button for button in buttons if button.id != _NEUTRAL]
        return Row([*neutral, Widget(flex=1), *others], gap=gap, padding=padding)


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
    id: str = "",
) -> Dialog:
    """Asks for one line. The field is focused and its text selected; Enter does not confirm."""
    value = TextValue(text, selected=True)
    dialog = Dialog(
        title,
        lambda: [TextField(value, hint, style="underlined", id=id)],
        [Action("Cancel"), Action(yes, lambda: on_done(value.text))],
    )
    dialog.focus(value)
    return dialog


def choice_dialog(
    title: str,
    options: Sequence[str],
    chosen: int | None,
    on_choose: Callable[[int], object],
    buttons: Sequence[Action] = (),
) -> Dialog:
    """Radio buttons; a tap chooses and dismisses."""

    def rows() -> list[Widget]:
        return [
            Row(
                [RadioButton(index == chosen, width=32), Text(option, flex=1)],
                gap=20,
                min_height=48,
                padding=(20, 0),
                cls="CheckedTextView",
                id="android:id/text1",
                node_text=option,
                node_checked=index == chosen,
                leaf=True,
                on_click=dialog.closing(functools.partial(on_choose, index)),
            )
            for index, option in enumerate(options)
        ]

    dialog = Dialog(title, rows, buttons, body_padding=(0, 8, 0, 0))
    return dialog
