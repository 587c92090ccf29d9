import pytest

from aw_pipeline.simulator.apps.broccoli.store import PACKAGE, Recipe, RecipeBook


@pytest.fixture
def book(handset):
    book = RecipeBook(handset.system)
    book.save(Recipe("Porridge", ingredients="oats"))
    book.save(Recipe("Omelette", ingredients="eggs"))
    handset.open(PACKAGE)
    return book


def titles(handset):
    return [node.text for node in handset.nodes() if node.resource_id.endswith("/card_title")]


def test_an_edit_is_found_by_the_search_and_kept_in_the_index(handset, book):
    handset.tap("Porridge", "More options", "Edit")
    handset.type("Ingredients", "millet")
    handset.tap("SAVE", "Navigate up", "Search")
    handset.display.type_text("MILL")

    assert titles(handset) == ["Porridge"]
    matches = "SELECT title FROM recipes_fts WHERE recipes_fts MATCH 'millet OR oats'"
    assert [row[0] for row in book.connect().execute(matches)] == ["Porridge"]


def test_leaving_an_edit_asks_first_and_saves_nothing(handset, book):
    before = book.all()
    handset.tap("New Recipe", "SAVE")
    handset.type("Title", "Toast")
    handset.tap("Navigate up", "DISCARD")

    assert book.all() == before
    assert titles(handset) == ["Omelette", "Porridge"]


def test_favorites_and_categories_narrow_the_list(handset, book):
    book.add_category("Sweet")
    handset.tap("Omelette", "Like", "Navigate up")
    handset.tap("Porridge", "More options", "Edit", "Categories", "Sweet", "OK", "SAVE")
    handset.tap("Navigate up", "Open navigation drawer", "Favorites")
    assert titles(handset) == ["Omelette"]

    handset.tap("Open navigation drawer", "Sweet")
    assert titles(handset) == ["Porridge"]


def test_an_edit_is_kept_when_its_recipe_and_category_are_deleted_meanwhile(handset, book):
    book.add_category("Sweet")
    handset.tap("Porridge", "More options", "Edit", "Categories", "Sweet", "OK")
    handset.type("Title", "Gruel")
    book.connect().executescript("DELETE FROM recipes; DELETE FROM categories")
    handset.tap("SAVE")
    assert "Gruel" in handset.labels()
    assert [(recipe.title, recipe.ingredients) for recipe in book.all()] == [("Gruel", "oats")]
