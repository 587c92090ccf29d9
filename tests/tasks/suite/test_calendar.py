import dataclasses
import datetime
import itertools
import re

import pytest

from aw_pipeline.env.device_constants import DT
from aw_pipeline.runner import audit
from aw_pipeline.tasks import instances
from aw_pipeline.tasks.date_reading import read_day, read_time
from aw_pipeline.tasks.datetime_utils import at, october
from aw_pipeline.tasks.sqlite_validators import NOISE_ROW_OBJECTS, ROW_OBJECTS
from aw_pipeline.tasks.suite.calendar import edits, events_generator, pools, questions
from aw_pipeline.tasks.text_match import fuzzy_match

SEEDS = range(200)


def asked(params, key="time"):
    time = read_time(params[key])
    return at(read_day(params["date"]), time.hour, time.minute)


def on_days(events, first, last=None):
    return [
        event
        for event in events
        if event.start_datetime.date() <= (last or first) and event.end_datetime.date() >= first
    ]


def during(events, first, last):
    return [e for e in events if e.start_datetime <= last and e.end_datetime >= first]


def first_from(events, moment):
    start = min(event.start_ts for event in events if event.start_datetime >= moment)
    return [event for event in events if event.start_ts == start]


# The widest reading of each goal: the events that fit it, given its params.
READINGS = {
    questions.SimpleCalendarEventsOnDate: lambda p, es: on_days(es, read_day(p["date"])),
    questions.SimpleCalendarAnyEventsOnDate: lambda p, es: on_days(es, read_day(p["date"])),
    questions.SimpleCalendarEventsInNextWeek: lambda p, es: on_days(es, october(15), october(22)),
    questions.SimpleCalendarEventOnDateAtTime: lambda p, es: during(es, asked(p), asked(p)),
    questions.SimpleCalendarEventsInTimeRange: lambda p, es: during(
        es, asked(p, "start_time"), at(read_day(p["date"]), 20)
    ),
    questions.SimpleCalendarFirstEventAfterStartTime: lambda p, es: first_from(es, asked(p)),
    questions.SimpleCalendarNextEvent: lambda p, es: (
        during(es, DT, DT + datetime.timedelta(hours=1)) + first_from(es, DT)
    ),
    questions.SimpleCalendarLocationOfEvent: lambda p, es: [
        event for event in es if p["title"].lower() in event.title.lower()
    ],
    questions.SimpleCalendarNextMeetingWithPerson: lambda p, es: [
        event
        for event in es
        if re.search(rf"\b{p['person']}", event.title) and event.start_datetime > DT
    ],
    edits.SimpleCalendarDeleteEvents: lambda p, es: on_days(es, october(p["day"])),
    edits.SimpleCalendarDeleteEventsOnRelativeDay: lambda p, es: on_days(
        es, read_day(p["day_of_week"])
    ),
    edits.SimpleCalendarDeleteOneEvent: lambda p, es: [
        event
        for event in es
        if event.title == p["event_title"]
        or event.start_datetime == at(october(p["day"]), p["hour"])
    ],
}


@pytest.mark.parametrize("task_type", READINGS, ids=lambda task_type: task_type.name)
def test_the_targets_and_nothing_else_fit_the_goal(task_type):
    for seed in SEEDS:
        params = instances.create_task(task_type, seed).params
        events = params[ROW_OBJECTS] + params[NOISE_ROW_OBJECTS]
        assert READINGS[task_type](params, events) == params[ROW_OBJECTS], seed


def test_no_title_or_location_passes_for_another():
    for pool in (pools.TITLES, pools.LOCATIONS):
        assert not [pair for pair in itertools.combinations(pool, 2) if fuzzy_match(*pair)]


def test_a_goal_names_no_bare_hour_and_no_sunday():
    for seed in SEEDS:
        task = instances.create_task(edits.SimpleCalendarAddOneEventRelativeDay, seed)
        assert re.search(r"\d\d:00 \(24-hour clock\)", task.goal)
        assert "Sunday" not in task.goal
        assert read_day(task.params["day_of_week"]) == october(task.params["day"])


def repeating_task(start, minutes):
    params = instances.create_task(edits.SimpleCalendarAddRepeatingEvent, 0).params
    event = events_generator.generate_event(int(start.timestamp()), minutes)
    event = dataclasses.replace(event, repeat_interval=86_400)
    return edits.SimpleCalendarAddRepeatingEvent(
        params
        | {"day": start.day, "hour": start.hour, "duration_mins": minutes, "repeat_rule": "daily"}
        | {"event_title": event.title, "event_description": event.description}
        | {ROW_OBJECTS: [event]}
    )


def test_the_reference_adds_an_event_that_ends_in_the_next_month(env):
    task = repeating_task(at(october(31), 23), 60)

    played = audit.play(task, task.solution, env)

    assert played.verdict == 1, played.verdict.reason
    assert played.steps <= task.max_steps


def test_a_repetition_that_ends_fails(env):
    task = repeating_task(at(october(20), 9), 30)

    def end_it(screen):
        steps = ("Forever", "repeat_type_date", "27 October 2023", "OK", "Save")
        for target in (task.params["event_title"], *steps, "Update all occurrences"):
            yield screen.tap(target)

    played = audit.play(task, task.solution_then(end_it), env)

    assert played.verdict == 0
    assert "repeat_limit" in played.verdict.reason
