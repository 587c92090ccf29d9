"""Which pictures and videos there are, in which folders and in which order."""

import dataclasses
import posixpath
import zlib
from collections.abc import Callable, Iterable

from aw_pipeline.simulator.apps.file_actions import STORAGE
from aw_pipeline.simulator.apps.playback import video_frame
from aw_pipeline.simulator.system.files import FileInfo
from aw_pipeline.simulator.system.files_layout import APP_DATA, is_within
from aw_pipeline.simulator.system.media import mime_type_of
from aw_pipeline.simulator.ui import App, Bitmap, decode_bitmap

ACTIVITIES = "com.simplemobiletools.gallery.pro.activities"
# Albums that are no folder. Each of the others goes by its path.
ALL, FAVORITES, RECYCLE_BIN = "All folders", "Favorites", "Recycle Bin"
KINDS = ("Images", "Videos", "GIFs", "RAW images", "SVGs", "Portraits")
ORDERS: dict[str, Callable[[FileInfo], str | int]] = {
    "Name": lambda entry: entry.name.casefold(),
    "Path": lambda entry: entry.path.casefold(),
    "Size": lambda entry: entry.size,
    "Last modified": lambda entry: entry.mtime_ns,
    "Date taken": lambda entry: entry.mtime_ns,
    "Random": lambda entry: zlib.crc32(entry.path.encode(errors="replace")),
}

_KIND_OF_TYPE = {"image/gif": "GIFs", "image/svg+xml": "SVGs", "image": "Images", "video": "Videos"}


def kind_of(path: str) -> str | None:
    mime_type = mime_type_of(path)
    return _KIND_OF_TYPE.get(mime_type) or _KIND_OF_TYPE.get(mime_type.partition("/")[0])


def title_of(album: str) -> str:
    return "Internal" if album == STORAGE else posixpath.basename(album)


@dataclasses.dataclass(frozen=True)
class Marks:
    """A set of names or paths, kept in the app's preferences."""

    app: App
    key: str

    def __contains__(self, name: str) -> bool:
        return name in self._names()

    def set(self, names: Iterable[str], marked: bool) -> None:
        changed = {*self._names(), *names} if marked else {*self._names()} - {*names}
        self.app.preferences.put(self.key, "\n".join(sorted(changed - {""})))

    def _names(self) -> list[str]:
        return self.app.preferences.get(self.key, "").split("\n")


class Library:
    def __init__(self, app: App) -> None:
        self.app, self._files = app, app.system.files
        self.bin = f"{APP_DATA}/{app.package}/files"  # a deleted file keeps its path below this
        self.favorites, self.pinned = Marks(app, "favorites"), Marks(app, "pinned_folders")
        self.excluded = Marks(app, "excluded_folders")
        self.filtered_out = Marks(app, "filtered_out")
        self.shows_hidden = self.shows_excluded = False
        self.skips_confirmation = False
        self.new_folder: str | None = None  # it is listed although it is empty

    def albums(self, *, hidden: bool = False) -> dict[str, list[FileInfo]]:
        """Each with its files, as the first screen orders them."""
        found: dict[str, list[FileInfo]] = {}
        for entry in self._sorted(self._scan(hidden or self.shows_hidden), "media"):
            found.setdefault(posixpath.dirname(entry.path), []).append(entry)
        summaries = [
            media[0]._replace(
                path=folder,
                size=sum(entry.size for entry in media),
                mtime_ns=max(entry.mtime_ns for entry in media),
            )
            for folder, media in found.items()
        ]
        folders = [entry.path for entry in self._sorted(summaries, "folders")]
        folders.sort(key=lambda folder: folder not in self.pinned)
        starred = [one for media in found.values() for one in media if one.path in self.favorites]
        special = {FAVORITES: self._sorted(starred, "media"), RECYCLE_BIN: self.media(RECYCLE_BIN)}
        return {
            **({self.new_folder: []} if self.new_folder else {}),
            **{name: media for name, media in special.items() if media},
            **{folder: found[folder] for folder in folders},
        }

    def media(self, album: str) -> list[FileInfo]:
        if album == RECYCLE_BIN:
            entries = list(self._files.walk(self.bin)) if self._files.is_dir(self.bin) else []
        elif album in (ALL, FAVORITES):
            everything = self._scan(self.shows_hidden)
            entries = [one for one in everything if album == ALL or one.path in self.favorites]
        else:
            entries = self._files.entries(album) if self._files.is_dir(album) else []
            entries = [one for one in entries if self.shows_hidden or one.name[0] != "."]
        return self._sorted(filter(self._is_medium, entries), "media")

    def order(self, of: str) -> tuple[str, bool]:
        """The order of "media" or of "folders", and whether it descends."""
        name = self.app.preferences.get(f"{of}_order", "")
        descends = self.app.preferences.get(f"{of}_descend", True)
        return name if name in ORDERS else "Last modified", descends

    def picture(self, path: str, second: int = 0) -> Bitmap | None:
        if kind_of(path) == "Videos":
            return video_frame(self.app.system, path, second)
        return decode_bitmap(self._files.read_bytes(path)) if self._files.is_file(path) else None

    def _scan(self, hidden: bool) -> list[FileInfo]:
        entries = list(self._files.walk(STORAGE))
        left_out = [f"{STORAGE}/Android/data"]
        if not hidden:
            left_out += [posixpath.dirname(one.path) for one in entries if one.name == ".nomedia"]
            left_out += [one.path for one in entries if one.name.startswith(".")]
        if not self.shows_excluded:
            left_out += [one.path for one in entries if one.is_dir and one.path in self.excluded]
        return [
            entry
            for entry in filter(self._is_medium, entries)
            if not any(is_within(entry.path, path) for path in left_out)
        ]

    def _is_medium(self, entry: FileInfo) -> bool:
        kind = kind_of(entry.path)
        return not entry.is_dir and kind is not None and kind not in self.filtered_out

    def _sorted(self, entries: Iterable[FileInfo], of: str) -> list[FileInfo]:
        name, descends = self.order(of)
        return sorted(entries, key=ORDERS[name], reverse=descends)
