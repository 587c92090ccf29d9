"""What file managers share: choosing a folder, and selecting, renaming, moving and deleting."""

import contextlib
import functools
import posixpath
from collections.abc import Callable, Iterator

from aw_pipeline.simulator.system.core import System
from aw_pipeline.simulator.system.files import FileInfo
from aw_pipeline.simulator.system.files_layout import SHARED_STORAGE
from aw_pipeline.simulator.system.intent import ACTION_VIEW, Intent
from aw_pipeline.simulator.system.media import mime_type_of
from aw_pipeline.simulator.ui import (
    Action,
    Activity,
    App,
    Button,
    Column,
    ListView,
    Overlay,
    Row,
    Text,
    Widget,
    app_bar,
    confirm_dialog,
    list_item,
    text_dialog,
)

STORAGE = SHARED_STORAGE


def visible_entries(system: System, folder: str) -> list[FileInfo]:
    """Folders first, then by name; nothing when the folder is gone."""
    entries = system.files.entries(folder) if system.files.is_dir(folder) else []
    shown = [entry for entry in entries if not entry.name.startswith(".")]
    return sorted(shown, key=lambda entry: (not entry.is_dir, entry.name.casefold()))


def media_files(system: System, *kinds: str) -> list[FileInfo]:
    """Shared storage's files of these kinds, such as "video", but for hidden and apps' own ones."""
    return [
        entry
        for entry in system.files.walk(STORAGE)
        if not entry.is_dir and mime_type_of(entry.path).partition("/")[0] in kinds
        if "/." not in entry.path and not entry.path.startswith(f"{STORAGE}/Android/")
    ]


def readable_size(size: int) -> str:
    if size < 1000:
        return f"{size} B"
    return f"{size / 1000:.1f} kB" if size < 1e6 else f"{size / 1e6:.1f} MB"


def open_elsewhere(screen: Activity[App], path: str) -> None:
    if not screen.start(Intent(ACTION_VIEW, f"file://{path}", mime_type_of(path))):
        screen.toast("Cannot open file")


def new_path(system: System, folder: str, name: str, ending: str = "") -> str:
    """Raises OSError, in words for the user, unless the name is valid and free."""
    path = _named_path(folder, name, ending)
    if system.files.exists(path):
        raise OSError(0, f"{posixpath.basename(path)} already exists")
    return path


def rename_file(system: System, path: str, name: str, ending: str = "") -> str:
    """Returns the new path, or raises as `new_path` does."""
    folder = posixpath.dirname(path)
    target = _named_path(folder, name, ending)
    # Shared storage ignores letter case, so a file would stand in its own way.
    if system.files.resolve(target) != system.files.resolve(path):
        target = new_path(system, folder, name, ending)
    system.files.rename(path, target)
    return target


def _named_path(folder: str, name: str, ending: str) -> str:
    name = name.strip()
    if name in ("", ".", "..") or any(character in name for character in '/\\:*?"<>|\0'):
        raise OSError(0, "Invalid name")
    return f"{folder}/{name}{ending}"


@contextlib.contextmanager
def changing_files(screen: Activity[App]) -> Iterator[None]:
    """Shows a failure as a toast, and keeps the media index current."""
    try:
        yield
    except OSError as error:
        screen.toast(error.strerror or "Something went wrong")
    screen.system.media.scan()


class FolderPicker(Overlay):
    def __init__(
        self,
        system: System,
        title: str,
        folder: str,
        on_pick: Callable[[str], object],
        confirm: str = "OK",
    ) -> None:
        super().__init__()
        self._system, self._title, self._folder = system, title, folder
        self._on_pick, self._confirm = on_pick, confirm

    def build(self) -> Widget:
        rows = [
            self._row(entry.name, entry.path)
            for entry in visible_entries(self._system, self._folder)
            if entry.is_dir
        ]
        if self._folder != STORAGE:
            rows.insert(0, self._row("..", posixpath.dirname(self._folder)))
        buttons = [
            Button("Cancel", style="text", on_click=self.dismiss),
            Button(
                self._confirm,
                style="text",
                on_click=self.closing(lambda: self._on_pick(self._folder)),
            ),
        ]
        return Column(
            [
                Text(self._title, size=22, padding=(16, 4)),
                Text(
                    "Internal" + self._folder.removeprefix(STORAGE),
                    size=14,
                    color="muted",
                    lines=2,
                    padding=(16, 4),
                ),
                ListView(rows, key=self._folder),
                Row(buttons, justify="end"),
            ],
            height=640,
            padding=(8, 16),
        )

    def _row(self, name: str, path: str) -> Widget:
        return list_item(
            name, leading="folder", on_click=functools.partial(setattr, self, "_folder", path)
        )


class Selection:
    """Files that a long press has marked, and the things to do with them."""

    def __init__(
        self, screen: Activity[App], on_rename: Callable[[str], object] = lambda path: None
    ) -> None:
        self._screen, self._files, self._on_rename = screen, screen.system.files, on_rename
        self.paths: list[str] = []

    def toggle(self, path: str) -> None:
        self.paths = (
            [p for p in self.paths if p != path] if path in self.paths else [*self.paths, path]
        )

    def select(self, paths: list[str]) -> None:
        self.paths = paths

    def clear(self) -> None:
        self.paths = []

    def attach(self, widget: Widget, path: str, on_open: Callable[[], object]) -> Widget:
        """Makes the widget open its file, or mark it during a selection."""
        toggle = functools.partial(self.toggle, path)
        widget.on_click, widget.on_long_click = toggle if self.paths else on_open, toggle
        if path in self.paths:
            widget.selected, widget.background = True, "highlight"
        return widget

    def bar(self, *actions: Action, menu: list[Action]) -> Widget:
        cancel = Action("Cancel selection", self.clear, "close")
        return app_bar(
            self._screen, f"{len(self.paths)} selected", *actions, menu=menu, navigation=cancel
        )

    def ask_to_delete(self, title: str, yes: str = "OK", no: str = "Cancel") -> None:
        def delete() -> None:
            with changing_files(self._screen):
                for path in self._take():
                    self._files.remove(path, recursive=True, missing_ok=True)

        names = "\n".join(map(posixpath.basename, self.paths))
        self._screen.show(confirm_dialog(title, names, delete, yes, no))

    def ask_to_rename(self) -> None:
        path = self.paths[0]

        def rename(name: str) -> None:
            self.clear()
            with changing_files(self._screen):
                self._on_rename(rename_file(self._screen.system, path, name))

        self._screen.show(text_dialog("Rename", rename, text=posixpath.basename(path), hint="Name"))

    def ask_to_transfer(self, start: str, *, move: bool, confirm: str = "OK") -> None:
        title = "Move to" if move else "Copy to"
        on_pick = functools.partial(self._transfer, move=move)
        self._screen.show(FolderPicker(self._screen.system, title, start, on_pick, confirm))

    def _transfer(self, folder: str, *, move: bool) -> None:
        with changing_files(self._screen):
            for path in self._take():
                if f"{folder}/".startswith(f"{path}/"):
                    raise OSError(0, "A folder cannot go into itself")
                target = new_path(self._screen.system, folder, posixpath.basename(path))
                if move:
                    self._files.rename(path, target)
                else:
                    self._files.copy(path, target)
            self._screen.toast("Moved" if move else "Copied")

    def _take(self) -> list[str]:
        paths, self.paths = self.paths, []
        return paths
