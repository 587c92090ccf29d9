import re

import pytest

MARKOR = "net.gsantner.markor"
NOTEBOOK = "/sdcard/Documents/Markor"


@pytest.fixture
def files(handset):
    return handset.system.files


@pytest.mark.parametrize(
    ("name", "names_after"),
    [("trip.md", ["other.md", "trip.md"]), ("OTHER.md", ["other.md", "plan.md"])],
)
def test_a_rename_replaces_no_file_whatever_the_letter_case(handset, files, name, names_after):
    for existing in ("plan.md", "other.md"):
        files.write_text(f"{NOTEBOOK}/{existing}", existing)
    handset.open(MARKOR)
    handset.long_press("File plan.md ")
    handset.tap("Rename")
    handset.type("new_name", name)
    handset.tap("OK")
    assert files.list(NOTEBOOK) == names_after


def test_reload_reads_the_note_again(handset, files):
    files.write_text(f"{NOTEBOOK}/plan.md", "Old")
    handset.open(MARKOR)
    handset.tap("File plan.md ")
    files.write_text(f"{NOTEBOOK}/plan.md", "New")
    handset.tap("More options", "Reload")
    assert "New" in handset.labels()


def test_a_recycled_row_keeps_the_second_line_of_its_last_file_in_its_label(handset, files):
    for name in ("a.md", "b.md", "c.md"):
        files.write_text(f"{NOTEBOOK}/Trips/{name}", "", parents=True)
    handset.open(MARKOR)
    handset.tap("Folder Trips ")
    up, first, *others = (
        label for label in handset.labels() if label.startswith(("File ", "Folder "))
    )
    assert up == "Folder .. /storage/emulated/0/Documents"
    assert re.fullmatch(r"File a\.md \d+/\d+/\d{4}, \d\d:\d\d", first)
    assert others == ["File b.md ", "File c.md "]


def test_the_search_offers_the_last_query_and_typing_replaces_it(handset, files):
    files.write_text(f"{NOTEBOOK}/plan.md", "")
    handset.open(MARKOR)
    handset.tap("Search")
    handset.display.type_text("absent")
    handset.tap("OK", "CANCEL", "Search")
    assert handset.labels().count("absent") == 2
    handset.display.type_text("plan")
    handset.tap("OK")
    assert "plan.md" in handset.labels()
