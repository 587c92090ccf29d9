"""Settings, the clock, the clipboard and the content providers."""

import datetime

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from aw_pipeline.env import device_constants
from aw_pipeline.env.controls import content
from aw_pipeline.env.errors import DeviceError

AWKWARD = 'a, b=c data="d" \\n $HOME\nRow: 7 it\'s Schön'


def test_settings_round_trip(env):
    assert env.settings.get("system", "never_set") is None
    env.settings.put("system", "aw_test", "it's a=b")
    assert env.settings.get("system", "aw_test") == "it's a=b"
    assert env.settings.list("system")["aw_test"] == "it's a=b"
    env.shell("settings delete system aw_test")


@pytest.mark.parametrize("on", [False, True])
def test_radios_and_brightness(env, on):
    env.settings.set_wifi(on)
    env.settings.set_bluetooth(not on)
    env.settings.set_brightness(100 + on)
    assert (env.settings.wifi_on(), env.settings.bluetooth_on()) == (on, not on)
    assert env.settings.brightness() == 100 + on


def test_the_clock_is_set_in_utc(env):
    moment = datetime.datetime.fromisoformat("2023-10-20T01:02:03+09:00")
    env.clock.set(moment)
    assert 0 <= (env.clock.now() - moment).total_seconds() < 60
    env.clock.set()
    assert 0 <= (env.clock.now() - device_constants.DT).total_seconds() < 60


@pytest.mark.parametrize("text", [AWKWARD, '"quoted"', ""])
def test_the_clipboard_is_exact_and_leaves_the_screen_as_it_was(env, text):
    env.apps.launch("settings")
    env.clipboard.set(text)
    assert env.clipboard.get() == text
    assert env.foreground_package == "com.android.settings"
    env.apps.force_stop("settings")


def test_messages_arrive_exactly_and_are_listed_newest_first(env):
    env.sms.clear()
    env.sms.receive("+1 (555) 000-1111", "first")
    env.sms.receive("5550002222", AWKWARD)
    assert [(message.address, message.body) for message in env.sms.inbox()] == [
        ("5550002222", AWKWARD),
        ("+15550001111", "first"),
    ]
    assert env.sms.sent() == []
    env.sms.clear()
    assert env.sms.inbox() == []


def test_a_sent_message_is_seeded_through_the_sms_app(env):
    env.sms.clear()
    env.sms.add_sent("+15550003333", AWKWARD)
    assert [(m.address, m.body) for m in env.sms.sent()] == [("+15550003333", AWKWARD)]
    env.sms.clear()


def test_contacts_are_added_listed_and_cleared(env):
    env.contacts.clear()
    env.contacts.add("Zoë O'Neil", "+1 (555) 000-4444")
    env.contacts.add("Sam Lee", "5550005555")
    assert {(contact.name, contact.digits) for contact in env.contacts.list()} == {
        ("Zoë O'Neil", "15550004444"),
        ("Sam Lee", "5550005555"),
    }
    env.contacts.clear()
    assert env.contacts.list() == []


def test_a_failing_provider_is_not_read_as_empty(env):
    with pytest.raises(DeviceError, match="Cannot read content://absent"):
        content.query(env.adb, "content://absent", ["x"])


@settings(max_examples=100, deadline=None, derandomize=True, database=None)
@given(st.lists(st.lists(st.sampled_from([", ", "body=", "\n", "Row: 1 ", "a"])).map("".join)))
def test_the_last_column_may_hold_any_text(bodies):
    output = "".join(f"Row: {n} _id={n}, body={body}\n" for n, body in enumerate(bodies))
    rows = content.parse_rows(output or "No result found.\n", ["_id", "body"])
    assert rows == [(str(n), body) for n, body in enumerate(bodies)]
