"""Questions about what notes say, and which of them are to-dos."""

import dataclasses
import random
import re

from aw_pipeline.env.interface import AsyncEnv
from aw_pipeline.env.ui_element import UIElement
from aw_pipeline.tasks.errors import SolutionError
from aw_pipeline.tasks.questions import Answer, QuestionTask
from aw_pipeline.tasks.screen import Screen, Steps, StepsTo, box, label
from aw_pipeline.tasks.sqlite_validators import NOISE_ROW_OBJECTS, ROW_OBJECTS, replace_rows
from aw_pipeline.tasks.suite.joplin import notes, pools
from aw_pipeline.tasks.suite.joplin.notes import Note
from aw_pipeline.tasks.task_eval import Params

_APP = "joplin"
_DATABASE = "/data/data/net.cozic.joplin/databases/joplin.sqlite"
_NOISE_NOTES = 100
_NUMBER = "Reply with nothing but the number, in digits."


def _instance(targets: list[Note], **more: str) -> Params:
    return {
        "title": targets[0].title,
        "body": targets[0].body,
        **more,
        ROW_OBJECTS: targets,
        NOISE_ROW_OBJECTS: notes.noise_notes(targets, _NOISE_NOTES),
    }


def _random_folder() -> str:
    return random.choice([folder for folder in pools.TITLES if folder != pools.MEETINGS])


def _note_in(folder: str, body: str, *, is_todo: bool = False) -> Note:
    return Note(folder, random.choice(pools.TITLES[folder]), body, is_todo)


def _find_note(screen: Screen, title: str) -> StepsTo[UIElement]:
    yield screen.open_app(_APP)
    yield screen.tap((yield from screen.wait_for("Search", max_waits=2)))
    yield screen.type(None, title)
    return (
        yield from screen.scroll_to(
            lambda element: element.text == title and not element.is_editable
        )
    )


def _read_note(screen: Screen, title: str, pattern: str) -> StepsTo[str]:
    """What the pattern's group matches in the note."""
    yield screen.tap((yield from _find_note(screen, title)))
    for text in screen.texts():
        if found := re.search(pattern, text, re.MULTILINE):
            return found[1]
    raise SolutionError(f"The note {title!r} has no line like {pattern!r}.")


def _titles_and_open_todos(screen: Screen) -> list[tuple[str, bool]]:
    """Nothing in Joplin has an id. A title is a text under the header."""
    header = box(screen.find("Sidebar")).y_max
    titles = screen.find_all(lambda element: element.text and box(element).y_min >= header)
    unticked = {
        label(element).removeprefix("to-do: ")
        for element in screen.find_all(
            lambda element: element.is_checkable and not element.is_checked
        )
    }
    return [(label(title), label(title) in unticked) for title in titles]


class _NotesQuestion(QuestionTask):
    app_names = (_APP,)

    def initialize_task(self, env: AsyncEnv) -> None:
        super().initialize_task(env)
        replace_rows(
            env, _DATABASE, notes.tables(self.params[ROW_OBJECTS] + self.params[NOISE_ROW_OBJECTS])
        )


class NotesIsTodo(_NotesQuestion):
    difficulty, tags = "easy", ("information_retrieval", "parameterized")
    template = (
        'In Joplin, is "{title}" a to-do rather than a plain note? Reply with nothing but True or'
        " False."
    )

    @classmethod
    def generate_random_params(cls) -> Params:
        folder = _random_folder()
        note = _note_in(folder, notes.random_body(folder), is_todo=random.random() < 0.5)
        return _instance([note], folder=folder, is_todo=str(note.is_todo))

    @property
    def expected_answer(self) -> Answer:
        return bool(self.params["is_todo"] == "True")

    def solution(self, screen: Screen) -> Steps:
        yield from _find_note(screen, self.params["title"])
        yield screen.answer(screen.has(f"to-do: {self.params['title']}"))


class NotesMeetingAttendeeCount(_NotesQuestion):
    difficulty, tags = "easy", ("search", "parameterized")
    template = f'According to the Joplin note "{{title}}", how many came to that meeting? {_NUMBER}'

    @classmethod
    def generate_random_params(cls) -> Params:
        count = random.randint(4, 99)
        return _instance(
            [_note_in(pools.MEETINGS, notes.minutes(count))], attendee_count=str(count)
        )

    @property
    def expected_answer(self) -> Answer:
        return int(self.params["attendee_count"])

    def solution(self, screen: Screen) -> Steps:
        headcount = r"(\d+) (?:people|attendees|participants|individuals)"
        yield screen.answer((yield from _read_note(screen, self.params["title"], headcount)))


class NotesRecipeIngredientCount(_NotesQuestion):
    difficulty, tags = "easy", ("search", "parameterized")
    template = (
        'What amount of {ingredient} goes into the recipe "{title}" in Joplin? Reply with nothing'
        " but the number and the unit, written as the recipe writes them."
    )

    @classmethod
    def generate_random_params(cls) -> Params:
        quantities = notes.random_quantities()
        ingredient = random.choice(list(quantities))
        note = _note_in(pools.RECIPES, notes.recipe(quantities))
        return _instance([note], ingredient=ingredient, ingredient_quantity=quantities[ingredient])

    @property
    def expected_answer(self) -> Answer:
        return str(self.params["ingredient_quantity"])

    def solution(self, screen: Screen) -> Steps:
        line = rf"^(\d.*) {re.escape(self.params['ingredient'])}$"
        yield screen.answer((yield from _read_note(screen, self.params["title"], line)))


class NotesTodoItemCount(_NotesQuestion):
    difficulty, tags = "medium", ("information_retrieval", "math_counting", "parameterized")
    template = f'How many unfinished to-dos does the Joplin notebook "{{folder}}" hold? {_NUMBER}'

    @classmethod
    def generate_random_params(cls) -> Params:
        folder = _random_folder()
        titles = random.sample(pools.TITLES[folder], random.randint(1, 8))
        todos = [Note(folder, title, notes.random_body(folder), is_todo=True) for title in titles]
        params = _instance(todos, folder=folder)
        params[NOISE_ROW_OBJECTS] = [
            dataclasses.replace(note, is_todo=False, completed=False)
            if note.folder == folder
            else note
            for note in params[NOISE_ROW_OBJECTS]
        ]
        return params

    @property
    def expected_answer(self) -> Answer:
        return len(self.params[ROW_OBJECTS])

    def solution(self, screen: Screen) -> Steps:
        yield screen.open_app(_APP)
        yield screen.tap((yield from screen.wait_for("Sidebar", max_waits=2)))
        yield screen.tap((yield from screen.scroll_to(self.params["folder"])))
        # Unfinished to-dos are listed first.
        rows = yield from screen.read_list(
            _titles_and_open_todos, until=lambda seen: not all(is_open for _, is_open in seen)
        )
        yield screen.answer(sum(is_open for _, is_open in rows))
