"""The bar of text actions under Markor's editor."""

import functools
import re
from collections.abc import Callable

from aw_pipeline.simulator.ui import (
    Activity,
    App,
    Callback,
    Icon,
    Row,
    SideScrollView,
    TextValue,
    Widget,
    choice_dialog,
    px,
)

Edit = Callable[[TextValue], object]

_LINE_MARK = re.compile(r"- \[[ x]\] |[-*>] |\d+\. |#{1,6} ")
_MARKDOWN = (
    "Check list,Unordered list,Bold,Italic,Delete lines,Open link,Attach,Special Key,Date and time,"
    "Inline code,Ordered list,Quote,Heading 1,Heading 2,Heading 3,Indent,Deindent"
)
_PLAIN_TEXT = (
    "Check list,Unordered list,Ordered list,Delete lines,Open link,Attach,Special Key,"
    "Date and time,Indent,Deindent"
)


def action_bar(
    screen: Activity[App], text: TextValue, on_change: Callback, *, markdown: bool
) -> Widget:
    def apply(edit: Edit) -> None:
        edit(text)
        on_change()

    def ask_key(text: TextValue) -> None:
        edits = [*_SPECIAL_KEYS.values()]
        screen.show(choice_dialog("Special Key", [*_SPECIAL_KEYS], None, lambda n: apply(edits[n])))

    def insert_date(text: TextValue) -> None:
        text.insert(f"{screen.system.clock.now():%Y-%m-%d %H:%M}")

    actions = _ACTIONS | {
        "Special Key": ("keyboard", ask_key),
        "Date and time": ("clock-outline", insert_date),
    }
    labels = (_MARKDOWN if markdown else _PLAIN_TEXT).split(",")
    return button_strip(
        [
            (label, actions[label][0], functools.partial(apply, actions[label][1]))
            for label in labels
        ]
    )


def button_strip(buttons: list[tuple[str, str, Callback]]) -> Widget:
    """Each button is a label, an icon and what it does."""
    icons = [
        Icon(icon, color="#474747", width=px(127), height=40, description=label, on_click=on_click)
        for label, icon, on_click in buttons
    ]
    return SideScrollView(
        Row(icons, padding=(0, 4, 0, 2)),
        background="#e0e0e0",
        id="document__fragment__edit__text_actions_bar__scrolling_parent",
    )


def _select_lines(text: TextValue) -> None:
    start, end = text.selection
    text.move_to(text.text.rfind("\n", 0, start) + 1)
    text.move_to(f"{text.text}\n".index("\n", end), extend=True)


def _each_line(change: Callable[[str], str]) -> Edit:
    def edit(text: TextValue) -> None:
        _select_lines(text)
        text.insert("\n".join(map(change, text.selected_text.split("\n"))))

    return edit


def _mark(mark: str) -> Edit:
    """Puts the mark at the start of each line, in place of another; or takes it away."""

    def change(line: str) -> str:
        present = match[0] if (match := _LINE_MARK.match(line)) else ""
        return ("" if present == mark else mark) + line.removeprefix(present)

    return _each_line(change)


def _wrap(mark: str) -> Edit:
    def edit(text: TextValue) -> None:
        text.insert(f"{mark}{text.selected_text}{mark}")
        text.move_to(text.cursor - len(mark))

    return edit


def _delete_lines(text: TextValue) -> None:
    _select_lines(text)
    text.insert("")
    text.delete(1 if text.cursor < len(text.text) else -1)


_SPECIAL_KEYS: dict[str, Edit] = {
    "Pos 1": lambda text: text.move_to(text.text.rfind("\n", 0, text.cursor) + 1),
    "End": lambda text: text.move_to(f"{text.text}\n".index("\n", text.cursor)),
    "Pos 1 (Document)": lambda text: text.move_to(0),
    "End (Document)": lambda text: text.move_to(len(text.text)),
    "Select current line": _select_lines,
    "Select all (Ctrl+A)": TextValue.select_all,
}
_ACTIONS: dict[str, tuple[str, Edit]] = {
    "Check list": ("checkbox-marked", _mark("- [ ] ")),
    "Unordered list": ("format-list-bulleted", _mark("- ")),
    "Ordered list": ("format-list-numbered", _mark("1. ")),
    "Bold": ("format-bold", _wrap("**")),
    "Italic": ("format-italic", _wrap("_")),
    "Inline code": ("code-tags", _wrap("`")),
    "Delete lines": ("delete", _delete_lines),
    "Open link": ("open-in-app", lambda text: None),
    "Attach": ("paperclip", lambda text: None),
    "Quote": ("format-quote-close", _mark("> ")),
    **{f"Heading {n}": (f"format-header-{n}", _mark("#" * n + " ")) for n in (1, 2, 3)},
    "Indent": ("format-indent-increase", _each_line(lambda line: f"    {line}")),
    "Deindent": ("format-indent-decrease", _each_line(lambda line: re.sub("^ {1,4}", "", line))),
}
