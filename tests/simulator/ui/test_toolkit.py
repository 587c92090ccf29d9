import datetime

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from aw_pipeline.simulator.apps.launcher import Launcher
from aw_pipeline.simulator.ui import (
    Activity,
    Button,
    Column,
    DatePicker,
    ListView,
    ScrollView,
    TextField,
    TextValue,
    TimePicker,
    confirm_dialog,
    font,
    keys,
    list_item,
)
from aw_pipeline.simulator.ui.fonts import wrap

SETTINGS = "com.android.settings"


def show(handset, build):
    class Screen(Activity):
        def build(self):
            return build()

    handset.open(SETTINGS)
    screen = Screen(handset.display.tasks.foreground.app)
    screen.open(screen)
    return screen


@settings(derandomize=True, max_examples=200, deadline=None)
@given(st.text("ab W.é\n", max_size=80), st.integers(60, 600))
def test_wrapping_loses_nothing_and_fits(text, width):
    face = font(42)
    lines = [text[start:end] for start, end in wrap(face, text, width)]
    assert "".join(lines) == text.replace("\n", "")
    assert all(face.width(line.rstrip()) <= width for line in lines)


def test_pixels_tree_and_touch_agree(handset):
    clicks = []
    button = Button("Go", background="#ff0000", margin=40, on_click=lambda: clicks.append(1))
    show(handset, lambda: Column([button]))
    left, top, _, bottom = handset.find("Go").bounds
    middle = (top + bottom) // 2
    assert handset.frame().getpixel((left + 3, middle)) == (255, 0, 0)
    assert handset.frame().getpixel((left - 3, middle)) != (255, 0, 0)
    handset.display.tap(left - 3, middle)
    handset.display.tap(left + 3, middle)
    assert clicks == [1]


def test_an_unchanged_screen_gives_the_same_objects(handset):
    frame, windows = handset.frame(), handset.display.windows()
    handset.display.invalidate()
    assert handset.frame() is frame
    assert handset.display.windows() is windows


def test_a_list_scrolls_to_its_end_and_holds_only_what_is_seen(handset):
    show(handset, lambda: ListView([list_item(f"Row {n}") for n in range(40)]))
    assert "Row 0" in handset.labels()
    assert "Row 39" not in handset.labels()
    for _ in range(5):
        handset.scroll_down()
    assert handset.labels()[-1] == "Row 39"
    assert "Row 0" not in handset.labels()


@pytest.mark.parametrize(
    ("duration_ms", "moved"),
    [(300, range(2150, 2300)), (1500, range(1200, 1260)), (20_000, [1200 - 21])],
    ids=["as recorded for the scroll action", "a slow one", "too slow to fling"],
)
def test_a_list_glides_on_by_the_speed_of_the_finger(handset, duration_ms, moved):
    show(handset, lambda: ScrollView([list_item(f"Row {n}") for n in range(60)]))

    def top_of_first_row():
        rows = [node for node in handset.nodes() if node.text.startswith("Row ")]
        one, two = [row for row in rows if 300 < row.bounds[1] < 2000][:2]
        return one.bounds[1] - int(one.text[4:]) * (two.bounds[1] - one.bounds[1])

    start = top_of_first_row()
    handset.display.swipe(540, 1200, 540, 0, duration_ms)
    assert start - top_of_first_row() in moved
    handset.display.swipe(540, 1000, 540, 2200, duration_ms)
    assert top_of_first_row() == start


def test_enter_moves_on_and_scrolls_the_next_field_above_the_keyboard(handset):
    values = [TextValue() for _ in range(20)]
    show(handset, lambda: ScrollView([TextField(v, f"Field {n}") for n, v in enumerate(values)]))
    handset.tap("Field 0")
    handset.display.type_text("\n".join(map(str, range(20))))
    assert [value.text for value in values] == list(map(str, range(20)))
    assert handset.find("19").bounds[3] <= handset.find("q", "input_method").bounds[1]


def test_the_keyboard_types_and_back_first_closes_it(handset):
    value = TextValue()
    screen = show(handset, lambda: Column([TextField(value, "Name")]))
    handset.tap("Name")
    for key in ["Shift", "H", "i", "x", "Delete", "Symbol keyboard", "7"]:
        left, top, *_ = handset.find(key, "input_method").bounds
        handset.display.tap(left + 20, top + 20)
    assert value.text == "Hi7"
    handset.back()
    assert handset.nodes("input_method") == []
    assert handset.display.tasks.foreground is screen


def test_cut_and_paste_go_through_the_clipboard(handset):
    source, target = TextValue("two words"), TextValue()
    show(handset, lambda: Column([TextField(source, "From"), TextField(target, "To")]))
    handset.long_press("From")
    handset.tap("Select all", "Cut")
    handset.long_press("To")
    handset.tap("Paste")
    assert (source.text, target.text, handset.system.clipboard) == ("", "two words", "two words")


def test_a_dialog_hides_the_screen_and_a_touch_outside_cancels_it(handset):
    confirmed = []
    screen = show(handset, lambda: ListView([list_item("Behind")]))
    screen.show(confirm_dialog("Sure?", "Really", lambda: confirmed.append(1)))
    assert "Behind" not in handset.labels()
    handset.display.tap(540, 200)
    assert "Behind" in handset.labels()
    assert confirmed == []


def test_pickers_return_what_was_chosen(handset):
    picked = []
    screen = show(handset, lambda: Column([]))
    screen.show(DatePicker(datetime.date(2023, 12, 31), picked.append))
    handset.tap("Next month", "05 January 2024", "OK")
    screen.show(TimePicker(datetime.time(9), picked.append))
    handset.tap("17", "45", "OK")
    screen.show(TimePicker(datetime.time(9), picked.append))
    handset.tap("Switch to text input mode for the time input.")
    handset.display.type_text("3\n79")  # no minute is 79, so the 9 is refused
    handset.tap("OK")
    assert picked == [datetime.date(2024, 1, 5), datetime.time(17, 45), datetime.time(3, 7)]


def test_an_app_that_raises_stops_and_the_phone_goes_on(handset):
    show(handset, lambda: Column([Button("Break", on_click=lambda: 1 / 0)]))
    handset.tap("Break")
    assert "ZeroDivisionError" in handset.display.tasks.crashes.pop()
    assert "Settings keeps stopping" in handset.labels()
    handset.tap("Close app")
    assert handset.package == Launcher.package


def test_an_app_resumes_after_home_but_not_after_a_force_stop(handset):
    files = "com.google.android.documentsui"
    handset.open(files)
    handset.tap("Show roots", "sdk_gphone64_x86_64")
    handset.display.key(keys.HOME)
    handset.open(files)
    assert "Alarms" in handset.labels()
    handset.system.force_stop(files)
    handset.open(files)
    assert "Alarms" not in handset.labels()


def test_the_number_pad_leaves_more_room_than_the_letters(handset):
    fields = {"Words": TextValue(), "Digits": TextValue()}
    kinds = {"Words": "text", "Digits": "number"}
    show(
        handset,
        lambda: Column([TextField(fields[n], n, kind=kinds[n]) for n in fields], id="page"),
    )
    for name, top in (("Digits", 1643), ("Words", 1517)):
        handset.tap(name)
        assert handset.find("page").bounds[3] == handset.nodes("input_method")[0].bounds[1] == top
