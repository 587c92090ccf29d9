"""Questions about due dates, priorities and what is done."""

import datetime
import random
from collections.abc import Callable

from aw_pipeline.tasks import datetime_utils, generators
from aw_pipeline.tasks.date_reading import read_day
from aw_pipeline.tasks.datetime_utils import october
from aw_pipeline.tasks.questions import Answer, QuestionTask
from aw_pipeline.tasks.screen import Screen, Steps
from aw_pipeline.tasks.sqlite_validators import NOISE_ROW_OBJECTS, ROW_OBJECTS, SQLiteApp
from aw_pipeline.tasks.suite.tasks_org import navigation, todos
from aw_pipeline.tasks.suite.tasks_org.todos import HIGH_PRIORITY, Todo, random_todo
from aw_pipeline.tasks.task_eval import Params

_NOISE_TODOS = 20
_MONDAY, _SUNDAY = october(16), october(22)
_TITLES = "Reply with nothing but the titles, separated by commas."


def _instance(targets: list[Todo], fits: Callable[[Todo], bool], keys: str) -> Params:
    """The targets, noise that does not seem to fit the question, and the first one's params."""
    noise = generators.drawn(
        todos.random_noise_todo, _NOISE_TODOS, keep=lambda todo: not any(map(fits, todo.readings()))
    )
    rows = todos.with_distinct_titles(targets + noise)
    first = rows[0]

    def day(millis: int) -> str:
        return datetime_utils.long_date(
            datetime_utils.timestamp_to_localized_datetime(millis // 1000)
        )

    facts = {
        "date": datetime_utils.random_date_wording(first.due.date()),
        "due_date": day(first.dueDate),
        "hide_until_date": day(first.hideUntil),
        "completed_date": day(first.completed),
        "time": f"{first.due:%H:%M}",
        "title": first.title,
        "task_title": first.title,
        "importance": str(first.importance),
        "notes": first.notes or "",
    }
    params: Params = {key: facts[key] for key in keys.split()}
    return {**params, ROW_OBJECTS: rows[: len(targets)], NOISE_ROW_OBJECTS: rows[len(targets) :]}


def _random_day(first: int = 15, last: int = 29) -> datetime.date:
    return october(random.randint(first, last))


class _TasksQuestion(QuestionTask, SQLiteApp):
    app_names = (navigation.APP,)
    db_path = "/data/data/org.tasks/databases/database"
    table_name = "tasks"
    db_key = "_id"
    row_type = Todo
    version = 2

    def initial_rows(self) -> list[Todo]:
        rows = self.params[ROW_OBJECTS] + self.params[NOISE_ROW_OBJECTS]
        return sorted(rows, key=lambda todo: todo.remoteId)

    @property
    def expected_answer(self) -> Answer:
        return [todo.title for todo in self.params[ROW_OBJECTS]]


class TasksDueOnDate(_TasksQuestion):
    difficulty, tags = "easy", ("search", "parameterized")
    template = f"In the Tasks app, which tasks are due {{date}}? {_TITLES}"

    @classmethod
    def generate_random_params(cls) -> Params:
        day = _random_day()
        targets = [random_todo(day) for _ in range(3)]
        return _instance(
            targets, lambda todo: todo.due.date() == day, "date title importance notes"
        )

    def solution(self, screen: Screen) -> Steps:
        day = read_day(self.params["date"])
        listed = yield from navigation.read_open(screen)
        yield screen.answer([todo.title for todo in listed if todo.due == day])


class TasksHighPriorityTasks(_TasksQuestion):
    difficulty, version = "medium", 1
    tags = (
        "complex_ui_understanding",
        "search",
        "information_retrieval",
        "transcription",
        "parameterized",
    )
    template = f"In the Tasks app, which tasks have high priority? {_TITLES}"

    @classmethod
    def generate_random_params(cls) -> Params:
        return _instance(
            [random_todo(_random_day(16, 22), importance=HIGH_PRIORITY)],
            lambda todo: todo.importance == HIGH_PRIORITY,
            "task_title notes due_date time hide_until_date",
        )

    def solution(self, screen: Screen) -> Steps:
        listed = yield from navigation.read_open(screen)
        yield screen.answer([todo.title for todo in listed if todo.importance == HIGH_PRIORITY])


class TasksHighPriorityTasksDueOnDate(_TasksQuestion):
    difficulty, tags = "medium", ("information_retrieval", "screen_reading", "parameterized")
    template = f"In the Tasks app, which of the tasks due {{date}} have high priority? {_TITLES}"

    @classmethod
    def generate_random_params(cls) -> Params:
        day = _random_day()
        return _instance(
            [random_todo(day, importance=HIGH_PRIORITY)],
            lambda todo: todo.importance == HIGH_PRIORITY and todo.due.date() == day,
            "date time title",
        )

    def solution(self, screen: Screen) -> Steps:
        day = read_day(self.params["date"])
        listed = yield from navigation.read_open(screen)
        urgent = [todo for todo in listed if todo.importance == HIGH_PRIORITY]
        yield screen.answer([todo.title for todo in urgent if todo.due == day])


class TasksDueNextWeek(_TasksQuestion):
    difficulty, tags = "medium", ("information_retrieval", "parameterized")
    template = (
        "In the Tasks app, how many tasks are due next week, from Monday to Sunday? Reply with"
        " nothing but the number, in digits."
    )

    @classmethod
    def generate_random_params(cls) -> Params:
        targets = [random_todo(_random_day(16, 22)) for _ in range(random.randint(2, 8))]
        return _instance(
            targets, lambda todo: _MONDAY <= todo.due.date() <= _SUNDAY, "due_date title notes"
        )

    @property
    def expected_answer(self) -> Answer:
        return len(self.params[ROW_OBJECTS])

    def solution(self, screen: Screen) -> Steps:
        listed = yield from navigation.read_open(screen)
        yield screen.answer(sum(_MONDAY <= todo.due <= _SUNDAY for todo in listed))


class TasksCompletedTasksForDate(_TasksQuestion):
    difficulty, tags = "medium", ("information_retrieval", "search", "parameterized")
    template = f"In the Tasks app, which of the tasks due {{date}} are ticked off? {_TITLES}"

    @classmethod
    def generate_random_params(cls) -> Params:
        day = _random_day(10, 20)
        targets = [random_todo(day, completed=True) for _ in range(3)]
        return _instance(
            targets, lambda todo: todo.due.date() == day, "date completed_date time title notes"
        )

    def solution(self, screen: Screen) -> Steps:
        # AndroidWorld's instances can give a bare weekday, meaning the last one or the next.
        days = {read_day(self.params["date"], past=past) for past in (False, True)}
        listed = yield from navigation.read_completed(screen, max(days))
        found = [[todo.title for todo in listed if todo.due == day] for day in sorted(days)]
        yield screen.answer(max(found, key=len))


class TasksIncompleteTasksOnDate(_TasksQuestion):
    difficulty, tags = "easy", ("parameterized", "screen_reading", "information_retrieval")
    template = (
        "In the Tasks app, which tasks are not ticked off and are due {date} or earlier?"
        f" {_TITLES}"
    )

    @classmethod
    def generate_random_params(cls) -> Params:
        day = _random_day()
        return _instance(
            [random_todo(day) for _ in range(3)],
            lambda todo: not todo.completed and todo.due.date() <= day,
            "date time title importance notes",
        )

    def solution(self, screen: Screen) -> Steps:
        day = read_day(self.params["date"])
        listed = yield from navigation.read_open(screen)
        yield screen.answer([todo.title for todo in listed if todo.due <= day])
