"""Simple SMS Messenger, over the telephony provider."""

import urllib.parse
from typing import Self

from aw_pipeline.simulator.apps.messenger.conversations import Conversations
from aw_pipeline.simulator.apps.messenger.people import PACKAGE, name_of
from aw_pipeline.simulator.apps.messenger.recipients import NewConversation
from aw_pipeline.simulator.apps.messenger.thread import Thread
from aw_pipeline.simulator.apps.simple_tools import THEME
from aw_pipeline.simulator.system.core import System
from aw_pipeline.simulator.system.intent import ACTION_SEND, ACTION_SENDTO, ACTION_VIEW, Intent
from aw_pipeline.simulator.ui import Activity, App, FirstRunPage, Notification
from aw_pipeline.simulator.ui.activity import EXTRA_TEXT


class Messenger(App):
    package = PACKAGE
    label = "SMS Messenger"
    main_activity = f"{PACKAGE}.activities.MainActivity"
    icon = "message-text"
    icon_color = "#f57c00"
    theme = THEME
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

    @classmethod
    def notifications(cls, system: System, running: Self | None) -> list[Notification]:
        unread = {one.thread_id: one for one in system.sms.list() if not one.read}
        return [
            Notification(
                f"message {message.id}",
                name_of(system, message.address),
                message.body,
                Intent(ACTION_SENDTO, f"sms:{message.address}", package=PACKAGE),
            )
            for message in reversed(unread.values())
        ]

    def launch(self, intent: Intent) -> Activity[App]:
        draft = str(intent.extras.get("sms_body", intent.extras.get(EXTRA_TEXT, "")))
        number = urllib.parse.unquote((intent.data or "").partition(":")[2]).strip()
        if number:
            return Thread(self, number, draft)
        return NewConversation(self, draft) if self.handles(intent) else Conversations(self)
