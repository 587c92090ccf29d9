"""The screen that asks whom to write to."""

import functools

from aw_pipeline.simulator.apps import simple_tools as look
from aw_pipeline.simulator.apps.messenger.people import PACKAGE, avatar, name_of
from aw_pipeline.simulator.apps.messenger.thread import Thread
from aw_pipeline.simulator.ui import (
    Activity,
    Aligned,
    App,
    Column,
    Icon,
    ListView,
    Row,
    SideScrollView,
    Stack,
    Text,
    TextField,
    TextValue,
    Widget,
    px,
    scaffold,
)

_MESSAGES_FOR_SUGGESTIONS = 20


class NewConversation(Activity[App]):
    class_name = f"{PACKAGE}.activities.NewConversationActivity"

    def __init__(self, app: App, draft: str = "") -> None:
        super().__init__(app)
        self._draft, self._typed = draft, TextValue()
        self.focus(self._typed)

    def build(self) -> Widget:
        field = TextField(
            self._typed,
            "Add Contact or Number…",
            style="plain",
            hint_color=look.FADED,
            inset=(0, 12),
            height=48,
            margin=(16, 0),
            flex=1,
            id="new_conversation_address",
        )
        confirm = Icon(
            "check",
            size=32,
            color="text",
            width=48,
            height=48,
            id="new_conversation_confirm",
            on_click=self._confirm,
        )
        entry = Row([field, confirm if len(self._typed.text) > 2 else None])
        contacts = self._matching_contacts()
        rows = [self._row(*contact) for contact in contacts]
        found = ListView(rows, key=self._typed.text, id="contacts_list")
        none = look.placeholder("No contacts found", "no_contacts_placeholder")
        body = Column([entry, look.rule(), self._suggestions(), found if rows else none])
        initials = sorted({name[:1].upper() for name, _ in contacts})
        letters = Column(
            [Text("\n".join(initials), size=13, line_spacing=1.3) if initials else None],
            width=32,
            min_height=48,
            padding=(0, 64 if initials else 0, 0, 0),
            align="center",
            id="contacts_letter_fastscroller",
            node_clickable=True,
        )
        page = Stack([body, Aligned(letters, "end", "start")])
        return scaffold(look.toolbar(self, "New conversation"), page)

    def _matching_contacts(self) -> list[tuple[str, str]]:
        words = self._typed.text.casefold()
        found = [
            (contact.display_name, phone.number)
            for contact in self.system.contacts.list()
            for phone in contact.phones
            if words in contact.display_name.casefold() or words in phone.number
        ]
        return sorted(
            found, key=lambda one: (not one[0].casefold().startswith(words), one[0].casefold())
        )

    def _suggestions(self) -> Widget | None:
        """The contacts among the latest correspondents."""
        latest = self.system.sms.list()[::-1][:_MESSAGES_FOR_SUGGESTIONS]
        numbers = {name_of(self.system, one.address): one.address for one in latest}
        items = [
            Column(
                [
                    avatar(name, 48, "suggested_contact_image"),
                    Text(name, size=14, align="center", lines=2, id="suggested_contact_name"),
                ],
                width=96,
                gap=8,
                padding=(8, 20),
                align="center",
                on_click=functools.partial(self._write_to, number),
            )
            for name, number in numbers.items()
            if name != number
        ]
        if not items:
            return None
        title = Text(
            "Suggestions", size=14, color="primary", padding=(16, 20, 0, 12), id="suggestions_label"
        )
        strip = SideScrollView(Row(items, align="start"), id="suggestions_scrollview")
        return Column([title, strip])

    def _row(self, name: str, number: str) -> Widget:
        texts = [
            Text(name, size=19.2, lines=1, id="item_contact_name"),
            Text(number, color="muted", id="item_contact_number"),
        ]
        return Row(
            [avatar(name, 44, "item_contact_image"), Column(texts, flex=1)],
            gap=8,
            height=px(173),
            padding=(12, 0),
            on_click=lambda: self._write_to(number),
        )

    def _confirm(self) -> None:
        if any(map(str.isalpha, self._typed.text)):
            self._typed.text = ""
            self.toast("That is not a number that can take messages")
        elif number := self._typed.text.strip():
            self._write_to(number)

    def _write_to(self, number: str) -> None:
        self.view.keyboard_shown = False
        self.open(Thread(self.app, number, self._draft))
