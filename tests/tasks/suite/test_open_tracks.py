import dataclasses
import itertools
import re

import pytest

from aw_pipeline.env.device_constants import DT
from aw_pipeline.runner import audit
from aw_pipeline.simulator.apps.open_tracks.wording import UNIT_SYSTEMS
from aw_pipeline.tasks import instances
from aw_pipeline.tasks.date_reading import read_day
from aw_pipeline.tasks.datetime_utils import october
from aw_pipeline.tasks.questions import check_answer
from aw_pipeline.tasks.screen import label
from aw_pipeline.tasks.suite.open_tracks import navigation, questions, tracks
from aw_pipeline.tasks.text_match import fuzzy_match

SEEDS = range(200)


def that_day(params):
    return read_day(params["date"]), read_day(params["date"])


def this_week(params):
    return october(9), october(15)


def interval(params):
    return read_day(params["start_date"]), read_day(params["end_date"])


def only_duration(rows):
    [track] = rows
    return track.minutes


# The days that each goal names, and its answer from the tracks of its sport on those days.
READINGS = {
    questions.SportsTrackerActivitiesCountForWeek: (this_week, len),
    questions.SportsTrackerActivityDuration: (that_day, only_duration),
    questions.SportsTrackerLongestDistanceActivity: (
        this_week,
        lambda rows: max(track.metres for track in rows),
    ),
    questions.SportsTrackerTotalDurationForCategoryThisWeek: (
        this_week,
        lambda rows: sum(track.minutes for track in rows),
    ),
    questions.SportsTrackerTotalDistanceForCategoryOverInterval: (
        interval,
        lambda rows: sum(track.metres for track in rows),
    ),
}


@pytest.mark.parametrize("task_type", READINGS, ids=lambda task_type: task_type.name)
def test_the_answer_follows_from_the_whole_table(task_type):
    days_of, answer_from = READINGS[task_type]
    for seed in SEEDS:
        task = instances.create_task(task_type, seed)
        (first, last), rows = days_of(task.params), task.initial_rows()
        of_sport = [track for track in rows if task.params["category"] in track.category]
        fitting = [track for track in of_sport if first <= track.start.date() <= last]
        assert answer_from(fitting) == task.expected_answer > 0, seed
        assert max(track.stoptime for track in rows) < DT.timestamp() * 1000


@pytest.mark.parametrize("task_type", [one for one in READINGS if one.tolerance])
def test_the_miles_shown_and_the_goals_factor_give_the_answer(task_type):
    for seed in SEEDS:
        task = instances.create_task(task_type, seed)
        [factor] = re.findall(r"a mile as ([\d.]+) meters", task.goal)
        miles = sum(round(track.metres / 1609.344, 2) for track in task.targets)
        assert check_answer(f"{miles * float(factor):.0f}", task.expected_answer, task.tolerance)


def test_a_day_has_just_its_two_sports():
    for seed in SEEDS:
        task = instances.create_task(questions.SportsTrackerActivitiesOnDate, seed)
        day = read_day(task.params["date"])
        sports = [track.category for track in task.initial_rows() if track.start.date() == day]
        assert sorted(sports) == sorted(set(task.expected_answer))
        assert len(sports) == 2


def test_each_row_of_the_list_tells_its_sport(env):
    task = instances.create_task(questions.SportsTrackerActivitiesOnDate, 0)
    shown = []

    def read(screen):
        yield screen.open_app(navigation.APP)
        shown.extend(map(label, screen.find_all("track_list_item_name")))

    audit.play(task, read, env)
    newest_first = task.initial_rows()[::-1]
    assert len(shown) > 5
    assert all(
        track.category in name.lower() for name, track in zip(shown, newest_first, strict=False)
    )


def test_the_reference_does_not_count_another_sport_that_is_named_like_it(env):
    task = instances.create_task(questions.SportsTrackerActivitiesCountForWeek, 0)

    def ride(day, name, sport):
        track = tracks.random_track(october(day), task.params["category"])
        return dataclasses.replace(track, name=name, description="", category=sport)

    rides = [ride(10, "Slow day", "cycling"), ride(12, "Cycling to work", "cycling")]
    decoy = ride(11, "Off-road Cycling", "mountain biking")
    task.params.update(category="cycling", row_objects=rides, noise_row_objects=[decoy])
    counted = []

    def read(screen):
        counted.extend((yield from navigation.read_tracks(screen, *this_week({}), "cycling")))

    audit.play(task, read, env)
    assert [track.name for track in counted] == ["Cycling to work", "Slow day"]


def test_every_distance_is_shown_in_the_miles_that_goals_speak_of():
    for seed in SEEDS:
        task = instances.create_task(questions.SportsTrackerLongestDistanceActivity, seed)
        shown = [
            UNIT_SYSTEMS["IMPERIAL"].distance(one.totaldistance) for one in task.initial_rows()
        ]
        assert {unit for _, unit in shown} == {"mi"}, seed


def test_the_weekly_count_is_seldom_two():
    task_type = questions.SportsTrackerActivitiesCountForWeek
    counts = [instances.create_task(task_type, seed).expected_answer for seed in SEEDS]
    assert counts.count(2) < len(SEEDS) / 3


def test_no_sport_passes_for_another():
    assert not [pair for pair in itertools.combinations(tracks.PACES, 2) if fuzzy_match(*pair)]
