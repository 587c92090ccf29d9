"""The system's file picker, which any app can open for a result.

Each function calls `on_done` with a path after the picker has closed, or never, if it is cancelled.
"""

import fnmatch
import posixpath
from collections.abc import Callable

from aw_pipeline.simulator.apps.documents import places
from aw_pipeline.simulator.apps.documents.browser import Browser
from aw_pipeline.simulator.apps.documents.items import Item
from aw_pipeline.simulator.apps.documents.places import Place
from aw_pipeline.simulator.system.files import FileInfo
from aw_pipeline.simulator.system.media import mime_type_of
from aw_pipeline.simulator.ui import (
    Action,
    Activity,
    App,
    Button,
    Dialog,
    Icon,
    Row,
    TextField,
    TextValue,
    Widget,
)

PACKAGE = "com.google.android.documentsui"

OnDone = Callable[[str], object]

_POSITIVE, _NEGATIVE = "android:id/button1", "android:id/button2"


def create_document(caller: Activity[App], name: str, on_done: OnDone) -> None:
    """Asks where to save, and makes an empty file there."""
    caller.open(_Create(caller, on_done, name))


def open_document(caller: Activity[App], on_done: OnDone, mime: str = "*/*") -> None:
    caller.open(_Open(caller, on_done, mime))


def open_folder(caller: Activity[App], on_done: OnDone) -> None:
    caller.open(_OpenTree(caller, on_done))


def choose_destination(caller: Activity[App], verb: str, start: Place, on_done: OnDone) -> None:
    """Asks for the folder to copy or move to."""
    screen = _Destination(caller, on_done, verb)
    if not start.root.is_library:
        screen.go_to(start)
    caller.open(screen)


class _Picker(Browser):
    class_name = "com.android.documentsui.picker.PickActivity"
    drawer_title = "Save to"
    has_chips = False

    def __init__(self, caller: Activity[App], on_done: OnDone) -> None:
        roots = [places.DOWNLOADS, places.VOLUME, places.SD_CARD]
        super().__init__(caller.app.host.process(PACKAGE), roots, Place(places.DOWNLOADS))
        self._caller, self._on_done = caller, on_done

    def item(self, entry: FileInfo) -> Item:
        item = super().item(entry)
        item.enabled = entry.is_dir or self.accepts(entry)
        return item

    def accepts(self, file: FileInfo) -> bool:
        return False

    def on_folder_created(self, path: str) -> None:
        self.go_to(self.place.inside(path))

    def deliver(self, path: str) -> None:
        self.finish()
        self._on_done(path)


class _Create(_Picker):
    def __init__(self, caller: Activity[App], on_done: OnDone, name: str) -> None:
        super().__init__(caller, on_done)
        self._name, self._ending = TextValue(name), posixpath.splitext(name)[1]
        self._replaced: FileInfo | None = None

    def accepts(self, file: FileInfo) -> bool:
        return mime_type_of(file.path) == mime_type_of(f"file{self._ending}")

    def open_entry(self, entry: FileInfo) -> None:
        super().open_entry(entry)
        self._replaced = None if entry.is_dir else entry
        if self._replaced:
            self._name.text = entry.name

    def bottom_bar(self) -> Widget:
        field = TextField(self._name, style="underlined", id="android:id/title", flex=1)
        field.on_submit = self._save
        save = Button("Save", id=_POSITIVE, min_width=88, on_click=self._save)
        save.enabled = bool(self._name.text)
        return Row([Icon("file-outline"), field, save], gap=12, height=48, padding=(16, 0, 14, 0))

    def _save(self) -> None:
        name, replaced = self._name.text, self._replaced
        if replaced and replaced.name == name:
            buttons = [Action("Cancel"), Action("OK", lambda: self._create(replaced.path))]
            self.show(Dialog("", f"Overwrite {name}?", buttons))
        elif name:
            # Android adds the ending of the type that the app asked for.
            is_same_type = mime_type_of(name) == mime_type_of(f"file{self._ending}")
            name += "" if is_same_type else self._ending
            self._create(places.free_path(self.system, self.place.folder, name))

    def _create(self, path: str) -> None:
        try:
            self.system.files.write_bytes(path, b"")
        except OSError:
            self.snackbar("Failed to save document")
        else:
            self.deliver(path)


class _Open(_Picker):
    drawer_title = "Open from"
    has_chips = True

    def __init__(self, caller: Activity[App], on_done: OnDone, mime: str) -> None:
        super().__init__(caller, on_done)
        self._mime = mime
        kind = places.KIND_OF_TYPE.get(mime.partition("/")[0])
        libraries = [root for root in places.LIBRARIES if kind in (None, root.title)]
        self.roots[:0] = [places.RECENT, *libraries]
        self.go_to(Place(places.RECENT))

    def accepts(self, file: FileInfo) -> bool:
        return fnmatch.fnmatchcase(mime_type_of(file.path), self._mime)

    def open_entry(self, entry: FileInfo) -> None:
        super().open_entry(entry)
        if not entry.is_dir:
            self.deliver(entry.path)


class _OpenTree(_Picker):
    def __init__(self, caller: Activity[App], on_done: OnDone) -> None:
        super().__init__(caller, on_done)
        self.roots.remove(places.DOWNLOADS)
        self.go_to(Place(places.VOLUME))

    def bottom_bar(self) -> Widget:
        use = Button("Use this folder", id=_POSITIVE, margin=(16, 0), on_click=self._ask)
        # Android gives no app a whole volume, nor all downloads.
        use.enabled = bool(self.place.trail) and self.place.folder != places.DOWNLOADS.folder
        return use

    def _ask(self) -> None:
        app, folder = self._caller.app.label, self.place.names[-1]
        self.show(
            Dialog(
                f"Allow {app} to access files in {folder}?",
                f"{app} will reach all that {folder} holds, now and later.",
                [Action("Cancel"), Action("Allow", lambda: self.deliver(self.place.folder))],
            )
        )


class _Destination(_Picker):
    def __init__(self, caller: Activity[App], on_done: OnDone, verb: str) -> None:
        super().__init__(caller, on_done)
        self._verb = verb

    def bottom_bar(self) -> Widget:
        cancel = Button("Cancel", style="text", id=_NEGATIVE, on_click=self.finish)
        confirm = Button(self._verb, id=_POSITIVE, on_click=lambda: self.deliver(self.place.folder))
        cancel.min_width = confirm.min_width = 88
        return Row([cancel, confirm], gap=12, height=48, padding=(16, 0))
