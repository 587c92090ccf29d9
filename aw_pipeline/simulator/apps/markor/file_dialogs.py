"""The dialogs that make, rename, describe, delete and move files."""

import functools
import posixpath
import re
from collections.abc import Callable, Sequence

from aw_pipeline.simulator.apps.file_actions import STORAGE, changing_files, readable_size
from aw_pipeline.simulator.apps.markor import look
from aw_pipeline.simulator.apps.markor.file_list import FileList, Item, parent_item
from aw_pipeline.simulator.system.files import FileInfo
from aw_pipeline.simulator.ui import (
    Action,
    Activity,
    App,
    Callback,
    Column,
    Dialog,
    Icon,
    Overlay,
    Placed,
    Rect,
    Row,
    Text,
    TextField,
    TextValue,
    Widget,
    dp,
    font,
    px,
    spinner,
)

_TYPES = {
    "Markdown": ".md",
    "Plain Text": ".txt",
    "todo.txt": ".todo.txt",
    "Wikitext": ".txt",
    "AsciiDoc": ".adoc",
    "CSV": ".csv",
    "None": "",
}
_NOT_IN_NAMES = re.compile(r"""[|\\?*<":>\[\]/'\0]""")


def _name_field(value: TextValue, hint: str, id: str) -> TextField:
    def drop_forbidden() -> None:
        if _NOT_IN_NAMES.search(value.text):
            value.text = _NOT_IN_NAMES.sub("", value.text)

    return TextField(value, hint, style="underlined", id=id, on_change=drop_forbidden)


class NewFileDialog(Dialog):
    """It remembers the last type and ending. A name that is taken opens what has it."""

    def __init__(
        self, screen: Activity[App], folder: str, open_note: Callable[[str, bool], object]
    ):
        buttons = [Action("Folder", self._make_folder), Action("Cancel"), Action("OK", self._make)]
        super().__init__("", self._form, buttons, width=996, body_padding=0, theme=look.PLAIN_THEME)
        self._screen, self._folder, self._open_note = screen, folder, open_note
        self._preferences, self._files = screen.app.preferences, screen.system.files
        self._name = TextValue()
        self._ending = TextValue(self._preferences.get("new_file_extension", ".md"))
        self.focus(self._name)
        with changing_files(screen):
            self._files.mkdir(f"{look.NOTEBOOK}/.app/snippets", parents=True)

    def _form(self) -> list[Widget]:
        def choose_type(index: int) -> None:
            self._preferences.put("new_file_type", index)
            self._ending.text = [*_TYPES.values()][index]

        name = _name_field(self._name, "my_note", "new_file_dialog__name")
        ending = _name_field(self._ending, ".md", "new_file_dialog__ext")
        name.at, ending.at, ending.align = (84, 908, 663, 1016), (663, 908, 912, 1016), "end"
        name.size = ending.size = 15
        small = functools.partial(Text, size=12, color="muted")
        drop_down = functools.partial(spinner, self._screen, padding=(8, 0, 0, 0))
        kind = self._preferences.get("new_file_type", 0) % len(_TYPES)
        parts = [
            small("Name", at=(84, 902, 996, 945)),
            name,
            ending,
            small("Type", at=(84, 1037, 160, 1080)),
            drop_down(
                [*_TYPES], kind, choose_type, id="new_file_dialog__type", at=(84, 1080, 996, 1143)
            ),
            small("Template", at=(84, 1164, 220, 1207)),
            drop_down(
                ["Empty file"],
                0,
                lambda index: None,
                id="new_file_dialog__template",
                at=(84, 1207, 996, 1270),
            ),
            small("- Folder is created without file extension", at=(84, 1354, 996, 1397)),
            small("- Files and folders are not overwritten", at=(84, 1397, 996, 1440)),
        ]
        return [Placed((42, 860, 1038, 1440), parts)]

    def _make_folder(self) -> None:
        if name := self._name.text.strip():
            with changing_files(self._screen):
                self._files.mkdir(f"{self._folder}/{name}", parents=True)

    def _make(self) -> None:
        name, ending = self._name.text.strip(), self._ending.text.strip()
        if not name:
            return
        self._preferences.put("new_file_extension", ending)
        path = f"{self._folder}/{name}{ending}"
        with changing_files(self._screen):
            if not self._files.is_file(path):
                self._files.write_text(path, "", parents=True)
            self._open_note(path, self.view.keyboard_shown)


