"""Markor's searches: through a folder, and through a note's lines."""

import functools
import re
from collections.abc import Callable, Sequence

from aw_pipeline.simulator.apps.markor.look import DRAWN_SHRUG, SHRUG
from aw_pipeline.simulator.system.files import FileInfo
from aw_pipeline.simulator.ui import (
    Action,
    Activity,
    App,
    Checkbox,
    Dialog,
    Text,
    TextField,
    TextValue,
    Widget,
    px,
    spinner,
)
from aw_pipeline.simulator.ui.text_value import MAX_LENGTH

_REGEX, _CASE, _CONTENT = "Regex search", "Case sensitive", "Search in content"
_MAX_CHOICES, _MAX_HISTORY = 200, 20
_CANCEL = Action("Cancel", id="android:id/button2")


def choices_dialog(
    title: str,
    choices: Sequence[str],
    on_choose: Callable[[int], object],
    neutral: Sequence[Action] = (),
) -> Dialog:
    """A list under a field that narrows it."""
    query = TextValue()

    def rows() -> list[Widget]:
        found = [
            Text(
                choice,
                min_height=px(109),
                padding=(16, 6),
                id="android:id/text1",
                on_click=dialog.closing(functools.partial(on_choose, index)),
            )
            for index, choice in enumerate(choices)
            if choice.strip() and query.text.casefold() in choice.casefold()
        ]
        field = TextField(query, "Search", style="underlined", size=18, margin=(19, 4))
        return [field, *found[:_MAX_CHOICES]]

    buttons = [*neutral, _CANCEL]
    dialog = Dialog(title, rows, buttons, width=996, body_padding=0)
    dialog.focus(query)
    return dialog


def replace_dialog(text: TextValue, on_change: Callable[[], object]) -> Dialog:
    old, new = TextValue(), TextValue()

    def replace(count: int) -> None:
        if old.text:
            replaced = text.text.replace(old.text, new.text, count)
            text.select_all()
            text.insert(replaced)
            on_change()

    def rows() -> list[Widget]:
        field = functools.partial(TextField, style="underlined")
        return [field(old, "Search", id="search_input"), field(new, "Replace", id="replace_input")]

    first, every = Action("Replace", lambda: replace(1)), Action("Replace all", lambda: replace(-1))
    dialog = Dialog("Search / Replace", rows, [Action("Cancel"), first, every], width=996)
    dialog.focus(old)
    return dialog


class FileSearchDialog(Dialog):
    """A regular expression must match a whole name, and its `*` stands for any characters."""

    def __init__(
        self,
        screen: Activity[App],
        folder: str,
        history: list[str],
        on_open: Callable[[FileInfo], object],
    ) -> None:
        buttons = [Action("Cancel"), Action("OK", self._search)]
        super().__init__("Search", self._form, buttons, width=996, body_padding=(19, 4, 19, 40))
        self._screen, self._folder, self._on_open = screen, folder, on_open
        self._history, self._query = history, TextValue()
        self._recall(0)

    def _form(self) -> list[Widget | None]:
        def option(name: str) -> Widget:
            toggle = functools.partial(
                self._screen.app.preferences.put, name, not self._is_on(name)
            )
            return Checkbox(
                self._is_on(name), label=name, margin=(0, px(20), 0, 0), on_click=toggle
            )

        field = TextField(self._query, "Search", style="underlined", size=18, margin=(0, 8, 0, 0))
        field.on_submit = self.closing(self._search)
        note = Text("Recursive search in current directory.", size=14, color="muted")
        return [note, field, self._earlier_queries(), *map(option, (_REGEX, _CASE, _CONTENT))]

    def _earlier_queries(self) -> Widget | None:
        if not self._history:
            return None
        return spinner(self._screen, self._history, self._recalled, self._recall, height=px(115))

    def _recall(self, position: int) -> None:
        """The query is selected, so typing replaces it."""
        self._recalled = position
        if self._history:
            self._query.text = self._history[position]
            self._query.select_all()
        self.focus(self._query)

    def _is_on(self, option: str) -> bool:
        return self._screen.app.preferences.get(option, False)

    def _search(self) -> None:
        files, words = self._screen.system.files, self._query.text
        if not words or not files.is_dir(self._folder):
            return
        others = [query for query in self._history if query != words]
        self._history[:] = [words, *others][:_MAX_HISTORY]
        is_regex = self._is_on(_REGEX)
        try:
            pattern = re.compile(
                re.sub(r"(?<!\.)\*", ".*", words) if is_regex else re.escape(words),
                0 if self._is_on(_CASE) else re.IGNORECASE,
            )
        except re.error:
            self._screen.toast("That is no regular expression")
            return

        def matches(entry: FileInfo) -> bool:
            texts = [entry.name]
            if self._is_on(_CONTENT) and not entry.is_dir and entry.size <= MAX_LENGTH:
                texts += files.read_text(entry.path).splitlines()
            return any(map(pattern.fullmatch if is_regex else pattern.search, texts))

        root = files.resolve(self._folder)
        found = [entry for entry in files.walk(root) if entry.path != root and matches(entry)]
        names = [entry.path[len(root) + 1 :] for entry in found]
        if found:
            self._screen.show(choices_dialog("Select", names, lambda n: self._on_open(found[n])))
        else:
            self._screen.show(Dialog("Select", _shrug, [_CANCEL], width=996, body_padding=0))


def _shrug() -> list[Widget]:
    text = Text(
        DRAWN_SHRUG, node_text=f"     {SHRUG}     ", align="center", id="android:id/message"
    )
    text.margin = (0, 8, 0, 72)
    return [text]
