"""Simple SMS Messenger, over the telephony provider."""

import functools
import urllib.parse

from aw_pipeline.simulator.apps.contacts import avatar
from aw_pipeline.simulator.system.contacts import same_number
from aw_pipeline.simulator.system.intent import ACTION_SEND, ACTION_SENDTO, ACTION_VIEW, Intent
from aw_pipeline.simulator.system.sms import FAILED, Message
from aw_pipeline.simulator.ui import (
    Action,
    Activity,
    App,
    Button,
    Column,
    FirstRunPage,
    IconButton,
    ListView,
    Row,
    ScrollView,
    Text,
    TextField,
    TextValue,
    Widget,
    app_bar,
    confirm_dialog,
    dark_theme,
    divider,
    empty_state,
    fab,
    list_item,
    scaffold,
    search_pill,
)
from aw_pipeline.simulator.ui.activity import EXTRA_TEXT

_ACTIVITIES = "com.simplemobiletools.smsmessenger.activities"


class Messenger(App):
    package = "com.simplemobiletools.smsmessenger"
    label = "SMS Messenger"
    main_activity = f"{_ACTIVITIES}.MainActivity"
    icon = "message-text"
    icon_color = "#f57c00"
    theme = dark_theme(primary="#f57c00", on_primary="#1b1b1f", highlight="#5a3d1c")
    permissions = ("READ_SMS", "SEND_SMS", "RECEIVE_SMS", "READ_CONTACTS")
    first_run = (
        FirstRunPage(
            "Default SMS app", "Choose the app that handles your texts.", ("SMS Messenger",)
        ),
        FirstRunPage("Default SMS app", "Use this app for all texts?", ("Set as default",)),
    )

    @classmethod
    def handles(cls, intent: Intent) -> bool:
        if intent.action == ACTION_SEND:
            return (intent.mime_type or "").startswith("text/")
        addressed = (intent.data or "").startswith(("sms:", "smsto:"))
        return addressed and intent.action in (ACTION_SENDTO, ACTION_VIEW)

    def launch(self, intent: Intent) -> Activity[App]:
        draft = str(intent.extras.get("sms_body", intent.extras.get(EXTRA_TEXT, "")))
        number = urllib.parse.unquote((intent.data or "").partition(":")[2]).strip()
        if number:
            return Thread(self, number, draft)
        return NewConversation(self, draft) if self.handles(intent) else Conversations(self)

    def name_of(self, number: str) -> str:
        contact = self.system.contacts.find_by_number(number)
        return contact.display_name if contact else number

    def when(self, message: Message) -> str:
        now, sent = self.system.clock.now(), self.system.clock.local(message.date_ms / 1000)
        return f"{sent:%H:%M}" if sent.date() == now.date() else f"{sent:%d.%m.%Y}"


class Conversations(Activity[Messenger]):
    def __init__(self, app: Messenger) -> None:
        super().__init__(app)
        self._query = TextValue()

    def build(self) -> Widget:
        wanted = self._query.text.strip().casefold()
        latest: dict[int, Message] = {}
        for message in reversed(self.system.sms.list()):
            if (
                not wanted
                or wanted in f"{self.app.name_of(message.address)}\n{message.body}".casefold()
            ):
                latest.setdefault(message.thread_id, message)
        rows = [self._row(message) for message in latest.values()]
        return scaffold(
            search_pill(self._query, "Search"),
            ListView(rows, key=wanted, end_space=88)
            if rows
            else empty_state("No stored conversations have been found"),
            fab=fab("New conversation", lambda: self.open(NewConversation(self.app))),
        )

    def _row(self, message: Message) -> Widget:
        name = self.app.name_of(message.address)
        texts = [
            Text(
                name,
                size=17,
                weight="Regular" if message.read else "Bold",
                lines=1,
                id="conversation_address",
            ),
            Text(
                message.body,
                size=14,
                color="muted" if message.read else "text",
                lines=1,
                id="conversation_body_short",
            ),
        ]
        delete = functools.partial(self.system.sms.delete_thread, message.thread_id)
        return Row(
            [
                avatar(name, 44),
                Column(texts, flex=1),
                Text(self.app.when(message), size=13, color="muted"),
            ],
            gap=14,
            padding=(16, 12),
            on_click=lambda: self.open(Thread(self.app, message.address)),
            on_long_click=lambda: self.show(
                confirm_dialog("", "Delete this conversation?", delete, "Yes", "No")
            ),
        )


