import pytest

from aw_pipeline.simulator.apps.tasks_org.store import PACKAGE, Todo, TodoStore
from aw_pipeline.simulator.ui import Rect

NOON_TODAY, DAY, HOUR = 1697371200000, 86_400_000, 3_600_000


@pytest.fixture
def store(handset):
    store = TodoStore(handset.system)
    store.save(Todo(title="Pay rent", due=NOON_TODAY - 5 * DAY, importance=1))
    store.save(Todo(title="Buy paint", notes="Matt white", due=NOON_TODAY + 2 * DAY, importance=0))
    store.save(Todo(title="Book flights", start=NOON_TODAY + DAY))
    handset.open(PACKAGE)
    return store


def with_id(phone, *names):
    return [node for node in phone.nodes() if node.resource_id.rpartition("/")[2] in names]


def listed(phone):
    return [node.text for node in with_id(phone, "header", "title")]


def test_the_list_is_flat_and_a_weekday_reads_the_same_in_either_week(handset, store):
    store.save(Todo(title="Far", due=NOON_TODAY + 7 * DAY))
    store.save(Todo(title="Tonight", due=NOON_TODAY + 6 * HOUR + 1000, importance=0))
    assert listed(handset) == ["Pay rent", "Tonight", "Buy paint", "Far", "Book flights"]
    assert [node.text for node in with_id(handset, "due_date")] == ["Tue", "18:00", "Tue", "Oct 22"]


def test_a_tick_has_no_state_in_the_tree_and_sends_its_row_down(handset, store):
    handset.display.tap(*Rect(*with_id(handset, "completeBox")[0].bounds).center)
    assert listed(handset)[-1] == "Pay rent"
    assert not any(node.checkable for node in handset.nodes())
    handset.tap("More options", "Show completed", "More options", "Show unstarted")
    assert listed(handset) == ["Buy paint"]


def test_the_sort_sheet_groups_the_list(handset, store):
    handset.tap("Sort", "Grouping", "By priority")
    handset.back()
    assert listed(handset)[:4] == ["High priority", "Buy paint", "Medium priority", "Pay rent"]


def test_the_bars_leave_as_the_list_scrolls_down_and_return_as_it_scrolls_up(handset, store):
    for number in range(30):
        store.save(Todo(title=f"Errand {number}"))
    assert "Sort" in handset.labels()
    handset.scroll_down()
    assert not {"Sort", "My Tasks"} & set(handset.labels())
    handset.display.swipe(540, 900, 540, 1200, 300)
    assert {"Sort", "My Tasks"} <= set(handset.labels())


def test_a_new_task_keeps_its_due_time_one_second_past_the_minute(handset, store):
    handset.tap("Create new task")
    handset.type("Task name", "Call the vet")
    handset.tap("No due date", "16 October 2023", "09:00", "OK", "Save")
    assert (store.all()[-1].title, store.all()[-1].due) == ("Call the vet", 1697446801000)
    assert "Tmrw 09:00" in handset.labels()


def test_a_task_found_by_its_notes_is_deleted(handset, store):
    handset.tap("Search")
    handset.type("Search…", "MATT\n")
    assert listed(handset) == ["Buy paint"]
    handset.long_press("Buy paint")
    handset.tap("More options", "Delete", "OK")
    assert [todo.title for todo in store.all()] == ["Pay rent", "Book flights"]
