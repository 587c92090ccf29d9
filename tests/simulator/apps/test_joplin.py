import pytest

from aw_pipeline.simulator.apps.joplin.store import PACKAGE, Note, NoteStore


@pytest.fixture
def store(handset):
    store = NoteStore(handset.system)
    store.save_notebook("a", "Kitchen")
    store.save_notebook("b", "Garden")
    store.save(Note("1", "a", "Shopping", "Leeks for the soup"))
    store.save(Note("2", "a", "Soup", "# Needs\n- 2 leeks"))
    store.save(Note("3", "b", "Sow beans", is_todo=1))
    handset.open(PACKAGE)
    return store


def listed(phone):
    """The texts under the header."""
    return [node.text for node in phone.nodes() if node.text and not node.editable][1:]


def search(phone, query):
    phone.tap("Search")
    phone.display.type_text(query)
    found = listed(phone)
    phone.tap("Back")
    return found


def test_search_ranks_titles_first_and_sees_only_indexed_notes(handset, store):
    assert search(handset, "SOUP") == ["Soup", "Shopping"]
    store.connect().execute("DELETE FROM notes_normalized WHERE id = '2'")
    assert search(handset, "soup") == ["Shopping"]


def test_the_first_tap_on_a_result_only_closes_the_keyboard(handset, store):
    handset.tap("Search")
    handset.display.type_text("needs")
    handset.tap("Soup")
    assert "2 leeks" not in handset.labels()
    handset.tap("Soup")
    assert "2 leeks" in handset.labels()


def test_a_new_to_do_is_saved_in_the_open_notebook_and_can_be_found(handset, store):
    handset.tap("Sidebar", "Kitchen", "Add new", "New to-do")
    handset.display.type_text("Descale kettle")
    handset.tap("Back")
    note = store.notes()[-1]
    assert (note.notebook, note.title, note.is_todo) == ("a", "Descale kettle", 1)
    assert search(handset, "kettle") == ["Descale kettle"]


def test_an_untouched_new_note_is_not_kept(handset, store):
    handset.tap("Add new", "New note", "Back")
    assert len(store.notes()) == 3


def test_open_to_dos_come_first_and_completed_ones_can_be_hidden(handset, store):
    assert listed(handset)[0] == "Sow beans"
    handset.tap("to-do: Sow beans", "Sort notes by", "✓ [ Show completed to-dos ]")
    assert sorted(listed(handset)) == ["Shopping", "Soup"]


def test_deleting_a_notebook_spares_a_note_that_was_moved_out(handset, store):
    handset.tap("Soup", "Kitchen", "Garden", "Back", "Sidebar")
    handset.long_press("Kitchen")
    handset.tap("DELETE", "OK")
    assert [note.title for note in store.notes()] == ["Soup", "Sow beans"]
    assert [note.title for note in store.notes(deleted=True)] == ["Shopping"]
