"""Notes, notebooks and their database."""

import dataclasses
import re
import sqlite3
import uuid

from aw_pipeline.simulator.system.core import System

PACKAGE = "net.cozic.joplin"
TRASH = "trash"  # in place of a notebook's id


def _columns(names: str, kind: str) -> str:
    default = "''" if kind == "TEXT" else "0"
    return ", ".join(f'"{name}" {kind} NOT NULL DEFAULT {default}' for name in names.split())


_TIMES = _columns(
    "created_time updated_time user_created_time user_updated_time deleted_time", "INT"
)
_PLACE = _columns("latitude longitude altitude", "NUMERIC")
_SHARING = f"""
    {_columns("encryption_applied is_shared", "INT")},
    {_columns("encryption_cipher_text share_id master_key_id user_data", "TEXT")}
"""
_SCHEMA = f"""
CREATE TABLE folders (
    id TEXT PRIMARY KEY, {_columns("title parent_id icon", "TEXT")}, {_TIMES}, {_SHARING}
);
CREATE TABLE notes (
    id TEXT PRIMARY KEY, {_columns("parent_id title body author source_url source", "TEXT")},
    {_columns("source_application application_data conflict_original_id", "TEXT")},
    {_columns("is_conflict is_todo todo_due todo_completed", "INT")},
    {_columns("order", "NUMERIC")}, markup_language INT NOT NULL DEFAULT 1,
    {_TIMES}, {_PLACE}, {_SHARING}
);
CREATE TABLE notes_normalized (
    id TEXT NOT NULL, {_columns("parent_id title body source_url", "TEXT")},
    {_columns("is_todo todo_due todo_completed user_created_time user_updated_time", "INT")},
    {_PLACE}
)
"""
_SAVE_NOTE = """
INSERT INTO notes (
    id, parent_id, title, body, is_todo, todo_completed, source, source_application,
    created_time, updated_time, user_created_time, user_updated_time, deleted_time
) VALUES (
    :id, :notebook, :title, :body, :is_todo, :completed, 'joplin', 'net.cozic.joplin-mobile',
    :now, :now, :now, :now, :deleted
) ON CONFLICT (id) DO UPDATE SET parent_id = :notebook, title = :title, body = :body,
    is_todo = :is_todo, todo_completed = :completed, updated_time = :now, user_updated_time = :now,
    deleted_time = :deleted
"""
_INDEX_NOTE = """
INSERT INTO notes_normalized (
    id, parent_id, title, body, is_todo, todo_completed, user_created_time, user_updated_time
) SELECT id, parent_id, lower(title), lower(body), is_todo, todo_completed, user_created_time,
    user_updated_time FROM notes WHERE id = ?
"""
_SAVE_NOTEBOOK = """
INSERT INTO folders (id, title, created_time, updated_time, user_created_time, user_updated_time)
VALUES (:id, :title, :now, :now, :now, :now)
ON CONFLICT (id) DO UPDATE SET title = :title, updated_time = :now, user_updated_time = :now
"""
_NOTEBOOKS = "FROM folders WHERE NOT deleted_time"
_SELECT_NOTES = """
SELECT id, parent_id, title, body, is_todo, todo_completed, user_created_time, user_updated_time,
    deleted_time
FROM notes WHERE (deleted_time > 0) = ? ORDER BY rowid
"""


@dataclasses.dataclass(frozen=True)
class Note:
    """Times are in milliseconds, with 0 for none."""

    id: str
    notebook: str
    title: str = ""
    body: str = ""
    is_todo: int = 0
    completed: int = 0
    created: int = 0
    updated: int = 0
    deleted: int = 0


def new_id() -> str:
    return uuid.uuid4().hex


class NoteStore:
    def __init__(self, system: System) -> None:
        self._system = system

    def connect(self) -> sqlite3.Connection:
        return self._system.databases.open(PACKAGE, "joplin.sqlite", _SCHEMA)

    def notebooks(self) -> dict[str, str]:
        """Titles by id, in alphabetical order."""
        rows = self.connect().execute(f"SELECT id, title {_NOTEBOOKS} ORDER BY lower(title), rowid")
        return {row["id"]: row["title"] for row in rows}

    def newest_notebook(self) -> str | None:
        rows = self.connect().execute(f"SELECT id {_NOTEBOOKS} ORDER BY created_time DESC")
        return next((str(row["id"]) for row in rows), None)

    def save_notebook(self, notebook: str, title: str) -> None:
        values = {"id": notebook, "title": title, "now": self._system.clock.millis()}
        self.connect().execute(_SAVE_NOTEBOOK, values)

    def delete_notebook(self, notebook: str) -> None:
        """Moves it to the trash, with its notes."""
        values = [self._system.clock.millis(), notebook]
        self.connect().execute("UPDATE notes SET deleted_time = ? WHERE parent_id = ?", values)
        self.connect().execute("UPDATE folders SET deleted_time = ? WHERE id = ?", values)

    def notes(self, *, deleted: bool = False) -> list[Note]:
        return [Note(*row) for row in self.connect().execute(_SELECT_NOTES, [deleted])]

    def search(self, query: str) -> list[Note]:
        """The indexed notes in which each word of the query starts a word; best titles first."""
        wanted = _words(query)
        ranks = {}
        for row in self.connect().execute("SELECT id, title, body FROM notes_normalized"):
            title = _words(row["title"])
            if wanted and not _missing(wanted, title + _words(row["body"])):
                ranks[row["id"]] = (_missing(wanted, title), len(title))
        return sorted(
            (note for note in self.notes() if note.id in ranks), key=lambda note: ranks[note.id]
        )

    def save(self, note: Note) -> None:
        connection = self.connect()
        connection.execute(
            _SAVE_NOTE, {**dataclasses.asdict(note), "now": self._system.clock.millis()}
        )
        connection.execute("DELETE FROM notes_normalized WHERE id = ?", [note.id])
        connection.execute(_INDEX_NOTE, [note.id])
        if not note.deleted:  # a restored note brings its notebook back
            connection.execute("UPDATE folders SET deleted_time = 0 WHERE id = ?", [note.notebook])

    def toggled(self, note: Note) -> Note:
        """The to-do with its check box the other way."""
        return dataclasses.replace(
            note, completed=0 if note.completed else self._system.clock.millis()
        )

    def trashed(self, note: Note) -> Note:
        return dataclasses.replace(note, deleted=self._system.clock.millis())

    def restored(self, note: Note) -> Note:
        return dataclasses.replace(note, deleted=0)


def _words(text: str) -> list[str]:
    return re.findall(r"\w+", text.casefold())


def _missing(wanted: list[str], words: list[str]) -> int:
    return sum(not any(word.startswith(start) for word in words) for start in wanted)
