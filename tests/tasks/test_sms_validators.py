import threading

from aw_pipeline.env import waits
from aw_pipeline.env.controls import sms
from aw_pipeline.tasks.sms_validators import SendSms, receive_all

NUMBER = "+12025550143"


def store_sent(env, number, body):
    row = {"address": number, "body": body, "type": 2, "date": 1, "thread_id": 1}
    env.databases.insert(sms.DATABASE, "sms", [row])


def start(env):
    env.sms.clear()
    store_sent(env, "+12025550199", "Sent before the task")
    receive_all(env, [(NUMBER, "When?")])
    validator = SendSms(NUMBER, "See you at 7 by the gate")
    validator.initialize_task(env)
    return validator


def test_a_late_message_counts_whatever_its_date_and_the_form_of_its_number(env, monkeypatch):
    monkeypatch.setattr(env, "waits", waits.PATIENT)
    validator = start(env)
    sender = threading.Timer(3, store_sent, (env, "(202) 555-0143", "see you at 7 by the gate"))
    sender.start()
    assert validator.is_successful(env) == 1
    sender.join()


def test_received_messages_are_more_than_a_second_apart(env):
    env.sms.clear()
    receive_all(env, [(NUMBER, "One"), ("+12025550144", "Two")])
    last, first = env.sms.inbox()
    assert (last.body, last.date - first.date > 1000) == ("Two", True)


def test_a_wrong_digit_or_a_second_recipient_fails(env):
    validator = start(env)
    store_sent(env, NUMBER, "See you at 8 by the gate")
    assert "the message was" in validator.is_successful(env).reason

    validator = start(env)
    store_sent(env, NUMBER, "See you at 7 by the gate")
    store_sent(env, "+12025550148", "See you at 7 by the gate")
    assert "went to +12025550148" in validator.is_successful(env).reason
