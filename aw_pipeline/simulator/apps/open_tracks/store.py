"""The recorded tracks and their database."""

import dataclasses
import sqlite3

from aw_pipeline.simulator.system.core import System

PACKAGE = "de.dennisguse.opentracks"

_SCHEMA = """
CREATE TABLE tracks (
    _id INTEGER PRIMARY KEY AUTOINCREMENT, name TEXT, description TEXT, category TEXT,
    starttime INTEGER, stoptime INTEGER, numpoints INTEGER, totaldistance FLOAT,
    totaltime INTEGER, movingtime INTEGER, avgspeed FLOAT, avgmovingspeed FLOAT, maxspeed FLOAT,
    minelevation FLOAT, maxelevation FLOAT, elevationgain FLOAT, icon TEXT, uuid BLOB,
    elevationloss FLOAT, starttime_offset INTEGER, activity_type TEXT
);
CREATE UNIQUE INDEX tracks_uuid_index ON tracks (uuid)
"""
_SELECT = """
SELECT _id, coalesce(name, ''), coalesce(description, ''), coalesce(category, ''),
    coalesce(starttime, 0), coalesce(totaltime, 0), coalesce(movingtime, 0),
    coalesce(totaldistance, 0), coalesce(maxspeed, 0), coalesce(elevationgain, 0),
    coalesce(elevationloss, 0)
FROM tracks ORDER BY starttime DESC, _id DESC
"""
_INSERT = """
INSERT INTO tracks (
    name, description, category, activity_type, starttime, stoptime, totaltime, movingtime,
    totaldistance, starttime_offset, uuid
) VALUES (?, '', 'unknown', 'unknown', ?, ?, 0, 0, 0, ?, randomblob(16))
"""


@dataclasses.dataclass(frozen=True)
class Track:
    """In milliseconds, metres and metres a second."""

    id: int
    name: str
    description: str
    category: str
    start: int
    total_time: int
    moving_time: int
    distance: float
    max_speed: float
    gain: float
    loss: float

    @property
    def top_speed(self) -> float:
        """The app never shows one below the average."""
        return max(self.max_speed, self.speed(self.moving_time))

    def speed(self, millis: int) -> float:
        return self.distance * 1000 / millis if millis else 0

    def lengthened(self, millis: int) -> "Track":
        return dataclasses.replace(self, total_time=self.total_time + millis)


class TrackStore:
    def __init__(self, system: System) -> None:
        self._system = system

    def connect(self) -> sqlite3.Connection:
        return self._system.databases.open(PACKAGE, "database.db", _SCHEMA, 37)

    def all(self) -> list[Track]:
        """The newest first."""
        return [Track(*row) for row in self.connect().execute(_SELECT)]

    def get(self, track_id: int) -> Track | None:
        return next((track for track in self.all() if track.id == track_id), None)

    def add_recording(self, start: int) -> int:
        """Returns the id of the new, empty track."""
        moment = self._system.clock.local(start / 1000)
        offset = moment.utcoffset()
        values = [f"{moment:%Y-%m-%d %H:%M}", start, start]
        cursor = self.connect().execute(_INSERT, [*values, offset.total_seconds() if offset else 0])
        return cursor.lastrowid or 0

    def lengthen(self, track_id: int, millis: int) -> None:
        self.connect().execute(
            "UPDATE tracks SET totaltime = totaltime + ?, stoptime = ? WHERE _id = ?",
            [millis, self._system.clock.millis(), track_id],
        )

    def describe(self, track_id: int, name: str, category: str, description: str) -> None:
        self.connect().execute(
            "UPDATE tracks SET name = ?, category = ?, activity_type = ?, description = ?"
            " WHERE _id = ?",
            [name, category, category, description, track_id],
        )

    def delete(self, track_id: int) -> None:
        self.connect().execute("DELETE FROM tracks WHERE _id = ?", [track_id])
