"""The roots that Files offers, and what each place in them lists."""

import dataclasses
import posixpath
import urllib.parse
from collections.abc import Callable

from aw_pipeline.simulator.system.core import System
from aw_pipeline.simulator.system.files import FileInfo
from aw_pipeline.simulator.system.files_layout import SHARED_STORAGE
from aw_pipeline.simulator.system.media import mime_type_of

# The kinds of file, each with its icon and colour.
KINDS = {
    "Images": ("image-outline", "#db4437"),
    "Audio": ("music-note", "#9c27b0"),
    "Videos": ("movie-outline", "#db4437"),
    "Documents": ("file-document-outline", "#4285f4"),
}
KIND_OF_TYPE = {"image": "Images", "audio": "Audio", "video": "Videos", "text": "Documents"}
# Android's collation puts these before digits and letters, in this order.
_PUNCTUATION = str.maketrans(" _-,.", "\1\2\3\4\5")


@dataclasses.dataclass(frozen=True)
class Root:
    title: str
    icon: str
    folder: str = SHARED_STORAGE
    is_library: bool = False  # it gathers files from all folders, and cannot be written to


RECENT = Root("Recent", "clock-outline", is_library=True)
LIBRARIES = tuple(
    Root(kind, KINDS[kind][0], is_library=True)
    for kind in ("Images", "Videos", "Audio", "Documents")
)
DOWNLOADS = Root("Downloads", "tray-arrow-down", f"{SHARED_STORAGE}/Download")
VOLUME = Root("sdk_gphone64_x86_64", "cellphone")
SD_CARD = Root("SDCARD", "sd", "/storage/0000-0000")

BY_NAME, NEWEST_FIRST = "File name (A to Z)", "Modified (newest first)"
# Each order's key, and whether it is reversed.
ORDERS: dict[str, tuple[Callable[[FileInfo], str | int], bool]] = {
    BY_NAME: (lambda entry: _collated(entry.name), False),
    "File name (Z to A)": (lambda entry: _collated(entry.name), True),
    NEWEST_FIRST: (lambda entry: entry.mtime_ns, True),
    "Modified (oldest first)": (lambda entry: entry.mtime_ns, False),
    "Type (A to Z)": (lambda entry: mime_type_of(entry.path), False),
    "Type (Z to A)": (lambda entry: mime_type_of(entry.path), True),
    "Size (largest first)": (lambda entry: entry.size, True),
    "Size (smallest first)": (lambda entry: entry.size, False),
}


@dataclasses.dataclass(frozen=True)
class Place:
    """A root, and the folders that were opened from it."""

    root: Root
    trail: tuple[str, ...] = ()

    @property
    def folder(self) -> str:
        return self.trail[-1] if self.trail else self.root.folder

    @property
    def names(self) -> list[str]:
        return [self.root.title, *map(posixpath.basename, self.trail)]

    def address_of(self, path: str) -> str:
        """The content address of a file that is listed here."""
        provider, document = "providers.downloads", f"raw:{path}"
        if self.root is VOLUME:
            provider, document = (
                "externalstorage",
                f"primary:{posixpath.relpath(path, VOLUME.folder)}",
            )
        escaped = urllib.parse.quote(document, safe="", errors="replace")
        return f"content://com.android.{provider}.documents/document/{escaped}"

    @property
    def heading(self) -> str:
        if self.root is RECENT:
            return "Recent files"
        if self.trail or self.root is DOWNLOADS:
            return f"Files in {self.names[-1]}"
        return self.root.title if self.root.is_library else f"Files on {self.root.title}"

    @property
    def default_order(self) -> str:
        return BY_NAME if self.root in (VOLUME, SD_CARD) else NEWEST_FIRST

    def inside(self, folder: str) -> "Place":
        return Place(self.root, (*self.trail, folder))

    def up_to(self, depth: int) -> "Place":
        return Place(self.root, self.trail[:depth])

    def entries(self, system: System) -> list[FileInfo]:
        files = system.files
        if self.root is RECENT:
            return [entry for entry in self.everything(system) if not entry.is_dir]
        if self.root.is_library and not self.trail:
            folders = {posixpath.dirname(entry.path) for entry in self.everything(system)}
            return [files.stat(folder) for folder in folders]
        entries = files.entries(self.folder) if files.is_dir(self.folder) else []
        return [entry for entry in entries if self._belongs(entry)]

    def everything(self, system: System) -> list[FileInfo]:
        """All that a search looks through."""
        top = SD_CARD.folder if self.root is SD_CARD else SHARED_STORAGE
        return [
            entry
            for entry in (system.files.walk(top) if system.files.is_dir(top) else ())
            if self._belongs(entry) and not entry.path.startswith(f"{top}/Android/")
        ]

    def _belongs(self, entry: FileInfo) -> bool:
        return self.root not in LIBRARIES or kind_of(entry) == self.root.title


def kind_of(entry: FileInfo) -> str | None:
    if entry.is_dir:
        return None
    mime_type = mime_type_of(entry.path)
    is_document = mime_type in ("application/pdf", "application/msword")
    return "Documents" if is_document else KIND_OF_TYPE.get(mime_type.partition("/")[0])


def in_order(entries: list[FileInfo], order: str) -> list[FileInfo]:
    """Folders come first in every order."""
    key, reverse = ORDERS[order]
    by_name = sorted(entries, key=ORDERS[BY_NAME][0])
    return sorted(sorted(by_name, key=key, reverse=reverse), key=lambda entry: not entry.is_dir)


def free_path(system: System, folder: str, name: str) -> str:
    """As Android does, replaces what a name may not hold, and numbers a name that is taken."""
    name = "".join("_" if c in '/\\:*?"<>|' or c < " " else c for c in name)
    stem, ending = posixpath.splitext(name if name.strip(".") else "(invalid)")
    path, number = f"{folder}/{stem}{ending}", 0
    while system.files.exists(path):
        number += 1
        path = f"{folder}/{stem} ({number}){ending}"
    return path


def _collated(name: str) -> str:
    return name.casefold().translate(_PUNCTUATION)
