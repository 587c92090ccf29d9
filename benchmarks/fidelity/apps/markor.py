"""Markor."""

from collections.abc import Iterator

from tests.simulator.handset import Handset

PACKAGE = "net.gsantner.markor"
DATA_IDS = (
    "note__activity__text_note_title",
    "document__fragment__edit__highlighting_editor",
    "new_file_dialog__name",
)
# The names of files and of their folders, the dates of files, and a note's text in view mode.
DATA = (
    r"[\w/]+\.(md|txt)\b|(?<=^Folder )\w+|(?<=^> )\w+|(?<=→ )\w+| \d+/\d+/\d+, \d+:\d+$"
    r"|.*[Ww]ater the plants.*"
)
_NOTEBOOK = "/sdcard/Documents/Markor"


def tour(phone: Handset) -> Iterator[str]:
    phone.open(PACKAGE)
    yield "empty"
    phone.tap("More options")
    yield "menu"
    phone.back()
    phone.tap("More")
    yield "more"
    phone.tap("More options")
    yield "more-menu"
    phone.back()
    phone.tap("Files")
    yield from _folders(phone)
    yield from _search(phone)
    yield from _new_note(phone)


def _folders(phone: Handset) -> Iterator[str]:
    for number in range(20):
        phone.system.files.write_text(f"{_NOTEBOOK}/Bills/{number:02}.txt", "Paid\n", parents=True)
    phone.system.files.mkdir(f"{_NOTEBOOK}/Trips")
    yield "folders"
    phone.tap(_row(phone, "Trips"))
    yield "empty-folder"
    phone.back()
    yield "folders-again"
    phone.tap(_row(phone, "Bills"))
    yield "folder"
    phone.tap(_row(phone, "00.txt"))
    yield "plain-text"
    phone.back()
    phone.long_press(_row(phone, "05.txt"))
    yield "selection"
    phone.tap("More options")
    yield "selection-menu"
    phone.tap("Move")
    yield "move"
    for visit, folder in enumerate(("..", "Trips", "..", "Trips")):
        phone.tap(_row(phone, folder))
        yield f"move-{visit}"
    phone.tap("SELECT THIS FOLDER")
    yield "moved"
    phone.scroll_down()
    yield "folder-scrolled"
    phone.long_press(_row(phone, "18.txt"))
    yield "selection-scrolled"
    phone.back()


def _row(phone: Handset, name: str) -> str:
    return next(label for label in phone.labels() if label.split()[1:2] == [name])


def _search(phone: Handset) -> Iterator[str]:
    for words in ("absent", "03.txt"):
        phone.tap("Search")
        yield "search-typing"
        phone.display.type_text(words)
        yield "search-typed"
        phone.back()
        yield "search"
        phone.tap("OK")
        yield f"results-for-{words}"
        phone.tap("CANCEL")


def _new_note(phone: Handset) -> Iterator[str]:
    phone.tap("Create a new file or folder")
    yield "new-file-typing"
    phone.back()
    yield "new-file"
    phone.type("my_note", "plan")
    yield "new-file-named"
    phone.tap("OK")
    yield "markdown-typing"
    phone.display.type_text("Water the plants.")
    phone.back()
    yield "markdown"
    phone.tap("More options")
    yield "note-menu"
    phone.tap("Share")
    yield "share-menu"
    phone.back()
    phone.tap("More options", "Tools")
    yield "tools-menu"
    phone.back()
    phone.tap("More options", "File settings")
    yield "file-settings"
    phone.back()
    phone.tap("View mode")
    yield "view"
    phone.back()
    yield "notebook"
