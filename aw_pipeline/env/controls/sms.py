"""Text messages in the system's store."""

from __future__ import annotations

import dataclasses
import re
from collections.abc import Callable
from shlex import quote
from typing import TYPE_CHECKING

from aw_pipeline.env.controls import content
from aw_pipeline.env.controls.databases import write_command
from aw_pipeline.env.errors import DeviceError
from aw_pipeline.env.transport.batch import Query
from aw_pipeline.env.waits import Waits, poll

if TYPE_CHECKING:
    from aw_pipeline.env.controls.actions import Actions
    from aw_pipeline.env.controls.databases import Databases
    from aw_pipeline.env.transport.adb import Adb
    from aw_pipeline.env.transport.console import Console

DATABASE = "/data/data/com.android.providers.telephony/databases/mmssms.db"
_DELETE_ALL = "DELETE FROM sms; DELETE FROM threads"
CLEAR = write_command(DATABASE, _DELETE_ALL)


@dataclasses.dataclass(frozen=True)
class Message:
    id: int
    # Milliseconds since the epoch, by the device's clock.
    date: int
    address: str
    body: str


def messages_in(box: str) -> Query[list[Message]]:
    return content.rows_of(
        f"content://sms/{box}",
        ("_id", "date", "address", "body"),
        lambda key, date, address, body: Message(int(key), int(date), address, body),
    )


class Sms:
    def __init__(
        self, adb: Adb, console: Console, databases: Databases, actions: Actions, waits: Waits
    ) -> None:
        self._adb = adb
        self._console = console
        self._databases = databases
        self._actions = actions
        self._waits = waits

    def inbox(self) -> list[Message]:
        """Newest first."""
        return self._read("inbox")

    def sent(self) -> list[Message]:
        """Newest first."""
        return self._read("sent")

    def receive(self, number: str, text: str) -> None:
        """Has a message arrive from `number`, and waits until it is in the inbox."""
        if not text:
            raise ValueError("An incoming message cannot be empty.")
        before = len(self.inbox())
        escaped = text.replace("\\", "\\\\").replace("\n", "\\n").replace("\r", "\\r")
        self._console.send(f"sms send {_dialable(number)} {escaped}")
        self._wait_for_more(self.inbox, before, f"The message from {number} never arrived")

    def add_sent(self, number: str, text: str) -> None:
        """Sends a message with the default SMS app, as a user would, and returns Home."""
        before = len(self.sent())
        self._actions.send_input(
            f"am start -a android.intent.action.SENDTO -d sms:{_dialable(number)}"
            f" --es sms_body {quote(text)}"
        )
        if not self._actions.click_label("SMS", "Send SMS"):
            raise DeviceError(f"The SMS app of {self._adb.serial} shows no button to send with.")
        self._wait_for_more(self.sent, before, f"The message to {number} was never sent")
        self._actions.send_input("input keyevent KEYCODE_HOME")

    def clear(self) -> None:
        self._databases.execute(DATABASE, _DELETE_ALL)

    def _read(self, box: str) -> list[Message]:
        messages = messages_in(box).run(self._adb)
        return sorted(messages, key=lambda message: (message.date, message.id), reverse=True)

    def _wait_for_more(self, box: Callable[[], list[Message]], before: int, failure: str) -> None:
        if not poll(lambda: len(box()) > before, self._waits.appear_timeout_s):
            raise DeviceError(f"{failure} on {self._adb.serial}.")


def _dialable(number: str) -> str:
    if dialable := re.sub(r"[^0-9+]", "", number):
        return dialable
    raise ValueError(f"{number!r} is not a phone number.")
