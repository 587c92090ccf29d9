"""Contacts in the system's store."""

from __future__ import annotations

import builtins
import dataclasses
import re
from shlex import quote
from typing import TYPE_CHECKING

from aw_pipeline.env.controls import content
from aw_pipeline.env.errors import DeviceError
from aw_pipeline.env.waits import Waits, poll

if TYPE_CHECKING:
    from aw_pipeline.env.controls.actions import Actions
    from aw_pipeline.env.transport.adb import Adb


@dataclasses.dataclass(frozen=True)
class Contact:
    name: str
    # As stored, perhaps with brackets, spaces and dashes.
    number: str

    @property
    def digits(self) -> str:
        return re.sub(r"\D", "", self.number)


CLEAR = "pm clear com.android.providers.contacts"
NUMBERS = content.rows_of(
    "content://contacts/phones/",
    ("number", "display_name"),
    lambda number, name: Contact(name, number),
)
NAMES = content.rows_of("content://com.android.contacts/contacts", ["display_name"], str)


class Contacts:
    def __init__(self, adb: Adb, actions: Actions, waits: Waits) -> None:
        self._adb = adb
        self._actions = actions
        self._waits = waits

    def list(self) -> builtins.list[Contact]:
        """One entry for each phone number; a contact without one is not listed."""
        return NUMBERS.run(self._adb)

    def add(self, name: str, number: str) -> None:
        """Saves a contact with the Contacts app, as a user would, and returns Home."""
        before = len(self.list())
        self._actions.send_input(
            "am start -a android.intent.action.INSERT -t vnd.android.cursor.dir/contact"
            f" -e name {quote(name)} -e phone {quote(number)}"
        )
        if not (
            self._actions.click_label("Save")
            and poll(lambda: len(self.list()) > before, self._waits.appear_timeout_s)
        ):
            raise DeviceError(f"The Contacts app of {self._adb.serial} did not save {name}.")
        self._actions.send_input("input keyevent KEYCODE_BACK && input keyevent KEYCODE_HOME")

    def clear(self) -> None:
        self._adb.shell(CLEAR)
