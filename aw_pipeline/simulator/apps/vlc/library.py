"""VLC's media library: the playable files, and the playlists in vlc_media.db."""

import posixpath
import sqlite3
import urllib.parse
from collections.abc import Sequence
from typing import NamedTuple

from aw_pipeline.simulator.apps.file_actions import media_files
from aw_pipeline.simulator.apps.playback import length_of
from aw_pipeline.simulator.system.core import System
from aw_pipeline.simulator.system.media import mime_type_of

PACKAGE = "org.videolan.vlc"

_DATABASE = f"/data/data/{PACKAGE}/app_db/vlc_media.db"
_SCHEMA = """
CREATE TABLE Media (
    id_media INTEGER PRIMARY KEY AUTOINCREMENT, type INTEGER, duration INTEGER DEFAULT -1,
    insertion_date UNSIGNED INTEGER, title TEXT COLLATE NOCASE, filename TEXT COLLATE NOCASE,
    import_type UNSIGNED INTEGER NOT NULL DEFAULT 0);
CREATE TABLE File (
    id_file INTEGER PRIMARY KEY AUTOINCREMENT, media_id UNSIGNED INT, mrl TEXT,
    FOREIGN KEY (media_id) REFERENCES Media (id_media) ON DELETE CASCADE);
CREATE TABLE Playlist (
    id_playlist INTEGER PRIMARY KEY AUTOINCREMENT, name TEXT COLLATE NOCASE,
    creation_date UNSIGNED INT NOT NULL, artwork_mrl TEXT,
    nb_video UNSIGNED INT NOT NULL DEFAULT 0);
CREATE TABLE PlaylistMediaRelation (
    media_id INTEGER, playlist_id INTEGER, position INTEGER,
    FOREIGN KEY (media_id) REFERENCES Media (id_media) ON DELETE NO ACTION,
    FOREIGN KEY (playlist_id) REFERENCES Playlist (id_playlist) ON DELETE CASCADE);
-- VLC brings a SQLite of its own. Android's is too old for UPDATE FROM, and refuses this schema.
CREATE TRIGGER playlist_update_nb_media_on_media_deletion BEFORE DELETE ON Media BEGIN
    UPDATE Playlist SET nb_video = max(nb_video - 1, 0) FROM PlaylistMediaRelation AS item
    WHERE item.media_id = old.id_media AND item.playlist_id = id_playlist;
END
"""
_MEDIA_TYPES = {"video": 1, "audio": 2}


class Playlist(NamedTuple):
    id: int
    name: str


def kind_of(path: str) -> str | None:
    """Whether the name is that of a "video" or an "audio" file."""
    kind = mime_type_of(path).partition("/")[0]
    return kind if kind in _MEDIA_TYPES else None


class Library:
    def __init__(self, system: System) -> None:
        self._system = system

    def database(self) -> sqlite3.Connection:
        return self._system.databases.open(PACKAGE, _DATABASE, _SCHEMA)

    def files(self, kind: str) -> list[str]:
        """All of shared storage's, by name. VLC looks for itself, and needs no media scan."""
        paths = [entry.path for entry in media_files(self._system, kind)]
        return sorted(paths, key=lambda path: posixpath.basename(path).casefold())

    def playlists(self) -> list[Playlist]:
        rows = self.database().execute("SELECT id_playlist, name FROM Playlist ORDER BY name")
        return [Playlist(row[0], row[1] or "") for row in rows]

    def create(self, name: str) -> int:
        added = self.database().execute(
            "INSERT INTO Playlist (name, creation_date) VALUES (?, ?)",
            [name, int(self._system.clock.time())],
        )
        return added.lastrowid or 0

    def rename(self, playlist: int, name: str) -> None:
        self.database().execute(
            "UPDATE Playlist SET name = ? WHERE id_playlist = ?", [name, playlist]
        )

    def delete(self, playlist: int) -> None:
        self.database().execute("DELETE FROM Playlist WHERE id_playlist = ?", [playlist])

    def items(self, playlist: int) -> list[str]:
        rows = self.database().execute(
            "SELECT mrl FROM PlaylistMediaRelation JOIN File USING (media_id)"
            " WHERE playlist_id = ? ORDER BY position",
            [playlist],
        )
        return [urllib.parse.unquote(mrl).removeprefix("file://") for (mrl,) in rows]

    def set_items(self, playlist: int, paths: Sequence[str]) -> None:
        if playlist not in (each.id for each in self.playlists()):
            return
        rows = [(self._media_id(path), playlist, place) for place, path in enumerate(paths)]
        with self.database() as database:
            database.execute("BEGIN")
            database.execute("DELETE FROM PlaylistMediaRelation WHERE playlist_id = ?", [playlist])
            database.executemany("INSERT INTO PlaylistMediaRelation VALUES (?, ?, ?)", rows)

    def _media_id(self, path: str) -> int | None:
        database, mrl = self.database(), f"file://{urllib.parse.quote(path)}"
        known = database.execute(
            "SELECT id_media FROM Media JOIN File ON media_id = id_media WHERE mrl = ?", [mrl]
        ).fetchall()
        if known:
            return int(known[0][0])
        name = posixpath.basename(path)
        media_id = database.execute(
            "INSERT INTO Media (type, duration, insertion_date, title, filename)"
            " VALUES (?, ?, ?, ?, ?)",
            [
                _MEDIA_TYPES.get(kind_of(path) or "", 0),
                round(length_of(self._system, path) * 1000),
                int(self._system.clock.time()),
                posixpath.splitext(name)[0],
                name,
            ],
        ).lastrowid
        database.execute("INSERT INTO File (media_id, mrl) VALUES (?, ?)", [media_id, mrl])
        return media_id
