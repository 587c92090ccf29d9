"""What can be done to files, from a selection or from the viewer."""

import functools
import io
import itertools
import posixpath
from collections.abc import Callable, Sequence

from PIL import Image

from aw_pipeline.simulator.apps.file_actions import (
    changing_files,
    open_elsewhere,
    readable_size,
    rename_file,
)
from aw_pipeline.simulator.apps.gallery.destinations import SAME_FOLDER, AlbumPicker, count_of
from aw_pipeline.simulator.apps.gallery.library import Library, kind_of
from aw_pipeline.simulator.apps.simple_tools import (
    SimpleDialog,
    check_row,
    copy,
    form_field,
    radio_row,
    rule,
)
from aw_pipeline.simulator.system.files_layout import is_within
from aw_pipeline.simulator.system.intent import ACTION_SEND, Intent
from aw_pipeline.simulator.system.media import mime_type_of
from aw_pipeline.simulator.ui import (
    Action,
    Activity,
    App,
    Column,
    Dialog,
    Text,
    TextValue,
    Widget,
    px,
)

_TURNS = {"Rotate right": 270, "Rotate left": 90, "Rotate by 180º": 180}


def turns(on_turn: Callable[[int], object]) -> list[Action]:
    """`on_turn` gets degrees against the clock."""
    return [Action(label, functools.partial(on_turn, angle)) for label, angle in _TURNS.items()]


