import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from aw_pipeline.env import JSONAction
from aw_pipeline.env.errors import ActionError


@pytest.fixture(scope="module")
def type_text(env):
    """Types into Settings' search field and returns what the field then holds."""
    env.apps.force_stop("settings")
    env.apps.launch("settings")
    assert env.click_label("Search settings")

    def type_and_read(text, clear_text=True):
        env.execute_action(JSONAction("input_text", text=text, clear_text=clear_text))
        return next(element.text for element in env.get_ui_elements() if element.is_editable)

    yield type_and_read
    env.apps.force_stop("settings")


@pytest.mark.parametrize(
    "text",
    [
        'cost$five #2 it\'s "ok"',
        "pat.doe+n1@example.org",
        "two  spaces ",
        "50%s % s %%s",
        "a*b ~ {a,b} `id` $(id) \\n",
        "-d",
        "x" * 63 + "%s" + "long " * 250,
        "Schönberg",
        "say Привет 50%s 🙂!",
    ],
    ids=lambda text: text[:20],
)
def test_text_arrives_exactly(type_text, text):
    assert type_text(text) == text


@settings(max_examples=20, deadline=None, derandomize=True, database=None)
@given(text=st.text(st.sampled_from("%s ö") | st.characters(min_codepoint=32, max_codepoint=126)))
def test_any_text_arrives_exactly(type_text, text):
    assert type_text(f"<{text}") == f"<{text}"


def test_clearing_needs_no_text(type_text):
    type_text("one")
    assert type_text("") != "one"


def test_text_is_added_unless_the_field_is_cleared(type_text):
    type_text("one")
    assert type_text(" two", clear_text=False) == "one two"
    assert type_text("", clear_text=False) == "one two"


def test_pasting_restores_the_clipboard(env, type_text):
    env.clipboard.set("mine")
    assert type_text("Привет") == "Привет"
    assert env.clipboard.get() == "mine"


def test_text_that_cannot_arrive_is_an_error(env, type_text):
    type_text("kept")
    with pytest.raises(ActionError, match="control character"):
        type_text("a\0b", clear_text=False)
    assert type_text("", clear_text=False) == "kept"

    env.reset(go_home=True)
    with pytest.raises(ActionError, match="No text field"):
        type_text("Привет")
    env.apps.launch("settings")
