"""The telephony provider's text messages, in `mmssms.db`."""

import dataclasses
import sqlite3

from aw_pipeline.simulator.system.clock import Clock
from aw_pipeline.simulator.system.contacts import same_number
from aw_pipeline.simulator.system.databases import Databases
from aw_pipeline.simulator.system.settings import Settings

PACKAGE = "com.android.providers.telephony"
INBOX = 1
SENT = 2
DRAFT = 3
FAILED = 5

_SUMMARISE_THREAD = """
UPDATE threads SET
    message_count = (SELECT count(*) FROM sms WHERE thread_id = threads._id),
    read = NOT EXISTS (SELECT 1 FROM sms WHERE thread_id = threads._id AND NOT sms.read),
    (date, snippet) = (SELECT date, body FROM sms WHERE thread_id = threads._id
        ORDER BY date DESC, _id DESC LIMIT 1)
    WHERE _id = {row}.thread_id
"""

_SCHEMA = f"""
CREATE TABLE sms (
    _id INTEGER PRIMARY KEY, thread_id INTEGER, address TEXT, person INTEGER, date INTEGER,
    date_sent INTEGER DEFAULT 0, protocol INTEGER, read INTEGER DEFAULT 0,
    status INTEGER DEFAULT -1, type INTEGER, reply_path_present INTEGER, subject TEXT, body TEXT,
    service_center TEXT, locked INTEGER DEFAULT 0, sub_id INTEGER DEFAULT -1,
    error_code INTEGER DEFAULT -1, creator TEXT, seen INTEGER DEFAULT 0);
CREATE TABLE threads (
    _id INTEGER PRIMARY KEY AUTOINCREMENT, date INTEGER DEFAULT 0,
    message_count INTEGER DEFAULT 0, recipient_ids TEXT, snippet TEXT,
    snippet_cs INTEGER DEFAULT 0, read INTEGER DEFAULT 1, archived INTEGER DEFAULT 0,
    type INTEGER DEFAULT 0, error INTEGER DEFAULT 0, has_attachment INTEGER DEFAULT 0);
CREATE TABLE canonical_addresses (_id INTEGER PRIMARY KEY AUTOINCREMENT, address TEXT);
CREATE TRIGGER sms_update_thread_on_insert AFTER INSERT ON sms BEGIN
    {_SUMMARISE_THREAD.format(row="NEW")};
END;
CREATE TRIGGER sms_update_thread_on_update AFTER UPDATE ON sms BEGIN
    {_SUMMARISE_THREAD.format(row="NEW")};
END;
CREATE TRIGGER sms_update_thread_on_delete AFTER DELETE ON sms BEGIN
    {_SUMMARISE_THREAD.format(row="OLD")};
    DELETE FROM threads WHERE _id = OLD.thread_id AND message_count = 0;
END
"""


@dataclasses.dataclass(frozen=True)
class Message:
    id: int
    thread_id: int
    address: str
    body: str
    date_ms: int
    type: int
    read: bool

    @property
    def incoming(self) -> bool:
        return self.type == INBOX


class Sms:
    def __init__(self, databases: Databases, clock: Clock, settings: Settings) -> None:
        self._databases = databases
        self._clock = clock
        self._settings = settings

    def database(self) -> sqlite3.Connection:
        return self._databases.open(PACKAGE, "mmssms.db", _SCHEMA, 67)

    def receive(self, address: str, body: str) -> Message:
        return self._store(address, body, INBOX)

    def send(self, address: str, body: str) -> Message:
        """In airplane mode the message is stored as `FAILED`."""
        radio_off = self._settings.get_int("global", "airplane_mode_on")
        return self._store(address, body, FAILED if radio_off else SENT)

    def delete(self, message_id: int) -> None:
        self.database().execute("DELETE FROM sms WHERE _id = ?", (message_id,))

    def delete_thread(self, thread_id: int) -> None:
        self.database().execute("DELETE FROM sms WHERE thread_id = ?", (thread_id,))

    def mark_read(self, thread_id: int, *, read: bool = True) -> None:
        self.database().execute(
            "UPDATE sms SET read = :read, seen = :read WHERE thread_id = :thread AND read != :read",
            {"read": read, "thread": thread_id},
        )

    def thread_id(self, address: str) -> int:
        """The conversation with this number, which is created if there is none."""
        recipient = self._recipient_id(address)
        database = self.database()
        found = database.execute("SELECT _id FROM threads WHERE recipient_ids = ?", (recipient,))
        if rows := found.fetchall():
            return int(rows[0][0])
        added = database.execute("INSERT INTO threads (recipient_ids) VALUES (?)", (recipient,))
        return added.lastrowid or 0

    def list(self, thread_id: int | None = None) -> list[Message]:
        """All messages, or one conversation's, oldest first."""
        rows = self.database().execute(
            "SELECT _id, thread_id, coalesce(address, ''), coalesce(body, ''), coalesce(date, 0),"
            " type, read FROM sms WHERE :thread IS NULL OR thread_id = :thread ORDER BY date, _id",
            {"thread": thread_id},
        )
        return [
            Message(row_id, thread, address, body, date, box, bool(read))
            for row_id, thread, address, body, date, box, read in rows
        ]

    def _recipient_id(self, address: str) -> int:
        database = self.database()
        for row in database.execute("SELECT _id, address FROM canonical_addresses").fetchall():
            if same_number(row["address"], address):
                return int(row["_id"])
        added = database.execute("INSERT INTO canonical_addresses (address) VALUES (?)", (address,))
        return added.lastrowid or 0

    def _store(self, address: str, body: str, box: int) -> Message:
        thread_id, now, read = self.thread_id(address), self._clock.millis(), box != INBOX
        creator = self._settings.get("secure", "sms_default_application")
        added = self.database().execute(
            "INSERT INTO sms (thread_id, address, body, date, type, read, seen, creator, protocol,"
            " reply_path_present, sub_id, error_code) VALUES (?, ?, ?, ?, ?, ?, ?, ?, 0, 0, 1, 0)",
            (thread_id, address, body, now, box, read, read, creator),
        )
        return Message(added.lastrowid or 0, thread_id, address, body, now, box, read)
