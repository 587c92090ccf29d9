"""Broccoli."""

from collections.abc import Iterator

from aw_pipeline.simulator.apps.broccoli.store import Recipe, RecipeBook
from tests.simulator.handset import Handset

PACKAGE = "com.flauschcode.broccoli"
DATA_IDS = (
    *("card_text_view_title", "card_text_view_description", "details_title", "details_description"),
    *("details_servings", "details_preparation_time", "ingredient_text", "direction_text"),
)
_TITLES = ("Barley Soup", "Carrot Fritters with Yogurt and Mint", "Duck Pie", "Leek Tart", "Stew")


def tour(phone: Handset) -> Iterator[str]:
    phone.open(PACKAGE)
    yield "empty"
    for title in (*_TITLES, *_TITLES):
        description = "A cold-weather favorite from an old notebook."
        directions = "Soften the onions, add everything else, and let it barely bubble for an hour."
        recipe = Recipe(title, "", "6 portions", "2 hours", description, "2 onions", directions)
        RecipeBook(phone.system).save(recipe)
    yield "list"
    phone.tap("spinner")
    yield "filters"
    phone.tap("All recipes", "Barley Soup")
    yield "details"
    phone.tap("More options")
    yield "menu"
    phone.tap("Delete")
    yield "delete"
    phone.tap("CANCEL", "Cook")
    yield "cooking"
    phone.tap("Cancel", "Navigate up", "Search")
    yield "search"
    phone.display.type_text("duck\n")
    yield "results"
    phone.tap("Collapse", "New Recipe")
    yield "editor"
    phone.type("new_title", "Toast\n")
    phone.display.type_text("Good enough for guests without much fuss, and quick.\n")
    yield "editor-typing"
    phone.tap("SAVE", "Navigate up", "Open navigation drawer")
    yield "drawer"
    phone.tap("Categories", "Add category")
    yield "new-category"
    phone.tap("CANCEL", "Open navigation drawer", "Settings")
    yield "settings"
