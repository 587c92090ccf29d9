"""One contact's card."""

import functools

from aw_pipeline.simulator.apps.contacts.editor import Editor
from aw_pipeline.simulator.apps.contacts.numbers import EMAIL_LABELS, PHONE_LABELS, dialable
from aw_pipeline.simulator.apps.contacts.parts import avatar, icon_button, more_options, name_of
from aw_pipeline.simulator.system.contacts import Contact, Phone
from aw_pipeline.simulator.system.intent import ACTION_CALL, ACTION_SENDTO, Intent
from aw_pipeline.simulator.ui import (
    ROUND,
    Action,
    Activity,
    App,
    Callback,
    Column,
    Icon,
    Placed,
    Row,
    ScrollView,
    Stack,
    Text,
    Widget,
    confirm_dialog,
    px,
)


class Card(Activity[App]):
    class_name = "com.google.android.apps.contacts.quickcontact.QuickContactActivity"
    edge_to_edge = True

    def __init__(self, app: App, contact_id: int) -> None:
        super().__init__(app)
        self._id = contact_id

    def build(self) -> Widget:
        contact = self.system.contacts.get(self._id)
        up = icon_button(Action("Navigate up", self.finish, "arrow-left"), (0, 138, 147, 285))
        if contact is None:
            return Stack([up, Text("The contact doesn't exist.", align="center")])
        today = self.system.clock.now()
        added = Text(f"Added {today:%b} {today.day}, {today.year}", size=12, color="muted")
        added.id, added.align, added.margin = "contact_create_date_text", "center", (16, 10)
        page = [self._heading(contact), self._verbs(contact), self._details(contact), added]
        return Stack(
            [
                Widget(id="contact_list_fragment", cls="FrameLayout"),
                Stack(
                    [ScrollView(page, end_space=32, in_tree=False)],
                    cls="ScrollView",
                    id="root",
                    node_scrollable=True,
                ),
                Widget(background="bar", at=(0, 0, 1080, 296)),
                up,
                *self._actions(contact),
            ]
        )

    def _actions(self, contact: Contact) -> list[Widget]:
        def toggle_star() -> None:
            contact.starred = not contact.starred
            self.system.contacts.update(contact)

        edit = Action(
            "Edit contact",
            lambda: self.open(Editor(self.app, contact)),
            "pencil-outline",
            id="menu_insert_or_edit",
        )
        star = Action("Add to favorites", toggle_star, "star-outline", id="menu_star")
        if contact.starred:
            star = Action("Remove from favorites", toggle_star, "star", id="menu_star")
        summary = "\n".join([name_of(contact), *(phone.number for phone in contact.phones)])
        menu = [
            Action("Delete", self._ask_to_delete),
            Action("Share", lambda: self.share(summary)),
            *map(
                Action, ("Add to Home screen", "Set ringtone", "Block numbers", "Help & feedback")
            ),
        ]
        return [
            icon_button(edit, (702, 148, 828, 274), "Button"),
            icon_button(star, (828, 148, 954, 274), "Button"),
            more_options(self, menu, (954, 148, 1080, 274)),
        ]

    def _heading(self, contact: Contact) -> Widget:
        name = name_of(contact)
        photo = avatar(
            name,
            (330, 296, 750, 716),
            description="Contact photo",
            id="monogram_photo",
            cls="ImageView",
        )
        title = Text(name, size=28, align="center", id="large_title", at=(53, 741, 1027, 835))
        company = Text(contact.company, color="muted", align="center", id="organization_name")
        shows_company = contact.company and contact.full_name
        return Column(
            [Placed((0, 0, 1080, 835), [photo, title]), company if shows_company else None]
        )

    def _verbs(self, contact: Contact) -> Widget:
        def verb(text: str, description: str, icon: str, id: str, run: Callback | None) -> Widget:
            disc = Icon(icon, color="text", width=48, height=48, radius=ROUND)
            disc.background = "highlight" if run else "surface"
            return Column(
                [disc, Text(text, size=14, weight="Medium")],
                flex=1,
                gap=8,
                height=px(213),
                align="center",
                cls="TextView",
                id=id,
                node_text=text,
                description=description,
                leaf=True,
                on_click=run,
            )

        call, text = self._call_and_text(contact.phones[0]) if contact.phones else (None, None)
        verbs = [
            verb("Call", "Call", "phone-outline", "verb_call", call),
            verb("Text", "Text", "message-text-outline", "verb_text", text),
            verb("Set up", "Set up Duo video calling", "video-outline", "verb_video", lambda: None),
        ]
        return Row(verbs, margin=(px(68), px(56), px(67), px(66)), id="verbs_container")

    def _details(self, contact: Contact) -> Widget:
        rows = [self._phone_row(phone) for phone in contact.phones]
        for email in contact.emails:
            rows.append(_entry("email-outline", email.address, EMAIL_LABELS.get(email.type, "")))
        if contact.note:
            rows.append(_entry("note-text-outline", contact.note, "Notes"))
        title = Text("Contact info", weight="Medium", height=px(60), margin=16, id="title")
        return Column(
            [Row([title]), *rows],
            margin=(16, 0),
            padding=(0, 0, 0, 8),
            radius=16,
            background="surface",
            id="contact_card",
        )

    def _phone_row(self, phone: Phone) -> Widget:
        label = PHONE_LABELS.get(phone.type, "Other")
        call, text = self._call_and_text(phone)
        send = Action(
            f"Text {label} {phone.number}", text, "message-text-outline", id="icon_alternate"
        )
        button = icon_button(send, (901, 1344, 1027, 1470), "Button")
        row = _entry("phone-outline", phone.number, label, button)
        row.description, row.cls = f"Call {label} {phone.number}", "RelativeLayout"
        row.on_click = call
        return row

    def _call_and_text(self, phone: Phone) -> tuple[Callback, Callback]:
        number = dialable(phone.number)
        return (
            functools.partial(self.start, Intent(ACTION_CALL, f"tel:{number}")),
            functools.partial(self.start, Intent(ACTION_SENDTO, f"sms:{number}")),
        )

    def _ask_to_delete(self) -> None:
        def delete() -> None:
            self.system.contacts.delete(self._id)
            self.finish()

        message = "It will be removed from this device for good."
        self.show(confirm_dialog("Delete contact?", message, delete, yes="Delete"))


def _entry(icon: str, value: str, label: str, button: Widget | None = None) -> Widget:
    parts = [
        Icon(icon, at=(84, 1375, 147, 1438)),
        Row([Text(value, lines=1, id="header")], at=(189, 1351, 890, 1411)),
        Row([Text(label, size=14, color="muted", id="sub_header")], at=(189, 1411, 890, 1463)),
        button,
    ]
    return Placed((42, 1314, 1038, 1500), parts)
