"""The dialogs, with their blue titles and rows of radio buttons."""

import functools
from collections.abc import Callable, Sequence

from aw_pipeline.simulator.ui import (
    Action,
    Callback,
    Checkbox,
    Column,
    Dialog,
    RadioButton,
    Stack,
    Text,
    TextField,
    TextValue,
    Widget,
)


class SimpleDialog(Dialog):
    """`body` is a message, or a function that builds rows and leaves their padding to them."""

    def __init__(
        self,
        body: str | Callable[[], Sequence[Widget | None]],
        buttons: Sequence[Action] = (),
        title: str = "",
    ) -> None:
        def rows() -> list[Widget | None]:
            heading = Text(
                title, size=24, color="primary", padding=(24, 18, 16, 0), id="dialog_title_textview"
            )
            if isinstance(body, str):
                return [
                    heading if title else None,
                    Text(body, line_spacing=1.1, padding=(20, 24, 24, 12), id="message"),
                ]
            return [heading if title else None, *body()]

        super().__init__("", rows, buttons, body_padding=0)


def confirmation(message: str, on_yes: Callback) -> Dialog:
    return SimpleDialog(message, [Action("No"), Action("Yes", on_yes)])


def radio_row(label: str, checked: bool, on_click: Callback, id: str = "") -> Widget:
    return RadioButton(checked, label=label, height=44, id=id, on_click=on_click)


def check_row(label: str, checked: bool, on_click: Callback, id: str = "") -> Widget:
    return Checkbox(checked, label=label, height=48, id=id, on_click=on_click)


def form_field(
    value: TextValue | str, hint: str, id: str, on_click: Callback | None = None
) -> Widget:
    """A string cannot be edited: a tap on it calls `on_click`."""
    if isinstance(value, TextValue):
        return TextField(value, hint, margin=(16, 16, 16, 0), id=id)
    shown = TextField(TextValue(value), hint, margin=(16, 16, 16, 0), id=id)
    return Stack([shown, Widget(on_click=on_click or (lambda: None), in_tree=False)])


def radio_dialog(
    options: Sequence[str], chosen: int | None, on_choose: Callable[[int], object]
) -> Dialog:
    """A tap chooses and dismisses."""

    def rows() -> list[Widget]:
        buttons = [
            radio_row(option, index == chosen, dialog.closing(functools.partial(on_choose, index)))
            for index, option in enumerate(options)
        ]
        return [Column(buttons, padding=(16, 16, 16, 4))]

    dialog = SimpleDialog(rows)
    return dialog
