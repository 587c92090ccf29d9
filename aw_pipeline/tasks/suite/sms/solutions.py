"""Ways through Simple SMS Messenger."""

from aw_pipeline.tasks.screen import Screen, Steps, StepsTo, box, label

_MESSAGE_FIELD = "thread_type_message"
_SEND = "thread_send_message"
_NEW_CONVERSATION = "conversations_fab"
_RECEIVED_LEFT = 168  # where a received message starts, beside its sender's picture


def open_conversations(screen: Screen) -> Steps:
    if not screen.has(_MESSAGE_FIELD):
        yield screen.open_app("simple sms messenger")
    while screen.has("Back") and not screen.has(_NEW_CONVERSATION):
        yield screen.tap("Back")
    # A conversation that another app opened has no list behind it.
    if not screen.has(_NEW_CONVERSATION):
        yield screen.open_app("simple sms messenger")


def start_conversation(screen: Screen, recipient: str) -> Steps:
    """The recipient is a number, or a contact's name."""
    yield from open_conversations(screen)
    yield screen.tap(_NEW_CONVERSATION)
    yield screen.type("new_conversation_address", recipient)
    named = [name for name in screen.find_all("item_contact_name") if name.text == recipient]
    yield screen.tap(named[0] if named else "new_conversation_confirm")


def send(screen: Screen, text: str) -> Steps:
    yield screen.type(_MESSAGE_FIELD, text)
    yield screen.tap(_SEND)


def send_clipboard(screen: Screen) -> Steps:
    yield screen.long_press(_MESSAGE_FIELD)
    yield screen.tap("Paste")
    yield screen.tap(_SEND)


def last_message(screen: Screen, correspondent: str, *, sent: bool) -> StepsTo[str]:
    """Opens the conversation, and reads the last message that went one way."""
    yield from open_conversations(screen)
    yield screen.tap(correspondent)
    bubbles = screen.find_all("thread_message_body")
    return [label(one) for one in bubbles if (box(one).x_min > _RECEIVED_LEFT + 30) == sent][-1]
