"""One conversation."""

from aw_pipeline.simulator.apps import simple_tools as look
from aw_pipeline.simulator.apps.messenger.people import (
    PACKAGE,
    avatar,
    draft_for,
    keep_draft,
    name_of,
)
from aw_pipeline.simulator.system.contacts import same_number
from aw_pipeline.simulator.system.intent import ACTION_SEND, ACTION_VIEW, Intent
from aw_pipeline.simulator.system.sms import FAILED, SENT, Message
from aw_pipeline.simulator.ui import (
    Action,
    Activity,
    App,
    Column,
    Icon,
    ListView,
    Row,
    Text,
    TextField,
    TextValue,
    Widget,
    grid_rows,
    px,
    scaffold,
)
from aw_pipeline.simulator.ui.activity import EXTRA_TEXT

_PAUSE_BEFORE_A_TIME_MS = 300_000
_ATTACHMENTS = {
    "Choose photo": "image",
    "Choose video": "video",
    "Take photo": "camera",
    "Record video": "video-plus",
    "Record audio": "microphone",
    "Choose file": "file",
    "Choose contact": "account",
    "Schedule message": "clock",
}


class Thread(Activity[App]):
    class_name = f"{PACKAGE}.activities.ThreadActivity"

    def __init__(self, app: App, number: str, draft: str = "") -> None:
        super().__init__(app)
        self._number = number
        self._draft = TextValue(draft or draft_for(app, number))
        self._selected: set[int] = set()
        self._attaching = False
        if not self._messages():
            self.focus(self._draft)

    def build(self) -> Widget:
        messages = self._messages()
        chosen = [message for message in messages if message.id in self._selected]
        bar = self._selection_bar(chosen, messages) if chosen else self._bar(messages)
        items = ListView(
            [Widget(flex=1), *self._items(messages)],
            key=str(len(messages)),
            start_at_end=True,
            id="thread_messages_list",
        )
        return scaffold(bar, items, bottom=self._composer())

    def on_resume(self) -> None:
        if messages := self._messages():
            self.system.sms.mark_read(messages[0].thread_id)

    def on_pause(self) -> None:
        keep_draft(self.app, self._number, self._draft.text)

    def on_back(self) -> None:
        if self._selected or self._attaching:
            self._selected.clear()
            self._attaching = False
        else:
            self.finish()

    def _messages(self) -> list[Message]:
        return [one for one in self.system.sms.list() if same_number(one.address, self._number)]

    def _bar(self, messages: list[Message]) -> Widget:
        def archive() -> None:
            self.app.preferences.put(f"archived_{messages[0].thread_id}", True)
            self.finish()

        def mark_unread() -> None:
            for message in messages[:1]:
                self.system.sms.mark_read(message.thread_id, read=False)
            self.finish()

        def delete_all() -> None:
            self._delete(messages)
            self.finish()

        name = name_of(self.system, self._number)
        question = look.confirmation("Delete every message of this conversation?", delete_all)
        delete = Action("Delete", lambda: self.show(question), "delete", id="delete")
        call = Intent(ACTION_VIEW, f"tel:{self._number}")
        stored = [Action("Archive", archive), Action("Conversation details")]
        return look.toolbar(
            self,
            name,
            *([delete] if messages else []),
            Action("Dial number", lambda: self.start(call), "phone", id="dial_number"),
            Action("Add Person", lambda: None, "account-multiple-plus", id="manage_people"),
            menu=[
                *(stored if messages else []),
                *([Action("Add number to contact")] if name == self._number else []),
                Action("Block number"),
                Action("Mark as Unread", mark_unread),
            ],
        )

    def _selection_bar(self, chosen: list[Message], messages: list[Message]) -> Widget:
        def select_all() -> None:
            self._selected.update(message.id for message in messages)

        body, count = chosen[0].body, f"{len(chosen)} message{'s' if chosen[1:] else ''}"
        question = look.confirmation(
            f"Are you sure you want to delete {count}?", lambda: self._delete(chosen)
        )
        delete = Action("Delete", lambda: self.show(question), "delete", id="cab_delete")
        everything = Action("Select all", select_all, "select-all", id="cab_select_all")
        actions, menu = [delete, everything], []
        if len(chosen) == 1:
            forward = Intent(
                ACTION_SEND, mime_type="text/plain", package=PACKAGE, extras={EXTRA_TEXT: body}
            )
            actions = [
                Action(
                    "Copy to clipboard",
                    lambda: look.copy(self, body),
                    "content-copy",
                    id="cab_copy_to_clipboard",
                ),
                Action("Share", lambda: self.share(body), "share-variant", id="cab_share"),
                delete,
            ]
            menu = [
                Action("Properties", lambda: self._show_properties(chosen[0])),
                Action("Forward", lambda: self.open(self.app.launch(forward))),
                Action("Select text", lambda: self.show(look.SimpleDialog(body, [Action("OK")]))),
                Action("Select all", select_all),
            ]
        return look.selection_bar(
            self,
            len(chosen),
            len(messages),
            *actions,
            menu=menu,
            on_close=self._selected.clear,
            on_select_all=select_all,
        )

    def _items(self, messages: list[Message]) -> list[Widget]:
        items: list[Widget] = []
        clock, last_time_ms = self.system.clock, 0
        for message in messages:
            if message.date_ms - last_time_ms > _PAUSE_BEFORE_A_TIME_MS:
                last_time_ms, sent = message.date_ms, clock.local(message.date_ms / 1000)
                day = "" if sent.date() == clock.now().date() else f"{sent:%d.%m}, "
                time = Text(f"{day}{sent:%H:%M}", margin=(0, 8, 0, 0), id="thread_date_time")
                items.append(Row([time], justify="center"))
            items.append(self._bubble(message))
            if message.type == FAILED:
                error = Text("Message not sent", size=14, color="error", id="thread_error")
                items.append(Row([error], justify="end", padding=(16, 0)))
        if messages and messages[-1].type == SENT:
            tick = Icon("check", size=18, color="text", id="thread_success")
            items.append(Row([tick], justify="end", padding=(16, 2, 16, 0)))
        return [*items, Widget(height=6)]

    def _bubble(self, message: Message) -> Widget:
        def toggle() -> None:
            self._selected.symmetric_difference_update({message.id})

        incoming, selected = message.incoming, message.id in self._selected
        bubble = Text(
            message.body,
            color="text" if incoming else "on_primary",
            background=("#c6c6c8" if selected else "outline") if incoming else "primary",
            radius=20,
            padding=12,
            id="thread_message_body",
            on_click=toggle if self._selected else lambda: None,
            on_long_click=toggle,
        )
        name = name_of(self.system, message.address)
        photo = avatar(name, 40, "thread_message_sender_photo", "#2f9bd8") if incoming else None
        return Row(
            [photo, bubble],
            gap=8,
            align="end",
            justify="start" if incoming else "end",
            padding=(16, 0, px(241), 0) if incoming else (px(241), 0, 16, 0),
            margin=(0, 4),
            background="outline" if selected else None,
        )

    def _composer(self) -> Widget:
        def attach() -> None:
            self._attaching = not self._attaching
            self.view.keyboard_shown = False

        ready = bool(self._draft.text.strip())
        ink = "text" if ready else look.FADED
        plus = Icon("plus", color="text", width=48, height=48, on_click=attach)
        plus.description, plus.id = "Attachment", "thread_add_attachment"
        field = TextField(
            self._draft,
            "Type a message…",
            style="plain",
            multiline=True,
            max_lines=10,
            hint_color=look.FADED,
            inset=(0, 9 if "\n" in self._draft.text else 13),
            flex=1,
            id="thread_type_message",
        )
        send = Column(
            [Icon("send", color=ink), Text("SMS", size=12, weight="Medium", color=ink)],
            width=48,
            height=48,
            align="center",
            justify="center",
            cls="Button",
            id="thread_send_message",
            node_text="SMS",
            description="OK",
            leaf=True,
            enabled=ready,
            node_clickable=ready,
            on_click=self._send,
            on_long_click=lambda: None,
        )
        shown = _ATTACHMENTS if self._attaching and not self.view.keyboard_shown else {}
        kinds = [
            Column([Icon(icon, size=32), Text(label, size=12)], gap=8, padding=12, align="center")
            for label, icon in shown.items()
        ]
        entry = Row([plus, field, send], gap=4, padding=(4, 0))
        return Column([entry, *grid_rows(kinds, 3)], background="#f0f0f3")

    def _show_properties(self, message: Message) -> None:
        who, when = ("Sender", "Received at") if message.incoming else ("Receiver", "Sent at")
        sent = self.system.clock.local(message.date_ms / 1000)
        lines = f"{who}\n{message.address}\n\n{when}\n{sent:%d.%m.%Y %H:%M:%S}"
        self.show(look.SimpleDialog(lines, [Action("OK")], "Message details"))

    def _delete(self, messages: list[Message]) -> None:
        self._selected.clear()
        for message in messages:
            self.system.sms.delete(message.id)

    def _send(self) -> None:
        self.system.sms.send(self._number, self._draft.text.strip())
        self._draft.text = ""
