"""The media provider: an index of shared storage that only a scan adds to."""

import dataclasses
import mimetypes
import posixpath
import re
import sqlite3
from collections.abc import Iterator
from pathlib import Path
from typing import Literal

from aw_pipeline.simulator.system.clock import Clock
from aw_pipeline.simulator.system.databases import Databases
from aw_pipeline.simulator.system.files import FileSystem
from aw_pipeline.simulator.system.files_layout import SHARED_STORAGE, is_within

PACKAGE = "com.google.android.providers.media.module"

MediaKind = Literal["image", "audio", "video"]
MEDIA_TYPES = {"image": 1, "audio": 2, "video": 3}

# Python's own table and these, never the host's, so that every host gives the same index.
_MIME_TYPES = mimetypes.MimeTypes().types_map[True] | {
    ".flac": "audio/flac",
    ".m4a": "audio/mp4",
    ".md": "text/markdown",
    ".mkv": "video/x-matroska",
    ".ogg": "audio/ogg",
    ".webp": "image/webp",
}
_NOT_UTF_8 = re.compile("[\ud800-\udfff]")

_SCHEMA = """
CREATE TABLE files (
    _id INTEGER PRIMARY KEY AUTOINCREMENT, _data TEXT UNIQUE COLLATE NOCASE, _display_name TEXT,
    _size INTEGER, date_added INTEGER, date_modified INTEGER, mime_type TEXT, media_type INTEGER,
    title TEXT, artist TEXT, album TEXT, duration INTEGER, relative_path TEXT, is_download INTEGER)
"""


@dataclasses.dataclass(frozen=True)
class MediaItem:
    id: int
    path: str
    title: str
    artist: str
    album: str
    duration_ms: int
    modified: int


def mime_type_of(path: str) -> str:
    return _MIME_TYPES.get(posixpath.splitext(path)[1].lower(), "application/octet-stream")


class Media:
    def __init__(self, databases: Databases, files: FileSystem, clock: Clock) -> None:
        self._databases = databases
        self._files = files
        self._clock = clock

    def database(self) -> sqlite3.Connection:
        """The index, less the files that have been deleted since they were scanned."""
        database = self._databases.open(PACKAGE, "external.db", _SCHEMA, 1308)
        rows = database.execute("SELECT _id, _data FROM files").fetchall()
        gone = [(row_id,) for row_id, path in rows if not self._files.exists(path)]
        database.executemany("DELETE FROM files WHERE _id = ?", gone)
        return database

    def scan(self, path: str = SHARED_STORAGE) -> None:
        """Indexes a file, or a folder and all below it. Hidden and app folders are passed over."""
        if not self._files.exists(path):
            return
        path = self._files.resolve(path)
        if not is_within(path, SHARED_STORAGE):
            return
        database = self.database()
        for found in self._walk(path):
            if _NOT_UTF_8.search(found):  # SQLite could not hold its name
                continue
            row = self._describe(found)
            updates = ", ".join(f"{name} = :{name}" for name in row if name != "date_added")
            database.execute(
                f"INSERT INTO files ({', '.join(row)}) VALUES (:{', :'.join(row)})"
                f" ON CONFLICT (_data) DO UPDATE SET {updates}",
                row,
            )

    def list(self, kind: MediaKind) -> list[MediaItem]:
        """The scanned files of one kind, by title."""
        rows = self.database().execute(
            "SELECT _id, _data, title, coalesce(artist, ''), coalesce(album, ''),"
            " coalesce(duration, 0), date_modified FROM files"
            " WHERE media_type = ? ORDER BY title COLLATE NOCASE, _id",
            (MEDIA_TYPES[kind],),
        )
        return [MediaItem(*row) for row in rows]

    def _walk(self, path: str) -> Iterator[str]:
        if not self._files.is_dir(path):
            yield path
        elif path != f"{SHARED_STORAGE}/Android" and not self._files.exists(f"{path}/.nomedia"):
            for name in self._files.list(path):
                if not name.startswith("."):
                    yield from self._walk(f"{path}/{name}")

    def _describe(self, path: str) -> dict[str, str | int | None]:
        folder, name = posixpath.split(path)
        mime_type = mime_type_of(name)
        kind = mime_type.partition("/")[0]
        status = self._files.stat(path)
        row: dict[str, str | int | None] = {
            "_data": path,
            "_display_name": name,
            "_size": status.size,
            "date_added": int(self._clock.time()),
            "date_modified": int(status.mtime),
            "mime_type": mime_type,
            "media_type": MEDIA_TYPES.get(kind, 0),
            "title": posixpath.splitext(name)[0],
            "relative_path": folder.removeprefix(SHARED_STORAGE).lstrip("/") + "/",
            "is_download": path.startswith(f"{SHARED_STORAGE}/Download/"),
        }
        if kind in ("audio", "video"):
            row.update(artist="<unknown>", album=posixpath.basename(folder), duration=0)
            row.update(read_tags(self._files.host_path(path)))
        return row


def read_tags(file: Path) -> dict[str, str | int]:
    """Those of title, artist, album and duration (ms) that the file gives."""
    import tinytag

    try:
        tag = tinytag.TinyTag.get(file)
    except tinytag.TinyTagException:
        return {}
    found: dict[str, str | int | None] = {
        "title": tag.title,
        "artist": tag.artist,
        "album": tag.album,
        "duration": round((tag.duration or 0) * 1000),
    }
    return {name: value for name, value in found.items() if value}
