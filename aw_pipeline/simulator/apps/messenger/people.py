"""How the messenger shows a correspondent, and what it remembers about one."""

import zlib

from aw_pipeline.simulator.system.core import System
from aw_pipeline.simulator.ui import ROUND, App, Text, Widget

PACKAGE = "com.simplemobiletools.smsmessenger"

_COLORS = ("#d0467c", "#84b05c", "#f99732", "#35aab8", "#478fdc", "#db5757", "#5fa463")


def name_of(system: System, number: str) -> str:
    contact = system.contacts.find_by_number(number)
    return contact.display_name if contact else number


def avatar(name: str, size: float, id: str, color: str = "") -> Widget:
    """A coloured disc with the name's first character."""
    return Text(
        name[:1].upper(),
        size=size / 2,
        color="#ffffff",
        align="center",
        width=size,
        height=size,
        radius=ROUND,
        background=color or _COLORS[zlib.crc32(name.encode()) % len(_COLORS)],
        cls="ImageView",
        node_text="",
        id=id,
    )


def draft_for(app: App, number: str) -> str:
    return app.preferences.get(_draft_key(number), "")


def keep_draft(app: App, number: str, text: str) -> None:
    if text != draft_for(app, number):
        app.preferences.put(_draft_key(number), text)


def _draft_key(number: str) -> str:
    return "draft_" + "".join(filter(str.isalnum, number))
