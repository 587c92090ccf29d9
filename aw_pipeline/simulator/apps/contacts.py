"""Contacts: a list, a card and an editor over the contacts provider."""

import functools
import zlib
from collections.abc import Callable

from aw_pipeline.simulator.system.contacts import Contact, Email, Phone, PhoneType, split_name
from aw_pipeline.simulator.system.intent import ACTION_INSERT, ACTION_SENDTO, ACTION_VIEW, Intent
from aw_pipeline.simulator.ui import (
    ROUND,
    Action,
    Activity,
    App,
    Button,
    Canvas,
    Column,
    Dialog,
    FirstRunPage,
    Icon,
    ListView,
    Menu,
    Rect,
    Row,
    Scene,
    ScrollView,
    Text,
    TextField,
    TextValue,
    Widget,
    app_bar,
    app_icon,
    confirm_dialog,
    dp,
    empty_state,
    fab,
    font,
    list_item,
    scaffold,
    search_pill,
    section_header,
)

_PHONE_LABELS: dict[int, str] = {
    PhoneType.MOBILE: "Mobile",
    PhoneType.WORK: "Work",
    PhoneType.HOME: "Home",
    PhoneType.MAIN: "Main",
    PhoneType.OTHER: "Other",
}
_AVATAR_COLORS = ("#d9534f", "#8e63ce", "#2e8b57", "#e08a1e", "#1f8bb0", "#c2498d")


def avatar(name: str, size: float = 40) -> Widget:
    """A coloured disc with the name's initial."""
    color = _AVATAR_COLORS[zlib.crc32(name.encode()) % len(_AVATAR_COLORS)]
    if not name[:1].isalpha():
        return app_icon("account", color, size)

    def draw(scene: Scene, rect: Rect) -> None:
        scene.centered_text(name[0].upper(), *rect.center, font(dp(size / 2)), "#ffffff")

    return Canvas(draw, width=size, height=size, background=color, radius=ROUND)


class Contacts(App):
    package = "com.google.android.contacts"
    label = "Contacts"
    main_activity = "com.android.contacts.activities.PeopleActivity"
    icon = "account"
    icon_color = "#1a73e8"
    in_system_image = True
    permissions = ("READ_CONTACTS", "WRITE_CONTACTS")
    first_run = (
        FirstRunPage("Back up your contacts", "Sign in to keep them safe.", ("Skip",)),
        FirstRunPage(
            "Notifications", "Allow Contacts to send you notifications?", ("Don't allow", "Allow")
        ),
    )

    @classmethod
    def handles(cls, intent: Intent) -> bool:
        if intent.action == ACTION_INSERT:
            return intent.mime_type in (
                "vnd.android.cursor.dir/contact",
                "vnd.android.cursor.dir/raw_contact",
            )
        return intent.action == ACTION_VIEW and (intent.data or "").startswith("content://contacts")

    def launch(self, intent: Intent) -> Activity[App]:
        if intent.action != ACTION_INSERT:
            return People(self)
        first, last = split_name(str(intent.extras.get("name", "")))
        phone, email = (str(intent.extras.get(key, "")) for key in ("phone", "email"))
        return Editor(self, Contact(first, last, [Phone(phone)], [Email(email)]))


class People(Activity[Contacts]):
    def __init__(self, app: Contacts) -> None:
        super().__init__(app)
        self._query = TextValue()

    def build(self) -> Widget:
        wanted = self._query.text.strip().casefold()
        found = [
            contact
            for contact in self.system.contacts.list()
            if any(
                wanted in text.casefold()
                for text in [contact.display_name, *(phone.number for phone in contact.phones)]
            )
        ]
        starred = [self._row(contact) for contact in found if contact.starred]
        rows = [section_header("Favorites"), *starred, section_header("All")] if starred else []
        rows += map(self._row, found)
        nothing = empty_state("No results" if wanted else "No contacts yet", "account-box-outline")
        return scaffold(
            search_pill(self._query, "Search contacts"),
            ListView(rows, key=wanted, end_space=88) if rows else nothing,
            fab=fab("Create contact", lambda: self.open(Editor(self.app, Contact()))),
        )

    def _row(self, contact: Contact) -> Widget:
        name = contact.display_name or "(No name)"
        return list_item(
            name, leading=avatar(name), on_click=lambda: self.open(Card(self.app, contact.id))
        )


