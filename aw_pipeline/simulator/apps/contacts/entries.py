"""The editor's phone numbers and addresses: each is a field, with a label below it."""

import dataclasses
import functools

from aw_pipeline.simulator.apps.contacts.numbers import dialable, format_number
from aw_pipeline.simulator.ui import (
    Activity,
    App,
    Canvas,
    Icon,
    IconButton,
    ListView,
    Placed,
    Rect,
    Scene,
    Stack,
    Text,
    TextField,
    TextValue,
    Widget,
    dp,
)

_FIELD, _LABEL, _DELETE = (137, 15, 933, 164), Rect(137, 200, 586, 349), (933, 0, 1080, 147)


@dataclasses.dataclass(eq=False)
class _Entry:
    value: TextValue
    type: int
    label: TextValue = dataclasses.field(default_factory=TextValue)
    formatted: str = ""  # the text as it was last formatted
    is_free_form: bool = False


class Entries:
    """As in the real app, an empty entry with the next unused label follows those with a value."""

    def __init__(
        self,
        editor: Activity[App],
        kind: str,
        labels: dict[int, str],
        values: list[tuple[str, int]],
    ) -> None:
        self._editor, self._kind, self._labels = editor, kind, labels
        self._entries = [
            _Entry(TextValue(text), type, formatted=text) for text, type in values if text
        ]
        self._choosing: _Entry | None = None
        self._anchor = _LABEL

    def values(self) -> list[tuple[str, int]]:
        return [(text, one.type) for one in self._entries if (text := one.value.text.strip())]

    def rows(self) -> list[Widget]:
        if all(entry.value.text for entry in self._entries):
            used = {entry.type for entry in self._entries}
            unused = [type for type in self._labels if type not in used] or list(self._labels)
            self._entries.append(_Entry(TextValue(), unused[0]))
        return [self._row(entry) for entry in self._entries]

    def close_list(self) -> bool:
        """Whether the list of labels was open."""
        was_open, self._choosing = self._choosing is not None, None
        return was_open

    def label_list(self) -> Widget | None:
        """It is part of the editor's tree, since it leaves the form and the keyboard in place."""
        if not self._choosing:
            return None
        outside = Widget(in_tree=False, on_click=self.close_list)
        return Stack([outside, Canvas(functools.partial(self._draw_list, self._choosing))])

    def _row(self, entry: _Entry) -> Widget:
        is_phone = self._kind == "Phone"
        field = TextField(entry.value, self._kind, kind="phone" if is_phone else "text", at=_FIELD)
        field.on_change = functools.partial(_format, entry) if is_phone else None
        name = f"{self._labels.get(entry.type, 'Other')} {self._kind}"
        delete = Stack(
            [Icon("close", description="delete", id="delete_button")],
            description=f"Delete {name}",
            id="delete_button_container",
            at=_DELETE,
            on_click=lambda: self._entries.remove(entry),
        )
        icon = Icon(f"{self._kind.lower()}-outline", at=(37, 58, 100, 121))
        parts = [
            icon if entry is self._entries[0] else None,
            field,
            *self._label(entry, name),
            delete if entry.value.text else None,
        ]
        return Placed((0, 0, 1080, 396), parts)

    def _label(self, entry: _Entry, description: str) -> list[Widget]:
        """A field that takes the focus and shows the keyboard, but that typing cannot change."""

        def open_list() -> None:
            self._editor.focus(entry.label)
            self._choosing = entry

        def on_enter() -> None:
            self._editor.focus(entry.label)
            self.close_list()

        def follow(scene: Scene, area: Rect) -> None:
            if entry is self._choosing:
                self._anchor = area

        entry.label.text = self._labels.get(entry.type, "Other")
        at = _LABEL if self._kind == "Phone" else _LABEL._replace(right=557)
        field = TextField(entry.label, "Label", cls="Spinner", description=description, at=at)
        field.on_submit = on_enter
        arrow = IconButton(
            "menu-down",
            description="Show dropdown menu",
            id="text_input_end_icon",
            node_checked=entry is self._choosing,
            at=(at.right - 126, at.top + 11, at.right, at.top + 137),
            on_click=open_list,
        )
        return [field, Canvas(follow, in_tree=False, at=at, on_click=open_list), arrow]

    def _draw_list(self, entry: _Entry, scene: Scene, area: Rect) -> None:
        def choose(type: int) -> None:
            entry.type = type
            self.close_list()
            self._editor.focus(entry.value)

        options = [
            Text(
                label,
                height=48,
                padding=(16, 0),
                lines=1,
                cls="CheckedTextView",
                id="android:id/text1",
                node_checked=False,
                on_click=functools.partial(choose, type),
            )
            for type, label in self._labels.items()
        ]
        anchor, height = self._anchor, dp(48) * len(options) + dp(16)
        below, above = area.bottom - anchor.bottom, anchor.top - area.top
        if below >= min(height, above):
            frame = Rect.sized(anchor.left, anchor.bottom, anchor.width, min(height, below))
        else:
            frame = anchor._replace(top=anchor.top - min(height, above), bottom=anchor.top)
        menu = ListView(options, key="labels", cls="ListView", padding=(0, 8))
        Stack([menu], background="menu", radius=4, elevation=2).place(scene, frame)


def _format(entry: _Entry) -> None:
    """As on Android, a separator that the user types or deletes ends the formatting."""
    text, before = entry.value.text, entry.formatted
    typed_separators = len(text) - len(dialable(text)) > len(before) - len(dialable(before))
    deleted_separator = text != before and dialable(text) == dialable(before)
    entry.is_free_form = bool(text) and (
        entry.is_free_form or typed_separators or deleted_separator
    )
    if not entry.is_free_form and entry.value.cursor == len(text):
        entry.value.text = format_number(text)
    entry.formatted = entry.value.text
