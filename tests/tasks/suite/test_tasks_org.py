import datetime
import itertools

import pytest

from aw_pipeline.env.device_constants import DT
from aw_pipeline.simulator.apps.tasks_org import dates
from aw_pipeline.simulator.apps.tasks_org.store import PACKAGE
from aw_pipeline.tasks import instances
from aw_pipeline.tasks.date_reading import read_day
from aw_pipeline.tasks.datetime_utils import TODAY, october
from aw_pipeline.tasks.questions import check_answer
from aw_pipeline.tasks.suite.tasks_org import questions, todos
from aw_pipeline.tasks.text_match import fuzzy_match
from tests.simulator.handset import Handset

SEEDS = range(200)

# Whether a to-do fits each goal, given the day that the goal names.
READINGS = {
    questions.TasksDueOnDate: lambda todo, day: todo.due.date() == day,
    questions.TasksHighPriorityTasks: lambda todo, day: todo.importance == 0,
    questions.TasksHighPriorityTasksDueOnDate: lambda todo, day: (
        todo.importance == 0 and todo.due.date() == day
    ),
    questions.TasksCompletedTasksForDate: lambda todo, day: (
        todo.completed and todo.due.date() == day
    ),
    questions.TasksIncompleteTasksOnDate: lambda todo, day: (
        not todo.completed and todo.due.date() <= day
    ),
}


@pytest.mark.parametrize("task_type", READINGS, ids=lambda task_type: task_type.name)
def test_the_answer_is_every_title_that_fits_the_goal(task_type):
    for seed in SEEDS:
        task = instances.create_task(task_type, seed)
        day, rows = read_day(task.params.get("date", "today")), task.initial_rows()
        fitting = [todo.title for todo in rows if READINGS[task_type](todo, day)]
        assert sorted(fitting) == sorted(task.expected_answer), seed
        assert max(max(todo.completed, todo.hideUntil) for todo in rows) < DT.timestamp() * 1000


@pytest.fixture(scope="module")
def readings(tmp_path_factory):
    """For each day, the days that its wording in the phone's list can be taken for."""
    phone = Handset(tmp_path_factory.mktemp("phone"))
    app = phone.display.tasks.process(PACKAGE)
    days = [TODAY + datetime.timedelta(days=ahead) for ahead in range(-7, 17)]
    shown = {day: dates.day_text(app, day) for day in days}
    phone.system.close()
    near = [day for day in days if abs((day - TODAY).days) < 7]
    return {day: {day, *(one for one in near if f"{one:%a}" == shown[day])} for day in days}


def next_week(todo, day):
    return october(16) <= todo.due.date() <= october(22)


@pytest.mark.parametrize(
    ("task_type", "fits"),
    [*READINGS.items(), (questions.TasksDueNextWeek, next_week)],
    ids=lambda value: getattr(value, "name", ""),
)
def test_no_other_row_reads_like_an_answer(task_type, fits, readings):
    for seed in SEEDS[:50]:
        task = instances.create_task(task_type, seed)
        day = read_day(task.params.get("date", "today"))
        for todo in task.params["noise_row_objects"]:
            assert not any(fits(todo.due_on(one), day) for one in readings[todo.due.date()]), seed


def test_the_count_for_next_week_is_right_and_seldom_six():
    counts = []
    for seed in SEEDS:
        task = instances.create_task(questions.TasksDueNextWeek, seed)
        counts.append(sum(todo.due.isocalendar().week == 42 for todo in task.initial_rows()))
        assert task.expected_answer == counts[-1]
    assert counts.count(6) < len(SEEDS) / 4


def test_one_right_title_three_times_fails():
    titles = instances.create_task(questions.TasksDueOnDate, 0).expected_answer
    assert check_answer(", ".join(reversed(titles)), titles)
    assert not check_answer(", ".join(titles[:1] * 3), titles)


def test_no_title_passes_for_another():
    assert not [pair for pair in itertools.combinations(todos.TITLES, 2) if fuzzy_match(*pair)]
