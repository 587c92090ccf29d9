import pytest


@pytest.fixture
def clock(handset, pass_time):
    pass_time(1)
    handset.open("com.google.android.deskclock")
    return handset


def test_the_stopwatch_never_shows_a_sixtieth_second(clock, pass_time):
    clock.tap("Stopwatch", "Start")
    pass_time(59.999)
    clock.tap("Lap")
    assert clock.find("stopwatch_time_text").text == "59"
    assert "0 59.99" in clock.labels()


def test_the_timer_fills_from_the_right_and_counts_past_its_end(clock, pass_time):
    clock.tap("Timer", "0", "1", "6", "3", "9", "timer_setup_delete")
    assert {"00h 01m 63s", "0 hours, 1 minute, 63 seconds"} <= set(clock.labels())
    clock.tap("Start")
    assert clock.find("timer_text").text == "2:03"
    pass_time(128)
    assert clock.find("timer_text").text == "-5"


def test_a_city_shows_its_own_time(clock):
    clock.tap("Add city")
    clock.type("Search for a city", "tok")
    clock.tap("Tokyo, Japan")
    assert {"Tokyo", "+9h", "9 hours ahead"} <= set(clock.labels())


def test_an_alarm_unfolds_to_change_its_days(clock):
    clock.tap("Alarm", "Expand alarm", "Friday", "Sunday")
    assert "Sun, Mon, Tue, Wed, Thu" in clock.labels()
    clock.tap("Delete")
    assert "08:30" not in clock.labels()