class NewConversation(Activity[Messenger]):
    class_name = f"{_ACTIVITIES}.NewConversationActivity"

    def __init__(self, app: Messenger, draft: str = "") -> None:
        super().__init__(app)
        self._draft = draft
        self._recipient = TextValue()
        self.focus(self._recipient)

    def build(self) -> Widget:
        typed = self._recipient.text.strip()
        rows = [
            list_item(
                contact.display_name,
                phone.number,
                leading=avatar(contact.display_name),
                on_click=functools.partial(self._write_to, phone.number),
            )
            for contact in self.system.contacts.list()
            for phone in contact.phones
            if typed.casefold() in f"{contact.display_name}\n{phone.number}".casefold()
        ]
        field = TextField(self._recipient, "Add Contact or Number…", style="plain", flex=1)
        confirm = IconButton("check", description="Confirm", on_click=lambda: self._write_to(typed))
        is_number = sum(map(str.isdigit, typed)) > 2 and not any(map(str.isalpha, typed))
        entry = Row([field, confirm if is_number else None], padding=(12, 0), min_height=56)
        body = ListView(rows, key=typed) if rows else empty_state("No contacts found")
        return scaffold(app_bar(self, "New conversation"), Column([entry, divider(), body]))

    def _write_to(self, number: str) -> None:
        self.open(Thread(self.app, number, self._draft))
        self.finish()


class Thread(Activity[Messenger]):
    class_name = f"{_ACTIVITIES}.ThreadActivity"

    def __init__(self, app: Messenger, number: str, draft: str = "") -> None:
        super().__init__(app)
        self._number = number
        self._draft = TextValue(draft)
        self._marked: Message | None = None

    def on_resume(self) -> None:
        if messages := self._messages():
            self.system.sms.mark_read(messages[0].thread_id)

    def on_back(self) -> None:
        if self._marked:
            self._marked = None
        else:
            self.finish()

    def build(self) -> Widget:
        messages = self._messages()
        field = TextField(
            self._draft, "Type a message…", style="plain", multiline=True, flex=1, padding=(8, 0)
        )
        is_long = len(self._draft.text) > 150 or self._draft.text.count("\n") > 4
        draft = ScrollView([field], key="draft", height=150) if is_long else field
        send = Button(
            "SMS", description="SMS", enabled=bool(self._draft.text.strip()), on_click=self._send
        )
        bubbles = ListView(
            [*map(self._bubble, messages)], key=str(len(messages)), start_at_end=True
        )
        composer = Row([draft, send], padding=(8, 4), background="surface")
        return scaffold(self._bar(messages), bubbles, bottom=composer)

    def _messages(self) -> list[Message]:
        return [m for m in self.system.sms.list() if same_number(m.address, self._number)]

    def _bar(self, messages: list[Message]) -> Widget:
        if marked := self._marked:
            forward = Action("Forward", lambda: self.open(NewConversation(self.app, marked.body)))
            return app_bar(
                self,
                "1 selected",
                Action("Copy to clipboard", lambda: self._copy(marked), "content-copy"),
                Action("Delete", lambda: self._ask_to_delete([marked]), "delete"),
                menu=[forward],
            )
        return app_bar(
            self,
            self.app.name_of(self._number),
            Action(
                "Dial number",
                lambda: self.start(Intent(ACTION_VIEW, f"tel:{self._number}")),
                "phone",
            ),
            Action("Delete", lambda: self._ask_to_delete(messages), "delete"),
        )

    def _bubble(self, message: Message) -> Widget:
        bubble = Text(
            message.body,
            color="text" if message.incoming else "on_primary",
            background="surface" if message.incoming else "primary",
            radius=18,
            padding=(14, 10),
            id="thread_message_body",
            on_long_click=lambda: setattr(self, "_marked", message),
        )
        note = "Message not sent" if message.type == FAILED else self.app.when(message)
        return Column(
            [bubble, Text(note, size=12, color="muted", padding=(8, 2))],
            align="start" if message.incoming else "end",
            padding=(12, 6, 64, 2) if message.incoming else (64, 6, 12, 2),
            background="highlight" if message == self._marked else None,
        )

    def _copy(self, message: Message) -> None:
        self.system.clipboard, self._marked = message.body, None
        self.toast("Value copied to clipboard")

    def _ask_to_delete(self, messages: list[Message]) -> None:
        def delete() -> None:
            self._marked = None
            for message in messages:
                self.system.sms.delete(message.id)

        self.show(confirm_dialog("", f"Delete {len(messages)} message(s)?", delete, "Yes", "No"))

    def _send(self) -> None:
        self.system.sms.send(self._number, self._draft.text.strip())
        self._draft.text = ""