class Card(Activity[Contacts]):
    class_name = "com.google.android.apps.contacts.quickcontact.QuickContactActivity"

    def __init__(self, app: Contacts, contact_id: int) -> None:
        super().__init__(app)
        self._id = contact_id

    def build(self) -> Widget:
        contact = self.system.contacts.get(self._id)
        if contact is None:
            return scaffold(app_bar(self, Widget()), empty_state("This contact no longer exists"))
        heading = [
            avatar(contact.display_name, 128),
            Text(contact.display_name, size=28, align="center"),
            Text(contact.company, color="muted") if contact.company else None,
        ]
        rows: list[Widget] = [
            Column(heading, gap=16, padding=24, align="center"),
            section_header("Contact info"),
        ]
        for phone in contact.phones:
            text = functools.partial(self.start, Intent(ACTION_SENDTO, f"sms:{phone.number}"))
            send = Button("Text", style="tonal", on_click=text)
            rows.append(
                list_item(
                    phone.number,
                    _PHONE_LABELS.get(phone.type),
                    leading="phone-outline",
                    trailing=send,
                )
            )
        rows += [list_item(email.address, leading="email-outline") for email in contact.emails]
        rows += [list_item(contact.note, leading="note-text-outline")] if contact.note else []
        star = (
            ("Remove from favorites", "star")
            if contact.starred
            else ("Add to favorites", "star-outline")
        )
        bar = app_bar(
            self,
            Widget(),
            Action("Edit contact", lambda: self.open(Editor(self.app, contact)), "pencil-outline"),
            Action(star[0], lambda: self._toggle_star(contact), star[1]),
            menu=[Action("Delete", self._ask_to_delete)],
        )
        return scaffold(bar, ScrollView(rows))

    def _toggle_star(self, contact: Contact) -> None:
        contact.starred = not contact.starred
        self.system.contacts.update(contact)

    def _ask_to_delete(self) -> None:
        def delete() -> None:
            self.system.contacts.delete(self._id)
            self.finish()

        message = "This contact will be permanently deleted from your device."
        self.show(confirm_dialog("Delete contact?", message, delete, yes="Delete"))


class Editor(Activity[Contacts]):
    class_name = "com.google.android.apps.contacts.editor.ContactEditorActivity"

    def __init__(self, app: Contacts, contact: Contact) -> None:
        super().__init__(app)
        self._original = contact
        self._first, self._last = TextValue(contact.first_name), TextValue(contact.last_name)
        self._company, self._note = TextValue(contact.company), TextValue(contact.note)
        self._numbers = [TextValue(phone.number) for phone in contact.phones] or [TextValue()]
        self._types = [phone.type for phone in contact.phones] or [PhoneType.MOBILE]
        self._emails = [TextValue(email.address) for email in contact.emails] or [TextValue()]
        self._as_opened = self._edited()

    def build(self) -> Widget:
        rows = [
            _form_row("account-outline", TextField(self._first, "First name")),
            _form_row(None, TextField(self._last, "Last name")),
            _form_row("domain", TextField(self._company, "Company")),
        ]
        for index, number in enumerate(self._numbers):
            rows.append(_form_row("phone-outline", TextField(number, "Phone", kind="phone")))
            rows.append(_form_row(None, self._label_spinner(index)))
        rows.append(_form_row(None, Button("Add phone", style="text", on_click=self._add_phone)))
        rows += [_form_row("email-outline", TextField(email, "Email")) for email in self._emails]
        rows.append(_form_row("note-text-outline", TextField(self._note, "Notes", multiline=True)))
        title = Row(
            [
                Text("Edit contact" if self._original.id else "Create contact", size=20, flex=1),
                Button("Save", margin=(8, 0), on_click=self._save),
            ]
        )
        bar = app_bar(self, title, navigation=Action("Cancel", self.on_back, "close"))
        return scaffold(bar, ScrollView(rows, padding=(0, 8)))

    def on_back(self) -> None:
        if self._edited() == self._as_opened:
            self.finish()
            return
        choices = [Action("Discard", self.finish), Action("Save", self._save)]
        self.show(Dialog("", "Your changes have not been saved", choices))

    def _label_spinner(self, index: int) -> Widget:
        def setter(kind: int) -> Callable[[], None]:
            return lambda: self._types.__setitem__(index, kind)

        label = _PHONE_LABELS.get(self._types[index], "Other")
        options = [Action(name, setter(kind)) for kind, name in _PHONE_LABELS.items()]
        return Row(
            [Text(label, flex=1, description=f"{label} Phone"), Icon("menu-down")],
            height=52,
            padding=(14, 0),
            margin=(0, 0, 150, 0),
            border="muted",
            radius=4,
            on_click=lambda: self.show(Menu(options)),
        )

    def _add_phone(self) -> None:
        self._numbers.append(TextValue())
        self._types.append(PhoneType.MOBILE)
        self.focus(self._numbers[-1])

    def _edited(self) -> Contact:
        phones = zip(self._numbers, self._types, strict=True)
        return Contact(
            self._first.text.strip(),
            self._last.text.strip(),
            [Phone(number.text.strip(), kind) for number, kind in phones if number.text.strip()],
            [Email(email.text.strip()) for email in self._emails if email.text.strip()],
            self._company.text.strip(),
            self._note.text.strip(),
            self._original.starred,
            self._original.id,
        )

    def _save(self) -> None:
        contact = self._edited()
        if contact.id:
            self.system.contacts.update(contact)
        elif contact.display_name:
            self.open(Card(self.app, self.system.contacts.add(contact)))
        self.finish()


def _form_row(icon: str | None, content: Widget) -> Widget:
    content.flex = 0 if isinstance(content, Button) else 1
    return Row([Icon(icon) if icon else Widget(width=24), content], gap=16, padding=(16, 6, 32, 6))
