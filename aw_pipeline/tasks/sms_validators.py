"""Set-up and checks for text messages, to be used from inside a task."""

import datetime
from collections.abc import Iterable

from aw_pipeline.env.controls.sms import Message
from aw_pipeline.env.interface import AsyncEnv
from aw_pipeline.env.waits import poll
from aw_pipeline.tasks.text_match import digits_of, fuzzy_match, quoted
from aw_pipeline.tasks.verdict import Verdict, all_of, failed, passed_if


def receive_all(env: AsyncEnv, messages: Iterable[tuple[str, str]]) -> None:
    """Has each (number, text) arrive, in order, with no banner over the agent's first screen."""
    env.settings.put("global", "heads_up_notifications_enabled", 0)
    for number, text in messages:
        # SMS apps sort by whole seconds, so two messages of one second could change places.
        env.clock.set(env.clock.now() + datetime.timedelta(seconds=2))
        env.sms.receive(number, text)
    env.settings.put("global", "heads_up_notifications_enabled", 1)


def same_number(one: str, other: str) -> bool:
    """Whether two numbers reach the same phone: punctuation and the prefix +1 do not matter."""
    first, second = digits_of(one), digits_of(other)
    return bool(first) and (first == second or "1" + first == second or first == "1" + second)


class SendSms:
    """The agent must send `message` to `number`, and nothing else to anybody.

    Call `initialize_task` after preparing the task's messages: those sent by then do not count.
    """

    def __init__(self, number: str, message: str) -> None:
        self._number = number
        self._message = message
        self._sent_before: list[Message] = []

    def initialize_task(self, env: AsyncEnv) -> None:
        self._sent_before = env.sms.sent()

    def is_successful(self, env: AsyncEnv) -> Verdict:
        sent = poll(lambda: self._newly_sent(env), env.waits.late_result_s)
        if not sent:
            return failed("no message was sent")
        if strays := [sms.address for sms in sent if not same_number(sms.address, self._number)]:
            return failed(f"a message went to {strays[0]}, not to {self._number}")
        return all_of(
            passed_if(len(sent) == 1, f"{len(sent)} messages were sent, not 1"),
            passed_if(
                fuzzy_match(sent[0].body, self._message),
                f"the message was {quoted(sent[0].body)}, not {quoted(self._message)}",
            ),
        )

    def _newly_sent(self, env: AsyncEnv) -> list[Message]:
        return [sms for sms in env.sms.sent() if sms not in self._sent_before]
