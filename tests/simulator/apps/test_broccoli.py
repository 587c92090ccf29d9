import pytest

from aw_pipeline.simulator.apps.broccoli.store import PACKAGE, Recipe, RecipeBook


@pytest.fixture
def book(handset):
    book = RecipeBook(handset.system)
    book.save(Recipe("Porridge", ingredients="rolled oats", directions="1. Boil.\n\n2. Add honey."))
    book.save(Recipe("Omelette", description="Faster than porridge", ingredients="2 eggs"))
    handset.open(PACKAGE)
    return book


def texts(handset, id="card_text_view_title"):
    return [node.text for node in handset.nodes() if node.resource_id.endswith(f"/{id}")]


def test_the_search_takes_whole_words_and_a_last_prefix_but_no_directions(handset, book):
    handset.tap("Search")
    for query, found in {
        "PORR": ["Porridge", "Omelette"],
        "oats roll": ["Porridge"],
        "roll oats": [],
        "ridge": [],
        "honey": [],
    }.items():
        handset.type("search_src_text", query)
        assert texts(handset) == found, query


def test_directions_are_numbered_by_line(handset, book):
    handset.tap("Porridge")
    assert texts(handset, "direction_text") == ["Boil.", "Add honey."]
    assert texts(handset, "direction_position") == ["1", "2"]


def test_an_edit_is_shown_and_kept_in_the_index(handset, book):
    handset.tap("Porridge", "More options", "Edit")
    handset.type("new_ingredients", "millet")
    handset.tap("SAVE")

    assert texts(handset, "ingredient_text") == ["millet"]
    matches = "SELECT title FROM recipes_fts WHERE recipes_fts MATCH 'millet OR oats'"
    assert [row[0] for row in book.connect().execute(matches)] == ["Porridge"]


def test_leaving_an_edit_asks_first_and_saves_nothing(handset, book):
    before = book.all()
    handset.tap("New Recipe", "SAVE")
    handset.type("Title", "Toast")
    handset.tap("Navigate up", "DISCARD")

    assert book.all() == before
    assert texts(handset) == ["Omelette", "Porridge"]


def test_favorites_and_categories_narrow_the_list(handset, book):
    handset.tap("Open navigation drawer", "Categories", "Add category")
    handset.type("category_name", "Sweet")
    handset.tap("SAVE", "Open navigation drawer", "Recipes")
    handset.tap("Omelette", "Mark as favorite", "Navigate up")
    handset.tap("Porridge", "More options", "Edit", "Categories", "Sweet", "OK", "SAVE")
    handset.tap("Navigate up")

    for name, title in [
        ("Favorites", "Omelette"),
        ("Sweet", "Porridge"),
        ("Recipes without category", "Omelette"),
    ]:
        handset.tap("spinner", name)
        assert texts(handset) == [title]


def test_deleting_a_category_takes_two_taps(handset, book):
    book.save_category("Sweet")
    handset.tap("Open navigation drawer", "Categories", "Sweet", "DELETE")
    assert book.categories()
    handset.tap("DELETE")
    assert not book.categories()


def test_an_edit_is_kept_when_its_recipe_and_category_are_deleted_meanwhile(handset, book):
    book.save_category("Sweet")
    handset.tap("Porridge", "More options", "Edit", "Categories", "Sweet", "OK")
    handset.type("Title", "Gruel")
    book.connect().executescript("DELETE FROM recipes; DELETE FROM categories")
    handset.tap("SAVE")
    assert "Gruel" in handset.labels()
    assert [(one.title, one.ingredients) for one in book.all()] == [("Gruel", "rolled oats")]