class RenameDialog(Dialog):
    """It is as wide as the name. A name that is taken, in any letter case, keeps it open."""

    def __init__(self, screen: Activity[App], path: str, then: Callback) -> None:
        buttons = [Action("Cancel"), Action("OK", self._rename, keeps_open=True)]
        super().__init__("Rename", self._form, buttons, body_padding=16, theme=look.PLAIN_THEME)
        self._screen, self._path, self._then = screen, path, then
        self._name, self._taken = TextValue(posixpath.basename(path)), ""
        self._name.move_to(0)
        self.view.focus = self._name

    def _form(self) -> list[Widget]:
        self.width = min(max(font(dp(18)).width(self._name.text) + dp(40), 600), 996)
        field = _name_field(self._name, "", "new_name")
        field.size = 18
        message = "That name is taken. Please use another." if self._is_refused else ""
        return [field, Text(message, size=14, color="primary", min_height=36, id="dialog_message")]

    @property
    def _is_refused(self) -> bool:
        return bool(self._taken) and self._name.text == self._taken

    def _rename(self) -> None:
        files, name = self._screen.system.files, self._name.text
        target = f"{posixpath.dirname(self._path)}/{name}"
        if target != self._path:
            if files.exists(target):
                self._taken = name
                return
            with changing_files(self._screen):
                files.rename(self._path, target)
        self.dismiss()
        self._then()


def delete_dialog(screen: Activity[App], paths: Sequence[str], then: Callback) -> Dialog:
    def delete() -> None:
        with changing_files(screen):
            for path in paths:
                screen.system.files.remove(path, recursive=True, missing_ok=True)
        then()

    what = "these documents" if paths[1:] else "this document"
    message = f"Are you sure that you want to delete {what}?\n\n\n" + "\n".join(paths)
    buttons = [Action("Cancel"), Action("OK", delete)]
    return Dialog("Confirm Delete", message, buttons, width=756, theme=look.PLAIN_THEME)


def info_dialog(screen: Activity[App], path: str) -> Dialog:
    facts = {"Name": posixpath.basename(path), "Location": posixpath.dirname(path)}
    if screen.system.files.exists(path):
        entry = screen.system.files.stat(path)
        facts["Last modified"] = look.modified(screen.system, entry)
        facts["Size"] = readable_size(entry.size)

    def rows() -> list[Widget]:
        return [
            Column(
                [Text(name, size=12, weight="Medium", color="muted"), Text(value)], padding=(0, 8)
            )
            for name, value in facts.items()
        ]

    return Dialog("Info", rows, [Action("OK")], width=996)


class FolderChooser(Overlay):
    color = "background"

    def __init__(
        self,
        verb: str,
        folder: str,
        entries_of: Callable[[str], list[FileInfo]],
        on_choose: Callable[[str], object],
    ) -> None:
        super().__init__()
        self._verb, self._folder = verb, folder
        self._entries_of, self._on_choose = entries_of, on_choose
        self._filter: TextValue | None = None
        self._list = FileList()

    def frame(self, content: Widget, area: Rect) -> Rect:
        return area.inset(42, 42, 42, 42)

    def build(self) -> Widget:
        def button(label: str, name: str, on_click: Callback) -> Widget:
            text = Text(label, size=14, weight="Medium", color="primary", caps=True)
            text.id, text.on_click = f"ui__filesystem_dialog__button_{name}", on_click
            return text

        title = Text(
            f"{self._verb} → {posixpath.basename(self._folder)}",
            size=20,
            color="on_bar",
            background="bar",
            lines=1,
            height=px(157),
            padding=(16, 0),
            id="ui__filesystem_dialog__title",
        )
        choose = self.closing(lambda: self._on_choose(self._folder))
        buttons = [
            button("Cancel", "cancel", self.dismiss),
            button("Select this folder", "ok", choose),
        ]
        return Column(
            [
                title,
                self._tools(),
                self._list.view(self._folder, self._items()),
                Row(buttons, gap=16, justify="end", padding=(24, 16, 24, 24)),
            ]
        )

    def _tools(self) -> Widget:
        def start_search() -> None:
            self._filter = TextValue()
            self.focus(self._filter)

        home = Icon("home", width=32, height=32, id="ui__filesystem_dialog__home")
        home.on_click = lambda: self._go_to(look.NOTEBOOK)
        search: Widget = Icon("magnify", height=32, flex=1, on_click=start_search)
        search.id = "ui__filesystem_dialog__search_button"
        if self._filter:
            search = TextField(self._filter, "Search…", style="underlined", flex=1)
            search.id = "ui__filesystem_dialog__search_edit"
        return Row([home, search], gap=8, height=48, padding=(12, 0))

    def _items(self) -> list[Item]:
        words = self._filter.text.casefold() if self._filter else ""
        items = [
            Item("Folder", entry.name, self._folder, functools.partial(self._enter, entry.name))
            for entry in self._entries_of(self._folder)
            if entry.is_dir and words in entry.name.casefold()
        ]
        up = parent_item(self._folder, lambda: self._go_to(posixpath.dirname(self._folder)))
        return items if self._folder == STORAGE else [up, *items]

    def _enter(self, name: str) -> None:
        self._go_to(f"{self._folder}/{name}")

    def _go_to(self, folder: str) -> None:
        self._folder, self._filter = folder, None
