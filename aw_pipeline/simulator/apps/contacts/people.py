"""The first screen of Contacts, with its three tabs."""

import functools
import itertools
from collections.abc import Callable

from aw_pipeline.simulator.apps.contacts.card import Card
from aw_pipeline.simulator.apps.contacts.editor import Editor
from aw_pipeline.simulator.apps.contacts.parts import (
    ContactSearch,
    avatar,
    icon_button,
    initial_of,
    name_of,
)
from aw_pipeline.simulator.system.contacts import Contact
from aw_pipeline.simulator.ui import (
    Action,
    Button,
    Column,
    Drawer,
    Icon,
    ListView,
    Placed,
    Row,
    SideScrollView,
    Text,
    Widget,
    bottom_navigation,
    fab,
    px,
    scaffold,
)

_TABS = (
    ("Contacts", "account", "contacts"),
    ("Highlights", "heart-outline", "highlights"),
    ("Fix & manage", "wrench-outline", "nav_manage"),
)
# Each filter's icon, its width in pixels, and what a contact must have to pass it.
_FILTERS: dict[str, tuple[str, int, Callable[[Contact], object]]] = {
    "Phone contacts": ("phone-outline", 398, lambda contact: contact.phones),
    "Email contacts": ("email-outline", 380, lambda contact: contact.emails),
    "Company": ("domain", 300, lambda contact: contact.company),
}
_TOOLS = {
    "Merge & fix": "auto-fix",
    "Import from file": "download",
    "Export to file": "upload",
    "Blocked numbers": "cancel",
    "Settings": "cog-outline",
}


class People(ContactSearch):
    _tab = 0
    _filters: frozenset[str] = frozenset()

    def build(self) -> Widget:
        menu = Action("Open navigation drawer", self._open_drawer, "menu")
        account = Action(
            "Signed in as Device\nAccount and settings.",
            icon="account-circle-outline",
            id="selected_account_disc",
        )
        bar = self.search_bar(
            "Search contacts",
            icon_button(menu, (53, 149, 179, 275)),
            icon_button(account, (904, 149, 1038, 275), "FrameLayout"),
        )
        if self.query:
            return scaffold(bar, self._list(self.found(), "No results"))
        tabs = [
            Action(label, functools.partial(setattr, self, "_tab", number), icon, id=id)
            for number, (label, icon, id) in enumerate(_TABS)
        ]
        create = fab(
            "Create contact",
            lambda: self.open(Editor(self.app, Contact(), then=Card)),
            id="floating_action_button",
            color="highlight",
            on_color="text",
            margin=(24, 16),
        )
        body = (self._contacts, self._highlights, _tools)[self._tab]()
        bottom = bottom_navigation(tabs, self._tab)
        return scaffold(bar, body, fab=None if self._tab else create, bottom=bottom)

    def _contacts(self) -> Widget:
        contacts = [
            contact
            for contact in self.system.contacts.list()
            if all(_FILTERS[name][2](contact) for name in self._filters)
        ]
        chips = Row([self._chip(name) for name in _FILTERS], gap=8, padding=(16, 0))
        filters = SideScrollView(chips, id="chips_container", margin=(0, px(12), 0, 0))
        return Column([filters, self._list(contacts, "No contacts yet")])

    def _chip(self, name: str) -> Widget:
        (icon, width, _), chosen = _FILTERS[name], name in self._filters
        face = Row(
            [Icon("check" if chosen else icon, size=18), Text(name, size=14, weight="Medium")],
            gap=8,
            flex=1,
            height=32,
            justify="center",
            radius=8,
            border="outline",
            background="highlight" if chosen else None,
        )
        return Row(
            [face],
            width=px(width),
            height=48,
            cls="Button",
            node_text=name,
            node_checked=chosen,
            leaf=True,
            on_click=lambda: setattr(self, "_filters", self._filters ^ {name}),
        )

    def _list(self, contacts: list[Contact], if_empty: str) -> Widget:
        if not contacts:
            sign = Icon("account-box-multiple-outline", size=150, color="primary")
            words = Text(if_empty, size=22, id="android:id/text1")
            return Column([sign, words], flex=1, gap=24, align="center", justify="center")
        rows = [
            self._row(contact, "" if position else initial)
            for initial, group in itertools.groupby(contacts, initial_of)
            for position, contact in enumerate(group)
        ]
        return ListView(rows, key=self.wanted, end_space=88, id="android:id/list")

    def _row(self, contact: Contact, heading: str = "") -> Widget:
        name = name_of(contact)
        letter = Text(
            heading, color="primary", weight="Medium", align="center", at=(21, 0, 147, 147)
        )
        parts = [
            letter if heading else None,
            avatar(name, (168, 21, 273, 126)),
            Text(name, lines=1, id="cliv_name_textview", at=(315, 42, 1017, 105)),
        ]
        return Placed(
            (0, 0, 1080, 147), parts, on_click=lambda: self.open(Card(self.app, contact.id))
        )

    def _highlights(self) -> Widget:
        starred = [self._row(one) for one in self.system.contacts.list() if one.starred]
        add = Button("Add", style="text", id="add_favorites_button", on_click=self.start_search)
        heading = Row([Text("Favorites", size=18, flex=1), add], padding=(24, 8, 8, 8))
        nothing = Text("No favorites yet", align="center", margin=32, id="favorites_empty_title")
        return ListView([heading, *(starred or [nothing])], id="highlights_recycler_view")

    def _open_drawer(self) -> None:
        everyone = Action("Contacts", lambda: setattr(self, "_tab", 0), "account", id="contacts")
        entries = [everyone, None, Action("Create label", icon="plus", id="create_label")]
        self.show(Drawer("Google Contacts", entries, current=0, shades_current=True, width=320))


def _tools() -> Widget:
    rows = [
        Row([Icon(icon), Text(name, id="manage_name")], gap=24, height=64, padding=(24, 0))
        for name, icon in _TOOLS.items()
    ]
    return ListView(rows, id="manage_tools_list")
