from aw_pipeline.simulator.system.calls import CallState
from aw_pipeline.simulator.system.intent import ACTION_SENDTO, Intent
from aw_pipeline.simulator.ui.painter import Label
from tests.simulator.handset import BENCHMARK_TIME

DIALER = "com.google.android.dialer"
MESSENGER = "com.simplemobiletools.smsmessenger"


def test_a_call_can_still_be_ended_after_back(handset):
    handset.open(DIALER)
    handset.tap("key pad", "5", "Call")
    handset.back()
    assert handset.system.calls.state == CallState.OFF_HOOK
    handset.open(DIALER)
    handset.tap("End call")
    assert handset.system.calls.state == CallState.IDLE


def test_the_end_of_a_long_message_is_seen_while_it_is_typed(handset):
    text = "word " * 200 + "\nRegards"
    handset.display.start(Intent(ACTION_SENDTO, "sms:5550100"))
    handset.type("Type a message…", text)
    assert "Regards" in [one.text for one in handset.drawn() if isinstance(one, Label)]
    handset.tap("SMS")
    assert [message.body for message in handset.system.sms.list()] == [text]


def test_conversations_of_one_second_have_the_older_on_top(handset):
    for moment, number in ((0.1, "5550101"), (0.6, "5550102"), (1.2, "5550103")):
        message = handset.system.sms.receive(number, "Hello")
        date = int((BENCHMARK_TIME + moment) * 1000)
        handset.system.sms.database().execute(
            "UPDATE sms SET date = ? WHERE _id = ?", (date, message.id)
        )
    handset.open(MESSENGER)
    shown = [label for label in handset.labels() if label.startswith("555")]
    assert shown == ["5550103", "5550101", "5550102"]


def test_back_after_copy_ends_the_selection_and_a_draft_outlives_the_thread(handset):
    handset.system.sms.receive("5550101", "12 Mill Lane")
    handset.open(MESSENGER)
    handset.tap("5550101")
    handset.long_press("12 Mill Lane")
    handset.tap("Copy to clipboard")
    handset.back()
    assert handset.system.clipboard == "12 Mill Lane"
    handset.type("Type a message…", "Thanks")
    handset.tap("Back")
    assert {"Draft", "Thanks"} <= set(handset.labels())
