import dataclasses
import sys
import wave

import pytest

from aw_pipeline.simulator.system import sms
from aw_pipeline.simulator.system.contacts import Contact, Email, Phone, PhoneType
from aw_pipeline.simulator.system.core import System


@pytest.fixture
def system(tmp_path):
    system = System(tmp_path)
    yield system
    system.close()


def test_a_contact_is_stored_changed_and_deleted(system):
    phones = [Phone("+1 (555) 010-0000", PhoneType.WORK), Phone("112")]
    contact = Contact("Zoë", "O'Neil", phones, [Email("z@example.org")], "Acme", starred=True)
    contact.id = system.contacts.add(contact)
    other = system.contacts.add(Contact("abe"))
    assert system.contacts.list() == [Contact("abe", id=other), contact]
    assert system.contacts.find_by_number("5550100000") == contact

    changed = dataclasses.replace(contact, phones=[], last_name="", starred=False)
    system.contacts.update(changed)
    system.contacts.delete(other)
    assert system.contacts.list() == [changed]


def test_messages_with_one_number_share_a_thread(system):
    first = system.sms.receive("+15550100000", "hello")
    second = system.sms.send("555-010-0000", "hi")
    other = system.sms.receive("+15550100001", "elsewhere")
    assert system.sms.list(first.thread_id) == [first, second]

    system.sms.delete(other.id)
    threads = system.sms.database().execute("SELECT message_count, snippet, read FROM threads")
    assert [tuple(row) for row in threads] == [(2, "hi", 0)]


def test_a_message_is_not_sent_in_airplane_mode(system):
    system.settings.put("global", "airplane_mode_on", 1)
    assert system.sms.send("123", "hi").type == sms.FAILED


def test_media_appears_on_a_scan_and_goes_with_its_file(system):
    with wave.open(str(system.files.host_path("/sdcard/Music/Tune.wav")), "wb") as tune:
        tune.setparams((1, 1, 8000, 0, "NONE", ""))
        tune.writeframes(bytes(12000))
    system.files.write_bytes("/sdcard/Music/broken.mp3", b"not audio")
    assert system.media.list("audio") == []

    system.media.scan("/sdcard/Music")
    found = [(item.title, item.duration_ms) for item in system.media.list("audio")]
    assert found == [("broken", 0), ("Tune", 1500)]

    system.files.remove("/sdcard/Music/broken.mp3")
    assert [item.path for item in system.media.list("audio")] == [
        "/storage/emulated/0/Music/Tune.wav"
    ]


@pytest.mark.skipif(sys.platform == "darwin", reason="macOS stores no such name")
def test_a_name_that_is_not_utf_8_does_not_stop_a_scan(system):
    for name in ("a\udcff.mp3", "b.mp3"):
        system.files.write_bytes(f"/sdcard/Music/{name}", b"")
    system.media.scan()
    assert [item.title for item in system.media.list("audio")] == ["b"]
