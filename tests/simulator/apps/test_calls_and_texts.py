from aw_pipeline.simulator.system.calls import CallState
from aw_pipeline.simulator.system.contacts import Contact
from aw_pipeline.simulator.system.intent import ACTION_SENDTO, Intent
from aw_pipeline.simulator.ui.painter import Label

DIALER = "com.google.android.dialer"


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


def test_a_search_shows_its_first_result_wherever_the_list_was(handset):
    for number in range(30):
        handset.system.contacts.add(Contact("Ann", f"{number:02}"))
    handset.open("com.google.android.contacts")
    handset.scroll_down()
    handset.type("Search contacts", "ann")
    assert "Ann 00" in handset.labels()
