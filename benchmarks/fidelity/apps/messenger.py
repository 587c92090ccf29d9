"""Simple SMS Messenger."""

from collections.abc import Iterator

from tests.simulator.handset import Handset

PACKAGE = "com.simplemobiletools.smsmessenger"
DATA_IDS = ("thread_type_message", "thread_message_body")


def tour(phone: Handset) -> Iterator[str]:
    phone.open(PACKAGE)
    yield "empty"
    phone.tap("conversations_fab")
    yield "new-conversation"
    phone.type("new_conversation_address", "+12025550143")
    yield "number"
    phone.tap("new_conversation_confirm")
    yield "thread"
    phone.type("thread_type_message", "The parcel is in the shed behind the house.\n")
    yield "draft"
    phone.back()
    yield "draft-without-keyboard"