class Operations:
    """`on_change` is called when the files have left their place, with a renamed one's path."""

    def __init__(
        self,
        screen: Activity[App],
        library: Library,
        paths: Sequence[str],
        on_change: Callable[[str | None], object],
    ) -> None:
        self._screen, self._library, self._on_change = screen, library, on_change
        self._files = screen.system.files
        self._paths = list(paths)
        self._first = self._paths[0]
        self.in_bin = is_within(self._first, library.bin)

    def file_entries(self) -> list[Action]:
        """The part of the menu that a selection and the viewer share."""
        single, hidden = len(self._paths) == 1, posixpath.basename(self._first).startswith(".")
        open_with = functools.partial(open_elsewhere, self._screen, self._first)
        offers = [
            (single and not self.in_bin, Action("Rename", self.ask_to_rename)),
            (not self.in_bin, Action("Unhide" if hidden else "Hide", lambda: self._hide(hidden))),
            *((True, action) for action in self.transfers()),
            (single, Action("Create shortcut")),
            (single, Action("Open with", open_with)),
            (single, Action("Set as")),
        ]
        return [action for applies, action in offers if applies]

    def transfers(self) -> list[Action]:
        return [
            Action("Copy to", lambda: self._ask_where(move=False)),
            Action("Move to", lambda: self._ask_where(move=True)),
        ]

    def share(self) -> None:
        self._screen.start(Intent(ACTION_SEND, f"file://{self._first}", mime_type_of(self._first)))

    def rotate(self, angle: int) -> None:
        for path in self._paths:
            self.save_turned(path, path, angle)
        self._on_change(None)

    def save_turned(self, source: str, target: str, angle: int) -> None:
        with changing_files(self._screen):
            bitmap = self._library.picture(source) if kind_of(source) == "Images" else None
            if bitmap is None:
                raise OSError(0, "Invalid file format")
            content = io.BytesIO()
            turned: Image.Image = bitmap.image.rotate(angle, expand=True)
            turned.save(content, "PNG" if mime_type_of(target) == "image/png" else "JPEG")
            self._files.write_bytes(target, content.getvalue())

    def restore(self) -> None:
        with changing_files(self._screen):
            for path in self._paths:
                self._relocate(path, self._free(path.removeprefix(self._library.bin)))
        self._on_change(None)

    def ask_to_delete(self) -> None:
        library, skips = self._library, {"question": False, "bin": self.in_bin}

        def delete() -> None:
            library.skips_confirmation |= skips["question"]
            with changing_files(self._screen):
                for path in self._paths:
                    if skips["bin"]:
                        self._files.remove(path, missing_ok=True)
                    else:
                        self._relocate(path, library.bin + path)
            self._on_change(None)

        def box(key: str, label: str, id: str) -> Widget:
            return check_row(label, skips[key], lambda: skips.update({key: not skips[key]}), id)

        def rows() -> list[Widget]:
            what = f'"{posixpath.basename(self._first)}"'
            what = what if len(self._paths) == 1 else count_of(len(self._paths))
            question = f"Delete {what}?" if self.in_bin else f"Move {what} into the Recycle Bin?"
            skip = "Skip the Recycle Bin, delete files directly"
            parts = [
                Text(question, padding=(4, 8), id="delete_remember_title"),
                box("question", "Do not ask again in this session", "delete_remember_checkbox"),
                None if self.in_bin else box("bin", skip, "skip_the_recycle_bin_checkbox"),
            ]
            return [Column(parts, padding=(20, 16, 20, 0))]

        if library.skips_confirmation:
            delete()
        else:
            self._screen.show(SimpleDialog(rows, [Action("No"), Action("Yes", delete)]))

    def ask_to_rename(self) -> None:
        is_folder, whole = self._files.is_dir(self._first), posixpath.basename(self._first)
        stem, ending = (whole, "") if is_folder else posixpath.splitext(whole)
        name, extension = TextValue(stem), TextValue(ending[1:])

        def rename() -> None:
            new_ending = f".{extension.text.strip()}" if extension.text.strip() else ""
            with changing_files(self._screen):
                path = rename_file(self._screen.system, self._first, name.text, new_ending)
                dialog.dismiss()
                self._on_change(path)

        dialog = SimpleDialog(
            lambda: [
                form_field(name, "Title", "rename_item_name"),
                None if is_folder else form_field(extension, "Extension", "rename_item_extension"),
            ],
            [Action("Cancel"), Action("OK", rename, keeps_open=True)],
            "Rename",
        )
        dialog.focus(name)
        self._screen.show(dialog)

    def show_properties(self) -> None:
        def row(label: str, value: str) -> Widget:
            texts = [
                Text(label, size=14, color="muted", id="property_label"),
                Text(value, id="property_value"),
            ]
            take = functools.partial(copy, self._screen, value)
            return Column(texts, align="start", padding=(0, px(21)), on_long_click=take)

        if not all(map(self._files.exists, self._paths)):
            self._screen.toast(f"Source file {self._first} doesn't exist")
            return
        facts, buttons = self._facts(), [Action("OK")]
        if kind_of(self._first) == "Images":
            buttons.insert(0, Action("Remove EXIF", id="android:id/button3"))
        rows = [*itertools.starmap(row, facts.items())]
        self._screen.show(Dialog("Properties", lambda: rows, buttons, body_padding=(20, 8, 20, 0)))

    def _facts(self) -> dict[str, str]:
        entries = [*map(self._files.stat, self._paths)]
        first, folder = entries[0], posixpath.dirname(self._first)
        inside = [one for entry in entries if entry.is_dir for one in self._files.walk(entry.path)]
        files = [entry for entry in [*entries, *inside] if not entry.is_dir]
        size = readable_size(sum(entry.size for entry in files))
        if len(entries) > 1:
            counts = {"Items selected": str(len(entries)), "Path": folder, "Size": size}
            return {**counts, "Total files count": str(len(files))}
        facts = {"Name": first.name, "Path": folder, "Size": size}
        if first.is_dir:
            facts["Total files count"] = str(len(files))
        elif kind_of(first.path) != "Videos" and (bitmap := self._library.picture(first.path)):
            width, height = bitmap.image.size
            facts["Resolution"] = (
                f"{width} x {height} ({(width * height + 50_000) // 10**5 / 10}MP)"
            )
        modified = self._screen.system.clock.local(first.mtime)
        return {**facts, "Last modified": f"{modified:%d.%m.%Y, %H:%M}"}

    def _hide(self, hidden: bool) -> None:
        with changing_files(self._screen):
            for path in self._paths:
                name = posixpath.basename(path).lstrip(".")
                renamed = rename_file(self._screen.system, path, name if hidden else f".{name}")
                self._on_change(renamed)

    def _ask_where(self, *, move: bool) -> None:
        if move and self.in_bin:
            self._screen.toast("Use Restore for what is in the Recycle Bin")
            return
        source = posixpath.dirname(self._first)

        def transfer(folder: str) -> None:
            if folder == source:
                self._screen.toast(SAME_FOLDER)
            elif taken := [one for one in self._paths if self._files.exists(_inside(folder, one))]:
                self._ask_about_conflict(taken[0], functools.partial(self._transfer, folder, move))
            else:
                self._transfer(folder, move, "Skip")

        self._screen.show(AlbumPicker(self._screen, self._library, source, transfer))

    def _ask_about_conflict(self, path: str, on_answer: Callable[[str], object]) -> None:
        answers = ["Skip"]

        def rows() -> list[Widget]:
            name = posixpath.basename(path)
            title = Text(f'File "{name}" already exists', padding=4, id="conflict_dialog_title")
            options = [
                radio_row(
                    label,
                    label == answers[-1],
                    functools.partial(answers.append, label),
                    f"conflict_dialog_radio_{label.lower().replace(' ', '_')}",
                )
                for label in ("Skip", "Overwrite", "Keep both")
            ]
            return [Column([title, *options, rule(8)], padding=(16, 16, 16, 0))]

        buttons = [Action("Cancel"), Action("OK", lambda: on_answer(answers[-1]))]
        self._screen.show(SimpleDialog(rows, buttons))

    def _transfer(self, folder: str, move: bool, on_conflict: str) -> None:
        with changing_files(self._screen):
            for path in self._paths:
                target = _inside(folder, path)
                target = self._free(target) if on_conflict == "Keep both" else target
                if target == path or (on_conflict == "Skip" and self._files.exists(target)):
                    continue
                if move:
                    self._files.rename(path, target)
                else:
                    self._files.copy(path, target, preserve=True)
                files = "File" if len(self._paths) == 1 else "Files"
                self._screen.toast(f"{files} {'moved' if move else 'copied'} successfully")
        self._library.new_folder = None
        if move:  # after a copy, the selection stays
            self._on_change(None)

    def _relocate(self, path: str, target: str) -> None:
        self._files.mkdir(posixpath.dirname(target), parents=True)
        self._files.rename(path, target)

    def _free(self, path: str) -> str:
        stem, ending = posixpath.splitext(path)
        names = itertools.chain([path], (f"{stem}({n}){ending}" for n in itertools.count(1)))
        return next(name for name in names if not self._files.exists(name))


def _inside(folder: str, path: str) -> str:
    return f"{folder}/{posixpath.basename(path)}"
