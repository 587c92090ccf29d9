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
