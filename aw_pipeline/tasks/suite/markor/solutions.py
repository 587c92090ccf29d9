"""Ways through Markor. All but `open_markor` start in its file list."""

import posixpath
import re

from aw_pipeline.env.json_action import JSONAction
from aw_pipeline.tasks.screen import Screen, Steps, StepsTo, Target, box

EDITOR = "document__fragment__edit__highlighting_editor"
ANY_FILE = re.compile(r"^File ")


def row(name: str) -> Target:
    """A row's label is its kind and name. After those, a real one may have a date or a path."""
    return re.compile(rf"^(File|Folder) {re.escape(name)} ($|\d+/|/)")


def open_markor(screen: Screen) -> Steps:
    yield screen.open_app("markor")


def open_note(screen: Screen, name: str) -> Steps:
    """Or a folder."""
    yield screen.tap((yield from screen.scroll_to(row(name))))


def read_note(screen: Screen, name: str) -> StepsTo[str]:
    """Opens the note and returns its text."""
    yield from open_note(screen, name)
    return screen.text_of(EDITOR)


def close_note(screen: Screen) -> Steps:
    """Saves it too. The first Back may only hide the keyboard."""
    yield screen.back()
    if screen.has(EDITOR):
        yield screen.back()


def start_creating(screen: Screen, name: str) -> Steps:
    yield screen.tap("fab_add_new_item")
    yield screen.type("new_file_dialog__name", name)


def create_empty_note(screen: Screen, name: str) -> Steps:
    """Ends in the editor."""
    stem, extension = posixpath.splitext(name)
    yield from start_creating(screen, stem)
    if not extension:
        yield screen.tap("new_file_dialog__type")
        yield screen.tap("None")
    elif extension != screen.text_of("new_file_dialog__ext"):
        yield screen.type("new_file_dialog__ext", extension, clear=True)
    yield screen.tap("OK")


def create_note(screen: Screen, name: str, text: str) -> Steps:
    """Starts anywhere, and ends in the editor with the note saved."""
    yield from open_markor(screen)
    yield from create_empty_note(screen, name)
    yield screen.type(EDITOR, text)
    yield screen.tap("Save")


def type_at_start(screen: Screen, text: str) -> Steps:
    editor = box(screen.find(EDITOR))
    yield JSONAction("input_text", x=editor.x_min + 36, y=editor.y_min + 60, text=text)


def mark(screen: Screen, name: str) -> Steps:
    yield screen.long_press((yield from screen.scroll_to(row(name))))


def rename(screen: Screen, name: str, new_name: str) -> Steps:
    yield from mark(screen, name)
    yield screen.tap("Rename")
    yield screen.type("new_name", new_name, clear=True)
    yield screen.tap("OK")


def delete_marked(screen: Screen) -> Steps:
    yield screen.tap("Delete")
    yield screen.tap("OK")
