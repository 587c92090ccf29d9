"""Phone's four tabs. It opens on the one that was last used."""

import functools
import itertools

from aw_pipeline.simulator.apps.contacts.card import Card
from aw_pipeline.simulator.apps.contacts.parts import PACKAGE as CONTACTS
from aw_pipeline.simulator.apps.contacts.parts import (
    ContactSearch,
    avatar,
    icon_button,
    initial_of,
    more_options,
    name_of,
)
from aw_pipeline.simulator.apps.dialer.calling import (
    KeyPad,
    caller_name,
    create_contact,
    dial,
    recent_calls,
)
from aw_pipeline.simulator.system.contacts import Contact
from aw_pipeline.simulator.ui import (
    Action,
    Icon,
    ListView,
    Placed,
    Row,
    Stack,
    Text,
    Widget,
    bottom_navigation,
    fab,
    scaffold,
)

_TABS = (
    ("Favorites", "star", "tab_speed_dial"),
    ("Recents", "clock", "tab_call_history"),
    ("Contacts", "account-multiple", "tab_contacts"),
    ("Voicemail", "voicemail", "tab_voicemail"),
)
_CONTACTS_TAB, _LAST_TAB = 2, "last_tab"


class MainScreen(ContactSearch):
    def build(self) -> Widget:
        voice = Action("Start voice search", icon="microphone-outline", id="action_voice")
        menu = [
            Action("Call history", lambda: self._select(1)),
            Action("Settings"),
            Action("Help & feedback"),
        ]
        bar = self.search_bar(
            "Search contacts & places",
            Icon("magnify", at=(84, 180, 147, 243)),
            icon_button(voice, (785, 149, 912, 275), "Button"),
            more_options(self, menu, (912, 149, 1038, 275)),
        )
        if self.query:
            return scaffold(bar, self._call_list(self.found() if self.wanted else []))
        current = self.app.preferences.get(_LAST_TAB, 0) % len(_TABS)
        tabs = [
            Action(
                label,
                functools.partial(self._select, number),
                icon if number == current or icon == "voicemail" else f"{icon}-outline",
                id=id,
            )
            for number, (label, icon, id) in enumerate(_TABS)
        ]
        body = (self._favorites, self._recents, self._contacts, _voicemail)[current]()
        pad = fab("key pad", self._open_key_pad, "dialpad", id="dialpad_fab", margin=(24, 26))
        return scaffold(bar, body, fab=pad, bottom=bottom_navigation(tabs, current))

    def _select(self, tab: int) -> None:
        self.app.preferences.put(_LAST_TAB, tab)

    def _open_key_pad(self) -> None:
        self.open(KeyPad(self.app))

    def _favorites(self) -> Widget:
        starred = [one for one in self.system.contacts.list() if one.starred and one.phones]
        add = Action("Add a favorite", lambda: self._select(_CONTACTS_TAB))
        message = "Call your favorite contacts with just one tap"
        grid = self._call_list(starred)
        grid.id, grid.cls = "speed_dial_recycler_view", "GridView"
        return Stack([grid, None if starred else _empty("account-group-outline", message, add)])

    def _recents(self) -> Widget:
        if numbers := recent_calls(self.app):
            return ListView([self._call_row(number) for number in numbers], key="recents")
        call = Action("Make a call", self._open_key_pad)
        return _empty("history", "Your call history is empty", call)

    def _contacts(self) -> Widget:
        contacts = self.system.contacts.list()
        create = Action("Create new contact", lambda: create_contact(self))
        anchor = Text("", id="anchored_header", at=(0, 296, 147, 443))
        if not contacts:
            message = "Your contacts are just a tap away here"
            return Stack([anchor, _empty("flower-tulip-outline", message, create)])
        first = [
            Icon("account-plus-outline", color="primary", at=(189, 338, 294, 443)),
            Text(create.label, color="primary", padding=(16, 0, 0, 0), id="contact_name"),
        ]
        first[1].at = (294, 360, 733, 420)
        rows = [
            self._contact_row(contact, "" if position else initial)
            for initial, group in itertools.groupby(contacts, initial_of)
            for position, contact in enumerate(group)
        ]
        top = Placed((0, 296, 1080, 464), first, on_click=create.on_click)
        return Stack([anchor, ListView([top, *rows], key="contacts", end_space=88)])

    def _contact_row(self, contact: Contact, heading: str) -> Widget:
        name = name_of(contact)
        letter = Text(heading, size=20, color="primary", align="center", id="contact_header")
        letter.at = (0, 464, 147, 611)
        photo = avatar(
            name,
            (189, 485, 294, 590),
            description=f"Quick contact for {name}",
            id="photo",
            cls="QuickContactBadge",
        )
        text = Text(name, lines=1, height=40, padding=(16, 0, 0, 0), id="contact_name")
        return Placed(
            (0, 464, 1080, 611),
            [letter if heading else None, photo, Row([text], at=(294, 485, 1038, 590))],
            on_click=lambda: self.open(Card(self.app.host.process(CONTACTS), contact.id)),
        )

    def _call_list(self, contacts: list[Contact]) -> Widget:
        rows = [self._call_row(one.phones[0].number) for one in contacts if one.phones]
        return ListView(rows, key=f"calls {self.wanted}", end_space=88)

    def _call_row(self, number: str) -> Widget:
        name = caller_name(self.app, number)
        parts = [
            avatar(name, (42, 42, 147, 147)),
            Text(name, lines=1, id="primary_text", at=(189, 63, 900, 126)),
            Icon("phone-outline", at=(933, 31, 1059, 157)),
        ]
        return Placed((0, 0, 1080, 189), parts, on_click=lambda: self.open(dial(self.app, number)))


def _voicemail() -> Widget:
    return _empty("voicemail", "Your voicemail inbox is empty")


def _empty(icon: str, message: str, action: Action | None = None) -> Widget:
    text = Text(message, size=18, color="#6f7275", align="center", id="empty_content_view_message")
    text.at = (216, 1309, 864, 1432)
    parts = [Icon(icon, size=240, color="primary", at=(216, 560, 864, 1240)), text]
    if action:
        link = Text(action.label, size=14, weight="Medium", color="primary", align="center")
        link.id, link.at = "empty_content_view_action", (328, 1432, 752, 1548)
        link.on_click = action.on_click
        parts.append(link)
    return Stack(parts)
